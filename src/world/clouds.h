#pragma once
#include "world/effect.h"

/* What the world can ask of the clouds on the CPU. Places are in the whole world's metres. With no
 * clouds, or disabled ones, each answer is that of a clear sky. */
typedef struct elem__cloud_hooks {
    double (*between)(const elem__effect *effect, elem__vec from, elem__vec to);
    double (*shadow)(const elem__effect *effect, elem__vec p);
} elem__cloud_hooks;

/* As elem_cloud_shadow: the factor, at one place, on the main light of elem__light_at. */
ELEM__PRIVATE double elem__cloud_shadow_at(const elem_context *el, elem__vec p);

/* The clouds' transmittance along a line. */
ELEM__PRIVATE double elem__clouds_between(const elem_context *el, elem__vec from, elem__vec to);
