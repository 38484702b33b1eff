#pragma once
#include "world/placed.h"
#include "world/sweep.h"
#include "world/uniforms/sweep.h"

/* A sweep in the whole world's metres. All zero if it is not enabled. */
typedef struct elem__sweep {
    elem__vec mouth;
    double drop, heading, amplitude, period, flame_width, reach_near, reach_far, sync_time;
    int enabled, use_sync_time;
} elem__sweep;

/* As elem__fields_at. */
ELEM__PRIVATE void elem__sweep_place(const elem_context *el, const char *call,
                                     const float position[3], elem_sweep *sweep);

/* Checks the member `sweep` of a struct that is named as for elem__check_fields. */
ELEM__PRIVATE elem_result elem__sweep_check(elem__env *env, const char *name, size_t index,
                                            const elem_sweep *sweep);
ELEM__PRIVATE elem__sweep elem__sweep_in(const elem__axes *axes, const elem_sweep *sweep);

/* These take an enabled sweep. `clock` is the library's. The phase is 0..2 pi. */
ELEM__PRIVATE double elem__sweep_phase(const elem__sweep *sweep, double clock);
ELEM__PRIVATE elem__vec elem__sweep_direction(const elem__sweep *sweep, double phase);
ELEM__PRIVATE void elem__sweep_store(struct elem_gpu_sweep *gpu, const elem__sweep *sweep,
                                     double clock);
