#pragma once
#include "gl/pass.h"

/* Marks the current GL context as the device's, once that has its vertex array. */
ELEM__PRIVATE void elem__identity_mark(elem__device *gpu);

/* Why the device cannot be used now, or NULL. It changes nothing and raises no GL error. */
ELEM__PRIVATE const char *elem__identity_fault(const elem__device *gpu);
