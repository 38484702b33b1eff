#pragma once
#include "world/lamp_choice.h"

/* The buffer behind the block elem_shared. */
typedef struct elem__shared_block {
    struct elem_gpu_frame frame;
    struct elem_gpu_light_levels levels;
    struct elem_gpu_lamps lamps;
} elem__shared_block;

typedef struct elem__binding {
    unsigned target, texture, sampler;
} elem__binding;

typedef struct elem__light_levels {
    double y[ELEM_GPU_LIGHT_LEVELS]; /* rising, in the whole world */
    int count, known;
    float span;
    struct elem_gpu_light_levels uploaded;
} elem__light_levels;

typedef struct elem__world {
    elem__effect *effects; /* by age */
    int call_depth;
    unsigned uniques;
    double ground; /* in the whole world */
    int ground_set;

    elem__light ground_light, host_light; /* for an eye on the ground */
    elem__light light, open_light;        /* for the current view */
    elem__light_levels levels;
    double light_ceiling; /* that the levels were made for */
    int light_known;
    double fixed_exposure, exposure_gain;
    int photometric;
    elem__lamp_choice lamps;

    /* The current view. `serial` counts views, and `provided` has the needs met for this one. */
    int view_known, viewing; /* the second: this public call has a view */
    unsigned serial, provided;
    elem_result provider_failure; /* in this public call */
    struct elem_gpu_frame uploaded_frame;
    elem__binding channels[ELEM__CHANNELS];

    elem__texture placeholders[ELEM__CHANNELS], placeholder_array;
    elem__buffer shared_buffer;
    unsigned compare_sampler;
} elem__world;

ELEM__PRIVATE elem_result elem__channels_init(elem_context *el);

/* Where a program has a channel's sampler, or -1. */
ELEM__PRIVATE int elem__channel_location(const elem_context *el, unsigned program, int channel);

/* A channel's texture in this view, or its placeholder. */
ELEM__PRIVATE elem__binding elem__channel_binding(const elem_context *el, int channel);

ELEM__PRIVATE void elem__shared_write(elem_context *el, size_t offset, const void *data,
                                      size_t bytes);
ELEM__PRIVATE void elem__shared_upload(elem_context *el);
ELEM__PRIVATE void elem__light_publish(elem_context *el);
ELEM__PRIVATE void elem__light_levels_publish(elem_context *el);

/* Runs the first `steps` of the light's hooks. An exposure of 0 asks for the one that suits y. */
ELEM__PRIVATE elem__light elem__light_make(elem_context *el, double y, double ceiling, int steps,
                                           double exposure);
