#include "world/roofs.h"
#include "world/shadow_maps.h"

/* Gives a texture the source's size, or leaves it as it was. */
static elem_result elem__roofs_texture(elem__owner *owner, elem__texture *texture,
                                       const char *label, unsigned format, const int size[2]) {
    if (texture->name && texture->desc.width == size[0] && texture->desc.height == size[1])
        return ELEM_OK;
    return elem__texture_make(
        owner, texture,
        elem__texture_defaults(label, ELEM__GL_TEXTURE_2D, format, size[0], size[1], 1));
}

static struct elem_gpu_roofs_source elem__roofs_uniforms(const elem__roofs_source *source,
                                                         double range) {
    const double edge_width = 0.6, least_edge = 0.05; /* metres */
    struct elem_gpu_roofs_source gpu;
    memset(&gpu, 0, sizeof gpu);
    gpu.scale = (float)(source->heights ? source->meters / range : source->reversed ? 1 : -1);
    gpu.offset = (float)(source->heights ? -source->low / range : source->reversed ? 0 : 1);
    gpu.least_edge = (float)fmin(least_edge / range, 1);
    gpu.rows_northward = !source->heights;
    gpu.range = (float)range;
    gpu.drops_wires = source->drawn;
    gpu.taps = source->drawn ? 2 : 3;
    for (int i = 0; i < 2; i++) {
        double per_meter = source->size[i] / source->extent[i];
        gpu.stride[i] = (float)elem__clamp(edge_width / gpu.taps * per_meter, 0.4, 8);
        gpu.texels_per_meter[i] = (float)fmin(per_meter, 1e6);
    }
    return gpu;
}

ELEM__PRIVATE elem_result elem__roofs_compile(elem__effect *effect, elem__roofs *roofs) {
    return elem__compute_need(&effect->owner, &roofs->convert, "world/roofs.comp");
}

ELEM__PRIVATE elem_result elem__roofs_reserve(elem__effect *effect, elem__roofs *roofs,
                                              const int size[2]) {
    ELEM__TRY(elem__roofs_compile(effect, roofs));
    return elem__roofs_texture(&effect->owner, &roofs->texture, "roofs", ELEM__GL_RGBA16, size);
}

ELEM__PRIVATE elem_result elem__roofs_set(elem__effect *effect, elem__roofs *roofs,
                                          const elem__roofs_source *source) {
    elem__owner *owner = &effect->owner;
    elem_context *el = effect->el;
    ELEM__TRY(elem__roofs_compile(effect, roofs));
    elem__use(el, &roofs->convert);
    ELEM__TRY(el->gpu->late_failure);
    if (source->heights) {
        ELEM__TRY(
            elem__roofs_texture(owner, &roofs->staging, "heights", ELEM__GL_R32F, source->size));
        elem__texture_upload(el->gpu, &roofs->staging, 0, ELEM__GL_RED, ELEM__GL_FLOAT,
                             source->heights);
    }
    ELEM__TRY(elem__roofs_reserve(effect, roofs, source->size));
    roofs->corner = elem__add(source->corner, elem__v(0, source->low, 0));
    roofs->drawn = source->drawn;
    roofs->extent[0] = source->extent[0];
    roofs->extent[1] = source->extent[1];
    /* Level heights need a range too. */
    roofs->range = fmax(source->high - source->low, source->heights ? 1 : 0);
    effect->provides |= ELEM__NEED_ROOFS;

    struct elem_gpu_roofs_source gpu = elem__roofs_uniforms(source, roofs->range);
    elem__state_texture(&el->gpu->state, 0, ELEM__GL_TEXTURE_2D,
                        source->heights ? roofs->staging.name : source->depth_texture,
                        el->gpu->nearest_sampler);
    elem__bind_image(el->gpu, 0, &roofs->texture, 0);
    elem__uniforms(el->gpu, &gpu, sizeof gpu);
    elem__dispatch(el->gpu, elem__groups(source->size[0], 16), elem__groups(source->size[1], 16),
                   1);
    elem__view_forget(el);
    return ELEM_OK;
}

ELEM__PRIVATE void elem__roofs_clear(elem__effect *effect, elem__roofs *roofs) {
    elem__delete(&effect->owner, ELEM__GL_TEXTURE, &roofs->staging.name);
    elem__delete(&effect->owner, ELEM__GL_TEXTURE, &roofs->texture.name);
    effect->provides &= ~(unsigned)ELEM__NEED_ROOFS;
    elem__changed(effect->el);
}

ELEM__PRIVATE void elem__roofs_publish(elem_context *el, const elem__roofs *roofs) {
    struct elem_gpu_roofs *gpu = &el->frame.roofs;
    elem__vec eye = elem__sub(el->camera.eye, roofs->corner);
    for (int i = 0; i < 2; i++) {
        gpu->uv_per_meter[i] = (float)(1 / roofs->extent[i]);
        gpu->uv_at_eye[i] = (float)((i ? eye.z : eye.x) / roofs->extent[i]);
    }
    gpu->range = (float)roofs->range;
    gpu->bottom = (float)-eye.y;
    gpu->texel_width = (float)fmax(roofs->extent[0] / roofs->texture.desc.width,
                                   roofs->extent[1] / roofs->texture.desc.height);
    gpu->present = roofs->drawn ? ELEM_GPU_ROOFS_DRAWN : 1;
    elem__publish(el, ELEM__CHANNEL_ROOFS, roofs->texture.name, 0);
}
