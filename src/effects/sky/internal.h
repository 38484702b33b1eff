#pragma once
#include "effects/sky/sky.h"
#include "frame/pass.h"
#include "effects/sky/uniforms.h"

/* What is made on the GPU, each from those before it. */
enum {
    ELEM__SKY_TABLES = 1, /* transmittance and multiple scattering: any sun, one atmosphere */
    ELEM__SKY_VIEW = 2,   /* the sky as seen, by azimuth from each body and elevation */
    ELEM__SKY_CUBEMAP = 4,
    ELEM__SKY_SMALL = 8, /* the cubemap, box-filtered */
    ELEM__SKY_HARMONICS = 16,
    ELEM__SKY_REFLECTION = 32,
    ELEM__SKY_AMBIENT = 64,
    ELEM__SKY_ALL = 127
};

#define ELEM__SKY_NODES 8
#define ELEM__SKY_WALKER 30.0 /* metres */

/* The sky from the current view's eye. */
typedef struct elem__sky_seen {
    struct elem_gpu_sky gpu;
    double exposure; /* that is in its colours */
    double rise;     /* metres above the ground; at 0 it is the ground's sky */
    unsigned version;
} elem__sky_seen;

struct elem_sky {
    elem__effect effect;
    elem_sky_params params;
    elem__light light;
    struct elem_gpu_sky gpu; /* this and the light follow from the parameters */
    double own_ground;       /* in the whole world */

    /* The atmosphere's ambient colours 2^i - 1 km above the ground, each made when first needed. */
    elem__vec ups[ELEM__SKY_NODES], downs[ELEM__SKY_NODES];
    unsigned nodes_known;
    elem__light low; /* the air's light on the ground, once any is known */

    /* What the GPU's results were made for. Updates in between leave no trace here. */
    struct elem_gpu_sky drawn;
    elem_sky_model drawn_model;
    unsigned stale;   /* ELEM__SKY_ bits */
    unsigned version; /* changes with the picture */
    struct {
        elem__program transmittance, scatter, view, cubemap, user, shrink, harmonics, prefilter,
            ambient, galaxy, draw, stars;
    } programs;
    elem__texture transmittance, scatter[2], view, cubemap, small_cubemap, reflection, ambient;
    elem__buffer harmonics;

    struct {
        elem__program program;
        elem__texture reflection, sharp;
    } weathered; /* each made when a host first asks for it */

    elem__sky_seen seen;
    struct {
        elem__texture view, cubemap; /* the second is made only for a user's GLSL */
        double rise;                 /* these two are what they hold */
        unsigned version;
    } aloft;

    elem__buffer stars; /* brightest first */
    int star_count;
    elem__texture galaxy;
    int has_galaxy; /* which is baked for the first night */
};

ELEM__PRIVATE elem_result elem__sky_check(elem__env *env, const elem_sky_params *params);

/* Returns nonzero if that changed any. */
ELEM__PRIVATE int elem__sky_params_copy(elem_sky_params *to, const elem_sky_params *from);

/* Refuses what a compiler would accept with a wrong result. */
ELEM__PRIVATE elem_result elem__sky_check_glsl(elem__env *env, const elem__shader_text *text);

/* The sky's light and its uniforms for an eye `rise` metres above the ground. */
ELEM__PRIVATE void elem__sky_model(const elem_sky_params *params, double rise,
                                   struct elem_gpu_sky *gpu, elem__light *light);

/* Sets the main light at a height, which is the sun while that shines at `ceiling`; both in km. */
ELEM__PRIVATE void elem__sky_main_light(const elem_sky_params *params,
                                        const struct elem_gpu_atmosphere *air, double height,
                                        double ceiling, elem__light *light);

/* The exposure that a light in cd/m2 asks for, in a scene that is brighter by `more`. */
ELEM__PRIVATE double elem__sky_exposure_for(const elem__light *light, double more);

/* 0..1: how much of the light is the atmosphere's. */
ELEM__PRIVATE double elem__sky_air_share(const elem_sky_params *params);

/* light.c */
ELEM__PRIVATE double elem__sky_ground(const elem_sky *sky);

/* The metres above the ground that a height in the whole world counts for: none up to
 * ELEM__SKY_WALKER, and all from twice that. */
ELEM__PRIVATE double elem__sky_rise(const elem_sky *sky, double y);
ELEM__PRIVATE void elem__sky_light(elem__effect *effect, elem__light *light);
ELEM__PRIVATE void elem__sky_light_levels(elem__effect *effect);

/* A body's light at a height in km, as a white matte surface shows it, at each wavelength and per
 * unit of what it shows above the air. `mu` is the sine of the body's elevation. */
typedef struct elem__sky_flux {
    double direct[4], up[4], down[4];
} elem__sky_flux;

#define ELEM__SKY_ALOFT 2.0 /* km: the height of elem__light's `aloft` */

ELEM__PRIVATE elem__sky_flux elem__sky_flux_at(const struct elem_gpu_atmosphere *air, double height,
                                               double mu);

/* Its direct part alone. */
ELEM__PRIVATE void elem__sky_beam_at(const struct elem_gpu_atmosphere *air, double height,
                                     double mu, double beam[4]);

/* The sine of its elevation. */
ELEM__PRIVATE double elem__sky_horizon(const struct elem_gpu_atmosphere *air, double height);

ELEM__PRIVATE double elem__sky_extinction(const struct elem_gpu_sky *gpu); /* of green, per km */
ELEM__PRIVATE double elem__sky_moon_phase(const elem_sky_params *params);  /* 1 when full */

ELEM__PRIVATE elem_result elem__sky_gpu_init(elem_sky *sky);

/* Marks a result as stale, and all that follow it. */
ELEM__PRIVATE void elem__sky_spoil(elem_sky *sky, unsigned first);

/* Spoils what the parameters have changed since the last call, and returns sky->version. */
ELEM__PRIVATE unsigned elem__sky_version(elem_sky *sky);
ELEM__PRIVATE void elem__sky_refresh(elem_sky *sky, unsigned wanted);

/* Uses a program, with the tables bound. Its uniforms are sky->gpu. */
ELEM__PRIVATE void elem__sky_use(elem_sky *sky, const elem__program *program);

/* Two of the passes. Their uniforms must have been uploaded. */
ELEM__PRIVATE void elem__sky_view_into(elem_sky *sky, const elem__texture *view, int bodies);
ELEM__PRIVATE void elem__sky_cubemap_into(elem_sky *sky, const elem__texture *cubemap,
                                          const elem__texture *view);

/* weathered.c. The second makes ELEM__SKY_REFLECTION or ELEM__SKY_HARMONICS under that weather. */
ELEM__PRIVATE int elem__sky_has_weather(elem_context *el);
ELEM__PRIVATE elem_result elem__sky_weather(elem_sky *sky, unsigned wanted);
ELEM__PRIVATE elem_result elem__sky_preload(elem__effect *effect);

/* aloft.c. The second brings the textures of that sky up to date, and binds them. */
ELEM__PRIVATE elem__sky_seen *elem__sky_seen_now(elem_sky *sky);
ELEM__PRIVATE elem_result elem__sky_seen_bind(elem_sky *sky);

ELEM__PRIVATE double elem__sky_eye_height(const elem_sky *sky); /* km above the sea, unrounded */

/* stars.c. J2000's axes have the equinox at +X and the pole at +Z. */
ELEM__PRIVATE const uint32_t *elem__star_catalogue(int *count);
ELEM__PRIVATE elem_result elem__sky_stars_make(elem_sky *sky);
ELEM__PRIVATE void elem__sky_galaxy_need(elem_sky *sky);
ELEM__PRIVATE elem__vec elem__sky_to_j2000(const elem_sky_params *params, elem__vec direction);

/* A unit vector square to the unit `axis`, as near to `wish` as there is one. */
ELEM__PRIVATE elem__vec elem__sky_square_to(elem__vec axis, elem__vec wish);
ELEM__PRIVATE elem_result elem__sky_draw(elem__effect *effect);
