#pragma once
#include "core/internal.h"
#include "decals/decals.h"
#include "decals/layout.h"

/* What a set of decals needs, and where it lies. Changes to a part of the set only widen it. */
typedef struct elem__decals_summary {
    int program;         /* the least ELEM_GPU_DECAL_ program that can draw them */
    int wet;             /* some are water */
    int anchored;        /* some may be anywhere */
    elem__vec low, high; /* around the rest, in the whole world */
} elem__decals_summary;

/* A decal of the array as the host last gave it. */
typedef struct elem__decals_entry {
    elem_decal decal;
    elem__vec origin; /* the world's at that time */
} elem__decals_entry;

struct elem_decals {
    elem__effect effect;
    elem_decals_params params;
    elem__program place, programs[ELEM_GPU_DECAL_LIT + 1];
    elem__buffer records, quads, anchor_buffer; /* the records are the ring's, then the array's */
    unsigned samplers[2];                       /* for a host's texture without and with mipmaps */

    elem__texture shapes, no_shapes; /* the second stands in until one is baked */
    int shape_size;
    int layer_ends[ELEM_DECAL_PUDDLE + 1]; /* past a built-in shape's last layer; 0 until baked */
    elem__texture picture;                 /* what water mirrors */
    unsigned picture_framebuffer;

    elem__decals_entry *entries;
    size_t count, capacity;
    double *births; /* of each slot of the ring */
    size_t ring_size, ring_oldest, ring_count;
    elem__decals_summary array_summary, ring_summary;

    struct elem_gpu_decal batch[512]; /* records on their way to the GPU */
    struct elem_gpu_decal_anchor anchors[ELEM_MAX_DECAL_ANCHORS];
};

/* These make a program or a built-in shape, unless it is there already. */
ELEM__PRIVATE elem_result elem__decals_need_program(elem_decals *decals, int program);
ELEM__PRIVATE elem_result elem__decals_need_shape(elem_decals *decals, int shape);

/* Makes room on the GPU for the ring and an array of `count`. */
ELEM__PRIVATE elem_result elem__decals_reserve(elem_decals *decals, size_t count);
ELEM__PRIVATE elem__decals_summary elem__decals_empty_summary(void);

/* Returns the rest of a time, after its era. */
ELEM__PRIVATE float elem__decals_split_time(double seconds, int32_t *era);

/* The host's textures, as they are at one draw. */
typedef struct elem__decals_texture {
    unsigned name, target;
    int width, height, samples;
    int mipmapped;
    int gives_linear; /* has a float or an sRGB format */
} elem__decals_texture;

typedef struct elem__decals_textures {
    elem__decals_texture atlas, atlas_normals, scene_normals;
} elem__decals_textures;

/* Fails if one that the parameters name cannot be read. */
ELEM__PRIVATE elem_result elem__decals_textures_read(elem__decals_textures *textures,
                                                     elem_context *el,
                                                     const elem_decals_params *params);
ELEM__PRIVATE void elem__decals_textures_bind(const elem_decals *decals,
                                              const elem__decals_textures *textures);

/* Copies, in linear light, what this draw is about to mark. elem__raster_begin must follow. */
ELEM__PRIVATE elem_result elem__decals_picture_copy(elem_decals *decals,
                                                    const elem__raster *raster);
ELEM__PRIVATE elem_result elem__decals_draw(elem__effect *effect);
