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

ELEM__PRIVATE elem_result elem__veil_draw(elem_context *el) {
    elem__composite *composite = el->composite;
    elem__drawing *now = &composite->now;
    elem__raster raster = elem__raster_defaults(ELEM__BLEND_VEIL, ELEM__DEPTH_ALWAYS);
    raster.reads_depth = elem__has_depth(el) || now->veil & ELEM__NEED_VEIL;
    ELEM__TRY(elem__raster_begin(el, &raster));
    ELEM__TRY(elem__variant_use(el, &composite->veil, "frame/screen.vert", "frame/veil.frag",
                                elem__veil_variant(el)));
    elem__veil_uniforms(el, now->veil);
    elem__draw_strips(el->gpu, 3, 1);
    now->veiled = now->veil;
    return ELEM_OK;
}
