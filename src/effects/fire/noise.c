/* Four fields of smooth noise that tile, with mean 0 and deviation 1. Each is a sum of waves of
 * about 2.5 to 8 cycles a tile, which has no lattice to show. And a field of billows, with
 * its gradient. */
#include "effects/fire/internal.h"

/* Their directions spiral evenly over half a sphere. */
static void elem__fire_wave(struct elem_gpu_fire_wave *wave, uint32_t number) {
    double unit[8];
    uint32_t state = number + 40;
    for (int i = 0; i < 8; i++) {
        state = elem__hash(state);
        unit[i] = elem__unit(state);
    }
    double y = (number + 0.5) / ELEM_GPU_FIRE_WAVES, turn = 2.39996 * number,
           ring = sqrt(1 - y * y);
    double cycles = 2.5 * exp2(1.7 * unit[0]);
    elem__store(wave->cycles, elem__v(round(cycles * ring * cos(turn)), round(cycles * y),
                                      round(cycles * ring * sin(turn))));
    wave->phase = (float)unit[1];
    for (int i = 0; i < 4; i++)
        wave->weights[i] = (float)((2 * unit[4 + i] - 1) * 1.25 / cycles);
}

static void elem__fire_noise_bake(elem__effect *effect) {
    const elem_fire *fire = (const elem_fire *)effect;
    elem__device *gpu = effect->el->gpu;
    const int size = ELEM_GPU_FIRE_NOISE_TEXELS;
    struct elem_gpu_fire_wave waves[ELEM_GPU_FIRE_WAVES];
    for (uint32_t i = 0; i < ELEM_GPU_FIRE_WAVES; i++)
        elem__fire_wave(&waves[i], i);
    elem__use(effect->el, &fire->noise_program);
    elem__uniforms(gpu, waves, sizeof waves);
    elem__bind_image(gpu, 0, &fire->noise, 0);
    elem__bind_image(gpu, 1, &fire->billows, 0);
    elem__dispatch(gpu, size / 16, size / 16, size);
}

ELEM__PRIVATE elem_result elem__fire_noise_make(elem_fire *fire) {
    elem__owner *owner = &fire->effect.owner;
    const int size = ELEM_GPU_FIRE_NOISE_TEXELS;
    elem__texture_desc desc = elem__texture_defaults("fire noise", ELEM__GL_TEXTURE_3D,
                                                     ELEM__GL_RGBA16F, size, size, size);
    desc.wrap = ELEM__GL_REPEAT;
    ELEM__TRY(elem__texture_make(owner, &fire->noise, desc));
    desc.label = "fire billows";
    ELEM__TRY(elem__texture_make(owner, &fire->billows, desc));
    fire->effect.bake = elem__fire_noise_bake;
    return elem__compute_make(owner, &fire->noise_program, "effects/fire/noise.comp", NULL);
}
