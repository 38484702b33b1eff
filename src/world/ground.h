#pragma once
#include "world/context.h"

/* In place of elem__changed, when only what lies on the ground has changed. Draws alone read that,
 * so the rest of the view stays prepared. */
ELEM__PRIVATE void elem__ground_cover_changed(elem_context *el);
