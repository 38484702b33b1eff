#pragma once
#include "frame/pass.h"
#include "world/sweep_law.h"
#include "effects/fire/beds.h"
#include "effects/fire/fire.h"
#include "effects/fire/beds/layout.h"
#include "effects/fire/layout.h"

/* ---- The hearth: what beds, flames and jets share (hearth.c) ---- */

/* A size in metres, kept within what shaders can work with. */
ELEM__PRIVATE double elem__hearth_size(double meters);

/* The flickers of a fire this many metres wide in ELEM_GPU_HEARTH_LOOP seconds. */
ELEM__PRIVATE uint32_t elem__hearth_beats(double diameter);

ELEM__PRIVATE elem_cast_light elem__hearth_light_defaults(void);

/* Checks the member `light` of name[index]. */
ELEM__PRIVATE elem_result elem__hearth_check_light(elem__env *env, const char *name, size_t index,
                                                   const elem_cast_light *light);

/* The lamp of a fire this many metres wide. Its range is 0 if it gives no light. */
ELEM__PRIVATE elem__lamp elem__hearth_lamp(const elem__axes *axes, const elem_cast_light *light,
                                           elem__vec color, double diameter, uint32_t seed);

/* For the current view and target: a pixel's height in metres at a depth of 1, and all the rest. */
ELEM__PRIVATE double elem__hearth_pixel(const elem_context *el);
ELEM__PRIVATE void elem__hearth_view(elem_context *el, struct elem_gpu_hearth_view *gpu);

/* ---- Lists of records (list.c) ---- */

/* Records in a GPU buffer, with a copy that shows which have changed, and `extra` bytes for each
 * that stay on the CPU. To replace them: reserve, put each, commit. Only the first can fail. */
typedef struct elem__hearth_list {
    const char *label;
    size_t stride, extra_stride;
    char *records, *extras;
    size_t record_bytes, extra_bytes; /* that there is room for */
    size_t count, changed_from, changed_to;
    int extras_changed;
    elem__buffer *buffer; /* which lists may share */
    size_t first;         /* record of the buffer that is this list's */
} elem__hearth_list;

ELEM__PRIVATE void elem__hearth_list_init(elem__hearth_list *list, const char *label,
                                          elem__buffer *buffer, size_t stride, size_t extra_stride);
ELEM__PRIVATE elem_result elem__hearth_reserve(elem__owner *owner, elem__hearth_list *list,
                                               size_t count);
ELEM__PRIVATE void elem__hearth_put(elem__hearth_list *list, size_t index, const void *record,
                                    const void *extra);
ELEM__PRIVATE int elem__hearth_commit(elem_context *el, elem__hearth_list *list,
                                      size_t count); /* nonzero if anything changed */

/* ---- The coals' colours (bed_colors.c) ---- */

/* The glow of a coal in output units, for a field and a heat from 0 to 1. */
typedef struct elem__bed_colors {
    elem__texture table;
    elem__vec hottest[ELEM_GPU_BED_HEATS]; /* its last column */
} elem__bed_colors;

ELEM__PRIVATE elem_result elem__bed_colors_make(elem__owner *owner, elem__bed_colors *colors);
ELEM__PRIVATE elem__vec elem__bed_hottest(const elem__bed_colors *colors, double heat);

/* ---- Flames, jets and blasts ----
 *
 * Each view takes the fires that it shows apart into bodies: flames, jets, billows and wisps. One
 * dispatch follows each pixel's ray through the bodies of its tile, near to far, and one pass
 * blends the tiles. Sparks are drawn over them. */

#define ELEM__FIRE_COLOR 3, 0.85f, 0.09f /* the default of all three */
#define ELEM__EVER 2e30                  /* the greatest birth or end */

/* What the three have in common, in the whole world's metres. */
typedef struct elem__fire_source {
    elem__vec base, velocity;
    double birth, end;
    double size;  /* by which its smoke and sparks are judged */
    double reach; /* how far from the base they can get, with no wind */
    double lasts; /* seconds after its end */
    float color[3], smoke_color[3];
    float radius, burn, heat, lean, sparks, smoke;
    uint32_t seed, beats;
    elem__lamp lamp;
} elem__fire_source;

typedef struct elem__fire_flame {
    elem__fire_source source;
    elem__vec acceleration;
    float height, turbulence, roundness;
    int trail; /* 1 + its index, or 0 */
} elem__fire_flame;

typedef struct elem__fire_jet {
    elem__fire_source source; /* its lamp is the sum of those along it */
    elem__sweep sweep;
    elem__vec direction;   /* unit, or 0 */
    elem__vec stop_normal; /* unit and toward the mouth, or 0 */
    double stop_distance;  /* of that plane from the mouth */
} elem__fire_jet;

typedef struct elem__fire_blast {
    elem__fire_source source;
    elem_blast given; /* in metres and the default axes, with a unit direction */
} elem__fire_blast;

/* A fire or a body in a list to sort. */
typedef struct elem__fire_place {
    uint32_t index;
    uint16_t key; /* grows with distance */
} elem__fire_place;

typedef struct elem__fire_rect {
    int low[2], high[2]; /* pixels from the viewport's corner, both included */
} elem__fire_rect;

/* What a view lists. Nothing in it lasts but the memory. */
typedef struct elem__fire_view {
    double planes[4][4], pixel, gust;
    double spare;             /* 1, falling to 0 as the bodies near ELEM__FIRE_PUFFS */
    double open_to_wind;      /* of the fire in hand, */
    elem__vec wind;           /* and the mean wind that it gets */
    double loop;              /* the share of ELEM_GPU_HEARTH_LOOP that has passed */
    double low[3], high[3];   /* in relative space, around all that is listed */
    double covered, work;     /* pixels under bodies, and those weighted by their cost */
    int scale;                /* pixels between rays */
    int columns, rows, slots; /* of tiles, and how many of them hold a body */
    int class_starts[ELEM_GPU_FIRE_CLASSES + 1]; /* in the slots */
    size_t ray_words;
    size_t body_count, emitter_count, batch_count, word_count;
    struct elem_gpu_fire_body *bodies;
    struct elem_gpu_fire_emitter *emitters;
    elem__fire_rect *rects;
    elem__fire_place *places;
    uint32_t *words; /* see effects/fire/layout.h */
    size_t body_room, emitter_room, rect_room, place_room, word_room;
} elem__fire_view;

/* What a quality stands for. */
typedef struct elem__fire_effort {
    int flame_steps, billow_steps;
    int thinning; /* one puff in this many is drawn */
    double work;  /* the most at one ray a pixel, in pixels of flame */
} elem__fire_effort;

enum {
    ELEM__FIRE_LIGHT,
    ELEM__FIRE_MARCH,
    ELEM__FIRE_BLEND = ELEM__FIRE_MARCH + ELEM_GPU_FIRE_CLASSES,
    ELEM__FIRE_BLEND_LAYER,
    ELEM__FIRE_SPARKS,
    ELEM__FIRE_PASSES
};

struct elem_fire {
    elem__effect effect;
    elem__program programs[ELEM__FIRE_PASSES];
    elem__program noise_program;
    elem__texture noise, billows;
    elem__buffer lists, lights;
    size_t bodies_at, emitters_at, lists_end; /* in bytes */
    const elem__buffer *rays;                 /* the working buffer */
    elem__fire_flame *flames;
    elem_trail *trails; /* in metres and the default axes */
    elem__fire_jet *jets;
    elem__fire_blast *blasts;
    size_t flame_count, jet_count, blast_count;
    size_t flame_room, trail_room, jet_room, blast_room;
    elem__fire_view view;
    elem__fire_effort effort;
};

ELEM__PRIVATE elem_result elem__fire_noise_make(elem_fire *fire);

/* ---- Sources (source.c) ---- */

/* Sets a source's life, and from that, its size and its beats, how long and far its smoke goes. */
ELEM__PRIVATE void elem__fire_set_life(elem__fire_source *source, double birth, double end);

/* The colour of the lamp for flames that show this many square metres. */
ELEM__PRIVATE elem__vec elem__fire_light(const float color[3], double area);

/* Copies `bytes`, and returns nonzero if that changed any. */
ELEM__PRIVATE int elem__fire_keep(void *to, const void *from, size_t bytes);

/* ---- Paths (path.c) ---- */

/* Where a flame was `ago` seconds before now, from its base, and how fast it went. */
ELEM__PRIVATE elem__vec elem__flame_was(const elem_fire *fire, const elem__fire_flame *flame,
                                        double ago, elem__vec *velocity);
ELEM__PRIVATE elem_result elem__trail_check(elem__env *env, const char *name, size_t index,
                                            const elem_flame *flame);
ELEM__PRIVATE elem_trail elem__trail_in(const elem__axes *axes, const elem_trail *trail);

/* ---- A view's bodies (bodies.c), all in relative space ---- */

enum {
    ELEM__FIRE_BODIES_EACH = 96, /* no one fire has more */
    ELEM__FIRE_PUFFS = 4096,     /* once a view has this many bodies, farther flames get no smoke */
    ELEM__FIRE_SPARK_BATCHES = 8192 /* in a view; the nearest fires get them */
};

/* A billow or a wisp. Zero what does not apply. */
typedef struct elem__fire_puff {
    elem__vec center, axis;       /* it is stretched along the axis, and turned about it; 0 is up */
    double radius, stretch, turn; /* a stretch of 0 is a sphere */
    elem__vec grain;              /* where in the noise it is */
    elem__vec outward;            /* from the middle of its cloud, up to 1 long */
    elem__vec albedo;
    double opacity; /* a billow's optical depth a radius, or a wisp's in all */
    double heat;    /* of a billow: 0 is smoke, 1 all flame */
    double softness;
    double fineness; /* times a wisp's grain, or added to 1 times a billow's */
} elem__fire_puff;

ELEM__PRIVATE double elem__fire_pixel(const elem_fire *fire, elem__vec p); /* its height there */

/* 0..1: what is left of the details of a source that is too small to show them at `pixels`. */
ELEM__PRIVATE double elem__fire_showing(const elem_fire *fire, const elem__fire_source *source,
                                        double pixels);

/* Two unit vectors across a unit axis, which are east and south if it is up. */
ELEM__PRIVATE void elem__fire_across(elem__vec axis, elem__vec *x, elem__vec *z);

/* Adds a body whose own space has these axes at `origin`, and which lies within the hull of two
 * ellipsoids: each is a centre and three half axes. NULL if it is out of view. */
ELEM__PRIVATE struct elem_gpu_fire_body *elem__fire_add(elem_fire *fire,
                                                        const elem__fire_source *source, int kind,
                                                        elem__vec origin, const elem__vec axes[3],
                                                        const elem__vec *hull, int ellipsoids);
ELEM__PRIVATE struct elem_gpu_fire_body *elem__fire_add_puff(elem_fire *fire,
                                                             const elem__fire_source *source,
                                                             int kind, const elem__fire_puff *puff);

/* Adds a source of `count` sparks. NULL if they would not show. */
ELEM__PRIVATE struct elem_gpu_fire_emitter *
elem__fire_add_sparks(elem_fire *fire, const elem__fire_source *source, int kind, double count);

/* ---- Smoke (plume.c) ---- */

/* One of `count` puffs that are born in turn, again and again, each time with new dice. */
typedef struct elem__fire_turn {
    double age, seconds; /* the first is 0..1 */
    double dice[8];
    double alive; /* 0..1: how well its source burned when it was born */
} elem__fire_turn;

ELEM__PRIVATE void elem__fire_dice(uint32_t state, double dice[8]);
ELEM__PRIVATE double elem__fire_phase(const elem_fire *fire, const elem__fire_source *source,
                                      double share); /* 0..1, at a share of its flicker */
ELEM__PRIVATE elem__fire_turn elem__fire_take_turn(const elem_fire *fire,
                                                   const elem__fire_source *source, double flickers,
                                                   int number, int count);

/* Adds a wisp that was shed at a point, with what rising, wind and age have made of it. */
ELEM__PRIVATE void elem__fire_add_wisp(elem_fire *fire, const elem__fire_source *source,
                                       const elem__fire_turn *turn, elem__fire_puff *puff);

/* ---- Each kind's bodies and lamps ---- */

ELEM__PRIVATE double elem__flame_alive(const elem_fire *fire, const elem__fire_flame *flame);
ELEM__PRIVATE double elem__flame_roundness(const elem__fire_flame *flame);
ELEM__PRIVATE void elem__flame_show(elem_fire *fire, const elem__fire_flame *flame);
ELEM__PRIVATE void elem__jet_show(elem_fire *fire, const elem__fire_jet *jet);
ELEM__PRIVATE void elem__blast_show(elem_fire *fire, const elem__fire_blast *blast);
ELEM__PRIVATE void elem__jet_offer_lamps(const elem_fire *fire, const elem__fire_jet *jet);
ELEM__PRIVATE void elem__blast_offer_lamp(const elem_fire *fire, const elem__fire_blast *blast);

/* ---- A view's lists (order.c, tiles.c) ---- */

ELEM__PRIVATE double elem__fire_key(const elem_fire *fire, elem__vec p);
ELEM__PRIVATE elem__fire_place elem__fire_place_of(size_t index, double key);
ELEM__PRIVATE void elem__fire_sort(elem__fire_place *places, size_t count); /* needs twice that */
ELEM__PRIVATE elem_result elem__fire_list_bodies(elem_fire *fire);
ELEM__PRIVATE int elem__fire_tile_pixels(int scale);
ELEM__PRIVATE elem_result elem__fire_list_tiles(elem_fire *fire);
