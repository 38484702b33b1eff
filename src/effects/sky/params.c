#include "effects/sky/internal.h"

/* All are in metres and the default axes, whatever the host's are, so none is converted. */
static const elem__field elem__sky_fields[] = {
    ELEM__PARAM(elem_sky_params, model, INTEGER, 0, ELEM_SKY_GLSL, ELEM_SKY_ATMOSPHERE),
    ELEM__PARAM(elem_sky_params, sun_direction, NUMBER, -1e30, 1e30, -0.579f, 0.574f, 0.579f),
    ELEM__PARAM(elem_sky_params, moon_direction, NUMBER, -1e30, 1e30, 0.612f, 0.5f, -0.612f),
    ELEM__PARAM(elem_sky_params, altitude, NUMBER, -1e4, 1e7, 2),
    ELEM__PARAM(elem_sky_params, aerosol_depth, NUMBER, 0, 10, 0.015f),
    ELEM__PARAM(elem_sky_params, aerosol_angstrom, NUMBER, -1, 4, 1),
    ELEM__PARAM(elem_sky_params, aerosol_albedo, NUMBER, 0, 1, 0.92f),
    ELEM__PARAM(elem_sky_params, aerosol_g, NUMBER, -0.95, 0.95, 0.76f),
    ELEM__PARAM(elem_sky_params, aerosol_color, NUMBER, 0, 1, 1, 1, 1),
    ELEM__PARAM(elem_sky_params, ozone, NUMBER, 0, 1e4, 300),
    ELEM__PARAM(elem_sky_params, ground_albedo, NUMBER, 0, 1, 0.15f, 0.15f, 0.15f),
    ELEM__PARAM(elem_sky_params, planet_radius, NUMBER, 1e5, 1e8, 6360e3f),
    ELEM__PARAM(elem_sky_params, atmosphere_height, NUMBER, 1e3, 1e6, 100e3f),
    ELEM__PARAM(elem_sky_params, air_scattering, NUMBER, 0, 100, 1, 1, 1),
    ELEM__PARAM(elem_sky_params, air_scale_height, NUMBER, 100, 1e6, 8000),
    ELEM__PARAM(elem_sky_params, aerosol_scale_height, NUMBER, 100, 1e6, 1200),
    ELEM__PARAM(elem_sky_params, ozone_height, NUMBER, 0, 1e6, 25e3f),
    ELEM__PARAM(elem_sky_params, ozone_half_width, NUMBER, 100, 1e6, 15e3f),
    ELEM__PARAM(elem_sky_params, sun_color, NUMBER, 0, 100, 1, 1, 1),
    ELEM__PARAM(elem_sky_params, sun_radius, NUMBER, 0, 0.5, 0.00465f),
    ELEM__PARAM(elem_sky_params, moon_color, NUMBER, 0, 1e4, 0.66f, 1, 1.6f),
    ELEM__PARAM(elem_sky_params, moon_radius, NUMBER, 0, 0.5, 0.014f),
    ELEM__PARAM(elem_sky_params, night_glow, NUMBER, 0, 1e4, 0.0018f, 0.0032f, 0.0072f),
    ELEM__PARAM(elem_sky_params, stars, NUMBER, 0, 100, 1),
    ELEM__PARAM(elem_sky_params, star_pole, NUMBER, -1e30, 1e30, 0, 0.7071f, -0.7071f),
    ELEM__PARAM(elem_sky_params, star_angle, NUMBER, -1e4, 1e4, 0),
    ELEM__PARAM(elem_sky_params, sky_color, NUMBER, 0, 1e4, 0.08f, 0.22f, 0.65f),
    ELEM__PARAM(elem_sky_params, horizon_color, NUMBER, 0, 1e4, 0.55f, 0.66f, 0.8f),
    ELEM__PARAM(elem_sky_params, ground_color, NUMBER, 0, 1e4, 0.12f, 0.11f, 0.1f),
    ELEM__PARAM(elem_sky_params, light_color, NUMBER, 0, 1e4, 1.2f, 1.12f, 1),
    ELEM__PARAM(elem_sky_params, ambient_up, NUMBER, 0, 1e4, 0.24f, 0.37f, 0.7f),
    ELEM__PARAM(elem_sky_params, ambient_down, NUMBER, 0, 1e4, 0.2f, 0.2f, 0.2f),
    ELEM__PARAM(elem_sky_params, atmosphere_light, NUMBER, 0, 1, 0),
    ELEM__PARAM(elem_sky_params, user, NUMBER, -1e30, 1e30, 0),
    ELEM__PARAM(elem_sky_params, star_epoch, NUMBER, -1e5, 1e5, 0)};

ELEM_API elem_sky_params elem_sky_defaults(void) {
    elem_sky_params params;
    elem__fields_default(&params, sizeof params, ELEM__TABLE(elem__sky_fields));
    return params;
}

ELEM__PRIVATE int elem__sky_params_copy(elem_sky_params *to, const elem_sky_params *from) {
    return elem__fields_copy(to, from, ELEM__TABLE(elem__sky_fields));
}

static elem_result elem__sky_check_direction(elem__env *env, const char *name, const float v[3]) {
    if (elem__length(elem__load(v)) == 0)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "params.%s is zero", name);
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__sky_check(elem__env *env, const elem_sky_params *params) {
    ELEM__TRY(
        elem__check_fields(env, "params", ELEM__ALONE, params, ELEM__TABLE(elem__sky_fields)));
    ELEM__TRY(elem__sky_check_direction(env, "sun_direction", params->sun_direction));
    ELEM__TRY(elem__sky_check_direction(env, "moon_direction", params->moon_direction));
    return elem__sky_check_direction(env, "star_pole", params->star_pole);
}
