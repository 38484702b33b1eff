#pragma once
#include "gl/pass.h"

/* A depth blit needs the very same format at both ends, and a window tells only its bits: it may
 * hide a stencil. Given the format that the bits suggest, this finds one that the window's depth
 * really blits to, by trying once. Call it with the window bound for drawing. */
ELEM__PRIVATE elem_result elem__window_depth_format(elem__device *gpu, int samples,
                                                    unsigned *format);
