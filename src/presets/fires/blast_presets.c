#include "presets/fires/internal.h"

static elem_result elem__blast_preset(elem_context *el, elem_blast_kind kind, elem_blast *blast) {
    static const struct {
        float radius; /* metres */
        float focus, swell_time, burn_time, smoke_time, pour_time, sparks, smoke, albedo, dust;
    } kinds[] = {{0.13f, 1, 0.012f, 0.07f, 0.7f, 0, 0.08f, 0.05f, 0.6f, 0},
                 {0.12f, 0.45f, 0.06f, 0.03f, 1.1f, 0, 0.35f, 0.2f, 0.45f, 0.5f},
                 {1.6f, 0.1f, 0.07f, 0.3f, 4.5f, 0, 2.5f, 0.7f, 0.2f, 1.8f},
                 {3.5f, 0, 0.3f, 2.2f, 9, 0, 1.5f, 1.4f, 0.06f, 0.7f},
                 {3.2f, 0, 3, 0, 13, 9, 0, 0.8f, 0.8f, 0.001f}};
    ELEM__TRY(elem__check_number(&el->env, "kind", kind, 0, ELEM_BLAST_SMOKE_GRENADE));
    blast->radius = (float)(kinds[kind].radius / el->axes.meters);
    blast->focus = kinds[kind].focus;
    blast->swell_time = kinds[kind].swell_time;
    blast->burn_time = kinds[kind].burn_time;
    blast->smoke_time = kinds[kind].smoke_time;
    blast->pour_time = kinds[kind].pour_time;
    blast->sparks = kinds[kind].sparks;
    blast->smoke = kinds[kind].smoke;
    blast->dust = kinds[kind].dust;
    elem__store(blast->smoke_color, elem__scale(elem__v(1, 0.96, 0.92), kinds[kind].albedo));
    elem__vec at = elem__load(blast->position);
    if (elem__finite(elem__length(at)))
        blast->seed = elem__preset_fire_seed(elem__point_in(&el->axes, at));
    return ELEM_OK;
}

ELEM_API elem_blast elem_blast_preset(elem_context *el, elem_blast_kind kind,
                                      const float position[3]) {
    elem_blast blast = elem_blast_at(el, position);
    if (el) {
        elem__enter(el, __func__);
        elem__leave(el, elem__blast_preset(el, kind, &blast));
    }
    return blast;
}

#ifndef ELEM__NO_MARKS
ELEM_API elem_result elem_blast_scorch(elem_context *el, elem_decals *decals,
                                       const elem_blast *blast) {
    ELEM__REQUIRE(el);
    ELEM__REQUIRE(blast);
    float normal[3];
    elem__vec direction = elem__load(blast->direction);
    elem__store(normal, elem__length(direction) > 0 ? direction : el->axes.up);
    elem_decal mark = elem_decal_from_hit(blast->position, normal, 2.2f * blast->radius);
    elem_decal_style(&mark, ELEM_DECAL_SCORCH);
    mark.half_extents[2] = 0.6f * blast->radius; /* reaches the ground from a barrel's middle */
    mark.depth_fade = 0.3f;
    mark.opacity = 0.85f; /* the ground shows through, or it would look like a hole */
    elem__store(mark.color, elem__v(0.04, 0.033, 0.027)); /* charcoal */
    mark.cooling = 0.3f + 1.5f * blast->burn_time;
    mark.birth = blast->birth < -1e29 ? el->time : blast->birth;
    elem__store(mark.emission, elem__scale(elem__load(blast->color), blast->burn_time > 0 ? 2 : 0));
    return elem_decals_add(decals, &mark);
}
#endif
