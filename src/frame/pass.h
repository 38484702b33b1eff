#pragma once
#include "frame/api.h"
#include "world/effect.h"

/* How effects draw. Opaque passes go straight into the host's target. All others blend into the
 * picture, which is linear and has one sample a pixel whatever the target is like. */

/* A whole _draw. The effect may be NULL. */
ELEM__PRIVATE elem_result elem__effect_draw(void *effect, const char *call, const elem_view *view);

ELEM__PRIVATE int elem__has_depth(const elem_context *el); /* in the framebuffer or the view */

/* Whether a blended pass must test depth in its shader; see frame/hidden.glsl. */
ELEM__PRIVATE int elem__tests_itself(const elem_context *el);

typedef enum elem__blend {
    ELEM__BLEND_OPAQUE, /* the shader writes elem_finish(radiance) and alpha 1; one that writes
 depth also calls elem_claim */
    ELEM__BLEND_EDGE,   /* the same with soft edges, all four times the coverage */
    /* In the rest the shader writes linear radiance, whatever the target, which keeps its alpha. */
    ELEM__BLEND_OVER,     /* source + target * (1 - source alpha) */
    ELEM__BLEND_MULTIPLY, /* source * target */
    ELEM__BLEND_GAIN,     /* source * target + target */
    ELEM__BLEND_FILTER    /* source + target * the second source (index = 1) */
} elem__blend;

typedef enum elem__depth_test {
    ELEM__DEPTH_ALWAYS,
    ELEM__DEPTH_IN_FRONT /* of the scene, or level with it */
} elem__depth_test;

typedef struct elem__raster {
    elem__blend blend;
    elem__depth_test depth_test;
    int writes_depth; /* opaque and edge only */
    int reads_depth;  /* through frame/depth.glsl; fails if there is none. With multisampling
 such a pass gets no depth test. */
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

/* A draw is: elem__need for what no sampler shows, elem__raster_begin, elem__use, the bindings,
 * elem__draw_strips. A dispatch is: elem__use, the bindings, elem__dispatch. */
ELEM__PRIVATE elem_result elem__raster_begin(elem_context *el, const elem__raster *raster);
ELEM__PRIVATE void elem__raster_state(elem_context *el, const elem__raster *raster);

/* Publishes the scene's depth, for a dispatch that reads frame/depth.glsl. Not before
 * ELEM__STAGE_RELIGHT. Fails if there is none. */
ELEM__PRIVATE elem_result elem__depth_need(elem_context *el);

/* At ELEM__STAGE_VEIL: has the composite apply ELEM__NEED_AIR, ELEM__NEED_FOG or ELEM__NEED_CLOUDS
 * in this draw. The effect's `provides` must hold that bit. */
ELEM__PRIVATE void elem__veil_add(elem_context *el, unsigned channel);

/* A storage buffer of at least this size, which all passes share. So it holds nothing once the hook
 * that asked for it returns, or once that needs a channel whose provider uses it: the clouds. */
ELEM__PRIVATE elem_result elem__work_buffer(elem_context *el, size_t bytes,
                                            const elem__buffer **buffer);

/* Before ELEM__STAGE_RELIGHT: a copy of the target's colours as stored, with its samples. */
ELEM__PRIVATE elem_result elem__color_copy(elem_context *el, const elem__texture **colors);

/* The part of el->target.area that a box of the whole world can cover, and `margin` pixels more. It
 * is never empty. */
ELEM__PRIVATE void elem__box_area(const elem_context *el, elem__vec low, elem__vec high,
                                  double margin, int area[4]);

/* Publishes a copy of the picture so far within such an area, for frame/picture.glsl; if `halved`,
 * half as wide and high. It stays for the rest of the draw, or until the next copy. */
ELEM__PRIVATE elem_result elem__picture_copy(elem_context *el, const int area[4], int halved);

/* At ELEM__STAGE_SURFACES_DONE: has all of the picture published like that, as it is before the
 * veil. That takes no copy if there is a veil. */
ELEM__PRIVATE elem_result elem__picture_keep(elem_context *el);

/* Gives the picture as an RGBA16F image, pixel for pixel with the target, for a dispatch to change
 * within el->target.area. Its alpha is the share of a pixel that is still the host's plain colour:
 * write 0 with a colour that should go through the tone curve. */
ELEM__PRIVATE elem_result elem__picture_image(elem_context *el, const elem__texture **picture);

/* After that: binds a writeonly uimage2D which, if the target has samples, has a bit for each that
 * takes its pixel's colour. A pass that hides all of a pixel's scene sets them all. */
ELEM__PRIVATE void elem__picture_bind_samples(elem_context *el, unsigned unit);

/* After elem__raster_begin: that image if the pass blends into one, else NULL. It costs nothing,
 * but holds the picture only within the pass's box. */
ELEM__PRIVATE const elem__texture *elem__picture_layer(const elem_context *el);
