#pragma once
#include "frame/api.h"

/* A texture for marks that stay, over a region of the world or over a mesh's UVs. A new mark costs
 * its own area and an old one nothing. Every mark goes into a log with its tick, and the same log
 * gives the same texels on every GPU and in every later release.
 *
 *   elem_overlay *floor = elem_overlay_create(el, NULL);     16 x 16 m of ground at the origin
 *   elem_overlay_mark mark = elem_overlay_mark_at(el, point);
 *   mark.shape = ELEM_MARK_SPLAT;
 *   elem_overlay_add(floor, tick, &mark, 1);
 *   elem_overlay_draw(floor, &view);                         or sample elem_overlay_texture(floor)
 *   elem_overlay_rollback(floor, tick - 10);
 */
typedef struct elem_overlay elem_overlay;

#define ELEM_MAX_OVERLAY_SIZE 8192
#define ELEM_MAX_OVERLAY_MARKS 16777216 /* in a log, at 32 bytes each */
#define ELEM_MAX_OVERLAY_REACH 2047     /* texels from a mark's centre to its side */

/* The region is a projector box, as a decal's is. Seen along `forward`, u runs right and v up. */
typedef struct elem_overlay_desc {
    int width, height;     /* powers of two, 16..ELEM_MAX_OVERLAY_SIZE; default 1024 each */
    int uv_space;          /* nonzero puts marks in a mesh's UVs, with no region: the host samples
                              the texture, and the library draws nothing; default 0 */
    float center[3];       /* units; default 0 */
    float half_extents[3]; /* across, up and along, in units; default 8, 8 and 2 metres */
    float forward[3];      /* toward the surface, of any length; default: down */
    float up[3];           /* not parallel to that; default: up, or north on level ground */
} elem_overlay_desc;

/* How the library draws it. */
typedef struct elem_overlay_params {
    int paint;           /* nonzero covers the surface and is lit by the shared light; default 0:
                            it multiplies the surface, which keeps its own light and detail */
    float opacity;       /* 0..1; default 1 */
    float roughness;     /* of paint, 0..1; default 0.6 */
    float facing_cos;    /* marks only where -dot(normal, forward) >= this, -1..1; default 0.1 */
    float facing_fade;   /* fades in over this much above facing_cos, 0..2; default 0.25 */
    int stencil_mask;    /* 0..255: marks only where stencil & mask equals value & mask, to keep
                            them off characters; default 0: no test */
    int stencil_value;   /* 0..255; default 0 */
    int stencil_differs; /* nonzero marks only where the two differ; default 0 */
} elem_overlay_params;

typedef enum elem_mark_shape {
    ELEM_MARK_ELLIPSE = 0, /* 1 - smoothstep(1 - softness, 1, radius) */
    ELEM_MARK_RECTANGLE,   /* the same along each side */
    ELEM_MARK_SPRAY,       /* that ellipse, in grains */
    ELEM_MARK_TREAD,       /* that rectangle as a tyre's track, which joins end to end along `up` */
    ELEM_MARK_FOOTPRINT,   /* a boot's, toes toward `up`; best 0.4 times as wide as long */
    ELEM_MARK_SPLAT,
    ELEM_MARK_SCORCH,
    ELEM_MARK_BULLET_HOLE,
    ELEM_MARK_CRACK, /* a log that holds these two is saved as version 2 */
    ELEM_MARK_PUDDLE
} elem_mark_shape;

/* With uv_space, read (u, v, 0) for each vector, and UVs for units. */
typedef struct elem_overlay_mark {
    float position[3];     /* units; it is projected along the region's `forward`; default 0 */
    float half_size[2];    /* across and up, in units, above 0; default 0.25 metres */
    float up[3];           /* the top of the mark, of any length; default 0: the region's */
    float color[3];        /* linear, 0..1; default 0 */
    float opacity;         /* 0..1; default 1 */
    float softness;        /* the share of the radius over which the edge fades, 0..1, for the first
                              four shapes; default 0.25 */
    elem_mark_shape shape; /* default ELEM_MARK_ELLIPSE */
    uint32_t seed;         /* varies the shape; the low 16 bits count; default 0 */
    int erases;            /* nonzero wipes earlier marks away; default 0 */
} elem_overlay_mark;

ELEM_API elem_overlay_params elem_overlay_defaults(void);

/* A black spot half a metre across at `position`, in the context's units. */
ELEM_API elem_overlay_mark elem_overlay_mark_at(const elem_context *el, const float position[3]);

/* The same at 0, and half a unit across: for UV space, or a world in metres. */
ELEM_API elem_overlay_mark elem_overlay_mark_defaults(void);

ELEM_API elem_overlay *elem_overlay_create(elem_context *el, const elem_overlay_desc *desc);
ELEM_API elem_result elem_overlay_update(elem_overlay *overlay, const elem_overlay_params *params);
ELEM_API elem_result elem_overlay_draw(elem_overlay *overlay, const elem_view *view);
ELEM_API void elem_overlay_destroy(elem_overlay *overlay);

/* Appends marks to the log, all or none. The tick is the host's own count, and must not be less
 * than the log's last. Like every change to the log it only notes what is to do: the next draw or
 * elem_overlay_texture stamps it all at once. */
ELEM_API elem_result elem_overlay_add(elem_overlay *overlay, uint32_t tick,
                                      const elem_overlay_mark *marks, size_t count);

/* Brings the texture up to date and returns its name, which never changes. Call it in each frame
 * that samples it. GL_RGBA16 with mipmaps: linear colour times coverage, and coverage. */
ELEM_API unsigned elem_overlay_texture(elem_overlay *overlay);

/* Column-major, from the host's world as its origin now is to (u, v, depth), 0..1 in the region. */
ELEM_API elem_result elem_overlay_matrix(const elem_overlay *overlay, float matrix[16]);

#define ELEM_OVERLAY_LIVE 0xFFFFFFFFu

/* Shows only the marks up to and including a tick, and keeps the log. ELEM_OVERLAY_LIVE shows all
 * again, as do a rollback, a clear and a load. */
ELEM_API elem_result elem_overlay_replay(elem_overlay *overlay, uint32_t tick);

/* These two cut the log back: to the marks up to and including a tick, and to none. Taking
 * back recent ticks costs no more than stamping them did, however long the log. */
ELEM_API elem_result elem_overlay_rollback(elem_overlay *overlay, uint32_t tick);
ELEM_API elem_result elem_overlay_clear(elem_overlay *overlay);

typedef struct elem_overlay_info {
    size_t count, shown; /* marks in the log, and of those in the texture */
    uint32_t last_tick;  /* 0 for an empty log */
    size_t saved_bytes;  /* what elem_overlay_save writes */
} elem_overlay_info;

ELEM_API elem_overlay_info elem_overlay_get_info(const elem_overlay *overlay);

/* Writes the whole log. Fails if `capacity` is less than saved_bytes. */
ELEM_API elem_result elem_overlay_save(const elem_overlay *overlay, void *bytes, size_t capacity);

/* Replaces the log with a saved one. One that is truncated, corrupt, from a newer release, or of
 * another size or region is refused with ELEM_ERROR_FORMAT. */
ELEM_API elem_result elem_overlay_load(elem_overlay *overlay, const void *bytes, size_t size);
