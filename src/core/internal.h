#pragma once
#include "core/effect.h"
#include "core/pass.h"

/* The buffer behind the block elem_shared. The harmonics are written on the GPU. */
typedef struct elem__shared_block {
    elem_gpu_vec4 harmonics[9];
    struct elem_gpu_frame frame;
    struct elem_gpu_lamps lamps;
} elem__shared_block;

typedef struct elem__shared_slot {
    const char *uniform;
    unsigned target, need;
} elem__shared_slot;

/* In the order of common/slots.h. */
static const elem__shared_slot elem__shared_slots[ELEM_BIND_TEXTURE_UNITS] = {
    {"elem_reflection_map", ELEM__GL_TEXTURE_CUBE_MAP, ELEM__NEED_REFLECTION},
    {"elem_air_map", ELEM__GL_TEXTURE_3D, ELEM__NEED_AIR},
    {"elem_medium_map", ELEM__GL_TEXTURE_3D, ELEM__NEED_MEDIUM},
    {"elem_shadow_map", ELEM__GL_TEXTURE_2D, ELEM__NEED_SHADOW},
    {"elem_shadow_layers", ELEM__GL_TEXTURE_2D_ARRAY, ELEM__NEED_SHADOW},
    {"elem_weather_map", ELEM__GL_TEXTURE_2D, 0},
    {"elem_canopy_map", ELEM__GL_TEXTURE_2D, ELEM__NEED_CANOPY},
    {"elem_canopy_shadow_map", ELEM__GL_TEXTURE_2D, ELEM__NEED_CANOPY_SHADOW},
    {"elem_roof_map", ELEM__GL_TEXTURE_2D, ELEM__NEED_GROUND}};

typedef struct elem__shared_texture {
    unsigned name, sampler; /* a sampler object only for a host's texture */
} elem__shared_texture;

typedef struct elem__ranked_lamp {
    double score;
    elem__lamp *lamp;
} elem__ranked_lamp;

typedef struct elem__lamp_choice {
    elem__lamp *host;
    size_t host_count, host_capacity;
    elem__lamp pool[ELEM_GPU_LAMPS + 1];
    elem__ranked_lamp ranks[ELEM_GPU_LAMPS + 1]; /* a heap while choosing; then strongest first */
    int count;
    double planes[2][ELEM_GPU_LAMP_TILES + 1][4]; /* between columns, and between rows */
    struct elem_gpu_lamps gpu;
} elem__lamp_choice;

enum { ELEM__STAMPS = 512, ELEM__PASS_DEPTH = 16 };

typedef struct elem__timer {
    int enabled, depth;
    const char *stack[ELEM__PASS_DEPTH];
    unsigned queries[ELEM__STAMPS], written, read;
    struct {
        const char *pass; /* what runs from this stamp on, or NULL */
        int starts;
    } stamps[ELEM__STAMPS];
} elem__timer;

struct elem_context {
    elem__env env;
    elem__gl gl;
    elem__state state;
    elem__owner owner;
    elem__effect *effects; /* by stage, then by age */
    int call_depth, debug_groups, program_broken;
    elem_result late_failure; /* of this call, from a step that returns nothing */
    size_t gpu_bytes;

    elem__axes axes;
    double time;
    elem__air_flow wind;
    elem__weather_map host_map;
    const elem__weather_map *generated_map; /* with the effect that owns it */
    const elem__effect *generated_by;

    elem__light light, host_light;
    int light_known, host_light_set;
    double fixed_exposure, exposure_gain;
    elem__lamp_choice lamps;

    /* The current view. `serial` counts views, and `provided` has the needs met for this one. */
    elem__camera camera;
    int view_known;
    unsigned serial, provided;
    elem__target target;
    elem__layer layer;
    int draw_buffers_narrowed, draws_in_flight;
    struct elem_gpu_frame frame, uploaded_frame;
    elem__shared_texture shared_textures[ELEM_BIND_TEXTURE_UNITS];

    elem__texture placeholders[ELEM_BIND_TEXTURE_UNITS], no_samples;
    elem__buffer shared_buffer, ring;
    size_t ring_offset;
    unsigned vertex_array, nearest_sampler, compare_sampler;
    char *snippet;
    elem__timer timer;
};

ELEM__PRIVATE elem_result elem__shared_init(elem_context *el);
ELEM__PRIVATE void elem__shared_write(elem_context *el, size_t offset, const void *data,
                                      size_t bytes);
ELEM__PRIVATE void elem__shared_upload(elem_context *el);
ELEM__PRIVATE elem__shared_texture elem__shared_texture_at(const elem_context *el, unsigned slot);
ELEM__PRIVATE void elem__light_publish(elem_context *el);
ELEM__PRIVATE void elem__lamps_choose(elem_context *el);

/* 0..1: what is left of a lamp when the best one that has no place scores `cut`. */
ELEM__PRIVATE double elem__lamp_fade(double score, double cut);
