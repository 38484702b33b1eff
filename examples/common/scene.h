/* A small host renderer: meshes, and one shader that takes its light from elem_glsl. */
#pragma once
#include "common/headless.h"
#include "elements.h"

#include <cglm/cglm.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vertex {
    float position[3], normal[3];
} vertex;

/* Triangles with no indices. */
typedef struct mesh {
    GLuint array, buffer;
    vertex *vertices; /* a copy */
    int count;
} mesh;

mesh mesh_make(const vertex *vertices, int count);
void mesh_update(mesh *m); /* uploads m->vertices again */
void mesh_free(mesh *m);

/* A grid of quads over u and v from 0 to 1. Its front is where d/du x d/dv points. */
mesh mesh_surface(int columns, int rows, void (*point)(float u, float v, vec3 out));

typedef enum pattern { PATTERN_PLAIN, PATTERN_MOTTLED, PATTERN_MASONRY } pattern;

typedef struct material {
    float albedo[3], roughness;
    enum pattern pattern;
    float emission[3];
} material;

typedef struct scene {
    GLuint lit, depth_only, current;
    vec4 sides[6];              /* the planes of this pass's view */
    mesh box, sphere, cylinder; /* each from -1 to 1 */
} scene;

/* Compiles `#version 330`, the snippet if there is one, and the source. Exits on failure. */
GLuint program_make(const char *vertex_source, const char *snippet, const char *fragment_source);

void scene_open(scene *s, elem_context *el);
void scene_close(scene *s);

/* Starts a lit pass, or one that writes only depth, as for a shadow map. */
void scene_begin(scene *s, elem_context *el, const elem_view *view);
void scene_begin_depth(scene *s, const float *view_projection);

/* Whether a box, from its low corner to its high one, can show in this pass. */
int scene_sees(const scene *s, const vec3 box[2]);

void scene_draw(const scene *s, const mesh *m, mat4 model, const material *look);
void scene_shape(const scene *s, const mesh *m, vec3 center, vec3 half_extents,
                 const material *look);

#ifdef __cplusplus
}
#endif
