/* The night: the catalogue's stars over faint random ones, and the Milky Way. */
#include "effects/sky/internal.h"

#define ELEM__SKY_FAINT_STARS 9000 /* as many as there are down to magnitude 6.8 */

/* An eye sees a narrower range than there is: a magnitude counts for 0.8 of one. */
static void elem__sky_star_store(float star[4], double longitude, double sine, double magnitude,
                                 double color) {
    double brightness = 2 * pow(10, -0.32 * (magnitude - 5.5)), across = sqrt(1 - sine * sine);
    elem__vec at = elem__v(across * cos(longitude), across * sin(longitude), sine);
    elem__store4(star, elem__scale(at, brightness), color);
}

static double elem__sky_random(uint32_t *counter) {
    return elem__unit(elem__hash((*counter)++));
}

/* Counts triple with each magnitude, and are three times as high along the Milky Way. */
static void elem__sky_faint_stars(float *stars, int first, int count) {
    const elem__vec galactic_pole = {-0.86767, -0.19808, 0.45598};
    uint32_t counter = 0;
    for (int i = first; i < count;) {
        double longitude = 2 * ELEM__PI * elem__sky_random(&counter);
        double sine = 2 * elem__sky_random(&counter) - 1;
        float *star = stars + 4 * i;
        elem__sky_star_store(star, longitude, sine, 5.5 + log((double)i / first) / log(3),
                             1.4 * elem__sky_random(&counter) - 0.1);
        double off = elem__dot(elem__normalize(elem__load(star)), galactic_pole);
        i += 3 * elem__sky_random(&counter) < 1 + 2 * exp(-12 * off * off);
    }
}

ELEM__PRIVATE elem_result elem__sky_stars_make(elem_sky *sky) {
    elem__owner *owner = &sky->effect.owner;
    int known;
    const uint32_t *words = elem__star_catalogue(&known);
    sky->star_count = known + ELEM__SKY_FAINT_STARS;
    size_t bytes = (size_t)sky->star_count * sizeof(elem_gpu_vec4);
    ELEM__TRY(elem__buffer_reserve(owner, &sky->stars, bytes, 0, "stars"));
    float *stars = (float *)elem__alloc(owner, 1, bytes);
    if (!stars)
        return ELEM_ERROR_MEMORY;
    double magnitude = -1.5, step = ELEM__PI / 4096;
    for (int i = 0; i < known; i++) {
        magnitude += (words[i] >> 29) / 8.0;
        elem__sky_star_store(stars + 4 * i, (words[i] & 8191) * step,
                             -cos((words[i] >> 13 & 4095) * step), magnitude,
                             (words[i] >> 25 & 15) / 7.0 - 0.3);
    }
    elem__sky_faint_stars(stars, known, sky->star_count);
    elem__buffer_write(owner->gpu, &sky->stars, 0, stars, bytes);
    elem__free(owner, stars);

    return elem__texture_make(owner, &sky->galaxy,
                              elem__texture_defaults("Milky Way", ELEM__GL_TEXTURE_CUBE_MAP,
                                                     ELEM__GL_RGBA8, 128, 128, 1));
}

ELEM__PRIVATE void elem__sky_galaxy_need(elem_sky *sky) {
    elem__device *gpu = sky->effect.el->gpu;
    int groups = sky->galaxy.desc.width / 16;
    if (sky->has_galaxy)
        return;
    elem__use(sky->effect.el, &sky->programs.galaxy);
    elem__bind_image(gpu, 0, &sky->galaxy, 0);
    elem__dispatch(gpu, groups, groups, 6);
    sky->has_galaxy = !gpu->program_broken;
}

/* Rodrigues' rotation about the unit axis (x, y, z). */
static elem__vec elem__sky_turn(elem__vec v, double x, double y, double z, double degrees) {
    elem__vec axis = elem__v(x, y, z), along = elem__scale(axis, elem__dot(axis, v));
    double angle = degrees * ELEM__PI / 180;
    return elem__add(elem__lerp(along, v, cos(angle)),
                     elem__scale(elem__cross(axis, v), sin(angle)));
}

/* Precession by way of the ecliptic (Meeus, "Astronomical Algorithms", chapter 21), which stays
 * sane over any number of centuries. */
ELEM__PRIVATE elem__vec elem__sky_to_j2000(const elem_sky_params *params, elem__vec direction) {
    double t = params->star_epoch / 100.0;
    elem__vec pole = elem__normalize(elem__load(params->star_pole));
    elem__vec east = elem__sky_square_to(pole, elem__v(1, 0, 0));
    elem__vec v = elem__v(elem__dot(direction, elem__cross(east, pole)), elem__dot(direction, east),
                          elem__dot(direction, pole));
    v = elem__sky_turn(v, 0, 0, 1, params->star_angle * 180 / ELEM__PI);
    v = elem__sky_turn(v, 1, 0, 0, 0.0130042 * t - 23.439291);
    v = elem__sky_turn(v, 0, 0, 1, -(1.396971 + 0.0003086 * t) * t);
    v = elem__sky_turn(v, -0.996004, 0.089305, 0, 0.0130564 * t);
    return elem__sky_turn(v, 1, 0, 0, 23.439291);
}
