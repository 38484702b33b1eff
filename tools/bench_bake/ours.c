/* Times elem_bake on a million triangles of hills, and leaves that mesh and the boxes on standard
 * output, with the timings, for peer.mjs. */
#define ELEMENTS_IMPLEMENTATION
#include "elements.h"

#include <time.h>

enum { SIDE = 709, VERTICES = SIDE * SIDE, CORNERS = (SIDE - 1) * (SIDE - 1) * 6, RUNS = 21 };
static float positions[VERTICES][3], normals[VERTICES][3];
static uint32_t indices[CORNERS];

static void make_hills(void) {
    static const int corners[6] = {0, 1, SIDE + 1, 0, SIDE + 1, SIDE};
    for (int i = 0; i < VERTICES; i++) {
        int row = i / SIDE;
        float x = i % SIDE * 0.1f - 35.4f, z = 35.4f - row * 0.1f;
        float n[3] = {-0.3f * cosf(x) * cosf(z), 1, 0.3f * sinf(x) * sinf(z)};
        memcpy(positions[i], (float[3]){x, 0.3f * sinf(x) * cosf(z), z}, sizeof *positions);
        for (int k = 0; k < 3; k++)
            normals[i][k] = n[k] / sqrtf(n[0] * n[0] + 1 + n[2] * n[2]);
    }
    for (int i = 0; i < CORNERS; i++)
        indices[i] = i / 6 / (SIDE - 1) * SIDE + i / 6 % (SIDE - 1) + corners[i % 6];
}

static double cpu_milliseconds(void) {
    return clock() * 1e3 / CLOCKS_PER_SEC;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median time. */
static double time_bake(const elem_mesh *mesh, const elem_decal *decal,
                        const elem_mesh_index *index, elem_baked *baked) {
    elem_bake_params params = elem_bake_defaults();
    params.index = index;
    params.lift = 0; /* the peer has none, and the areas are compared */
    double times[RUNS];
    for (int run = 0; run < RUNS; run++) {
        double start = cpu_milliseconds();
        elem_baked_free(baked);
        if (elem_bake(baked, mesh, decal, &params) != ELEM_OK)
            exit(1);
        times[run] = cpu_milliseconds() - start;
    }
    qsort(times, RUNS, sizeof *times, ascending);
    return times[RUNS / 2];
}

static void print_array(const char *name, const float *values, size_t count, size_t stride) {
    printf("\"%s\": [", name);
    for (size_t i = 0; i < count * 3; i++)
        printf("%s%.9g", i ? "," : "", values[i / 3 * stride + i % 3]);
    printf("],\n");
}

int main(void) {
    make_hills();
    elem_mesh mesh = {positions, 0, normals, 0, VERTICES, indices, 4, CORNERS, {0}, 0};
    double start = cpu_milliseconds();
    elem_mesh_index *index = elem_mesh_index_create(&mesh, NULL);
    printf("{\"indexing\": %g,\n", cpu_milliseconds() - start);
    print_array("positions", (float *)positions, VERTICES, 3);
    print_array("normals", (float *)normals, VERTICES, 3);
    printf("\"indices\": [0");
    for (int i = 1; i < CORNERS; i++)
        printf(",%u", indices[i]);
    printf("],\n\"boxes\": [");
    static const float widths[] = {0.3f, 1, 3, 10};
    for (int i = 0; i < 4; i++) {
        elem_decal decal = elem_decal_defaults();
        decal.center[0] = 3.21f;
        decal.center[2] = -7.65f;
        decal.half_extents[0] = decal.half_extents[1] = widths[i] / 2;
        decal.half_extents[2] = widths[i] / 2 + 0.5f;
        decal.forward[0] = 0.2f;
        decal.up[0] = 0.5f;
        elem_baked baked = {0};
        printf("%s{\"plain\": %g, ", i ? "," : "", time_bake(&mesh, &decal, NULL, &baked));
        printf("\"indexed\": %g,\n", time_bake(&mesh, &decal, index, &baked));
        print_array("center", decal.center, 1, 3);
        print_array("half", decal.half_extents, 1, 3);
        print_array("forward", decal.forward, 1, 3);
        print_array("up", decal.up, 1, 3);
        print_array("mark", (float *)baked.vertices, baked.vertex_count,
                    sizeof *baked.vertices / sizeof(float));
        printf("\"width\": %g}", widths[i]);
        elem_baked_free(&baked);
    }
    puts("]}");
    elem_mesh_index_destroy(index);
    return ferror(stdout) || fclose(stdout) != 0;
}
