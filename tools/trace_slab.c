/* A Monte Carlo reference for clouds and fog: photons through an endless, even slab over a matte
 * ground. It shares nothing with the library. tests/data/slab.md describes what it prints. */
#define _XOPEN_SOURCE 700
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { BANDS = 10, SECTORS = 4 };

typedef struct slab {
    double depth, albedo, ground;     /* optical depth; of one scattering; of the ground */
    double g, second_g, second_share; /* two Henyey-Greenstein lobes */
    double sun_deg;                   /* above the horizon; below 0 for an even sky */
    double level;                     /* of the observer, from 0 at the top to 1 at the ground */
} slab;

/* z is the optical depth from the top. The sun's light travels toward +x. */
typedef struct photon {
    double z, direction[3];
    int scattered;
} photon;

/* Photons that crossed the observer's level: downward [0] or upward [1]. */
typedef struct tally {
    double direct, bins[2][BANDS][SECTORS];
} tally;

static double scattering_cosine(const slab *s) {
    double g = drand48() < s->second_share ? s->second_g : s->g, u = 2 * drand48() - 1;
    return fabs(g) < 1e-4 ? u : (1 + g * g - pow((1 - g * g) / (1 + g * u), 2)) / (2 * g);
}

static void turn(double d[3], double cosine) {
    double sine = sqrt(fmax(1 - cosine * cosine, 0)), angle = 2 * M_PI * drand48();
    double flat = hypot(d[0], d[1]), x = flat > 0 ? d[0] / flat : 1, y = flat > 0 ? d[1] / flat : 0;
    const double a[3] = {x * d[2], y * d[2], -flat}, b[3] = {-y, x, 0};
    for (int i = 0; i < 3; i++)
        d[i] = cosine * d[i] + sine * (cos(angle) * a[i] + sin(angle) * b[i]);
}

static void send_matte(photon *p, double sign) {
    p->direction[0] = p->direction[1] = 0;
    p->direction[2] = sign;
    turn(p->direction, sqrt(1 - drand48()));
    p->scattered = 1;
}

static void count(tally *t, const photon *p) {
    const double *d = p->direction;
    int band = (int)fmin(fabs(d[2]) * BANDS, BANDS - 1);
    int sector = (int)fmin(fabs(atan2(d[1], d[0])) / M_PI * SECTORS, SECTORS - 1);
    *(p->scattered ? &t->bins[d[2] < 0][band][sector] : &t->direct) += 1;
}

static void follow(const slab *s, tally *t) {
    photon p = {0, {cos(s->sun_deg * M_PI / 180), 0, sin(s->sun_deg * M_PI / 180)}, 0};
    if (s->sun_deg < 0)
        send_matte(&p, 1);
    for (double level = s->level * s->depth;;) {
        double to = p.z - log(1 - drand48()) * p.direction[2];
        if (fmin(p.z, to) <= level && level <= fmax(p.z, to))
            count(t, &p);
        if (to < 0 || drand48() >= (to > s->depth ? s->ground : s->albedo))
            return;
        p.z = fmin(to, s->depth);
        p.scattered = 1;
        if (to > s->depth)
            send_matte(&p, -1);
        else
            turn(p.direction, scattering_cosine(s));
    }
}

/* A bin's radiance is its share of the flux over its projected solid angle. */
static void print_side(const slab *s, const tally *t, int from_above, double photons) {
    double arriving = (s->sun_deg < 0 ? 1 : sin(s->sun_deg * M_PI / 180)) / photons, flux = 0;
    for (int i = 0; i < BANDS * SECTORS; i++)
        flux += t->bins[from_above][i / SECTORS][i % SECTORS] * arriving;
    printf("%g,%g,%g,%g,%s,%.4g,%.4g", s->depth, s->sun_deg, s->ground, s->level,
           from_above ? "down" : "up", from_above ? 0 : t->direct * arriving, flux);
    for (int band = 0; band < BANDS; band++)
        for (int sector = 0; sector < SECTORS; sector++)
            printf(",%.4g", t->bins[from_above][band][sector] * arriving * BANDS * BANDS * SECTORS /
                                (2 * band + 1));
    printf("\n");
}

static int usage(void) {
    fputs(
        "usage: trace_slab [-t optical depth, 8] [-s sun's elevation, 60; -1 for an even sky]\n"
        "  [-g anisotropy, 0.85] [-h second lobe's, 0] [-w its share, 0] [-a albedo, 1]\n"
        "  [-r ground's albedo, 0] [-l observer's level: 0 top .. 1 ground, 1] [-n photons, 1e6]\n"
        "prints, looking up and looking down: depth, sun, ground, level, look, direct, mean, and\n"
        "radiance in 10 bands of cosine (from the horizon) by 4 sectors (from the sun)\n",
        stderr);
    return 2;
}

int main(int argc, char **argv) {
    slab s = {8, 1, 0, 0.85, 0, 0, 60, 1};
    double photons = 1e6;
    const char letters[] = "targhwsln";
    double *values[] = {&s.depth,        &s.albedo,  &s.ground, &s.g,    &s.second_g,
                        &s.second_share, &s.sun_deg, &s.level,  &photons};
    const double lows[] = {1e-6, 0, 0, -0.999, -0.999, 0, -1, 0, 1};
    const double highs[] = {1e3, 1, 1, 0.999, 0.999, 1, 90, 1, 1e10};
    for (int option; (option = getopt(argc, argv, "t:a:r:g:h:w:s:l:n:")) != -1;) {
        int i = 0;
        while (letters[i] && letters[i] != option)
            i++;
        if (!letters[i])
            return usage();
        char *end;
        *values[i] = strtod(optarg, &end);
        if (end == optarg || *end || !(*values[i] >= lows[i] && *values[i] <= highs[i])) {
            fprintf(stderr, "trace_slab: -%c must be from %g to %g\n", option, lows[i], highs[i]);
            return 2;
        }
    }
    if (optind < argc)
        return usage();
    static tally t;
    srand48(1);
    for (long long i = 0; i < (long long)photons; i++)
        follow(&s, &t);
    print_side(&s, &t, 0, floor(photons));
    print_side(&s, &t, 1, floor(photons));
    return fclose(stdout) != 0;
}
