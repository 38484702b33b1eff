#pragma once
#include "effects/lightning/lightning.h"
#include "frame/pass.h"
#include "effects/lightning/uniforms.h"

/* The next of a stream of numbers in low..high. */
ELEM__PRIVATE double elem__lightning_random(uint32_t *state, double low, double high);

/* Fills the points of the bolt that this seed stands for. */
ELEM__PRIVATE void elem__lightning_grow(struct elem_gpu_bolt *bolt, uint32_t seed);
