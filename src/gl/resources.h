#pragma once
#include "gl/state.h"

typedef struct elem__device elem__device;

/* An owner is the context or an effect. What it makes is freed with it, also after a failure
 * halfway through its creation. */
typedef struct elem__object {
    unsigned kind, name;
    size_t bytes;
    int ready; /* a program that the driver is known to be done with */
} elem__object;

typedef struct elem__owner {
    elem__device *gpu;
    elem__pool memory;
    elem__object objects[64];
    int object_count;
} elem__owner;

ELEM__PRIVATE void elem__owner_init(elem__owner *owner, elem__device *gpu);

/* Zeroed memory; NULL, logged, on failure. Freeing NULL does nothing. */
ELEM__PRIVATE void *elem__alloc(elem__owner *owner, size_t count, size_t size);
ELEM__PRIVATE void elem__free(elem__owner *owner, void *memory);

/* Takes charge of a GL object and labels it. `kind` is GL_TEXTURE or the like. */
ELEM__PRIVATE elem_result elem__own(elem__owner *owner, unsigned kind, unsigned name, size_t bytes,
                                    const char *label);
ELEM__PRIVATE void elem__delete(elem__owner *owner, unsigned kind, unsigned *name); /* zeroes it */
ELEM__PRIVATE void elem__owner_clear(elem__owner *owner);

typedef struct elem__texture_desc {
    const char *label;
    unsigned target; /* GL_TEXTURE_2D, _3D, _2D_ARRAY, _CUBE_MAP or _2D_MULTISAMPLE */
    unsigned format; /* sized */
    int width, height, depth;
    int levels; /* -1 for all; more than one filters trilinearly */
    int samples;
    unsigned wrap; /* GL_CLAMP_TO_EDGE or GL_REPEAT */
    int nearest;   /* integer formats need it */
} elem__texture_desc;

typedef struct elem__texture {
    unsigned name;
    elem__texture_desc desc;
} elem__texture;

/* One level, linear, clamped. */
ELEM__PRIVATE elem__texture_desc elem__texture_defaults(const char *label, unsigned target,
                                                        unsigned format, int width, int height,
                                                        int depth);

/* Replaces *texture, which is zeroed or an earlier one, on success only. */
ELEM__PRIVATE elem_result elem__texture_make(elem__owner *owner, elem__texture *texture,
                                             elem__texture_desc desc);

/* These two bind the texture to unit 0. Pixels are tightly packed and fill the level, which is
 * not a cubemap's. */
ELEM__PRIVATE void elem__texture_upload(elem__device *gpu, const elem__texture *texture, int level,
                                        unsigned format, unsigned type, const void *pixels);
ELEM__PRIVATE void elem__texture_mipmap(elem__device *gpu, const elem__texture *texture);

typedef struct elem__region {
    int x, y, width, height;
} elem__region;

/* Uploads tightly packed pixels to a part of a 2D texture's first level, through unit 0. */
ELEM__PRIVATE void elem__texture_upload_region(elem__device *gpu, const elem__texture *texture,
                                               elem__region region, unsigned format, unsigned type,
                                               const void *pixels);

ELEM__PRIVATE elem_result elem__framebuffer_make(elem__owner *owner, unsigned *made,
                                                 const char *label);

/* Filtering for a host's texture, whose own must not change. `compare` is a depth function or 0. */
ELEM__PRIVATE elem_result elem__sampler_make(elem__owner *owner, unsigned *sampler,
                                             unsigned min_filter, unsigned compare);

typedef struct elem__buffer {
    unsigned name;
    size_t bytes;
} elem__buffer;

/* Makes room for `bytes`, growing by half at least, and carries over the first `keep` bytes. On
 * failure the buffer is as it was. */
ELEM__PRIVATE elem_result elem__buffer_reserve(elem__owner *owner, elem__buffer *buffer,
                                               size_t bytes, size_t keep, const char *label);
ELEM__PRIVATE elem_result elem__buffer_reserve_for(elem__owner *owner, elem__buffer *buffer,
                                                   size_t bytes, size_t keep, const char *label,
                                                   unsigned usage);
ELEM__PRIVATE void elem__buffer_copy(elem__device *gpu, unsigned from, size_t from_offset,
                                     unsigned to, size_t to_offset, size_t bytes);
ELEM__PRIVATE void elem__buffer_write(elem__device *gpu, const elem__buffer *buffer, size_t offset,
                                      const void *data, size_t bytes);

/* A direct write, which keeps its order only for a buffer of uniforms. */
ELEM__PRIVATE void elem__buffer_put(elem__device *gpu, const elem__buffer *buffer, size_t offset,
                                    const void *data, size_t bytes);

/* Uploads to a fresh stretch of the context's ring, so that it never waits for an earlier draw, and
 * returns its offset. */
enum { ELEM__RING_PIECE = 32768 }; /* the most in one write */
ELEM__PRIVATE size_t elem__ring_write(elem__device *gpu, const void *data, size_t bytes);
