/* Reads a host's mesh, and finds the triangles near a box by trying them all. */
#include "effects/marks/internal.h"

static elem_result elem__mesh_stride(elem__env *env, const char *name, size_t given,
                                     size_t *stride) {
    *stride = given ? given : 3 * sizeof(float);
    return elem__check_number(env, name, (double)*stride, 3 * sizeof(float), 65536);
}

ELEM__PRIVATE elem_result elem__mesh_open(elem__mesh *mesh, elem__env *env,
                                          const elem_mesh *given) {
    if (!given)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "mesh is NULL");
    ELEM__TRY(elem__check_array(env, "mesh.positions", given->positions, given->vertex_count,
                                ELEM_MAX_MESH_VERTICES));
    ELEM__TRY(elem__check_array(env, "mesh.indices", given->indices, given->index_count,
                                (size_t)3 * ELEM_MAX_MESH_TRIANGLES));
    ELEM__TRY(elem__mesh_stride(env, "mesh.position_stride", given->position_stride,
                                &mesh->position_stride));
    ELEM__TRY(
        elem__mesh_stride(env, "mesh.normal_stride", given->normal_stride, &mesh->normal_stride));
    mesh->index_size = given->index_size ? given->index_size : 4;
    if (mesh->index_size != 2 && mesh->index_size != 4)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT,
                          "mesh.index_size is %.0f, but must be 2 or 4 bytes",
                          (double)given->index_size);
    size_t corners = given->indices ? given->index_count : given->vertex_count;
    if (corners % 3 != 0)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT,
                          "mesh.%s_count is %.0f, which is not a whole number of triangles",
                          given->indices ? "index" : "vertex", (double)corners);
    mesh->env = env;
    mesh->positions = (const unsigned char *)given->positions;
    mesh->normals = (const unsigned char *)given->normals;
    mesh->indices = (const unsigned char *)given->indices;
    mesh->vertex_count = (uint32_t)given->vertex_count;
    mesh->triangle_count = (uint32_t)(corners / 3);
    return ELEM_OK;
}

/* The readers are small, and leave messages to other functions, so that a scan inlines them. */
static elem_result elem__mesh_bad_index(const elem__mesh *mesh, uint32_t triangle,
                                        const uint32_t corners[3]) {
    uint32_t i = 0;
    while (i < 2 && corners[i] < mesh->vertex_count)
        i++;
    return ELEM__FAIL(mesh->env, ELEM_ERROR_ARGUMENT,
                      "mesh.indices[%lu] is %lu, but there are only %lu vertices",
                      (unsigned long)triangle * 3 + i, (unsigned long)corners[i],
                      (unsigned long)mesh->vertex_count);
}

static inline uint32_t elem__mesh_index_at(const elem__mesh *mesh, uint32_t at) {
    uint16_t narrow;
    if (mesh->indices && mesh->index_size == sizeof narrow) {
        memcpy(&narrow, mesh->indices + at * sizeof narrow, sizeof narrow);
        return narrow;
    }
    if (mesh->indices)
        memcpy(&at, mesh->indices + at * sizeof at, sizeof at);
    return at;
}

ELEM__INNER inline elem_result elem__mesh_corners(const elem__mesh *mesh, uint32_t triangle,
                                                  uint32_t corners[3]) {
    uint32_t a = elem__mesh_index_at(mesh, triangle * 3);
    uint32_t b = elem__mesh_index_at(mesh, triangle * 3 + 1);
    uint32_t c = elem__mesh_index_at(mesh, triangle * 3 + 2), count = mesh->vertex_count;
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
    return a < count && b < count && c < count ? ELEM_OK
                                               : elem__mesh_bad_index(mesh, triangle, corners);
}

static elem_result elem__mesh_check_vector(elem__env *env, const char *name, uint32_t vertex,
                                           const float vector[3]) {
    for (int axis = 0; axis < 3; axis++) {
        char path[64];
        snprintf(path, sizeof path, "mesh.%s[%lu][%d]", name, (unsigned long)vertex, axis);
        ELEM__TRY(elem__check_number(env, path, vector[axis], -ELEM__FAR, ELEM__FAR));
    }
    return ELEM_OK;
}

/* Compares bits without the sign, which puts NaN above every number, also under -ffast-math. */
static inline elem_result elem__mesh_vector(elem__env *env, const char *name, uint32_t vertex,
                                            const unsigned char *bytes, float vector[3]) {
    const float most = (float)ELEM__FAR;
    uint32_t bits[3], limit;
    memcpy(&limit, &most, sizeof most);
    memcpy(bits, bytes, sizeof bits);
    memcpy(vector, bytes, sizeof bits);
    if (bits[0] << 1 <= limit << 1 && bits[1] << 1 <= limit << 1 && bits[2] << 1 <= limit << 1)
        return ELEM_OK;
    return elem__mesh_check_vector(env, name, vertex, vector);
}

ELEM__INNER inline elem_result elem__mesh_position(const elem__mesh *mesh, uint32_t vertex,
                                                   float position[3]) {
    return elem__mesh_vector(mesh->env, "positions", vertex,
                             mesh->positions + vertex * mesh->position_stride, position);
}

ELEM__PRIVATE elem_result elem__mesh_normal(const elem__mesh *mesh, uint32_t vertex,
                                            float normal[3]) {
    return elem__mesh_vector(mesh->env, "normals", vertex,
                             mesh->normals + vertex * mesh->normal_stride, normal);
}

ELEM__INNER double elem__mesh_box_at(const elem__mesh_box *box, int axis, const float p[3]) {
    const double *row = box->rows[axis];
    return row[0] * p[0] + row[1] * p[1] + row[2] * p[2] + row[3];
}

ELEM__INNER inline unsigned elem__mesh_beyond(const double at[3]) {
    return (unsigned)((at[0] < -1) | (at[0] > 1) << 1 | (at[1] < -1) << 2 | (at[1] > 1) << 3 |
                      (at[2] < -1) << 4 | (at[2] > 1) << 5);
}

ELEM__PRIVATE elem_result elem__mesh_list_add(elem__mesh_list *list, uint32_t item) {
    if (list->count == list->capacity)
        ELEM__TRY(ELEM__RESERVE(list->pool, list->items, list->capacity, list->count + 1024,
                                list->count));
    list->items[list->count++] = item;
    return ELEM_OK;
}

/* A triangle misses the box if all its corners lie beyond one face. */
static elem_result elem__mesh_sift(const elem__mesh *mesh, const elem__mesh_box *box,
                                   unsigned char *beyond, elem__mesh_list *found) {
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        float p[3];
        ELEM__TRY(elem__mesh_position(mesh, vertex, p));
        const double at[3] = {elem__mesh_box_at(box, 0, p), elem__mesh_box_at(box, 1, p),
                              elem__mesh_box_at(box, 2, p)};
        beyond[vertex] = (unsigned char)elem__mesh_beyond(at);
    }
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        uint32_t corners[3];
        ELEM__TRY(elem__mesh_corners(mesh, triangle, corners));
        if (!(beyond[corners[0]] & beyond[corners[1]] & beyond[corners[2]]))
            ELEM__TRY(elem__mesh_list_add(found, triangle));
    }
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__mesh_scan(const elem__mesh *mesh, const elem__mesh_box *box,
                                          elem__mesh_list *found) {
    unsigned char *beyond = (unsigned char *)elem__env_alloc(mesh->env, mesh->vertex_count, 1);
    if (!beyond)
        return ELEM_ERROR_MEMORY;
    elem_result result = elem__mesh_sift(mesh, box, beyond, found);
    elem__env_free(mesh->env, beyond);
    return result;
}
