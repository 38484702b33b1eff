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

/* ---- Flames and jets ---- */

#define ELEM__FIRE_COLOR 3, 0.85f, 0.09f /* the default of both */

/* The draws, in order. */
enum { ELEM__FIRE_SMOKE, ELEM__FIRE_FLAMES, ELEM__FIRE_SPARKS, ELEM__FIRE_DRAWS };

/* The batches of sparks, and of smoke, that one view may have. The nearest fires get them. */
enum { ELEM__FIRE_BATCHES = 8192 };

/* What a view needs to know of a flame or a jet to list it. */
typedef struct elem__fire_outline {
    elem__vec base, middle; /* the second is from the first */
    double size, reach;     /* metres: its size, and how far from the base its flames go */
    double drag;            /* the most that the wind carries its smoke, in seconds of that wind */
    int batches[ELEM__FIRE_DRAWS]; /* in each draw; 1 or 0 of flames */
} elem__fire_outline;

typedef struct elem__fire_flame {
    elem__fire_outline outline;
    elem__lamp lamp;
} elem__fire_flame;

typedef struct elem__fire_jet {
    elem__fire_flame whole; /* its lamp is the sum of those along it */
    elem__sweep sweep;
    double burn;
} elem__fire_jet;

typedef struct elem__fire_seen {
    uint32_t entry;
    uint16_t key;  /* grows with distance */
    uint8_t draws; /* a bit for each that it is in */
} elem__fire_seen;

/* A view's fires, far to near for each draw. */
typedef struct elem__fire_order {
    elem__hearth_list list; /* of entries; see effects/fire/layout.h */
    elem__buffer buffer;
    elem__fire_seen *seen; /* two for each fire, for sorting */
    size_t seen_capacity, starts[ELEM__FIRE_DRAWS + 1];
    double low[3], high[3]; /* in relative space, around all that is listed */
} elem__fire_order;

struct elem_fire {
    elem__effect effect;
    elem__program programs[ELEM__FIRE_DRAWS];
    elem__texture noise;
    elem__hearth_list flames, jets; /* of elem_gpu_fire, with the structs above as extras */
    elem__buffer records;           /* ELEM_MAX_JETS places for the jets, then the flames */
    elem__fire_order order;
    elem_quality quality;
};

ELEM__PRIVATE elem_result elem__fire_noise_make(elem_fire *fire);
ELEM__PRIVATE elem_result elem__fire_order_reserve(elem_fire *fire, size_t fires);
ELEM__PRIVATE void elem__fire_order_make(elem_fire *fire); /* for the current view and target */
ELEM__PRIVATE void elem__fire_jets_turn(elem_fire *fire);  /* to where they point now */
ELEM__PRIVATE void elem__fire_jets_offer_lamps(const elem_fire *fire);

/* Sets what flames and jets have in common, from the rest of `gpu` and from outline->size. */
ELEM__PRIVATE void elem__fire_finish_record(struct elem_gpu_fire *gpu, elem__fire_outline *outline,
                                            double sparks);

/* The colour of the lamp for flames that show this many square metres. */
ELEM__PRIVATE elem__vec elem__fire_light(const float color[3], double area);
