#pragma once
#include "core/program.h"
#include "core/space.h"

/* What the bound framebuffer is, read anew by every draw. */
typedef struct elem__target {
    unsigned framebuffer, draw_buffers[32];
    int draw_buffer_count;
    unsigned color_format, depth_format; /* ones that a copy can have; no depth is 0 */
    int has_stencil, srgb, samples;
    int viewport[4];
    int area[4];                /* x0, y0, x1, y1: what the viewport and the scissor leave */
    int finished;               /* gets tone-mapped output */
    int flipped;                /* NDC y runs down the window */
    int far_is_less;            /* window depth falls with distance */
    unsigned view_depth_target; /* of the view's depth texture, if it names one */
} elem__target;

/* As in a minimised window, whose aspect ratio may have spoilt the projection too. */
ELEM__PRIVATE int elem__viewport_is_empty(elem_context *el);
ELEM__PRIVATE elem_result elem__target_read(elem_context *el);
ELEM__PRIVATE int elem__has_depth(const elem_context *el); /* in the framebuffer or the view */

typedef enum elem__blend {
    ELEM__BLEND_OPAQUE, /* the shader writes elem_finish(radiance) and alpha 1 */
    ELEM__BLEND_EDGE,   /* the same with soft edges, all four times the coverage */
    /* In the rest the shader writes linear radiance, whatever the target, which keeps its alpha. */
    ELEM__BLEND_OVER,     /* source + target * (1 - source alpha) */
    ELEM__BLEND_MULTIPLY, /* source * target */
    ELEM__BLEND_GAIN,     /* source * target + target */
    ELEM__BLEND_FILTER    /* source + target * the second source (index = 1) */
} elem__blend;

typedef enum elem__depth_test {
    ELEM__DEPTH_ALWAYS,
    ELEM__DEPTH_IN_FRONT, /* of the scene, or level with it */
    ELEM__DEPTH_BEHIND
} elem__depth_test;

typedef struct elem__raster {
    elem__blend blend;
    elem__depth_test depth_test;
    int writes_depth; /* opaque and edge only */
    int reads_depth;  /* through common/depth.glsl; fails if there is none */
    int clamps_depth; /* near and far planes do not clip */
    int clips;        /* the vertex shader writes gl_ClipDistance[0] */
    unsigned cull;    /* 0, GL_FRONT or GL_BACK; the front is counter-clockwise in relative space */
    float pull;       /* polygon offset toward the eye, in slopes and in depth steps */
    unsigned stencil_func; /* 0 for no test; the stencil is never written */
    int stencil_ref;
    unsigned stencil_mask;
    int bounded;         /* all that is drawn lies in this box of the whole world, */
    elem__vec low, high; /* which saves copying the rest */
} elem__raster;

ELEM__PRIVATE elem__raster elem__raster_defaults(elem__blend blend, elem__depth_test depth_test);

/* A draw is: elem__need, elem__raster_begin, elem__use, the bindings, elem__draw_strips.
 * A dispatch is: elem__use, the bindings, elem__dispatch. */
ELEM__PRIVATE elem_result elem__raster_begin(elem_context *el, const elem__raster *raster);
ELEM__PRIVATE void elem__raster_state(elem_context *el, const elem__raster *raster);

/* Also binds the shared block, and the shared textures that the program samples. If the program
 * failed to link, its passes are skipped and the public call fails. */
ELEM__PRIVATE void elem__use(elem_context *el, const elem__program *program);
ELEM__PRIVATE void elem__bind_texture(elem_context *el, unsigned unit,
                                      const elem__texture *texture);
ELEM__PRIVATE void elem__bind_image(elem_context *el, unsigned unit, const elem__texture *texture,
                                    int level); /* all layers, to read and write */
ELEM__PRIVATE void elem__bind_storage(elem_context *el, unsigned binding,
                                      const elem__buffer *buffer);

/* Uploads a pass's uniforms, 32 KiB at most, to ELEM_GPU_BLOCK_PASS. */
ELEM__PRIVATE void elem__uniforms(elem_context *el, const void *data, size_t bytes);

/* Triangle strips with no attributes. Three vertices of common/screen.vert fill the viewport. */
ELEM__PRIVATE void elem__draw_strips(elem_context *el, int vertices, size_t instances);

/* Keeps a dispatch, or on llvmpipe an upload, from overwriting what an earlier draw, ours or the
 * host's, is still reading. It is a barrier on the GPU, not a wait. */
ELEM__PRIVATE void elem__await_draws(elem_context *el);

/* Counts are of work groups. What it writes is visible to everything after it. */
ELEM__PRIVATE void elem__dispatch(elem_context *el, int x, int y, int z);
ELEM__PRIVATE int elem__groups(int count, int group_size);

/* A debug group and a GPU timer. Passes nest; `name` must outlive the context. */
ELEM__PRIVATE void elem__pass_push(elem_context *el, const char *name);
ELEM__PRIVATE void elem__pass_pop(elem_context *el);

/* Copies of the target's buffers, and the linear layer: on a finished target, blended passes draw
 * into a float copy of the picture, which is finished again when they are done. */
typedef struct elem__scratch {
    elem__texture texture;
    unsigned framebuffer, last_use;
    int role;
} elem__scratch;

typedef struct elem__layer {
    elem__scratch scratch[9];
    unsigned uses;
    elem__scratch *depth;           /* the copy, while it is current */
    elem__scratch *picture, *light; /* while the layer is open */
    int area[4], depth_area[4], has_depth;
    elem__program open, close;
} elem__layer;

ELEM__PRIVATE elem_result elem__depth_copy(elem_context *el, const int drawn[4]);
ELEM__PRIVATE elem_result elem__layer_open(elem_context *el, const int area[4], int tests_depth);
ELEM__PRIVATE void elem__layer_close(elem_context *el);
ELEM__PRIVATE void elem__bind_host_framebuffer(elem_context *el);
ELEM__PRIVATE void elem__restore_draw_buffers(elem_context *el);
