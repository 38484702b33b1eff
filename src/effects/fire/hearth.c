#include "effects/fire/internal.h"

ELEM__PRIVATE double elem__hearth_size(double meters) {
    return elem__clamp(meters, 1e-4, 1e4);
}

/* A pool fire puffs at 1.5 / sqrt(D) Hz (Cetegen and Ahmed 1993). A phase is the clock times this
 * rate, so it jumps when the rate changes; steps of a quarter octave make that rare. */
ELEM__PRIVATE uint32_t elem__hearth_beats(double diameter) {
    double hertz = elem__clamp(1.5 / sqrt(diameter), 0.125, 11.5);
    return (uint32_t)(ELEM_GPU_HEARTH_LOOP * exp2(floor(4 * log2(hertz) + 0.5) / 4));
}

/* Gives a light's fields their whole names in a message. */
typedef struct elem__hearth_lit {
    elem_cast_light light;
} elem__hearth_lit;

static const elem__field elem__hearth_light_fields[] = {
    ELEM__PARAM(elem__hearth_lit, light.strength, NUMBER, 0, 100, 1),
    ELEM__PARAM(elem__hearth_lit, light.box_center, POINT, -ELEM__FAR, ELEM__FAR, 0, 0, 0),
    ELEM__PARAM(elem__hearth_lit, light.box_half_extents, EXTENTS, 0, ELEM__FAR, 0, 0, 0),
    ELEM__PARAM(elem__hearth_lit, light.box_yaw, NUMBER, -1e6, 1e6, 0)};

ELEM__PRIVATE elem_cast_light elem__hearth_light_defaults(void) {
    elem_cast_light light;
    elem__fields_default(&light, sizeof light, ELEM__TABLE(elem__hearth_light_fields));
    return light;
}

ELEM__PRIVATE elem_result elem__hearth_check_light(elem__env *env, const char *name, size_t index,
                                                   const elem_cast_light *light) {
    ELEM__TRY(elem__check_fields(env, name, index, light, ELEM__TABLE(elem__hearth_light_fields)));
    const float *box = light->box_half_extents;
    if ((box[0] > 0) == (box[1] > 0) && (box[0] > 0) == (box[2] > 0))
        return ELEM_OK;
    char place[16] = "";
    if (index != ELEM__ALONE)
        snprintf(place, sizeof place, "[%d]", (int)index);
    return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT,
                      "%s%s.light.box_half_extents is degenerate: give all three or none", name,
                      place);
}

ELEM__PRIVATE elem__lamp elem__hearth_lamp(const elem__axes *axes, const elem_cast_light *light,
                                           elem__vec color, double diameter, uint32_t seed) {
    elem__lamp lamp;
    memset(&lamp, 0, sizeof lamp);
    double peak = fmax(color.x, fmax(color.y, color.z)) * light->strength;
    if (peak < 1e-9)
        return lamp;
    lamp.color = elem__scale(color, light->strength * fmin(1, 1e6 / peak));
    lamp.range = diameter + sqrt(fmin(peak, 1e6) / 0.008); /* where a white wall would show that */
    lamp.radius = diameter / 2;
    lamp.box_center = elem__point_in(axes, elem__load(light->box_center));
    lamp.box_half = elem__extents_in(axes, elem__load(light->box_half_extents));
    lamp.box_yaw = light->box_yaw;
    lamp.hertz = elem__hearth_beats(diameter) / ELEM_GPU_HEARTH_LOOP;
    lamp.seed = seed;
    lamp.fire = 1;
    return lamp;
}

ELEM__PRIVATE double elem__hearth_pixel(const elem_context *el) {
    return 2 * elem__length(elem__load(el->frame.camera.ray_y)) / el->target.viewport[3];
}

/* The plane where ndc z is `z`, positive on the side that `sign` gives. */
static void elem__hearth_plane(float out[4], const double to_clip[16], double z, double sign) {
    double plane[4], most = 1e-30;
    for (int i = 0; i < 4; i++) {
        plane[i] = sign * (to_clip[i * 4 + 2] - z * to_clip[i * 4 + 3]);
        most = fmax(most, fabs(plane[i]));
    }
    elem__set4(out, plane[0] / most, plane[1] / most, plane[2] / most, plane[3] / most);
}

ELEM__PRIVATE void elem__hearth_view(elem_context *el, struct elem_gpu_hearth_view *gpu) {
    memset(gpu, 0, sizeof *gpu);
    float range[2] = {0, 1};
    el->gpu->gl.GetFloatv(ELEM__GL_DEPTH_RANGE, range);
    double least =
        elem__gl_integer(&el->gpu->gl, ELEM__GL_CLIP_DEPTH_MODE) == ELEM__GL_ZERO_TO_ONE ? 0 : -1;
    elem__hearth_plane(gpu->ends[0], el->camera.to_clip, least, 1);
    elem__hearth_plane(gpu->ends[1], el->camera.to_clip, 1, -1);
    unsigned format = el->target.depth_format;
    int floats = format == ELEM__GL_DEPTH_COMPONENT32F || format == ELEM__GL_DEPTH32F_STENCIL8;
    double step = format == ELEM__GL_DEPTH_COMPONENT16 ? 1 / 65535.0 : 1 / 16777215.0;
    gpu->pixel = (float)elem__hearth_pixel(el);
    gpu->depth_per_ndc = (float)((range[1] - range[0]) / (1 - least));
    gpu->depth_step = (float)(floats ? 0 : step);
    gpu->clock =
        (uint32_t)fmin(elem__wrap(el->time / ELEM_GPU_HEARTH_LOOP, 1) * 4294967296.0, 4294967295.0);
}
