/* Writes the sky, with its sun, moon and stars, as a panorama or six faces. */
#define _DEFAULT_SOURCE /* for timegm */
#include "common/output.h"
#include "common/sky_table.h"

#include <cglm/cglm.h>
#include <getopt.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char usage[] =
    "usage: bake FILE.png|FILE.hdr [options]\n"
    "  --layout panorama|faces   default panorama: north in the middle, east to its right\n"
    "                            faces: FILE_px, _nx, _py, _ny, _pz, _nz, as GL uploads them\n"
    "  --size N                  a face's width, or a quarter of the panorama's; default 512\n"
    "  --utc 2024-06-21T18:30    with --place LATITUDE,LONGITUDE in degrees (default 0,0)\n"
    "  --hour H                  in place of those two; default 12\n"
    "  --altitude METRES  --aerosol DEPTH  --stops BIAS\n";

typedef struct job {
    const char *path, *extension;
    int faces, size, dated;
    double hour, seconds, latitude, longitude;
    float stops;
    elem_sky_params sky;
} job;

/* timegm carries an impossible date over into another, which shows it. */
static int read_utc(const char *text, double *seconds) {
    struct tm date = {0};
    int end = 0;
    sscanf(text, "%4d-%2d-%2dT%2d:%2d%n:%2d%n", &date.tm_year, &date.tm_mon, &date.tm_mday,
           &date.tm_hour, &date.tm_min, &end, &date.tm_sec, &end);
    date.tm_year -= 1900;
    date.tm_mon -= 1;
    struct tm carried = date;
    *seconds = (double)timegm(&carried);
    return end > 0 && (!text[end] || !strcmp(text + end, "Z")) && carried.tm_mon == date.tm_mon &&
           carried.tm_mday == date.tm_mday && carried.tm_min == date.tm_min;
}

static const struct option options[] = {
    {"layout", required_argument, NULL, 'l'},  {"size", required_argument, NULL, 's'},
    {"utc", required_argument, NULL, 'u'},     {"place", required_argument, NULL, 'p'},
    {"hour", required_argument, NULL, 'o'},    {"altitude", required_argument, NULL, 'a'},
    {"aerosol", required_argument, NULL, 'e'}, {"stops", required_argument, NULL, 't'},
    {"help", no_argument, NULL, 'h'},          {0}};

/* A last %c matches only if something is left over. */
static int read_option(job *j, int option, const char *value) {
    char rest;
    switch (option) {
    case 'l':
        j->faces = !strcmp(value, "faces");
        return j->faces || !strcmp(value, "panorama");
    case 's':
        return sscanf(value, "%5d%c", &j->size, &rest) == 1 && j->size >= 1 &&
               j->size <= ELEM_MAX_SKY_SIZE;
    case 'u':
        return j->dated = read_utc(value, &j->seconds);
    case 'p':
        return sscanf(value, "%lf,%lf%c", &j->latitude, &j->longitude, &rest) == 2;
    case 'o':
        return sscanf(value, "%lf%c", &j->hour, &rest) == 1;
    case 'a':
        return sscanf(value, "%f%c", &j->sky.altitude, &rest) == 1;
    case 'e':
        return sscanf(value, "%f%c", &j->sky.aerosol_depth, &rest) == 1;
    default:
        return sscanf(value, "%f%c", &j->stops, &rest) == 1;
    }
}

static int read_job(job *j, int argc, char **argv) {
    *j = (job){.size = 512, .hour = 12, .sky = elem_sky_defaults()};
    for (int option, index; (option = getopt_long(argc, argv, "", options, &index)) != -1;) {
        if (option == 'h') {
            fputs(usage, stdout);
            exit(!output_close(stdout, "standard output"));
        }
        if (option == '?')
            return 0;
        if (!read_option(j, option, optarg)) {
            fprintf(stderr, "bake: cannot use --%s %s\n", options[index].name, optarg);
            return 0;
        }
    }
    j->path = optind == argc - 1 ? argv[optind] : "";
    j->extension = strrchr(j->path, '.');
    if (!j->extension || (strcmp(j->extension, ".png") != 0 && strcmp(j->extension, ".hdr") != 0)) {
        fprintf(stderr, "bake: name one file, ending in .png or .hdr\n");
        return 0;
    }
    if (!j->dated && (j->latitude != 0 || j->longitude != 0)) {
        fprintf(stderr, "bake: --place needs --utc\n");
        return 0;
    }
    return (j->dated ? elem_sky_at(&j->sky, j->seconds, j->latitude, j->longitude)
                     : elem_sky_at_hour(&j->sky, j->hour)) == ELEM_OK;
}

/* Draws the six views of a cubemap into one, as radiance if the format is a float one. */
static GLuint draw_faces(elem_context *el, int size, GLenum format) {
    static vec3 views[6][2] = {{{1, 0, 0}, {0, -1, 0}}, {{-1, 0, 0}, {0, -1, 0}},
                               {{0, 1, 0}, {0, 0, 1}},  {{0, -1, 0}, {0, 0, -1}},
                               {{0, 0, 1}, {0, -1, 0}}, {{0, 0, -1}, {0, -1, 0}}};
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_CUBE_MAP, texture);
    glTexStorage2D(GL_TEXTURE_CUBE_MAP, 1, format, size, size);
    framebuffer_make(size, size, format, 0, 0);
    for (int face = 0; face < 6; face++) {
        mat4 look, lens;
        glm_lookat(GLM_VEC3_ZERO, views[face][0], views[face][1], look);
        glm_perspective(GLM_PI_2f, 1, 0.1f, 10, lens);
        elem_view view = elem_view_make(look[0], lens[0]);
        if (elem_draw(el, &view) != ELEM_OK)
            return 0;
        glCopyTexSubImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, 0, 0, 0, 0, size, size);
    }
    return texture;
}

static int write_hdr(const char *path, int width, int height, const float *rgb) {
    FILE *file = fopen(path, "wb");
    int encoded = file && stbi_write_hdr_to_func(output_append, file, width, height, 3, rgb);
    return output_close(file, path) && encoded;
}

static int write_png(const char *path, int width, int height, const float *rgb) {
    size_t count = (size_t)width * height * 3;
    unsigned char *bytes = malloc(count);
    if (!bytes) {
        perror(path);
        return 0;
    }
    for (size_t i = 0; i < count; i++)
        bytes[i] = (unsigned char)lrintf(rgb[i] * 255);
    int written = output_png(path, width, height, bytes);
    free(bytes);
    return written;
}

static int write_picture(const job *j, const char *suffix, int width, int height,
                         const float *rgb) {
    char path[4096];
    int stem = (int)(j->extension - j->path);
    if (snprintf(path, sizeof path, "%.*s%s%s", stem, j->path, suffix, j->extension) >=
        (int)sizeof path) {
        fprintf(stderr, "bake: the file's name is too long\n");
        return 0;
    }
    return (strcmp(j->extension, ".hdr") ? write_png : write_hdr)(path, width, height, rgb);
}

static int write_faces(const job *j, cubemap map) {
    static const char *const suffixes[6] = {"_px", "_nx", "_py", "_ny", "_pz", "_nz"};
    for (size_t face = 0; face < 6; face++)
        if (!write_picture(j, suffixes[face], map.size, map.size,
                           map.rgb + face * map.size * map.size * 3))
            return 0;
    return 1;
}

static int write_panorama(const job *j, cubemap map) {
    int width = 4 * map.size, height = 2 * map.size;
    float *picture = calloc((size_t)width * height * 3, sizeof *picture), *out = picture;
    if (!picture) {
        perror("bake");
        return 0;
    }
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            double down = GLM_PI * (y + 0.5) / height, turn = GLM_PI * ((2 * x + 1.0) / width - 1);
            double rgb[3],
                direction[3] = {sin(down) * sin(turn), cos(down), -sin(down) * cos(turn)};
            cubemap_sample(map, direction, rgb);
            for (int i = 0; i < 3; i++)
                *out++ = (float)rgb[i];
        }
    int written = write_picture(j, "", width, height, picture);
    free(picture);
    return written;
}

static int bake(elem_context *el, const job *j) {
    elem_sky *sky = elem_sky_create(el, &(elem_sky_desc){.size = j->size});
    if (!sky || elem_sky_update(sky, &j->sky) || elem_set_exposure(el, 0, j->stops))
        return 0;
    int linear = !strcmp(j->extension, ".hdr");
    GLuint texture = draw_faces(el, j->size, linear ? GL_RGBA16F : GL_RGBA8);
    if (!texture)
        return 0;
    cubemap map = cubemap_read(texture, 0, 1);
    int written = j->faces ? write_faces(j, map) : write_panorama(j, map);
    free(map.rgb);
    if (written && linear)
        printf("A value of 1 is %g cd/m2.\n", 1 / elem_get_exposure(el));
    return written;
}

int main(int argc, char **argv) {
    job j;
    if (!read_job(&j, argc, argv)) {
        fputs(usage, stderr);
        return 2;
    }
    void *context = headless_open(4, 5, 0);
    elem_context *el = elem_create(NULL);
    int baked = el && bake(el, &j);
    elem_destroy(el);
    headless_close(context);
    return !output_close(stdout, "standard output") || !baked;
}
