#pragma once
#include "world/effect.h"

/* A lamp that reaches the view. */
typedef struct elem__lamp_entry {
    double score;   /* about how much of the picture's light it gives; above 0 */
    double visible; /* 1 inside the view, falling to 0 as the lamp's range leaves it */
    uint64_t key;   /* the rest is for merging: its place on a Z-order curve, */
    double worth;  /* and of the tree's node whose second half starts here, what parting is worth */
    int halves[2]; /* and the nodes of its halves */
    size_t index;  /* among the host's lamps, followed by the effects' */
} elem__lamp_entry;

typedef struct elem__ranked_lamp {
    double score;
    elem__lamp *lamp;
} elem__ranked_lamp;

typedef struct elem__lamp_choice {
    elem__lamp *host, *offered;
    size_t host_count, host_capacity, offered_count, offered_capacity;
    elem__lamp_entry *entries;
    size_t entry_count, entry_capacity;

    elem__lamp chosen[ELEM_GPU_LAMPS];
    elem__ranked_lamp ranks[ELEM_GPU_LAMPS]; /* the strongest first */
    int count;
    struct elem_gpu_lamps gpu;
} elem__lamp_choice;

ELEM__PRIVATE void elem__lamps_choose(elem_context *el);

ELEM__PRIVATE const elem__lamp *elem__lamp_of(const elem__lamp_choice *choice,
                                              const elem__lamp_entry *entry);

/* An entry's lamp, with the flicker and the daylight of now in its colour. */
ELEM__PRIVATE elem__lamp elem__lamp_now(elem_context *el, const elem__lamp_entry *entry);

/* Adds a lamp to the chosen, which must have room. */
ELEM__PRIVATE void elem__lamp_keep(elem__lamp_choice *choice, const elem__lamp *lamp, double score);

/* Makes at most ELEM_GPU_LAMPS chosen lamps of more entries than that. */
ELEM__PRIVATE void elem__lamps_merge(elem_context *el);
