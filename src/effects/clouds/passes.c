/* The marches: for the view, for reflections and for shadows. */
#include "effects/clouds/internal.h"

#define ELEM__CLOUDS_SHADOW_WIDTH 16384.0

/* Each octave is the same texture, tilted so that no level plane repeats in it, and rising at its
 * own pace, so that the heaps boil. */
static void elem__clouds_octave(float out[16], int octave, elem__vec eye, double time) {
    static const double periods[ELEM_GPU_CLOUDS_OCTAVES] = {3700, 830, 190};
    static const double rises[ELEM_GPU_CLOUDS_OCTAVES] = {0.8, 1.5, 2.2};
    elem__vec axes[3];
    axes[0] = elem__normalize(elem__v(0.81, 0.37 + octave, 0.46));
    axes[1] = elem__normalize(elem__cross(axes[0], elem__v(0.23 - octave, 0.53, -0.82)));
    axes[2] = elem__cross(axes[0], axes[1]);
    eye.y -= rises[octave] * time;
    for (int row = 0; row < 3; row++) {
        elem__vec axis = elem__scale(axes[row], 1 / periods[octave]);
        out[row] = (float)axis.x;
        out[row + 4] = (float)axis.y;
        out[row + 8] = (float)axis.z;
        out[row + 12] = (float)elem__wrap(elem__dot(axis, eye), 1);
    }
}

/* The eye as the drifting air sees it, with its height above the layer's base. */
static elem__vec elem__clouds_eye(const elem_clouds *clouds) {
    const elem_context *el = clouds->effect.el;
    elem__vec eye = elem__sub(el->camera.eye, elem__drift(el));
    double own = clouds->axes.origin.y + clouds->params.ground_height * clouds->axes.meters;
    eye.y = elem__clamp(el->camera.eye.y - elem__ground_level(el, own) - clouds->params.base_height,
                        -1e7, 1e7);
    return eye;
}

static void elem__clouds_uniforms(const elem_clouds *clouds, struct elem_gpu_clouds *gpu) {
    elem_context *el = clouds->effect.el;
    const elem_clouds_params *params = &clouds->params;
    const elem__light *light = elem__open_light(el);
    elem__clouds_gloom gloom = elem__clouds_gloom_now(clouds);
    elem__vec eye = elem__clouds_eye(clouds);
    memset(gpu, 0, sizeof *gpu);
    gpu->eye_height = (float)eye.y;
    gpu->base_height = params->base_height;
    gpu->thickness = params->thickness;
    gpu->extinction = params->density;
    gpu->darkness = params->darkness;
    gpu->deck = (float)gloom.deck;
    gpu->plan_at_eye[0] = (float)elem__wrap(eye.x / ELEM_GPU_CLOUDS_TILE, 1);
    gpu->plan_at_eye[1] = (float)elem__wrap(eye.z / ELEM_GPU_CLOUDS_TILE, 1);
    gpu->threshold = (float)elem__clouds_threshold(&clouds->plan, params->cover);
    gpu->reads_map = el->host_map.pixels != NULL;
    elem__store(gpu->sun, light->aloft);
    elem__store(gpu->sky, light->clear_up);
    elem__store(gpu->deck_color, elem__clouds_deck_color(light, gloom.diffuse));
    elem__store(gpu->flash, light->flash);
    elem__store(gpu->ground,
                elem__scale(elem__sub(light->down, elem__scale(light->flash, 0.3)), 0.25));
    elem__store(gpu->flash_at, elem__sub(light->flash_at, el->camera.eye));
    /* The host's own light has not been dimmed. The floor keeps the division finite. */
    gpu->direct = el->host_light_set ? 1 : (float)fmax(gloom.direct, 1e-3);
    gpu->shadow_mean = (float)fmin((1 - gloom.cover) / gpu->direct, 1);
    for (int octave = 0; octave < ELEM_GPU_CLOUDS_OCTAVES; octave++)
        elem__clouds_octave(gpu->octaves[octave], octave, eye, el->time);
    for (int i = 0; i < ELEM_GPU_CLOUDS_COVERS; i++) {
        gpu->covers[i].from = clouds->plan.thresholds[i];
        gpu->covers[i].to = clouds->plan.thresholds[i + 1];
    }
}

static void elem__clouds_dispatch(const elem_clouds *clouds, const elem__program *program,
                                  const struct elem_gpu_clouds *gpu, const elem__texture *into,
                                  int group_size) {
    elem_context *el = clouds->effect.el;
    elem__use(el, program);
    elem__uniforms(el->gpu, gpu, sizeof *gpu);
    elem__bind_texture(el->gpu, 0, &clouds->plan.texture);
    elem__bind_texture(el->gpu, 1, &clouds->billows);
    elem__bind_image(el->gpu, 0, into, 0);
    elem__dispatch(el->gpu, elem__groups((int)gpu->texels[0], group_size),
                   elem__groups((int)gpu->texels[1], group_size), 1);
}

static void elem__clouds_dome(const elem_clouds *clouds, struct elem_gpu_clouds *gpu) {
    elem_context *el = clouds->effect.el;
    int size = clouds->quality.dome_size;
    gpu->texels[0] = gpu->texels[1] = (float)size;
    gpu->ray_width = 2 / (float)size;
    gpu->steps = (float)clouds->quality.steps / 2;
    gpu->around = 1;
    elem__clouds_dispatch(clouds, &clouds->march_program, gpu, &clouds->dome, 8);
    elem__texture_mipmap(el->gpu, &clouds->dome);
    el->frame.clouds.has_around = 1;
    el->frame.clouds.roughest_level = (float)(clouds->dome.desc.levels - 2);
    elem__publish(el, ELEM__CHANNEL_CLOUDS_AROUND, clouds->dome.name, 0);
}

/* The map lies on the layer's base, around the point that shades the eye. It moves in whole texels
 * of the drifting air, so that it never shimmers. */
static void elem__clouds_shadow(const elem_clouds *clouds, struct elem_gpu_clouds *gpu) {
    elem_context *el = clouds->effect.el;
    struct elem_gpu_clouds_channel *channel = &el->frame.clouds;
    const double width = ELEM__CLOUDS_SHADOW_WIDTH, texel = width / clouds->quality.shadow_size;
    elem__vec eye = elem__clouds_eye(clouds), slope = elem__open_light(el)->direction;
    slope = elem__scale(slope, 1 / fmax(slope.y, ELEM_GPU_CLOUDS_LOWEST_SUN));
    elem__vec center = elem__scale(slope, -eye.y);
    double x = -width / 2 - elem__wrap(eye.x + center.x, texel);
    double z = -width / 2 - elem__wrap(eye.z + center.z, texel);
    gpu->shadow_corner[0] = (float)(center.x + x);
    gpu->shadow_corner[1] = (float)(center.z + z);
    gpu->shadow_width = (float)width;
    gpu->texels[0] = gpu->texels[1] = (float)clouds->quality.shadow_size;
    elem__clouds_dispatch(clouds, &clouds->shadow_program, gpu, &clouds->shadow, 16);
    channel->has_shadow = 1;
    elem__set4(channel->shadow_u, 1 / width, -slope.x / width, 0, -x / width);
    elem__set4(channel->shadow_v, 0, -slope.z / width, 1 / width, -z / width);
    elem__publish(el, ELEM__CHANNEL_CLOUD_SHADOW, clouds->shadow.name, 0);
}

static int elem__clouds_absent(const elem_clouds *clouds) {
    return clouds->params.density == 0 ||
           (clouds->params.cover == 0 && !clouds->effect.el->host_map.pixels);
}

ELEM__PRIVATE elem_result elem__clouds_prepare(elem__effect *effect, unsigned wanted) {
    elem_clouds *clouds = (elem_clouds *)effect;
    if (wanted & ELEM__NEED_WEATHER && !effect->el->host_map.pixels)
        elem__clouds_map_upload(clouds);
    /* The draw makes the view's own clouds. */
    if (elem__clouds_absent(clouds) ||
        !(wanted & (ELEM__NEED_CLOUDS_AROUND | ELEM__NEED_CLOUD_SHADOW)))
        return ELEM_OK;
    struct elem_gpu_clouds gpu;
    elem__clouds_uniforms(clouds, &gpu);
    if (wanted & ELEM__NEED_CLOUDS_AROUND) {
        elem__need(effect->el, ELEM__NEED_REFLECTION);
        elem__clouds_dome(clouds, &gpu);
    }
    if (wanted & ELEM__NEED_CLOUD_SHADOW &&
        elem__luminance(elem__open_light(effect->el)->color) > 0)
        elem__clouds_shadow(clouds, &gpu);
    return ELEM_OK;
}

/* The picture only grows, and in steps, for split screens and a window being dragged. */
static elem_result elem__clouds_picture_reserve(elem_clouds *clouds, const int rays[2]) {
    int size[2] = {clouds->picture.desc.width, clouds->picture.desc.height};
    if (rays[0] <= size[0] && rays[1] <= size[1])
        return ELEM_OK;
    for (int i = 0; i < 2; i++)
        size[i] = rays[i] > size[i] ? elem__groups(rays[i], 32) * 32 : size[i];
    ELEM__TRY(elem__texture_make(&clouds->effect.owner, &clouds->picture,
                                 elem__texture_defaults("cloud picture", ELEM__GL_TEXTURE_2D,
                                                        ELEM__GL_RGBA16F, size[0], size[1], 1)));
    /* The filter's rounding may give a trace of weight to a texel that no ray has filled. */
    clouds->effect.el->gpu->gl.ClearTexImage(clouds->picture.name, 0, ELEM__GL_RGBA, ELEM__GL_FLOAT,
                                             NULL);
    return ELEM_OK;
}

/* An orthographic view gets the sky of a 53-degree lens, and its clouds to match. One that is wide
 * enough to hold whole clouds, such as a map, sees them along its own parallel rays. */
static void elem__clouds_view_rays(const elem_clouds *clouds, const int rays[2],
                                   struct elem_gpu_clouds *gpu) {
    const elem_context *el = clouds->effect.el;
    double height = 2 * elem__length(elem__load(el->frame.camera.ray_y));
    if (el->camera.orthographic)
        gpu->lens = (float)(1 - elem__smoothstep(1000, 4000, height));
    gpu->ray_width = (float)fmin((el->camera.orthographic ? gpu->lens : height) / rays[1], 0.1);
    gpu->texels[0] = (float)rays[0];
    gpu->texels[1] = (float)rays[1];
    gpu->steps = (float)clouds->quality.steps;
}

/* The outermost rays lie on the viewport's edges. */
ELEM__PRIVATE elem_result elem__clouds_draw(elem__effect *effect) {
    elem_clouds *clouds = (elem_clouds *)effect;
    elem_context *el = effect->el;
    if (elem__clouds_absent(clouds))
        return ELEM_OK;
    elem__need(el, ELEM__NEED_REFLECTION); /* for the haze */
    int rays[2];
    for (int i = 0; i < 2; i++)
        rays[i] = elem__groups(el->target.viewport[i + 2], clouds->quality.pixels_per_ray) + 1;
    ELEM__TRY(elem__clouds_picture_reserve(clouds, rays));
    struct elem_gpu_clouds gpu;
    elem__clouds_uniforms(clouds, &gpu);
    elem__clouds_view_rays(clouds, rays, &gpu);
    elem__pass_push(el->gpu, "clouds march");
    elem__clouds_dispatch(clouds, &clouds->march_program, &gpu, &clouds->picture, 8);
    elem__pass_pop(el->gpu);
    const int size[2] = {clouds->picture.desc.width, clouds->picture.desc.height};
    for (int i = 0; i < 2; i++) {
        el->frame.clouds.map_per_ndc[i] = (float)(0.5 * (rays[i] - 1) / size[i]);
        el->frame.clouds.map_at_middle[i] = (float)(0.5 * rays[i] / size[i]);
    }
    elem__publish(el, ELEM__CHANNEL_CLOUDS, clouds->picture.name, 0);
    elem__veil_add(el, ELEM__NEED_CLOUDS);
    return ELEM_OK;
}

static elem_result elem__clouds_billows_make(elem_clouds *clouds) {
    const int size = ELEM_GPU_CLOUDS_BILLOW_SIZE;
    elem__owner *owner = &clouds->effect.owner;
    elem__texture_desc desc = elem__texture_defaults("cloud billows", ELEM__GL_TEXTURE_3D,
                                                     ELEM__GL_R16F, size, size, size);
    desc.wrap = ELEM__GL_REPEAT;
    ELEM__TRY(elem__texture_make(owner, &clouds->billows, desc));
    elem__program program = {0, 0};
    ELEM__TRY(elem__compute_make(owner, &program, "effects/clouds/billow.comp", NULL));
    elem__use(clouds->effect.el, &program);
    elem__bind_image(owner->gpu, 0, &clouds->billows, 0);
    elem__dispatch(owner->gpu, size / 8, size / 8, size / 4);
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__clouds_passes_init(elem_clouds *clouds) {
    elem__owner *owner = &clouds->effect.owner;
    int size = clouds->quality.dome_size;
    elem__texture_desc desc =
        elem__texture_defaults("cloud dome", ELEM__GL_TEXTURE_2D, ELEM__GL_RGBA16F, size, size, 1);
    desc.levels = -1;
    ELEM__TRY(elem__texture_make(owner, &clouds->dome, desc));
    size = clouds->quality.shadow_size;
    ELEM__TRY(elem__texture_make(
        owner, &clouds->shadow,
        elem__texture_defaults("cloud shadow", ELEM__GL_TEXTURE_2D, ELEM__GL_R16F, size, size, 1)));
    ELEM__TRY(elem__compute_make(owner, &clouds->march_program, "effects/clouds/march.comp", NULL));
    ELEM__TRY(
        elem__compute_make(owner, &clouds->shadow_program, "effects/clouds/shadow.comp", NULL));
    return elem__clouds_billows_make(clouds);
}
