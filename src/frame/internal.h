#pragma once
#include "frame/pass.h"
#include "world/internal.h"
#include "frame/uniforms.h"

typedef enum elem__role {
    ELEM__ROLE_DEPTH_COPY = 1, /* these two have the target's samples */
    ELEM__ROLE_COLOR_COPY,
    ELEM__ROLE_LAYER,
    ELEM__ROLE_NEAREST_DEPTH,
    ELEM__ROLE_NEAREST_SAMPLES,
    ELEM__ROLE_DEPTH_TO_TEST,
    ELEM__ROLE_CLAIMS,
    ELEM__ROLE_PICTURE_COPY,
    ELEM__ROLE_HALF_PICTURE_COPY
} elem__role;

/* A texture at the target's own pixel coordinates, and a framebuffer that holds it. */
typedef struct elem__scratch {
    elem__texture texture;
    unsigned framebuffer, last_use;
    unsigned needed_at; /* the serial of the latest view that needed half of it or more */
    elem__role role;
} elem__scratch;

typedef enum elem__composite_program {
    ELEM__PROGRAM_VEIL_TARGET,
    ELEM__PROGRAM_VEIL_LAYER,
    ELEM__PROGRAM_OPEN,
    ELEM__PROGRAM_CLOSE,
    ELEM__PROGRAM_SHADE_EDGES, /* from here on, only for a target with samples */
    ELEM__PROGRAM_WRITE_EDGES,
    ELEM__PROGRAM_DEPTH_TO_TEST,
    ELEM__PROGRAM_STENCIL_TO_TEST,
    ELEM__PROGRAMS
} elem__composite_program;

typedef struct elem__variant {
    elem__program program;
    unsigned bits;
} elem__variant;

/* What one draw has made so far. A linear target with one sample is the picture itself. Any other
 * is opened into the layer, and written once when that is closed. */
typedef struct elem__drawing {
    elem__stage stage;
    int alone;   /* one effect blends, so copies need cover no more than its pass */
    int area[4]; /* that the copies serve */
    elem__scratch *depth, *color, *layer, *nearest_depth, *nearest_samples, *depth_to_test;
    unsigned host_depth; /* as elem__host_depth gave it to the layer */
    int wants_image;   /* an effect works on the layer itself, so even a linear target needs one */
    int keeps_picture; /* asked for, and not yet done */
    int has_depth, depth_is_filled, draw_buffers_narrowed;
    int blended;           /* the layer has had more than the veil */
    unsigned veil, veiled; /* ELEM__NEED_ bits: asked for, and applied to the layer */
} elem__drawing;

typedef struct elem__composite {
    elem__owner owner;
    elem__scratch scratch[20];
    unsigned uses;
    elem__drawing now;
    unsigned claims_serial; /* of the view whose claims the scratch holds */
    int claims_viewport[4];
    elem__scratch *claims;
    unsigned claims_texture; /* that has been cleared for the eras up to this one: */
    int claims_era;
    int host_finishes; /* elem_bind has fed elem_finish, at this time: */
    double finish_time;
    struct elem_gpu_picture uniforms;
    elem__buffer tiles, work;
    unsigned work_needed_at;                   /* as for a scratch */
    elem__variant programs[ELEM__PROGRAMS][4]; /* by what has samples */
    char *snippet, *spliced;
} elem__composite;

/* As in a minimised window, whose aspect ratio may have spoilt the projection too. */
ELEM__PRIVATE int elem__viewport_is_empty(elem_context *el);
ELEM__PRIVATE elem_result elem__target_read(elem_context *el);

/* How many enabled effects draw in these stages, both included. */
ELEM__PRIVATE int elem__stages_drawn(const elem_context *el, elem__stage first, elem__stage last);

ELEM__PRIVATE elem_result elem__scratch_get(elem_context *el, elem__role role, unsigned format,
                                            elem__scratch **out);
ELEM__PRIVATE void elem__scratch_shrink(elem_context *el);
ELEM__PRIVATE unsigned elem__attachment_of(unsigned format);

/* The copies cover `drawn` and two pixels around it, which a pass may read. */
ELEM__PRIVATE void elem__area_with_margin(const elem_context *el, const int drawn[4], int area[4]);
ELEM__PRIVATE void elem__blit(elem_context *el, unsigned from, const elem__scratch *to,
                              const int area[4], unsigned mask);
ELEM__PRIVATE elem_result elem__depth_copy(elem_context *el);

/* The view's depth texture, or else the copy, or else 0. */
ELEM__PRIVATE elem_result elem__host_depth(elem_context *el, unsigned *texture);
ELEM__PRIVATE int elem__is_layered(const elem_context *el);

/* Makes the picture ready within an area, and the depth if asked. */
ELEM__PRIVATE elem_result elem__picture_begin(elem_context *el, const int area[4], int reads_depth);
ELEM__PRIVATE void elem__layer_drop_tests(elem_context *el);
ELEM__PRIVATE elem_result elem__layer_open(elem_context *el);
ELEM__PRIVATE elem_result elem__layer_test(elem_context *el, const elem__raster *raster,
                                           int tests_depth);
ELEM__PRIVATE void elem__layer_dispatch(elem_context *el); /* a thread for each of its pixels */
ELEM__PRIVATE void elem__layer_bind(elem_context *el);
ELEM__PRIVATE elem_result elem__layer_close(elem_context *el);

ELEM__PRIVATE elem_result elem__composite_use(elem_context *el, elem__composite_program which);

/* Starts on the programs from `first` up to `end` that a layer of these ELEM_GPU_WITH_ bits can
 * need, so that they compile side by side and none stalls a later frame. */
ELEM__PRIVATE elem_result elem__composite_make(elem_context *el, int first, int end,
                                               unsigned layer);
ELEM__PRIVATE unsigned elem__layer_variant(const elem_context *el);
ELEM__PRIVATE unsigned elem__veil_variant(const elem_context *el);
ELEM__PRIVATE void elem__veil_uniforms(elem_context *el, unsigned veil);
ELEM__PRIVATE elem_result elem__veil_draw(elem_context *el);

ELEM__PRIVATE int elem__host_is_plain(const elem_context *el);
ELEM__PRIVATE elem_result elem__claims_begin(elem_context *el);
ELEM__PRIVATE void elem__claims_publish(elem_context *el);

ELEM__PRIVATE void elem__scissor(elem_context *el, const int area[4]);
ELEM__PRIVATE void elem__bind_host_framebuffer(elem_context *el);
ELEM__PRIVATE void elem__restore_draw_buffers(elem_context *el);
