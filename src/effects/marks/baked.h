#pragma once
#include "effects/marks/decal.h"

/* Baked decals: the part of a mesh that lies in a decal's box, as triangles for the host to draw
 * with its own shader. It runs on the CPU, on any thread, and needs no context and no GL.
 *
 *   elem_mesh road = {0};
 *   road.positions = vertices[0].position;
 *   road.position_stride = sizeof vertices[0];
 *   road.vertex_count = vertex_count;
 *   elem_decal line = elem_decal_at(el, point);           or elem_decal_defaults(), with no el
 *   elem_baked mark;
 *   if (elem_bake(&mark, &road, &line, NULL) == ELEM_OK) {
 *       my_upload(mark.vertices, mark.vertex_count);      draw them as GL_TRIANGLES
 *       elem_baked_free(&mark);
 *   }
 */

#define ELEM_MAX_MESH_VERTICES 805306368
#define ELEM_MAX_MESH_TRIANGLES 268435456

/* A list of triangles, where the host holds it. Nothing needs to be aligned. Zero is the default
 * for every field. A triangle's front is the side that its normals point to. Without normals, it is
 * where cross(b - a, c - a) points in model space. */
typedef struct elem_mesh {
    const void *positions;  /* three floats a vertex, within +-1e9 */
    size_t position_stride; /* bytes from one to the next, 12..65536; default 12 */
    const void *normals;    /* three floats a vertex, of any length up to 1e9; default NULL: flat */
    size_t normal_stride;   /* 12..65536; default 12 */
    size_t vertex_count;    /* up to ELEM_MAX_MESH_VERTICES */
    const void *indices;    /* three a triangle; default NULL: the vertices in their order */
    size_t index_size;      /* bytes in an index, 2 or 4; default 4 */
    size_t index_count;     /* up to 3 * ELEM_MAX_MESH_TRIANGLES */
    float model[16];        /* model to world, column-major, affine; default all 0: identity */
    int flipped;            /* nonzero if, without normals, the front is the other side */
} elem_mesh;

/* Makes a bake cost what it marks, whatever the mesh's size. It is in model space, so the model
 * matrix may change; make it anew when vertices move. Threads may share one. */
typedef struct elem_mesh_index elem_mesh_index;

/* Checks the whole mesh, and keeps no pointer into it. `callbacks` may be NULL. NULL on failure. */
ELEM_API elem_mesh_index *elem_mesh_index_create(const elem_mesh *mesh,
                                                 const elem_callbacks *callbacks);
ELEM_API void elem_mesh_index_destroy(elem_mesh_index *index);

typedef struct elem_bake_params {
    float lift;                   /* off the surface, in world units, 0..1e9; default 0.002 */
    int model_space;              /* nonzero leaves positions and normals in model space, for a mesh
                                     that moves or lies far from the origin; default 0: world */
    int left_handed;              /* nonzero if the world is, so that u runs right; default 0 */
    const elem_mesh_index *index; /* of this mesh; default NULL: every triangle is tried */
    elem_callbacks callbacks;     /* default: malloc, free and stderr */
} elem_bake_params;

typedef struct elem_baked_vertex {
    float position[3];
    float normal[3];   /* unit */
    float uv[2];       /* 0..1 across the box, from its bottom left as seen along `forward` */
    float color[4];    /* the decal's, and its opacity times its fades by facing and depth */
    uint32_t triangle; /* the source, counted from 0 */
    float weights[3];  /* of the source's three corners, 0..1; they sum to 1 */
} elem_baked_vertex;

/* Three vertices a triangle, in the order of their sources, and wound as those are in model space.
 * A box that meets nothing gives NULL and 0. */
typedef struct elem_baked {
    elem_baked_vertex *vertices;
    size_t vertex_count;
    elem_callbacks callbacks; /* for elem_baked_free */
} elem_baked;

ELEM_API elem_bake_params elem_bake_defaults(void);

/* Of the decal it uses the box, color, opacity, facing_cos, facing_fade and depth_fade; the shape
 * is the host's texture. `params` may be NULL. *baked is written on success only. */
ELEM_API elem_result elem_bake(elem_baked *baked, const elem_mesh *mesh, const elem_decal *decal,
                               const elem_bake_params *params);

/* Frees the vertices and zeroes *baked. NULL and a zeroed one are ignored. */
ELEM_API void elem_baked_free(elem_baked *baked);
