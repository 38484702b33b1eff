/* From the parameters to the layers' shapes. */
#include "effects/clouds/internal.h"

#define ELEM__CLOUDS_PLANET 6.36e6 /* its radius, in metres */
#define ELEM__CLOUDS_TOWER 8000.0  /* metres over the heaps, at most */

/* A host's map is judged by a grid of its pixels. */
static double elem__clouds_mean_cover(const elem__weather_map *map) {
    const int grid = 16;
    size_t width = (size_t)map->texture.desc.width, height = (size_t)map->texture.desc.height;
    size_t sum = 0;
    for (size_t row = 1; row < 2 * (size_t)grid; row += 2)
        for (size_t column = 1; column < 2 * (size_t)grid; column += 2)
            sum += map->pixels[(row * height / grid / 2 * width + column * width / grid / 2) * 4];
    return (double)sum / (255.0 * grid * grid);
}

static void elem__clouds_main_layer(const elem_clouds *clouds, struct elem_gpu_cloud_layer *layer) {
    const elem_clouds_params *params = &clouds->params;
    const elem__weather_map *map = &clouds->effect.el->host_map;
    layer->reads_map = map->pixels != NULL;
    layer->cover = map->pixels ? (float)elem__clouds_mean_cover(map) : params->cover;
    layer->base = params->base_height;
    layer->thickness = params->thickness;
    layer->extinction = params->density;
    layer->darkness = params->darkness;
    layer->stratus = params->stratus;
    layer->towering = params->towering;
}

static void elem__clouds_further_layer(const elem_cloud_layer *given, int index,
                                       struct elem_gpu_cloud_layer *layer) {
    static const float usual[][3] = {
        {1200, 1200, 0.05f}, {4000, 300, 0.02f}, {1200, 1500, 0.05f}, {9000, 500, 0.001f}};
    layer->cover = given->cover;
    layer->base = given->base_height > 0 ? given->base_height : usual[given->kind][0];
    layer->thickness = given->thickness > 0 ? fmaxf(given->thickness, 100) : usual[given->kind][1];
    layer->extinction = given->density > 0 ? given->density : usual[given->kind][2];
    layer->stratus = given->kind == ELEM_CLOUD_STRATUS;
    layer->towering = given->kind == ELEM_CLOUD_STORM;
    layer->is_cirrus = given->kind == ELEM_CLOUD_CIRRUS;
    layer->plan_at_eye[0] = 0.37f * (float)(index + 1); /* another part of the plan */
    layer->plan_at_eye[1] = 0.61f * (float)(index + 1);
}

/* The bounds hold the billows of shape.glsl at their peak. `floor` is the top of the layer below.
 */
static void elem__clouds_layer_finish(const elem_clouds *clouds, double floor,
                                      struct elem_gpu_cloud_layer *layer) {
    double scale =
        fmin(layer->thickness / elem__mix(900, 600, layer->stratus), 1 - 0.55 * layer->stratus);
    double hang = layer->is_cirrus ? 0 : 0.44 * scale * elem__mix(230, 555, layer->darkness);
    layer->billow_scale = (float)scale;
    layer->lift = (float)elem__mix(elem__mix(90, 60, scale), 60, layer->stratus);
    layer->base = (float)fmax(layer->base, floor + hang);
    layer->tower_height = (float)(layer->thickness + ELEM__CLOUDS_TOWER * layer->towering);
    layer->lowest = (float)(layer->base - hang);
    layer->highest = (float)(layer->base + layer->tower_height + layer->lift + 0.44 * scale * 505 +
                             0.44 * 1600 * layer->towering);
    layer->threshold = (float)elem__clouds_threshold(&clouds->plan, layer->cover);
    layer->deck =
        layer->is_cirrus ? 0 : (float)elem__smoothstep(ELEM_GPU_CLOUDS_DECK_FROM, 1, layer->cover);
    double tau = (double)layer->extinction * layer->thickness;
    double shading = layer->is_cirrus
                         ? 1 - exp(-0.3 * ELEM_GPU_CLOUDS_CIRRUS_MEAN * layer->cover * tau)
                         : layer->cover * (1 - exp(-0.5 * tau));
    layer->shading = (float)shading;
    layer->direct = (float)(1 - elem__smoothstep(ELEM_GPU_CLOUDS_DECK_FROM, 1, shading));
}

ELEM__PRIVATE elem__clouds_stack elem__clouds_stack_now(const elem_clouds *clouds) {
    elem__clouds_stack stack;
    memset(&stack, 0, sizeof stack);
    double own = clouds->axes.origin.y + clouds->params.ground_height * clouds->axes.meters;
    stack.ground = elem__ground_level(clouds->effect.el, own);
    for (int i = 0; i < ELEM_GPU_CLOUDS_LAYERS; i++) {
        struct elem_gpu_cloud_layer layer;
        memset(&layer, 0, sizeof layer);
        if (i == 0)
            elem__clouds_main_layer(clouds, &layer);
        else
            elem__clouds_further_layer(&clouds->params.layers[i - 1], i - 1, &layer);
        if (layer.extinction == 0 || (layer.cover == 0 && !layer.reads_map))
            continue;
        int at = stack.count++;
        for (; at > 0 && stack.layers[at - 1].base > layer.base; at--)
            stack.layers[at] = stack.layers[at - 1];
        stack.layers[at] = layer;
    }
    for (int i = 0; i < stack.count; i++)
        elem__clouds_layer_finish(clouds, i ? stack.layers[i - 1].highest : -1e9, &stack.layers[i]);
    return stack;
}

ELEM__PRIVATE double elem__clouds_top(const struct elem_gpu_cloud_layer *layer) {
    return (double)layer->base + layer->thickness;
}

ELEM__PRIVATE double elem__clouds_weakness(double towering, double cover) {
    return 1 - towering * elem__smoothstep(0, 0.15, cover);
}

/* Each octave is the same texture, tilted so that no level plane repeats in it, and rising at its
 * own pace, so that the heaps boil. */
static void elem__clouds_octave(float out[16], int octave, elem__vec eye, double time) {
    static const double periods[ELEM_GPU_CLOUDS_OCTAVES + 1] = {3700, 830, 190, 11000};
    static const double rises[ELEM_GPU_CLOUDS_OCTAVES + 1] = {0.8, 1.5, 2.2, 1.2};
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

ELEM__PRIVATE void elem__clouds_shapes(const elem_clouds *clouds, const elem__clouds_stack *stack,
                                       elem__vec eye, struct elem_gpu_clouds *gpu) {
    const elem_context *el = clouds->effect.el;
    double height = elem__clamp(eye.y - stack->ground, -1e5, 1e8);
    elem__vec air = elem__sub(eye, elem__drift(el)); /* the eye as the drifting air sees it */
    air.y = height - clouds->params.base_height;
    memset(gpu, 0, sizeof *gpu);
    gpu->curvature = (float)(0.5 / ELEM__CLOUDS_PLANET);
    gpu->eye_radius = (float)(1 + height / ELEM__CLOUDS_PLANET);
    gpu->eye_height = (float)(height + 0.5 * height * height / ELEM__CLOUDS_PLANET);
    gpu->region_at_eye[0] = (float)elem__wrap(air.x / ELEM_GPU_CLOUDS_REGION, 1);
    gpu->region_at_eye[1] = (float)elem__wrap(air.z / ELEM_GPU_CLOUDS_REGION, 1);
    gpu->layer_count = stack->count;
    for (int i = 0; i < stack->count; i++) {
        float *at = gpu->layers[i].plan_at_eye;
        gpu->layers[i] = stack->layers[i];
        /* The host's own light has not been dimmed. The floor keeps a division finite. */
        gpu->layers[i].direct = el->host_light_set ? 1 : fmaxf(stack->layers[i].direct, 1e-3f);
        at[0] = (float)elem__wrap(air.x / ELEM_GPU_CLOUDS_TILE + at[0], 2);
        at[1] = (float)elem__wrap(air.z / ELEM_GPU_CLOUDS_TILE + at[1], 2);
    }
    for (int octave = 0; octave <= ELEM_GPU_CLOUDS_OCTAVES; octave++)
        elem__clouds_octave(gpu->octaves[octave], octave, air, el->time);
    for (int i = 0; i < ELEM_GPU_CLOUDS_COVERS; i++) {
        gpu->covers[i].from = clouds->plan.thresholds[i];
        gpu->covers[i].to = clouds->plan.thresholds[i + 1];
    }
}
