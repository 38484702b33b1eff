#pragma once
#include "gl/program.h"
#include "base/constants.h"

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

/* One GL context, as the library uses it. */
struct elem__device {
    elem__env *env;
    elem__gl gl;
    elem__state state;
    elem__owner owner;
    elem__timer timer;
    elem__buffer ring, blank; /* the second holds zeros, for a binding that is not read */
    size_t ring_offset, bytes;
    unsigned vertex_array, nearest_sampler;
    char identity[48]; /* the vertex array's label */
    struct {
        unsigned suggested, found;
        int samples;
    } window_depth; /* the latest answer of elem__window_depth_format */
    int debug_groups, draws_in_flight;
    int program_broken;       /* the one in use did not link, so its passes are skipped */
    elem_result late_failure; /* of this public call, from a step that returns nothing */
};

/* Makes the objects that every pass uses, once the GL table is loaded. */
ELEM__PRIVATE elem_result elem__device_init(elem__device *gpu);

/* Returns 0, and makes the public call fail, if the program did not link. */
ELEM__PRIVATE int elem__program_use(elem__device *gpu, elem__program *program);
ELEM__PRIVATE void elem__bind_range(elem__device *gpu, elem__state_name name, unsigned index,
                                    unsigned buffer, size_t start, size_t bytes);
ELEM__PRIVATE void elem__bind_texture(elem__device *gpu, unsigned unit,
                                      const elem__texture *texture);
ELEM__PRIVATE void elem__bind_image(elem__device *gpu, unsigned unit, const elem__texture *texture,
                                    int level); /* all layers, to read and write */
ELEM__PRIVATE void elem__bind_storage(elem__device *gpu, unsigned binding,
                                      const elem__buffer *buffer);

/* Uploads a pass's uniforms, 32 KiB at most, to ELEM_GPU_BLOCK_PASS. */
ELEM__PRIVATE void elem__uniforms(elem__device *gpu, const void *data, size_t bytes);

/* Triangle strips with no attributes. Three vertices of frame/screen.vert fill the viewport. */
ELEM__PRIVATE void elem__draw_strips(elem__device *gpu, int vertices, size_t instances);

/* Triangles whose count a dispatch has written at the start of a buffer. */
ELEM__PRIVATE void elem__draw_indirect(elem__device *gpu, const elem__buffer *command);

/* Keeps a dispatch, or on llvmpipe an upload, from overwriting what an earlier draw, ours or the
 * host's, is still reading. It is a barrier on the GPU, not a wait. */
ELEM__PRIVATE void elem__await_draws(elem__device *gpu);

/* Counts are of work groups. What it writes is visible to everything after it. */
ELEM__PRIVATE void elem__dispatch(elem__device *gpu, int x, int y, int z);
ELEM__PRIVATE void elem__dispatch_indirect(elem__device *gpu, const elem__buffer *counts,
                                           size_t offset);
ELEM__PRIVATE int elem__groups(int count, int group_size);

/* A debug group and a GPU timer. Passes nest; `name` must outlive the context. */
ELEM__PRIVATE void elem__pass_push(elem__device *gpu, const char *name);
ELEM__PRIVATE void elem__pass_pop(elem__device *gpu);
