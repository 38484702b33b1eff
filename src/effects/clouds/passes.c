/* The marches: for the view, for reflections and for shadows. */
#include "effects/clouds/internal.h"

#define ELEM__CLOUDS_SHADOW_WIDTH 16384.0

/* The light at a height above the ground, under the layers from `first` up. */
static elem__light elem__clouds_light_under(elem_context *el, elem__clouds_stack stack, int first,
                                            double height) {
    elem__light light = elem__clear_light_at(el, stack.ground + height);
    stack.count -= first;
    memmove(stack.layers, stack.layers + first, (size_t)stack.count * sizeof *stack.layers);
    elem__clouds_shade(&stack, &light);
    return light;
}

static void elem__clouds_uniforms(const elem_clouds *clouds, const elem__clouds_stack *stack,
                                  struct elem_gpu_clouds *gpu) {
    elem_context *el = clouds->effect.el;
    elem__clouds_shapes(clouds, stack, el->camera.eye, gpu);
    double open = 1, beam = 1, height = el->camera.eye.y - stack->ground;
    for (int i = stack->count - 1; i >= 0; i--) {
        struct elem_gpu_cloud_layer *layer = &gpu->layers[i];
        elem__light top =
            elem__clouds_light_under(el, *stack, i + 1, layer->base + layer->tower_height);
        elem__store(layer->sun_on_top, top.color);
        elem__store(layer->sun_on_base,
                    elem__clouds_light_under(el, *stack, i + 1, layer->base).color);
        elem__store(layer->sky,
                    elem__clouds_light_under(el, *stack, i + 1, elem__clouds_top(layer)).up);
        elem__store(layer->below, elem__clouds_light_under(el, *stack, 0, layer->base).down);
        layer->beam = (float)beam;
        beam *= stack->layers[i].direct;
        open *= elem__mix(stack->layers[i].direct, 1,
                          elem__clamp((height - layer->base) / layer->thickness, 0, 1));
    }
    const elem__light *light = elem__open_light(el);
    elem__vec space = elem__clear_light_at(el, stack->ground + 5e5).color;
    elem__store(gpu->sun_in_space, space);
    gpu->has_air = elem__luminance(space) >
                   1.0001 * elem__luminance(elem__clear_light_at(el, stack->ground).color);
    gpu->overcast = (float)(1 - open);
    elem__store(gpu->grey, elem__add(elem__clouds_light_under(el, *stack, 0, height).up,
                                     elem__scale(light->flash, 0.15)));
    elem__store(gpu->flash, light->flash);
    elem__store(gpu->flash_at, elem__sub(light->flash_at, el->camera.eye));
}

static void elem__clouds_dispatch(const elem_clouds *clouds, const elem__program *program,
                                  const struct elem_gpu_clouds *gpu, const elem__texture *into) {
    elem_context *el = clouds->effect.el;
    const elem__texture *reads[] = {&clouds->plan.texture, &clouds->billows,
                                    &clouds->plan.tower_texture, &clouds->noise};
    elem__use(el, program);
    elem__uniforms(el->gpu, gpu, sizeof *gpu);
    for (unsigned unit = 0; unit < ELEM__COUNT(reads); unit++)
        elem__bind_texture(el->gpu, unit, reads[unit]);
    elem__bind_storage(el->gpu, 0, gpu->reads_depth ? clouds->bounds : &el->gpu->blank);
    elem__bind_image(el->gpu, 0, into, 0);
    elem__dispatch(el->gpu, elem__groups((int)gpu->texels[0], 8),
                   elem__groups((int)gpu->texels[1], 8), 1);
}

/* Wide rays take long steps already, and longer ones would show as they move. */
static void elem__clouds_pace(const elem__clouds_quality *quality, double ray_width,
                              struct elem_gpu_clouds *gpu) {
    gpu->ray_width = (float)ray_width;
    gpu->steps = (float)quality->steps;
    gpu->first_gap = quality->first_gap;
    gpu->growth = (float)(fmin(quality->gap_in_rays * ray_width, 1.6 * ray_width + 0.007) + 3e-4);
    gpu->light_steps = 4;
    gpu->haste = (float)fmin(quality->haste, 2.5 + 0.015 / (ray_width + 1e-9));
    gpu->sheet_width = quality->sheet_width;
}

static void elem__clouds_dome(const elem_clouds *clouds, struct elem_gpu_clouds gpu) {
    elem_context *el = clouds->effect.el;
    int size = clouds->dome.desc.width;
    gpu.texels[0] = gpu.texels[1] = (float)size;
    gpu.ndc_per_ray[0] = gpu.ndc_per_ray[1] = 2 / (float)size;
    elem__clouds_pace(&clouds->quality, 2.0 / size, &gpu);
    gpu.middle_ray[0] = gpu.middle_ray[1] = (float)size / 2;
    gpu.around = 1;
    elem__clouds_dispatch(clouds, &clouds->march_program, &gpu, &clouds->dome);
    elem__texture_mipmap(el->gpu, &clouds->dome);
    el->frame.clouds.has_around = 1;
    el->frame.clouds.roughest_level = (float)(clouds->dome.desc.levels - 2);
    elem__publish(el, ELEM__CHANNEL_CLOUDS_AROUND, clouds->dome.name, 0);
}

/* The maps lie on the ground, around the eye's shadow if that is near. They move in whole texels of
 * the drifting air, so that they never shimmer. */
static void elem__clouds_shadow_maps(const elem_clouds *clouds, double height,
                                     struct elem_gpu_clouds gpu) {
    elem_context *el = clouds->effect.el;
    struct elem_gpu_clouds_channel *channel = &el->frame.clouds;
    const double width = ELEM__CLOUDS_SHADOW_WIDTH, zoom = ELEM_GPU_CLOUD_SHADOW_ZOOM;
    elem__vec air = elem__sub(el->camera.eye, elem__drift(el)),
              slope = elem__open_light(el)->direction;
    slope = elem__scale(slope, 1 / fmax(slope.y, ELEM_GPU_CLOUDS_LOWEST_SUN));
    double most = width / 4 / elem__length(slope), drop = elem__clamp(height, -most, most);
    for (int axis = 0; axis < 2; axis++) {
        double lean = axis ? slope.z : slope.x, center = -drop * lean, corners[2];
        for (int map = 0; map < 2; map++) {
            double size = map ? zoom * width : width;
            corners[map] =
                center - size / 2 -
                elem__wrap((axis ? air.z : air.x) + center, size / clouds->shadow.desc.height);
            gpu.shadow_maps[map][axis] = (float)corners[map];
            gpu.shadow_maps[map][2] = (float)size;
        }
        elem__set4(axis ? channel->shadow_v : channel->shadow_u, !axis / width, -lean / width,
                   axis / width, -(lean * height + corners[0]) / width);
        channel->far_shadow_shift[axis] = (float)((corners[0] - corners[1]) / (zoom * width));
    }
    gpu.texels[0] = (float)clouds->shadow.desc.width;
    gpu.texels[1] = (float)clouds->shadow.desc.height;
    elem__clouds_dispatch(clouds, &clouds->shadow_program, &gpu, &clouds->shadow);
    channel->has_shadow = 1;
    for (int i = 0; i < gpu.layer_count; i++) {
        channel->layer_per_meter[i] = 1 / gpu.layers[i].thickness;
        channel->layer_at_eye[i] = (float)((height - gpu.layers[i].base) / gpu.layers[i].thickness);
    }
    elem__publish(el, ELEM__CHANNEL_CLOUD_SHADOW, clouds->shadow.name, 0);
}

/* Pixels between rays. Their bounds must fit in a buffer. */
static int elem__clouds_spacing(const elem_clouds *clouds, const int pixels[2]) {
    return (int)fmax(clouds->quality.pixels_per_ray,
                     ceil(sqrt((double)pixels[0] * pixels[1] / 16e6)));
}

/* The picture only grows, and in steps, for split screens and a window being dragged. */
static elem_result elem__clouds_picture_reserve(elem_clouds *clouds, const int pixels[2]) {
    elem__owner *owner = &clouds->effect.owner;
    int size[2] = {clouds->picture.desc.width / 2, clouds->picture.desc.height / 2}, grown = 0;
    for (int i = 0; i < 2; i++) {
        int rays = elem__groups(pixels[i], elem__clouds_spacing(clouds, pixels)) + 3;
        grown |= rays > size[i];
        size[i] = rays > size[i] ? elem__groups(rays, 32) * 32 : size[i];
    }
    if (!grown)
        return ELEM_OK;
    ELEM__TRY(
        elem__texture_make(owner, &clouds->picture,
                           elem__texture_defaults("cloud picture", ELEM__GL_TEXTURE_2D,
                                                  ELEM__GL_RGBA16F, 2 * size[0], 2 * size[1], 1)));
    /* The filter's rounding may give a trace of weight to a texel that no ray has filled. */
    owner->gpu->gl.ClearTexImage(clouds->picture.name, 0, ELEM__GL_RGBA, ELEM__GL_FLOAT, NULL);
    return ELEM_OK;
}

/* A place along one axis of NDC that moves as the sky does in the view's middle and on its horizon.
 * The rays keep step with it, and so stay on the same clouds while the camera turns. */
static double elem__clouds_anchor(const elem_context *el, int axis) {
    const struct elem_gpu_camera *camera = &el->frame.camera;
    elem__vec forward = elem__load(camera->forward),
              side = elem__load(axis ? camera->ray_y : camera->ray_x);
    elem__vec right = elem__normalize(elem__cross(forward, elem__v(0, 1, 0)));
    double pitch = asin(elem__clamp(forward.y, -1, 1)), gentle = elem__clamp(pitch, -0.6, 0.6);
    elem__vec turn =
        elem__add(elem__scale(right, atan2(forward.x, 1e-9 - forward.z)),
                  elem__scale(elem__cross(right, forward), tan(gentle) + pitch - gentle));
    if (el->camera.orthographic)
        side = elem__scale(side, 0.5 / elem__length(elem__load(camera->ray_y)));
    else
        turn = elem__add(turn, elem__load(camera->ray_z));
    return -elem__dot(turn, side) / elem__dot(side, side);
}

/* An orthographic view gets the sky of a 53-degree lens, and its clouds to match. One that is wide
 * enough to hold whole clouds, such as a map, sees them along its own parallel rays. */
static void elem__clouds_view_rays(const elem_clouds *clouds, const int pixels[2],
                                   struct elem_gpu_clouds *gpu) {
    elem_context *el = clouds->effect.el;
    struct elem_gpu_clouds_channel *channel = &el->frame.clouds;
    const int step = elem__clouds_spacing(clouds, pixels);
    double height = 2 * elem__length(elem__load(el->frame.camera.ray_y)), nearest = 5e4;
    if (el->camera.orthographic)
        gpu->lens = (float)(1 - elem__smoothstep(1000, 4000, height));
    double ray_width = (el->camera.orthographic ? gpu->lens : height) * step / pixels[1];
    elem__clouds_pace(&clouds->quality, fmin(ray_width, 0.1), gpu);
    for (int i = 0; i < 2; i++) {
        channel->rays[i] = gpu->texels[i] = (float)(elem__groups(pixels[i], step) + 3);
        gpu->ndc_per_ray[i] = (float)(2.0 * step / pixels[i]);
        channel->rays_per_ndc[i] = 1 / gpu->ndc_per_ray[i];
        double shift =
            elem__wrap(0.5 - elem__clouds_anchor(el, i) * pixels[i] / (2.0 * step), 1) - 0.5;
        channel->middle_ray[i] = gpu->middle_ray[i] = (float)(gpu->texels[i] / 2 + shift);
    }
    for (const struct elem_gpu_cloud_layer *layer = gpu->layers;
         layer < gpu->layers + gpu->layer_count; layer++)
        nearest =
            fmin(nearest, fmax(layer->lowest - gpu->eye_height, gpu->eye_height - layer->highest));
    channel->eye_radius = 0.5f * gpu->eye_radius / gpu->curvature;
    channel->nearest = el->camera.orthographic && gpu->lens < 1 ? 0 : (float)(0.9 * nearest);
}

/* Marches the view as if it had this many pixels. */
static elem_result elem__clouds_view(elem_clouds *clouds, const int pixels[2],
                                     struct elem_gpu_clouds gpu) {
    elem_context *el = clouds->effect.el;
    ELEM__TRY(elem__clouds_picture_reserve(clouds, pixels));
    elem__clouds_view_rays(clouds, pixels, &gpu);
    if (gpu.reads_depth)
        ELEM__TRY(
            elem__work_buffer(el, (size_t)gpu.texels[0] * (size_t)gpu.texels[1] * 2 * sizeof(float),
                              &clouds->bounds));
    elem__pass_push(el->gpu, "clouds march");
    if (gpu.reads_depth)
        elem__clouds_dispatch(clouds, &clouds->bounds_program, &gpu, &clouds->picture);
    elem__clouds_dispatch(clouds, &clouds->march_program, &gpu, &clouds->picture);
    elem__pass_pop(el->gpu);
    el->frame.clouds.has_view = 1;
    elem__publish(el, ELEM__CHANNEL_CLOUDS, clouds->picture.name, 0);
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__clouds_prepare(elem__effect *effect, unsigned wanted) {
    /* For transparents in a view whose clouds have not been drawn. */
    static const int coarse[2] = {192, 108};
    elem_clouds *clouds = (elem_clouds *)effect;
    elem_context *el = effect->el;
    if (wanted & ELEM__NEED_WEATHER && !el->host_map.pixels)
        elem__clouds_map_upload(clouds);
    wanted &= ~(unsigned)(ELEM__NEED_WEATHER | (el->frame.clouds.has_view ? ELEM__NEED_CLOUDS : 0));
    elem__clouds_stack stack = elem__clouds_stack_now(clouds);
    if (!wanted || !stack.count)
        return ELEM_OK;
    struct elem_gpu_clouds gpu;
    elem__clouds_uniforms(clouds, &stack, &gpu);
    if (wanted & ELEM__NEED_CLOUD_SHADOW &&
        elem__luminance(elem__load(gpu.layers[stack.count - 1].sun_on_top)) > 0)
        elem__clouds_shadow_maps(clouds, el->camera.eye.y - stack.ground, gpu);
    if (wanted & ELEM__NEED_CLOUDS_AROUND)
        elem__clouds_dome(clouds, gpu);
    if (!(wanted & ELEM__NEED_CLOUDS))
        return ELEM_OK;
    /* A host may keep the texture bound through the draw, which then must not replace it. An
     * earlier target's size, after elem_prepare, does no harm here. */
    ELEM__TRY(elem__clouds_picture_reserve(clouds, el->target.viewport + 2));
    return elem__clouds_view(clouds, coarse, gpu);
}

ELEM__PRIVATE elem_result elem__clouds_draw(elem__effect *effect) {
    elem_clouds *clouds = (elem_clouds *)effect;
    elem_context *el = effect->el;
    elem__clouds_stack stack = elem__clouds_stack_now(clouds);
    if (!stack.count)
        return ELEM_OK;
    struct elem_gpu_clouds gpu;
    elem__clouds_uniforms(clouds, &stack, &gpu);
    memcpy(gpu.area, el->target.area, sizeof gpu.area);
    gpu.reads_depth = elem__has_depth(el);
    if (gpu.reads_depth)
        ELEM__TRY(elem__depth_need(el));
    ELEM__TRY(elem__clouds_view(clouds, el->target.viewport + 2, gpu));
    el->frame.clouds.drawn = 1;
    elem__veil_add(el, ELEM__NEED_CLOUDS);
    return ELEM_OK;
}

/* The programs' groups are 8 x 8 x 4 texels, or 8 x 8. */
static void elem__clouds_bake(elem__effect *effect) {
    const elem_clouds *clouds = (const elem_clouds *)effect;
    elem__device *gpu = effect->el->gpu;
    for (int i = 0; i < 2; i++) {
        const elem__texture *texture = i ? &clouds->billows : &clouds->noise;
        elem__use(effect->el, &clouds->bakers[i]);
        if (gpu->program_broken)
            return;
        elem__bind_image(gpu, 0, texture, 0);
        elem__dispatch(gpu, texture->desc.width / 8, texture->desc.height / 8,
                       elem__groups(texture->desc.depth, 4));
    }
    elem__texture_mipmap(gpu, &clouds->noise);
}

/* The passes go by the sizes of the maps, so a failure halfway leaves it fit to draw. */
ELEM__PRIVATE elem_result elem__clouds_maps_make(elem_clouds *clouds,
                                                 const elem__clouds_quality *quality) {
    static const int least[2] = {1, 1};
    elem__owner *owner = &clouds->effect.owner;
    int size = quality->dome_size;
    elem__texture_desc desc =
        elem__texture_defaults("cloud dome", ELEM__GL_TEXTURE_2D, ELEM__GL_RGBA16F, size, size, 1);
    desc.levels = -1;
    ELEM__TRY(elem__texture_make(owner, &clouds->dome, desc));
    size = quality->shadow_size;
    ELEM__TRY(elem__texture_make(owner, &clouds->shadow,
                                 elem__texture_defaults("cloud shadow", ELEM__GL_TEXTURE_2D,
                                                        ELEM__GL_RGBA16F, 2 * size, size, 1)));
    clouds->quality = *quality;
    clouds->picture.desc.width = clouds->picture.desc.height = 0; /* so that it starts anew */
    return elem__clouds_picture_reserve(clouds, least);
}

ELEM__PRIVATE elem_result elem__clouds_passes_init(elem_clouds *clouds) {
    elem__owner *owner = &clouds->effect.owner;
    ELEM__TRY(
        elem__compute_make(owner, &clouds->bounds_program, "effects/clouds/bounds.comp", NULL));
    ELEM__TRY(elem__compute_make(owner, &clouds->march_program, "effects/clouds/march.comp", NULL));
    ELEM__TRY(
        elem__compute_make(owner, &clouds->shadow_program, "effects/clouds/shadow.comp", NULL));
    int size = ELEM_GPU_CLOUDS_NOISE_SIZE;
    elem__texture_desc desc =
        elem__texture_defaults("cloud noise", ELEM__GL_TEXTURE_2D, ELEM__GL_RGBA16F, size, size, 1);
    desc.levels = -1;
    desc.wrap = ELEM__GL_REPEAT;
    ELEM__TRY(elem__texture_make(owner, &clouds->noise, desc));
    size = ELEM_GPU_CLOUDS_BILLOW_SIZE;
    desc = elem__texture_defaults("cloud billows", ELEM__GL_TEXTURE_3D, ELEM__GL_R16F, size, size,
                                  size);
    desc.wrap = ELEM__GL_REPEAT;
    ELEM__TRY(elem__texture_make(owner, &clouds->billows, desc));
    clouds->effect.bake = elem__clouds_bake;
    ELEM__TRY(elem__compute_make(owner, &clouds->bakers[0], "effects/clouds/noise.comp", NULL));
    return elem__compute_make(owner, &clouds->bakers[1], "effects/clouds/billow.comp", NULL);
}
