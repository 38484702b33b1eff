/* The rainbow, which is light that sunlit rain adds to the picture. */
#include "effects/precipitation/internal.h"

#define ELEM__FALL_BOW_PEAK 0.2 /* what opaque rain shows there, of a white surface in the beam */

ELEM__PRIVATE elem_result elem__fall_bow_draw(const elem_precipitation *precipitation,
                                              const struct elem_gpu_fall *shafts) {
    const elem_precipitation_params *params = &precipitation->params;
    elem_context *el = precipitation->effect.el;
    elem__vec color =
        elem__scale(elem__open_light(el)->color, ELEM__FALL_BOW_PEAK * params->rainbow);
    if (params->rain == 0 || el->camera.orthographic || elem__luminance(color) < 1e-4)
        return ELEM_OK;
    struct elem_gpu_fall_bow bow;
    memset(&bow, 0, sizeof bow);
    elem__store(bow.color, color);
    bow.extinction = (float)elem__precipitation_extinction(params->rain, 0);
    memcpy(bow.slant, shafts->slant, sizeof bow.slant);
    bow.ground = shafts->ground;
    bow.cloud_base = shafts->cloud_base;
    bow.map_gain = shafts->map_gain;
    elem__raster raster = elem__raster_defaults(ELEM__BLEND_OVER, ELEM__DEPTH_ALWAYS);
    raster.reads_depth = elem__has_depth(el);
    ELEM__TRY(elem__raster_begin(el, &raster));
    elem__use(el, &precipitation->bow);
    elem__uniforms(el->gpu, &bow, sizeof bow);
    elem__draw_strips(el->gpu, 2 * ELEM_GPU_FALL_BOW_SECTORS + 2, ELEM_GPU_FALL_BOW_RINGS);
    return ELEM_OK;
}
