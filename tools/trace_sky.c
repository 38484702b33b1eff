/* A Monte Carlo reference for the sky: paths from the eye through a spherical atmosphere, at every
 * wavelength of a table. It shares nothing with the library. See tests/data/sky.md. */
#define _XOPEN_SOURCE 700
#include "common/output.h"

#include <cglm/cglm.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define RADIUS 6360.0 /* km, as are all lengths */
#define TOP 100.0

/* One wavelength. The three coefficients are per km where each is densest. */
typedef struct air {
    double gas, aerosol, ozone, albedo, g, ground;
} air;

typedef struct path {
    double at[3]; /* from the planet's centre */
    vec3 way;
} path;

static double radius_of(const path *p) {
    return sqrt(p->at[0] * p->at[0] + p->at[1] * p->at[1] + p->at[2] * p->at[2]);
}

typedef enum event { SPACE, GROUND, GAS, AEROSOL, OZONE } event;

/* Woodcock's tracking, in stretches over each of which the density has a bound. */
static event fly(const air *a, path *p) {
    for (double height = radius_of(p) - RADIUS; height < TOP;) {
        double stretch = fmax(height / 2, 0.5), lowest = fmax(height - stretch, 0);
        double bound = a->gas * exp(-lowest / 8) + a->aerosol * exp(-lowest / 1.2) + a->ozone;
        double step = -log(1 - drand48()) / bound;
        for (int i = 0; i < 3; i++)
            p->at[i] += fmin(step, stretch) * p->way[i];
        height = radius_of(p) - RADIUS;
        if (height < 0)
            return GROUND;
        double lot = step < stretch ? drand48() * bound : INFINITY;
        if ((lot -= a->gas * exp(-height / 8)) < 0)
            return GAS;
        if ((lot -= a->aerosol * exp(-height / 1.2)) < 0)
            return AEROSOL;
        if (lot < a->ozone * (1 - fabs(height - 25) / 15))
            return OZONE;
    }
    return SPACE;
}

static double henyey_greenstein(double g, double cosine) {
    return (1 - g * g) / (4 * M_PI * pow(1 + g * g - 2 * g * cosine, 1.5));
}

/* Cornette and Shanks' phase function over that one. At g = 0 theirs is Rayleigh's. */
static double reshaping(double g, double cosine) {
    return 1.5 * (1 + cosine * cosine) / (2 + g * g);
}

static void turn(vec3 way, double cosine) {
    vec3 aside;
    glm_vec3_cross(way, fabsf(way[1]) < 0.5f ? GLM_YUP : GLM_XUP, aside);
    glm_vec3_normalize(aside);
    glm_vec3_rotate(aside, (float)(2 * M_PI * drand48()), way);
    glm_vec3_scale(way, (float)cosine, way);
    glm_vec3_muladds(aside, (float)sqrt(fmax(1 - cosine * cosine, 0)), way);
    glm_vec3_normalize(way);
}

/* One sample of the radiance, for each unit of the sun's irradiance. */
static double radiance(const air *a, path p, vec3 sun) {
    double sum = 0;
    for (double weight = 1; weight > 1e-4;) {
        event met = fly(a, &p);
        if (met == SPACE || met == OZONE)
            break;
        double g = met == AEROSOL ? a->g : 0, radius = radius_of(&p), u = 2 * drand48() - 1;
        for (int i = 0; i < 3 && met == GROUND; i++) {
            p.way[i] = (float)(p.at[i] / radius);
            p.at[i] *= (RADIUS + 1e-6) / radius;
        }
        weight *= met == GROUND ? a->ground : met == AEROSOL ? a->albedo : 1;
        double toward = glm_vec3_dot(p.way, sun);
        path to_sun = p;
        glm_vec3_copy(sun, to_sun.way);
        if (fly(a, &to_sun) == SPACE)
            sum += weight * (met == GROUND ? fmax(toward, 0) / M_PI
                                           : henyey_greenstein(g, toward) * reshaping(g, toward));
        double cosine = met == GROUND ? sqrt(drand48())
                        : g == 0      ? u
                                      : (1 + g * g - pow((1 - g * g) / (1 + g * u), 2)) / (2 * g);
        weight *= met == GROUND ? 1 : reshaping(g, cosine);
        turn(p.way, cosine);
    }
    return sum;
}

/* `r` is a row's numbers, from aerosol_depth to azimuth_from_sun_deg. */
static void print_row(const char *scene, const double r[10], double bands[][7], int band_count,
                      long paths) {
    double xyz[3] = {0, 0, 0}, degree = M_PI / 180, across = sin(r[8] * degree);
    vec3 sun = {(float)sin(r[7] * degree), (float)cos(r[7] * degree), 0};
    path eye = {{0, RADIUS + r[6] / 1e3, 0},
                {(float)(across * cos(r[9] * degree)), (float)cos(r[8] * degree),
                 (float)(across * sin(r[9] * degree))}};
    for (int b = 0; b < band_count; b++) {
        const double *band = bands[b];
        air a = {band[2] * 1e3,
                 r[0] * pow(band[0] / 550, -r[1]) / 1.2,
                 r[4] * 2.687e20 * band[3] / 15,
                 r[2],
                 r[3],
                 r[5]};
        long count = 1 + (long)((double)paths * (band[4] + band[5] + band[6]) / 32);
        double sum = 0;
        for (long i = 0; i < count; i++)
            sum += radiance(&a, eye, sun);
        for (int i = 0; i < 3; i++)
            xyz[i] += 683 * 10 * band[1] * band[4 + i] * sum / (double)count;
    }
    printf("%s", scene);
    for (int i = 0; i < 10; i++)
        printf(",%g", r[i]);
    printf(",%.5g,%.5g,%.5g\n", xyz[0], xyz[1], xyz[2]);
}

int main(int argc, char **argv) {
    static double bands[128][7];
    char line[512], scene[64];
    int count = 0;
    long paths = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
    FILE *spectra = paths > 0 ? fopen(argv[1], "r") : NULL;
    if (!spectra) {
        fputs("usage: trace_sky SPECTRA.csv PATHS < ROWS.csv; see tests/data/sky.md\n", stderr);
        return 2;
    }
    for (double *b = bands[0]; count < 128 && fgets(line, sizeof line, spectra);
         b = bands[count % 128])
        count += sscanf(line, "%lf,%lf,%lf,%lf,%lf,%lf,%lf", b, b + 1, b + 2, b + 3, b + 4, b + 5,
                        b + 6) == 7;
    fclose(spectra);
    srand48(1);
    for (double r[10]; fgets(line, sizeof line, stdin);)
        if (sscanf(line, "%63[^,],%lf,%lf,%lf,%lf,%lf,%lf,%lf,%lf,%lf,%lf", scene, r, r + 1, r + 2,
                   r + 3, r + 4, r + 5, r + 6, r + 7, r + 8, r + 9) == 11)
            print_row(scene, r, bands, count, paths);
        else
            fputs(line, stdout);
    return !output_close(stdout, "standard output");
}
