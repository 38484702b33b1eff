/* Air, clouds and fog, applied to the picture in one pass. */
#include "frame/internal.h"

ELEM__PRIVATE void elem__veil_add(elem_context *el, unsigned channel) {
    el->composite->now.veil |= channel;
}

static unsigned elem__veil_bits(unsigned needs) {
    return (needs & ELEM__NEED_AIR ? ELEM_GPU_WITH_AIR : 0u) |
           (needs & ELEM__NEED_FOG ? ELEM_GPU_WITH_FOG : 0u) |
           (needs & ELEM__NEED_CLOUDS ? ELEM_GPU_WITH_CLOUDS : 0u);
}

/* It goes by the effects that exist, so that a change of weather compiles nothing. */
ELEM__PRIVATE unsigned elem__veil_variant(const elem_context *el) {
    unsigned provided = 0;
    for (const elem__effect *effect = el->world->effects; effect; effect = effect->next)
        provided |= effect->provides;
    return elem__veil_bits(provided);
}

ELEM__PRIVATE void elem__veil_uniforms(elem_context *el, unsigned veil) {
    elem__composite *composite = el->composite;
    composite->uniforms.veil = (int32_t)elem__veil_bits(veil);
    composite->uniforms.blended = composite->now.blended;
    elem__uniforms(el->gpu, &composite->uniforms, sizeof composite->uniforms);
}

static elem_result elem__veil_blend(elem_context *el, int reads_depth) {
    unsigned variant = elem__veil_variant(el);
    elem__raster raster = elem__raster_defaults(
        variant & ELEM_GPU_WITH_AIR ? ELEM__BLEND_FILTER : ELEM__BLEND_OVER, ELEM__DEPTH_ALWAYS);
    raster.reads_depth = reads_depth;
    ELEM__TRY(elem__raster_begin(el, &raster));
    ELEM__TRY(elem__composite_use(el, ELEM__PROGRAM_VEIL_TARGET));
    elem__veil_uniforms(el, el->composite->now.veil);
    elem__draw_strips(el->gpu, 3, 1);
    return ELEM_OK;
}

/* The layer trades textures with the picture's copy, which so holds it as it was. */
static elem_result elem__veil_keep_picture(elem_context *el) {
    elem__drawing *now = &el->composite->now;
    elem__scratch *copy;
    ELEM__TRY(elem__scratch_get(el, ELEM__ROLE_PICTURE_COPY, ELEM__GL_RGBA16F, &copy));
    elem__layer_drop_tests(el);
    const elem__scratch spare = *copy;
    copy->texture = now->layer->texture;
    copy->framebuffer = now->layer->framebuffer;
    now->layer->texture = spare.texture;
    now->layer->framebuffer = spare.framebuffer;
    elem__publish(el, ELEM__CHANNEL_PICTURE, copy->texture.name, 0);
    el->frame.composite.picture_halved = 0;
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__veil_draw(elem_context *el) {
    elem__drawing *now = &el->composite->now;
    int reads_depth = elem__has_depth(el) || now->veil & ELEM__NEED_VEIL;
    if (!elem__is_layered(el))
        return elem__veil_blend(el, reads_depth);
    ELEM__TRY(elem__picture_begin(el, el->target.area, reads_depth));
    ELEM__TRY(elem__composite_use(el, ELEM__PROGRAM_VEIL_LAYER));
    elem__bind_image(el->gpu, 1, &now->layer->texture, 0);
    if (now->keeps_picture && !el->gpu->program_broken) {
        ELEM__TRY(elem__veil_keep_picture(el));
        now->keeps_picture = 0;
    }
    elem__veil_uniforms(el, now->veil);
    elem__bind_image(el->gpu, 0, &now->layer->texture, 0);
    elem__layer_dispatch(el);
    now->veiled = now->veil;
    return ELEM_OK;
}
