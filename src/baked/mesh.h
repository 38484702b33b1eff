#pragma once
#include "baked/baked.h"
#include "core/report.h"

/* A host's mesh whose layout has been checked, with its defaults filled in. Its contents are
 * checked as they are read. */
typedef struct elem__mesh {
    elem__env *env;
    const unsigned char *positions, *normals, *indices;
    size_t position_stride, normal_stride, index_size;
    uint32_t vertex_count, triangle_count;
} elem__mesh;

ELEM__PRIVATE elem_result elem__mesh_open(elem__mesh *mesh, elem__env *env, const elem_mesh *given);
ELEM__PRIVATE elem_result elem__mesh_corners(const elem__mesh *mesh, uint32_t triangle,
                                             uint32_t corners[3]);
ELEM__PRIVATE elem_result elem__mesh_position(const elem__mesh *mesh, uint32_t vertex,
                                              float position[3]);
ELEM__PRIVATE elem_result elem__mesh_normal(const elem__mesh *mesh, uint32_t vertex,
                                            float normal[3]);

/* Model space to a box's own, in which it runs from -1 to 1 across, up and along. */
typedef struct elem__mesh_box {
    double rows[3][4];
} elem__mesh_box;

ELEM__PRIVATE double elem__mesh_box_at(const elem__mesh_box *box, int axis, const float p[3]);

/* A bit for each face that a point in the box's space lies beyond: -x, +x, -y and so on. */
ELEM__PRIVATE unsigned elem__mesh_beyond(const double at[3]);

/* Moves `count` items into new memory with room for `capacity`. NULL, with the old kept, on
 * failure. */
ELEM__PRIVATE void *elem__mesh_grow(elem__env *env, void *items, size_t count, size_t capacity,
                                    size_t size);

/* Triangle numbers, in memory of the mesh's env. Start from zero. */
typedef struct elem__mesh_list {
    uint32_t *items;
    size_t count, capacity;
} elem__mesh_list;

ELEM__PRIVATE elem_result elem__mesh_list_add(elem__mesh_list *list, elem__env *env, uint32_t item);

/* These two list the triangles that may reach the box, in ascending order. */
ELEM__PRIVATE elem_result elem__mesh_scan(const elem__mesh *mesh, const elem__mesh_box *box,
                                          elem__mesh_list *found);
ELEM__PRIVATE elem_result elem__mesh_search(const elem__mesh *mesh, const elem_mesh_index *index,
                                            const elem__mesh_box *box, elem__mesh_list *found);
