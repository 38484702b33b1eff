#pragma once
#include "core/internal.h"
#include "fire/fire.h"
#include "fire/layout.h"
#include "hearth/parts.h"
#include "sweep/law.h"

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
    elem__hearth_list list; /* of entries; see fire/layout.h */
    elem__fire_seen *seen;  /* twice the capacity, for sorting */
    size_t capacity, starts[ELEM__FIRE_DRAWS + 1];
    double low[3], high[3]; /* in relative space, around all that is listed */
} elem__fire_order;

struct elem_fire {
    elem__effect effect;
    elem__program programs[ELEM__FIRE_DRAWS];
    elem__texture noise;
    elem__hearth_list flames, jets; /* of elem_gpu_fire, with the structs above as extras */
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
