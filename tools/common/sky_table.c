#include "common/sky_table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEGREE (3.14159265358979323846 / 180)

/* For each face: the directions of its s, of its t and of its middle. */
static const double face_axes[6][3][3] = {
    {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
    {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

cubemap cubemap_read(GLuint texture, int level, float scale) {
    cubemap map = {0, NULL};
    glBindTexture(GL_TEXTURE_CUBE_MAP, texture);
    glGetTexLevelParameteriv(GL_TEXTURE_CUBE_MAP_POSITIVE_X, level, GL_TEXTURE_WIDTH, &map.size);
    size_t face_floats = (size_t)map.size * map.size * 3;
    map.rgb = calloc(6 * face_floats, sizeof(float));
    if (!map.rgb) {
        fprintf(stderr, "There is no memory for a cubemap of size %d.\n", map.size);
        exit(1);
    }
    for (int face = 0; face < 6; face++)
        glGetTexImage(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, GL_RGB, GL_FLOAT,
                      map.rgb + face * face_floats);
    for (size_t i = 0; i < 6 * face_floats; i++)
        map.rgb[i] *= scale;
    return map;
}

double cubemap_direction(int size, int texel, double direction[3]) {
    int row = texel / size % size;
    const double(*axes)[3] = face_axes[texel / size / size];
    double s = (2.0 * (texel % size) + 1) / size - 1, t = (2.0 * row + 1) / size - 1;
    double length = sqrt(s * s + t * t + 1);
    for (int i = 0; i < 3; i++)
        direction[i] = (s * axes[0][i] + t * axes[1][i] + axes[2][i]) / length;
    return 4 / (length * length * length * size * size);
}

void cubemap_sample(cubemap map, const double direction[3], double rgb[3]) {
    int face = 0;
    for (int i = 1; i < 6; i++)
        if (dot(direction, face_axes[i][2]) > dot(direction, face_axes[face][2]))
            face = i;
    double at[2], depth = dot(direction, face_axes[face][2]);
    for (int i = 0; i < 2; i++)
        at[i] = fmin(fmax(((dot(direction, face_axes[face][i]) / depth + 1) * map.size - 1) / 2, 0),
                     map.size - 1);
    rgb[0] = rgb[1] = rgb[2] = 0;
    for (int corner = 0; corner < 4; corner++) {
        int x = (int)at[0] + corner % 2, y = (int)at[1] + corner / 2;
        double weight = (1 - fabs(at[0] - x)) * (1 - fabs(at[1] - y));
        for (int i = 0; i < 3 && weight > 0; i++)
            rgb[i] += weight * map.rgb[(((size_t)face * map.size + y) * map.size + x) * 3 + i];
    }
}

typedef struct row {
    char scene[32];
    elem_sky_params params;
    double view[3], xyz[3];
} row;

static int row_parse(const char *line, row *r) {
    elem_sky_params *p = &r->params;
    double sun, zenith, azimuth;
    *p = elem_sky_defaults();
    if (sscanf(line, "%31[^,],%f,%f,%f,%f,%f,%f,%f,%lf,%lf,%lf,%lf,%lf,%lf", r->scene,
               &p->aerosol_depth, &p->aerosol_angstrom, &p->aerosol_albedo, &p->aerosol_g,
               &p->ozone, p->ground_albedo, &p->altitude, &sun, &zenith, &azimuth, r->xyz,
               r->xyz + 1, r->xyz + 2) != 14)
        return 0;
    p->ground_albedo[1] = p->ground_albedo[2] = p->ground_albedo[0];
    memcpy(p->sun_direction, (float[]){sin(sun * DEGREE), cos(sun * DEGREE), 0}, 3 * sizeof(float));
    r->view[0] = sin(zenith * DEGREE) * cos(azimuth * DEGREE);
    r->view[1] = cos(zenith * DEGREE);
    r->view[2] = sin(zenith * DEGREE) * sin(azimuth * DEGREE);
    return isfinite(zenith + azimuth) && r->xyz[1] > 0;
}

static void score_add(sky_score *score, cubemap map, const row *r) {
    static const double to_xyz[3][3] = {{0.4124564, 0.3575761, 0.1804375},
                                        {0.2126729, 0.7151522, 0.0721750},
                                        {0.0193339, 0.1191920, 0.9503041}};
    static const double uv_divisor[3] = {1, 15, 3};
    double rgb[3];
    cubemap_sample(map, r->view, rgb);
    double xyz[3] = {dot(to_xyz[0], rgb), dot(to_xyz[1], rgb), dot(to_xyz[2], rgb)};
    double ours = dot(xyz, uv_divisor), theirs = dot(r->xyz, uv_divisor);
    score->rows++;
    score->luminance += pow(xyz[1] / r->xyz[1] - 1, 2);
    score->color +=
        hypot(4 * (xyz[0] / ours - r->xyz[0] / theirs), 9 * (xyz[1] / ours - r->xyz[1] / theirs));
}

/* Leaves sums in the scores. Returns how many scenes there are, or 0. */
static int score_rows(elem_sky *sky, FILE *file, const char *path, sky_score *scores,
                      int capacity) {
    char line[512];
    cubemap map = {0, NULL};
    int count = 0;
    for (int number = 1; fgets(line, sizeof line, file); number++) {
        row r;
        if (number == 1 || !line[strspn(line, " \r\n")])
            continue;
        int parsed = row_parse(line, &r), scene = 0;
        while (parsed && scene < count && strcmp(scores[scene].scene, r.scene) != 0)
            scene++;
        elem_sky_params before = elem_sky_get_params(sky);
        if (!parsed || scene == capacity || elem_sky_update(sky, &r.params) != ELEM_OK) {
            fprintf(stderr, "%s:%d: %s\n", path, number,
                    scene == capacity ? "one scene too many" : "not a scene and 13 usable numbers");
            count = 0;
            break;
        }
        if (!map.rgb || memcmp(&before, &r.params, sizeof before) != 0) { /* NOLINT: same bits */
            free(map.rgb);
            map = cubemap_read(elem_sky_cubemap(sky), 0, elem_sky_scale(sky));
        }
        count += scene == count;
        memcpy(scores[scene].scene, r.scene, sizeof r.scene);
        score_add(&scores[scene], map, &r);
    }
    free(map.rgb);
    return count;
}

int sky_table_score(elem_sky *sky, const char *path, sky_score *scores, int capacity) {
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        return 0;
    }
    memset(scores, 0, capacity * sizeof *scores);
    int count = score_rows(sky, file, path, scores, capacity - 1);
    fclose(file);
    if (count == 0) {
        fprintf(stderr, "%s: nothing was scored\n", path);
        return 0;
    }
    sky_score *all = &scores[count];
    *all = (sky_score){"all", 0, 0, 0};
    for (sky_score *score = scores; score <= all; score++) {
        if (score != all) {
            all->rows += score->rows;
            all->luminance += score->luminance;
            all->color += score->color;
        }
        score->luminance = sqrt(score->luminance / score->rows);
        score->color /= score->rows;
    }
    return count + 1;
}
