#include "effects/sky/internal.h"

ELEM_API elem_sky_params elem_sky_defaults(void) {
    static const elem_sky_params params = {ELEM_SKY_ATMOSPHERE,
                                           {-0.579f, 0.574f, 0.579f}, /* sun */
                                           {0.612f, 0.5f, -0.612f},
                                           2,
                                           0.015f, /* weather */
                                           1,
                                           0.92f,
                                           0.76f,
                                           {1, 1, 1},
                                           300,
                                           {0.15f, 0.15f, 0.15f},
                                           6360e3f, /* planet */
                                           100e3f,
                                           {1, 1, 1},
                                           8000,
                                           1200,
                                           25e3f,
                                           15e3f,
                                           {1, 1, 1}, /* what shines */
                                           0.00465f,
                                           {0.66f, 1, 1.6f},
                                           0.014f,
                                           {0.0018f, 0.0032f, 0.0072f},
                                           1,
                                           {0, 0.7071f, -0.7071f},
                                           0,
                                           {0.08f, 0.22f, 0.65f}, /* gradient */
                                           {0.55f, 0.66f, 0.8f},
                                           {0.12f, 0.11f, 0.1f},
                                           {1.2f, 1.12f, 1}, /* light */
                                           {0.24f, 0.37f, 0.7f},
                                           {0.2f, 0.2f, 0.2f},
                                           0,
                                           {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}};
    return params;
}

static elem_result elem__sky_check_direction(elem__env *env, const char *name, const float v[3]) {
    if (elem__length(elem__load(v)) == 0)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "params.%s is zero", name);
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__sky_check(elem__env *env, const elem_sky_params *params) {
    static const elem__field fields[] = {
        ELEM__FIELD(elem_sky_params, sun_direction, -1e30, 1e30),
        ELEM__FIELD(elem_sky_params, moon_direction, -1e30, 1e30),
        ELEM__FIELD(elem_sky_params, altitude, -1e4, 1e7),
        ELEM__FIELD(elem_sky_params, aerosol_depth, 0, 10),
        ELEM__FIELD(elem_sky_params, aerosol_angstrom, -1, 4),
        ELEM__FIELD(elem_sky_params, aerosol_albedo, 0, 1),
        ELEM__FIELD(elem_sky_params, aerosol_g, -0.95, 0.95),
        ELEM__FIELD(elem_sky_params, aerosol_color, 0, 1),
        ELEM__FIELD(elem_sky_params, ozone, 0, 1e4),
        ELEM__FIELD(elem_sky_params, ground_albedo, 0, 1),
        ELEM__FIELD(elem_sky_params, planet_radius, 1e5, 1e8),
        ELEM__FIELD(elem_sky_params, atmosphere_height, 1e3, 1e6),
        ELEM__FIELD(elem_sky_params, air_scattering, 0, 100),
        ELEM__FIELD(elem_sky_params, air_scale_height, 100, 1e6),
        ELEM__FIELD(elem_sky_params, aerosol_scale_height, 100, 1e6),
        ELEM__FIELD(elem_sky_params, ozone_height, 0, 1e6),
        ELEM__FIELD(elem_sky_params, ozone_half_width, 100, 1e6),
        ELEM__FIELD(elem_sky_params, sun_color, 0, 100),
        ELEM__FIELD(elem_sky_params, sun_radius, 0, 0.5),
        ELEM__FIELD(elem_sky_params, moon_color, 0, 1e4),
        ELEM__FIELD(elem_sky_params, moon_radius, 0, 0.5),
        ELEM__FIELD(elem_sky_params, night_glow, 0, 1e4),
        ELEM__FIELD(elem_sky_params, stars, 0, 100),
        ELEM__FIELD(elem_sky_params, star_pole, -1e30, 1e30),
        ELEM__FIELD(elem_sky_params, star_angle, -1e4, 1e4),
        ELEM__FIELD(elem_sky_params, sky_color, 0, 1e4),
        ELEM__FIELD(elem_sky_params, horizon_color, 0, 1e4),
        ELEM__FIELD(elem_sky_params, ground_color, 0, 1e4),
        ELEM__FIELD(elem_sky_params, light_color, 0, 1e4),
        ELEM__FIELD(elem_sky_params, ambient_up, 0, 1e4),
        ELEM__FIELD(elem_sky_params, ambient_down, 0, 1e4),
        ELEM__FIELD(elem_sky_params, atmosphere_light, 0, 1),
        ELEM__FIELD(elem_sky_params, user, -1e30, 1e30)};
    ELEM__TRY(elem__check_fields(env, "params", ELEM__ALONE, params, fields, ELEM__COUNT(fields)));
    ELEM__TRY(elem__check_number(env, "params.model", params->model, 0, ELEM_SKY_GLSL));
    ELEM__TRY(elem__sky_check_direction(env, "sun_direction", params->sun_direction));
    ELEM__TRY(elem__sky_check_direction(env, "moon_direction", params->moon_direction));
    return elem__sky_check_direction(env, "star_pole", params->star_pole);
}
