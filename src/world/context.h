#pragma once
#include "world/space.h"
#include "world/channels.h"

/* What the bound framebuffer is, read anew by every draw and by elem_bind. */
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

/* A parameter that the host sets and a weather adds to. It is the host's anew whenever it is not
 * what was last written. */
typedef struct elem__overlaid {
    float own, written;
} elem__overlaid;

/* What the last weather left in the context. */
typedef struct elem__season {
    double warmer; /* than the standard atmosphere's 15 C, at the ground, in K */
    elem__overlaid ice, melt, melt_height, dryness;
} elem__season;

#define ELEM__LAPSE_RATE 6.5e-3 /* K/m */

/* What effects see of the context. The rest belongs to the world and to the frame. */
struct elem_context {
    elem__env env;
    elem__device *gpu;
    struct elem__world *world;
    struct elem__composite *composite;

    elem__axes axes;
    double time;
    elem__air_flow wind;
    double cloud_base;                    /* metres above the ground */
    struct elem__land *land;              /* the terrain's, or NULL; see world/land.h */
    elem_quality quality;                 /* for effects made with the default */
    const struct elem__water_hook *water; /* or NULL; see world/water.h */
    elem__season season;
    int host_light_set;
    elem__weather_map host_map;
    const elem__weather_map *generated_map; /* with the effect that owns it */
    const struct elem__effect *generated_by;
    const struct elem__cloud_hooks *cloud_hooks; /* of the same effect; see world/clouds.h */
    /* Set while the host draws into the casters' maps. A draw or elem_bind calls it first. Nonzero
     * means that the call is part of such a pass, and has nothing to prepare or draw. */
    int (*casting)(elem_context *el, const elem_view *view, int draws);

    /* The current view. */
    elem__camera camera;
    elem__target target;
    struct elem_gpu_frame frame;
    /* With ELEM__NEED_LAMPS met: how many there are, whether one dries the ground, and the planes
     * between the clusters' columns and between their rows. */
    int lamp_count, lamps_warm;
    double tile_planes[2][ELEM_GPU_LAMP_TILES + 1][4];
};

/* Every public call that touches GL or can fail lies between these two, which nest. elem__leave
 * restores the host's state and returns its argument, or else a late failure.
 *
 * Under a wrong GL context, elem__enter logs and returns ELEM_ERROR_CONTEXT. Every elem__check_
 * then fails, and elem__leave does not evaluate its argument. Work that is behind neither must look
 * at what elem__enter returned. */
ELEM__PRIVATE elem_result elem__enter(elem_context *el, const char *call);
ELEM__PRIVATE elem_result elem__left(elem_context *el, elem_result result);
#define elem__leave(el, result) \
    elem__left(el, (el)->env.refusal != ELEM_OK ? (el)->env.refusal : (result))

/* An update that changed anything calls this, so that the light and the view are prepared anew. */
ELEM__PRIVATE void elem__changed(elem_context *el);

/* A number that the context has not given before. */
ELEM__PRIVATE unsigned elem__unique(elem_context *el);

/* The ground's height in the whole world: the one that the host has set, else the terrain's valley
 * floor, else an effect's own. For the ground under a point, see world/land.h. */
ELEM__PRIVATE double elem__ground_level(const elem_context *el, double own);

/* A channel's bit says that a pass reads it. Each is made only when needed, once a view. */
#define ELEM__CHANNEL_NAME(id, type, uniform) ELEM__CHANNEL_##id,
#define ELEM__CHANNEL_NEED(id, type, uniform) ELEM__NEED_##id = 1 << ELEM__CHANNEL_##id,
typedef enum elem__channel { ELEM_GPU_CHANNELS(ELEM__CHANNEL_NAME) ELEM__CHANNELS } elem__channel;
enum {
    ELEM_GPU_CHANNELS(ELEM__CHANNEL_NEED)
    /* Lamps are uniforms alone, so no sampler shows that a program reads them. */
    ELEM__NEED_LAMPS = 1 << ELEM__CHANNELS,
    ELEM__NEED_SURFACE = ELEM__NEED_LAMPS | ELEM__NEED_AMBIENT,
    /* What tells whether a surface lies dry and in the open. */
    ELEM__NEED_COVER = ELEM__NEED_GROUND_NOISE | ELEM__NEED_ROOFS | ELEM__NEED_SHADOW |
                       ELEM__NEED_LAMP_SHADOWS | ELEM__NEED_LAND_LIGHT,
    ELEM__NEED_VEIL = ELEM__NEED_AIR | ELEM__NEED_FOG
};

/* Makes `view` the current one, el->camera. */
ELEM__PRIVATE elem_result elem__view_begin(elem_context *el, const elem_view *view);

/* Has the providers prepare these for the current view, which changes the program and the bindings.
 * What one fails to make is absent, and the public call fails when it has done the rest. */
ELEM__PRIVATE void elem__need(elem_context *el, unsigned needs);

/* Gives a channel its texture for this view. The sampler object is for a host's texture, or 0. */
ELEM__PRIVATE void elem__publish(elem_context *el, elem__channel channel, unsigned texture,
                                 unsigned sampler);

/* Uses a program, with the shared block and the channels that it samples. During a view it first
 * has those prepared, which leaves the pass's state and bindings as they are. If the program failed
 * to link, its passes are skipped and the public call fails. */
ELEM__PRIVATE void elem__use(elem_context *el, const elem__program *program);

/* A texture of one texel, all zero, for a sampler that has nothing to read. */
ELEM__PRIVATE const elem__texture *elem__placeholder(const elem_context *el, elem__channel like);
ELEM__PRIVATE const elem__texture *elem__placeholder_array(const elem_context *el);

/* Binds something to all that a pass binds for itself, for a draw that reads none of it. */
ELEM__PRIVATE void elem__placeholders_bind(elem_context *el);
