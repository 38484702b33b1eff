/* Turns the parameters, the wind and the clock into the numbers of the density's law. */
#include "effects/fog/internal.h"

#define ELEM__FOG_HAZE_CELL 80.0 /* metres */
#define ELEM__FOG_SHAFT_CELL 120.0
/* The height at which shafts lie right under the weather map. */
#define ELEM__FOG_SHAFT_PIVOT 60.0

ELEM__PRIVATE double elem__fog_ground(const elem_fog *fog) {
    double own = fog->axes.origin.y + fog->params.ground_height * fog->axes.meters;
    return elem__ground_level(fog->effect.el, own);
}

ELEM__PRIVATE double elem__fog_cloud_base(const elem_fog *fog) {
    return fog->params.cloud_base > 0 ? fog->params.cloud_base : fog->effect.el->cloud_base;
}

static elem__vec elem__fog_center(const elem_fog *fog) {
    return elem__point_in(&fog->axes, elem__load(fog->params.center));
}

static elem__vec elem__fog_texel(const elem_fog *fog) {
    const float *extent = fog->desc.density_extent;
    const int *size = fog->desc.density_size;
    return elem__v((double)extent[0] / size[0], (double)extent[1] / size[1],
                   (double)extent[2] / size[2]);
}

ELEM__PRIVATE elem__vec elem__fog_density_low(const elem_fog *fog, elem__vec eye) {
    elem__vec texel = elem__fog_texel(fog), center = elem__fog_center(fog);
    if (!fog->params.fixed)
        center =
            elem__v(texel.x * floor(eye.x / texel.x + 0.5), texel.y * floor(eye.y / texel.y + 0.5),
                    texel.z * floor(eye.z / texel.z + 0.5));
    return elem__sub(center, elem__scale(elem__load(fog->desc.density_extent), 0.5));
}

/* Where the eye, at `at` in a noise with cells of this size, reads the baked texture. */
static void elem__fog_noise_place(struct elem_gpu_fog_noise *noise, elem__vec at, double cell) {
    double scale = 1 / (cell * ELEM_GPU_FOG_NOISE_CELLS);
    double half_texel = 0.5 / (ELEM_GPU_FOG_NOISE_CELLS * ELEM_GPU_FOG_NOISE_TEXELS);
    elem__store(noise->at_eye, elem__v(elem__wrap(at.x * scale, 1) + half_texel,
                                       elem__wrap(at.y * scale, 1) + half_texel,
                                       elem__wrap(at.z * scale, 1) + half_texel));
    noise->per_meter = (float)scale;
}

static void elem__fog_noises(const elem_fog *fog, elem__vec eye, struct elem_gpu_fog *law) {
    const elem_context *el = fog->effect.el;
    elem__vec at = elem__sub(eye, elem__drift(el));
    double size = fog->params.wisp_size;
    elem__fog_noise_place(&law->haze_noise, at, ELEM__FOG_HAZE_CELL);
    elem__fog_noise_place(&law->shaft_noise, elem__v(at.x, 0, at.z), ELEM__FOG_SHAFT_CELL);
    at.y *= ELEM_GPU_FOG_WISP_SQUASH;
    elem__fog_noise_place(&law->broad_noise, at, size / ELEM_GPU_FOG_WISP_BROAD);
    at.y -= 0.2 * el->time; /* the fine ones rise through the broad, so they churn in still air */
    elem__fog_noise_place(&law->fine_noise, at, size);
    law->wisps = fog->params.wisps;
    law->per_wisp_size = (float)(1 / size);
}

/* The fade moves with the eye, not in texels, so it stays one texel clear of the volume's sides. */
static void elem__fog_box(const elem_fog *fog, elem__vec eye, struct elem_gpu_fog *law) {
    elem__store(law->box_low, elem__sub(elem__fog_density_low(fog, eye), eye));
    elem__store(law->texel, elem__fog_texel(fog));
    if (fog->params.fixed)
        elem__store(law->fade_center, elem__sub(elem__fog_center(fog), eye));
    for (int i = 0; i < 3; i++) {
        law->box_scale[i] = 1 / fog->desc.density_extent[i];
        law->fade_scale[i] = 1 / (fog->desc.density_extent[i] / 2 - law->texel[i]);
    }
}

ELEM__PRIVATE void elem__fog_law(const elem_fog *fog, elem__vec eye, struct elem_gpu_fog *law) {
    const elem_fog_params *params = &fog->params;
    elem__vec slant = elem__scale(fog->effect.el->wind.velocity,
                                  elem__precipitation_slant(params->rain, params->snow));
    double ground = elem__fog_ground(fog) - eye.y;
    memset(law, 0, sizeof *law);
    law->haze = (float)fog->haze;
    law->per_scale_height = 1 / params->scale_height;
    law->ground = (float)ground;
    law->patchiness = params->patchiness;
    law->shafts = (float)fog->shafts;
    law->per_nominal = (float)(1 / elem__clamp((params->rain + params->snow) / 25, 1e-4, 1));
    law->cloud_base = (float)(ground + elem__fog_cloud_base(fog));
    law->pivot = (float)(ground + ELEM__FOG_SHAFT_PIVOT);
    law->slant[0] = (float)slant.x;
    law->slant[1] = (float)slant.z;
    elem__fog_noises(fog, eye, law);
    elem__fog_box(fog, eye, law);
}
