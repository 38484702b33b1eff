#include "world/clouds.h"

static int elem__has_clouds(const elem_context *el) {
    return el->generated_by && el->generated_by->enabled;
}

static void elem__cloud_layers(const elem_context *el, elem__cloud_layer *layers) {
    memset(layers, 0, ELEM__CLOUD_LAYERS * sizeof *layers);
    if (elem__has_clouds(el))
        el->cloud_hooks->layers(el->generated_by, layers);
}

ELEM__PRIVATE elem__cloud_light elem__cloud_light_at(const elem_context *el, double height) {
    elem__cloud_layer layers[ELEM__CLOUD_LAYERS];
    elem__cloud_light light = {1, 0, 0};
    elem__cloud_layers(el, layers);
    for (const elem__cloud_layer *layer = layers; layer < layers + ELEM__CLOUD_LAYERS; layer++) {
        double level = elem__clamp((height - layer->base) / fmax(layer->thickness, 1), 0, 1);
        light.beam *= 1 - layer->stopped * (1 - level);
        light.gloom += layer->gloom * (1 - level);
        light.albedo = fmin(light.albedo + layer->albedo * level, 0.9);
    }
    return light;
}

ELEM__PRIVATE double elem__cloud_shadow_at(const elem_context *el, elem__vec p) {
    return elem__has_clouds(el) && el->cloud_hooks->shadow
               ? el->cloud_hooks->shadow(el->generated_by, p)
               : 1;
}

ELEM__PRIVATE double elem__clouds_between(const elem_context *el, elem__vec from, elem__vec to) {
    return elem__has_clouds(el) && el->cloud_hooks->between
               ? el->cloud_hooks->between(el->generated_by, from, to)
               : 1;
}

ELEM__PRIVATE void elem__cloud_layers_publish(elem_context *el) {
    struct elem_gpu_clouds_channel *gpu = &el->frame.clouds;
    elem__cloud_layer layers[ELEM__CLOUD_LAYERS];
    elem__cloud_layers(el, layers);
    for (int i = 0; i < ELEM__CLOUD_LAYERS; i++) {
        if (layers[i].thickness == 0)
            continue;
        gpu->layer_at_eye[i] = (float)((el->camera.eye.y - layers[i].base) / layers[i].thickness);
        gpu->layer_per_meter[i] = (float)(1 / layers[i].thickness);
        gpu->stopped[i] = (float)layers[i].stopped;
        gpu->gloom[i] = (float)layers[i].gloom;
        gpu->albedo[i] = (float)layers[i].albedo;
        gpu->has_layers = 1;
    }
}
