#pragma once
#include "core/effect.h"
#include "core/space.h"
#include "hearth/hearth.h"
#include "hearth/view.h"

/* What beds and flames share. */

/* A size in units as metres, within what shaders can work with. */
ELEM__PRIVATE double elem__hearth_size(const elem__axes *axes, double size);

/* The flickers of a fire this many metres wide in ELEM_GPU_HEARTH_LOOP seconds. */
ELEM__PRIVATE uint32_t elem__hearth_beats(double diameter);

/* Checks the member `light` of name[index]. */
ELEM__PRIVATE elem_result elem__hearth_check_light(elem__env *env, const char *name, size_t index,
                                                   const elem_cast_light *light);

/* The lamp of a fire this many metres wide. Its range is 0 if it gives no light. */
ELEM__PRIVATE elem__lamp elem__hearth_lamp(const elem__axes *axes, const elem_cast_light *light,
                                           elem__vec color, double diameter, uint32_t seed);

/* Moves a value in 0..1 toward 1 or 0 with the time constant tau. Any input gives 0..1. */
ELEM__PRIVATE float elem__hearth_ease(double value, int rises, double seconds, double tau);

/* For the current view and target: a pixel's height in metres at a depth of 1, and all the rest. */
ELEM__PRIVATE double elem__hearth_pixel(const elem_context *el);
ELEM__PRIVATE void elem__hearth_view(elem_context *el, struct elem_gpu_hearth_view *gpu);

/* Records in a GPU buffer, with a copy that shows which have changed, and `extra` bytes for each
 * that stay on the CPU. To replace them: reserve, put each, commit. Only the first can fail. */
typedef struct elem__hearth_list {
    const char *label;
    size_t stride, extra_stride;
    char *records, *extras;
    size_t count, capacity, changed_from, changed_to;
    int extras_changed;
    elem__buffer buffer;
} elem__hearth_list;

ELEM__PRIVATE elem_result elem__hearth_list_init(elem__owner *owner, elem__hearth_list *list,
                                                 const char *label, size_t stride,
                                                 size_t extra_stride);
ELEM__PRIVATE elem_result elem__hearth_reserve(elem__owner *owner, elem__hearth_list *list,
                                               size_t count);
ELEM__PRIVATE void elem__hearth_put(elem__hearth_list *list, size_t index, const void *record,
                                    const void *extra);
ELEM__PRIVATE int elem__hearth_commit(elem_context *el, elem__hearth_list *list,
                                      size_t count); /* nonzero if anything changed */
