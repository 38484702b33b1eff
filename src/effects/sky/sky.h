#pragma once
#include "frame/api.h"

/* The sky, and the light that it gives to everything else (elem_get_light, elem_glsl).
 *
 *   elem_sky *sky = elem_sky_create(el, NULL);
 *   elem_sky_params air = elem_sky_defaults();
 *   elem_sky_at_hour(&air, 17.5);
 *   elem_sky_update(sky, &air);
 *   elem_sky_draw(sky, &view);         after the opaque scene; or elem_draw
 *
 * Its directions are always in the default axes (+X east, +Y up, -Z north), and may have any length
 * above 0. */
typedef struct elem_sky elem_sky;

#define ELEM_MAX_SKY_SIZE 4096

typedef struct elem_sky_desc {
    int size;         /* texels along a face of the cubemap, 1..ELEM_MAX_SKY_SIZE; default 512 */
    const char *glsl; /* as for elem_sky_set_glsl; default none */
} elem_sky_desc;

typedef enum elem_sky_model {
    ELEM_SKY_ATMOSPHERE = 0,
    ELEM_SKY_GRADIENT,
    ELEM_SKY_GLSL /* the function given to elem_sky_set_glsl */
} elem_sky_model;

typedef struct elem_sky_params {
    elem_sky_model model;    /* default ELEM_SKY_ATMOSPHERE */
    float sun_direction[3];  /* toward it; default 35 degrees up in the south-west */
    float moon_direction[3]; /* its phase follows from the two; default 30 up in the north-east */
    float altitude;          /* of the world's ground (elem_set_ground) above sea level, m,
                                -1e4..1e7 (below 0 counts as 0); default 2 */

    /* The weather. */
    float aerosol_depth; /* vertical optical depth at 550 nm, 0..10; default 0.015; 0.3 is hazy */
    float aerosol_angstrom; /* depth goes as wavelength^-this, -1..4; default 1 */
    float aerosol_albedo;   /* scattering over extinction, 0..1; default 0.92 */
    float aerosol_g;        /* Cornette-Shanks asymmetry, -0.95..0.95; default 0.76 */
    float aerosol_color[3]; /* times its albedo, 0..1; default 1 */
    float ozone;            /* Dobson units, 0..1e4; default 300 */
    float ground_albedo[3]; /* 0..1; default 0.15 */

    /* The planet. Lengths are in metres. */
    float planet_radius;        /* 1e5..1e8; default 6360e3 */
    float atmosphere_height;    /* 1e3..1e6; default 100e3 */
    float air_scattering[3];    /* times Earth's Rayleigh scattering, 0..100; default 1 */
    float air_scale_height;     /* 100..1e6; default 8000 */
    float aerosol_scale_height; /* 100..1e6; default 1200 */
    float ozone_height;         /* of the layer's peak, 0..1e6; default 25e3 */
    float ozone_half_width;     /* from there to where it ends, 100..1e6; default 15e3 */

    /* What shines on it. A radius sizes the disc alone, and 0 hides it. */
    float sun_color[3];  /* times the Sun's light, 0..100; default 1 */
    float sun_radius;    /* 0..0.5; default 0.00465 */
    float moon_color[3]; /* times the Moon's light, 0..1e4; default (0.66, 1, 1.6), the blue of
                            night vision. 1 is true, and 0 is no moon. */
    float moon_radius;   /* 0..0.5; default 0.014, as large as it seems; 0.0045 is true */
    float night_glow[3]; /* of a moonless sky, cd/m2, 0..1e4; default (0.0018, 0.0032, 0.0072),
                            about ten times a dark site's, so that a game stays playable */
    float stars;         /* times their brightness, 0..100; default 1 */
    float star_pole[3];  /* they turn about this; default 45 degrees up in the north */
    float
        star_angle; /* how far they have turned, as local sidereal time, within +-1e4; default 0 */

    /* For ELEM_SKY_GRADIENT, in output units, 0..1e4. A direction weighs them by max(y, 0),
     * 1 - |y| and max(-y, 0). */
    float sky_color[3];     /* default (0.08, 0.22, 0.65) */
    float horizon_color[3]; /* default (0.55, 0.66, 0.8) */
    float ground_color[3];  /* default (0.12, 0.11, 0.1) */

    /* The light that the CPU cannot know, in output units, 0..1e4; see elem_light. */
    float light_color[3];   /* the sun's, for gradient and GLSL; default (1.2, 1.12, 1) */
    float ambient_up[3];    /* for GLSL; default (0.24, 0.37, 0.7) */
    float ambient_down[3];  /* for GLSL; default (0.2, 0.2, 0.2) */
    float atmosphere_light; /* for GLSL, 0..1: how far the atmosphere's own light, with its moon
                               and stars, replaces those three; default 0 */
    float user[16];         /* for GLSL, within +-1e30; default 0 */

    float star_epoch; /* years from 2000, for the stars' precession, within +-1e5; default 0 */
} elem_sky_params;

ELEM_API elem_sky_params elem_sky_defaults(void);

/* Places sun, moon and stars for a time (UTC, within +-1e12 s) and a place (north and east are
 * positive), without refraction. These two need no context, and report to stderr. */
ELEM_API elem_result elem_sky_at(elem_sky_params *params, double unix_seconds, double latitude_deg,
                                 double longitude_deg);

/* The same with no calendar: the sun rises at 6 and sets at 18, and a nearly full moon is up all
 * night. The hour, within +-1e12, wraps at 24. */
ELEM_API elem_result elem_sky_at_hour(elem_sky_params *params, double hour);

ELEM_API elem_sky *elem_sky_create(elem_context *el, const elem_sky_desc *desc);
ELEM_API elem_sky *elem_get_sky(elem_context *el); /* the context's, or NULL */
ELEM_API elem_result elem_sky_update(elem_sky *sky, const elem_sky_params *params);
ELEM_API elem_sky_params elem_sky_get_params(const elem_sky *sky); /* the defaults for NULL */
ELEM_API elem_result elem_sky_draw(elem_sky *sky, const elem_view *view);
ELEM_API void elem_sky_destroy(elem_sky *sky);

/* Gives the cubemap a new size and a new name. */
ELEM_API elem_result elem_sky_resize(elem_sky *sky, int size);

/* Compiles the sky of ELEM_SKY_GLSL. The text defines, in output units,
 *   vec3 elem_sky(vec3 direction)          the direction is a unit vector
 * and may use
 *   vec3 elem_sky_atmosphere(vec3 direction), elem_sky_gradient(vec3 direction)
 *   vec3 elem_sky_transmittance(vec3 direction)     from the eye to space
 *   vec3 elem_sky_sun(), elem_sky_moon()            their directions
 *   float elem_sky_user(int index)                  params.user
 * Outside comments it must be ASCII, and declare no uniform, sampler or buffer. */
ELEM_API elem_result elem_sky_set_glsl(elem_sky *sky, const char *glsl);

/* GL names, brought up to date by the call, which never waits; 0 for NULL. All are the sky from
 * the ground, in the default axes, and leave out the discs and the stars. A value times
 * elem_sky_scale is cd/m2, and that times elem_get_exposure is output units.
 *
 * The cubemap is the clear sky. The other two show clouds, fog and flashes too, with the clouds
 * that are around the latest view's eye; use the name that each call returns.
 *
 * The cubemap is RGBA16F with one level. The reflection is a cubemap too, GGX-prefiltered:
 * roughness r is at level 4 r (2 - r). The harmonics are a buffer of nine vec4, and a white matte
 * surface with normal (x, y, z) shows about
 *   c0 + c1 y + c2 z + c3 x + c4 xy + c5 yz + c6 (3 zz - 1) + c7 xz + c8 (xx - yy). */
ELEM_API unsigned elem_sky_cubemap(elem_sky *sky);
ELEM_API unsigned elem_sky_reflection(elem_sky *sky);
ELEM_API unsigned elem_sky_harmonics(elem_sky *sky);
ELEM_API float elem_sky_scale(const elem_sky *sky);
