#pragma once
#include "core/report.h"
#include "decals/decal.h"

/* A decal's box, in the host's axes and units. The directions are orthonormal, and `across` is
 * forward x up: the right of someone who looks along `forward`, or their left in left-handed axes.
 */
typedef struct elem__projector {
    elem__vec center, across, up, forward;
    elem__vec half; /* along those three */
} elem__projector;

/* Checks every field of a decal, named as by elem__check_fields, and yields its box. */
ELEM__PRIVATE elem_result elem__projector_make(elem__projector *box, elem__env *env,
                                               const char *name, size_t index,
                                               const elem_decal *decal);

/* The box of a decal that has passed that check. */
ELEM__PRIVATE elem__projector elem__projector_of(const elem_decal *decal);
