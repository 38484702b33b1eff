/* What lies at a point, on the CPU. It follows elem_ground_snow_amount in world/weathering.glsl. */
#include "effects/ground/internal.h"
#include "world/land.h"

ELEM__PRIVATE double elem__ground_snow_depth(const elem_ground_params *params) {
    return params->snow_depth > 0 ? params->snow_depth : 0.08 * params->snow;
}

static elem_result elem__ground_roofed(elem_ground *ground, elem__vec p, int *roofed) {
    const elem__roofs *roofs = &ground->roofs;
    elem__region all = {0, 0, roofs->texture.desc.width, roofs->texture.desc.height};
    p = elem__sub(p, roofs->corner);
    if (!roofs->texture.name || fmin(p.x, p.z) < 0 || p.x >= roofs->extent[0] ||
        p.z >= roofs->extent[1])
        return ELEM_OK;
    if (!ground->roof_heights) {
        ground->roof_heights = (float *)elem__alloc(
            &ground->effect.owner, (size_t)all.width * (size_t)all.height, sizeof(float));
        if (!ground->roof_heights)
            return ELEM_ERROR_MEMORY;
        elem__texture_read(ground->effect.el->gpu, &roofs->texture, all, 1, ground->roof_heights);
    }
    int column = (int)fmin(p.x / roofs->extent[0] * all.width, all.width - 1);
    int row = (int)fmin(p.z / roofs->extent[1] * all.height, all.height - 1);
    double step = 0.3 * fmax(roofs->extent[0] / all.width, roofs->extent[1] / all.height);
    *roofed = ground->roof_heights[row * all.width + column] * roofs->range > p.y + step + 0.11;
    return ELEM_OK;
}

/* How far the land rises from p to a place `x` east and `z` south of it. */
static double elem__ground_rise(const elem_context *el, elem__vec p, double x, double z) {
    return elem__ground_at(el, elem__add(p, elem__v(x, 0, z)), p.y) - elem__ground_at(el, p, p.y);
}

/* Gives the cover, and returns the depth in metres. Above the line it gains a millimetre a metre.
 */
static double elem__ground_snow_at(const elem_ground *ground, elem__vec p, double *cover) {
    const elem_context *el = ground->effect.el;
    const elem_ground_params *params = &ground->params;
    double amount = params->snow, favour = 0, kept = 1, depth = elem__ground_snow_depth(params);
    if (el->land && el->land->effect->enabled) {
        double floor_height = elem__ground_at(el, p, p.y), x = el->land->cell[0],
               z = el->land->cell[1];
        elem__vec n = elem__v(0, 1, 0);
        if (p.y < floor_height + 2) {
            p.y = floor_height;
            n.x = (elem__ground_rise(el, p, -x, 0) - elem__ground_rise(el, p, x, 0)) / (2 * x);
            n.z = (elem__ground_rise(el, p, 0, -z) - elem__ground_rise(el, p, 0, z)) / (2 * z);
            n = elem__normalize(n);
        }
        double lee = elem__ground_rise(el, p, -params->drift_toward[0] * ELEM_GPU_SNOW_FETCH,
                                       -params->drift_toward[1] * ELEM_GPU_SNOW_FETCH);
        favour = 0.7 * elem__clamp(lee / ELEM_GPU_SNOW_FETCH, -0.6, 0.6) - n.z * params->shady_side;
        kept = 1 - elem__clamp((0.71 - n.y) * 3.5, 0, 1);
        amount += 1.6 * favour * amount * (1 - amount);
    }
    if (params->snow_line > 0) {
        double above = p.y - elem__ground_level(el, el->axes.origin.y) - params->snow_line;
        double high =
            above / elem__clamp(params->snow_line, ELEM_GPU_SNOW_BELT) + 0.5 + 0.7 * favour;
        amount = fmax(amount, high);
        depth = fmax(depth, 0.05 * elem__clamp(high, 0, 1)) + elem__clamp(1e-3 * above, 0, 2);
    }
    amount = elem__clamp(amount, 0, 1) * kept;
    *cover = elem__smoothstep(0.1, 0.9, amount); /* the noise is seldom near its ends */
    return depth * fmax(1 + favour, 0.2) * fmin(amount / fmax(params->snow, 0.05), 1);
}

static elem_result elem__ground_cover(elem_ground *ground, const float *position,
                                      elem_ground_cover *cover) {
    elem_context *el = ground->effect.el;
    ELEM__TRY(elem__check_array(&el->env, "position", position, 3, 3));
    ELEM__TRY(elem__check_array(&el->env, "cover", cover, 1, 1));
    for (int i = 0; i < 3; i++)
        ELEM__TRY(elem__check_number(&el->env, "position", position[i], -ELEM__FAR, ELEM__FAR));
    elem__vec p = elem__point_in(&el->axes, elem__load(position));
    double snow;
    memset(cover, 0, sizeof *cover);
    if (!ground->effect.enabled)
        return ELEM_OK;
    ELEM__TRY(elem__ground_roofed(ground, p, &cover->roofed));
    if (!cover->roofed) {
        cover->snow_depth = (float)(elem__ground_snow_at(ground, p, &snow) / el->axes.meters);
        cover->snow = (float)snow;
    }
    return ELEM_OK;
}

ELEM_API elem_result elem_ground_cover_at(elem_ground *ground, const float position[3],
                                          elem_ground_cover *cover) {
    ELEM__REQUIRE(ground);
    elem__enter(ground->effect.el, __func__);
    return elem__leave(ground->effect.el, elem__ground_cover(ground, position, cover));
}
