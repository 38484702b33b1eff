/* The background: the cubemap, with sun, moon and stars at the screen's resolution. */
#include "effects/sky/internal.h"

#define ELEM__SKY_SUN_PEAK 600.0 /* output units: blinding, yet tame under a host's bloom */
#define ELEM__SKY_MOON_PEAK 1.25 /* low enough for its face to show */
#define ELEM__SKY_MOON_LUMINANCE 4000.0
#define ELEM__SKY_GALAXY 0.014 /* cd/m2 at a texel of 1: like the glow, ten times the truth */

/* An orthographic view would show one colour, so it gets the fan of a 53-degree lens. */
static void elem__sky_rays(const elem_context *el, elem__vec rays[3]) {
    const struct elem_gpu_camera *camera = &el->frame.camera;
    double spread = 1;
    rays[1] = elem__load(camera->ray_y);
    if (el->camera.orthographic)
        spread = 0.5 / fmax(elem__length(rays[1]), 1e-30);
    rays[0] = elem__scale(elem__load(camera->ray_x), spread);
    rays[1] = elem__scale(rays[1], spread);
    rays[2] = el->camera.orthographic ? el->camera.forward : elem__load(camera->ray_z);
}

ELEM__PRIVATE elem__vec elem__sky_square_to(elem__vec axis, elem__vec wish) {
    if (elem__length(elem__cross(axis, wish)) < 1e-6)
        wish = fabs(axis.y) < 0.5 ? elem__v(0, 1, 0) : elem__v(0, 0, 1);
    return elem__normalize(elem__cross(elem__cross(axis, wish), axis));
}

static void elem__sky_stars(const elem_sky *sky, const elem__vec rays[3],
                            struct elem_gpu_sky_draw *out) {
    const int *viewport = sky->effect.el->target.viewport;
    elem__vec turned[3];
    for (int i = 0; i < 3; i++) {
        elem__vec axis = elem__sky_to_j2000(&sky->params, elem__v(i == 0, i == 1, i == 2));
        out->from_stars[i] = (float)axis.x;
        out->from_stars[4 + i] = (float)axis.y;
        out->from_stars[8 + i] = (float)axis.z;
        turned[i] = elem__sky_to_j2000(&sky->params, rays[i]);
    }
    /* The rows of the inverse, up to a positive factor, take a star to its place on the screen. */
    elem__vec across = elem__cross(turned[0], turned[1]);
    double size = copysign(fmax(elem__length(across), 1e-30), elem__dot(across, turned[2]));
    for (int i = 0; i < 3; i++) {
        elem__vec row = elem__cross(turned[(i + 1) % 3], turned[(i + 2) % 3]);
        elem__store4(out->star_ndc + 4 * i, elem__scale(row, 1 / size), 0);
        if (i < 2)
            out->ndc_per_pixel[i] = (float)(2.0 / viewport[2 + i]);
    }
}

/* `color` is scaled down, with its hue kept, until its greatest channel nears `peak`. */
static elem__vec elem__sky_compress(elem__vec color, double peak) {
    return elem__scale(color, peak / (peak + fmax(color.x, fmax(color.y, color.z))));
}

static void elem__sky_disc(struct elem_gpu_sky_disc *disc, const float direction[3], double radius,
                           elem__vec color, double pixel) {
    double reach = fmin(radius * ELEM_GPU_SKY_GLARE + 2 * pixel, 2);
    int shows = radius > 1e-6 && elem__luminance(color) > 0;
    elem__store(disc->direction, elem__normalize(elem__load(direction)));
    /* The margin is for a cosine near 1 in floats. */
    disc->least_cosine = (float)(shows ? 1 - reach * reach / 2 - 1e-6 : 2);
    elem__store(disc->color, color);
    disc->radius = (float)fmax(radius, 1e-6);
}

static void elem__sky_discs(const elem_sky *sky, const elem__light *light, double pixel,
                            struct elem_gpu_sky_draw *out) {
    const elem_sky_params *p = &sky->params;
    double exposure = light->exposure, gain = exposure / sky->seen.exposure;
    double white = fmax(elem__luminance(light->clear_up), 1); /* above 1 for a host in cd/m2 */
    double real = elem__sky_air_share(p);
    elem__vec sun = elem__add(elem__scale(elem__load(p->sun_color), 2e9 * exposure * real),
                              elem__scale(elem__load(p->light_color), 100 * gain * (1 - real)));
    elem__vec moon = elem__add(
        elem__scale(elem__load(p->moon_color), 0.35), /* paler than its light */
        elem__scale(elem__v(0.65, 0.65, 0.65), elem__luminance(elem__load(p->moon_color))));
    moon = elem__scale(moon, ELEM__SKY_MOON_LUMINANCE * exposure * real);
    elem__sky_disc(&out->sun, p->sun_direction, p->sun_radius,
                   elem__sky_compress(sun, ELEM__SKY_SUN_PEAK * white), pixel);
    elem__sky_disc(&out->moon, p->moon_direction, p->moon_radius,
                   elem__sky_compress(moon, ELEM__SKY_MOON_PEAK * white), pixel);
    elem__vec toward = elem__normalize(elem__load(p->moon_direction));
    elem__vec north = elem__sky_square_to(toward, elem__normalize(elem__load(p->star_pole)));
    elem__store(out->moon_north, north);
    out->moon_phase = (float)elem__sky_moon_phase(p);

    /* A star is a point, so a finer screen shows it brighter: in part, to keep the look. */
    double stars = p->stars * real * fmin(exposure, 1e3) * 2e-4 / sqrt(fmax(pixel, 2e-4));
    out->star_gain = (float)fmax(stars - 2e-5, 0);
    out->galaxy_gain =
        (float)fmax(p->stars * real * fmin(exposure, 1e3) * ELEM__SKY_GALAXY - 2e-4, 0);
    out->cubemap_gain = (float)gain;
    out->pixel_angle = (float)pixel;
    out->air_share = (float)real;
}

/* Stars come brightest first, and about (2 gain / light)^1.5 * 2851 are brighter than a light.
 * Those that would add under a fiftieth to the sky are left out. */
static int elem__sky_stars_shown(const elem_sky *sky, double gain) {
    const elem_context *el = sky->effect.el;
    double faintest = 0.02 * elem__luminance(elem__load(el->frame.eye_light.up)) + 2e-4;
    return (int)fmin(2851 * pow(2 * gain / faintest, 1.5), sky->star_count);
}

ELEM__PRIVATE elem_result elem__sky_draw(elem__effect *effect) {
    elem_sky *sky = (elem_sky *)effect;
    elem_context *el = effect->el;
    const elem__sky_seen *seen = &sky->seen;
    ELEM__TRY(elem__sky_seen_bind(sky));

    struct elem_gpu_sky_draw uniforms;
    memset(&uniforms, 0, sizeof uniforms);
    elem__vec rays[3];
    elem__sky_rays(el, rays);
    for (int i = 0; i < 3; i++)
        elem__store4(uniforms.to_direction + 4 * i, rays[i], 0);
    double pixel = elem__clamp(2 * elem__length(rays[1]) / el->target.viewport[3], 1e-7, 1);
    elem__sky_discs(sky, elem__shared_light(el), pixel, &uniforms);
    if (uniforms.star_gain > 0 || uniforms.galaxy_gain > 0)
        elem__sky_stars(sky, rays, &uniforms);
    if (uniforms.galaxy_gain > 0)
        elem__sky_galaxy_need(sky);
    double depth = 4 * elem__sky_extinction(&seen->gpu); /* roughly the zenith's */
    uniforms.star_fade = (float)(depth + 0.01);
    uniforms.sky = seen->gpu;
    uniforms.reads_table = seen->rise > 0 && sky->params.model == ELEM_SKY_ATMOSPHERE;
    if (uniforms.air_share > 0) {
        double sine = elem__sky_horizon(&seen->gpu.air, elem__sky_eye_height(sky));
        uniforms.horizon = (float)sine;
        uniforms.sky.horizon = (float)tan(asin(sine) / 2);
    }

    elem__raster raster = elem__raster_defaults(ELEM__BLEND_OPAQUE, ELEM__DEPTH_IN_FRONT);
    raster.clamps_depth = 1;
    ELEM__TRY(elem__raster_begin(el, &raster));
    elem__use(el, &sky->programs.draw);
    elem__uniforms(el->gpu, &uniforms, sizeof uniforms);
    elem__bind_texture(el->gpu, ELEM_GPU_SKY_UNIT_TRANSMITTANCE, &sky->transmittance);
    elem__bind_texture(el->gpu, ELEM_GPU_SKY_UNIT_GALAXY, &sky->galaxy);
    elem__draw_strips(el->gpu, 3, 1);

    int stars = elem__sky_stars_shown(sky, uniforms.star_gain);
    if (stars == 0)
        return ELEM_OK;
    raster.blend = ELEM__BLEND_EDGE; /* which adds, at an alpha of 0 */
    elem__raster_state(el, &raster);
    elem__use(el, &sky->programs.stars);
    elem__bind_storage(el->gpu, 0, &sky->stars);
    elem__draw_strips(el->gpu, 5 * stars, 1);
    return ELEM_OK;
}
