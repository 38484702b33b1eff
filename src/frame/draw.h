#pragma once
#include "world/view.h"

/* Draws every enabled effect, in the right order, into the bound framebuffer and viewport. */
ELEM_API elem_result elem_draw(elem_context *el, const elem_view *view);

/* Does a view's compute work now. Optional: elem_bind and the draws do it otherwise. */
ELEM_API elem_result elem_prepare(elem_context *el, const elem_view *view);
