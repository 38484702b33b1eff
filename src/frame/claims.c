/* Which pixels our own opaque passes drew. They are finished where the host's may be plain, are
 * not relit, and may take no marks. Nothing is noted unless a later pass would ask. */
#include "frame/internal.h"

ELEM__PRIVATE int elem__host_is_plain(const elem_context *el) {
    const elem__composite *composite = el->composite;
    elem_scene_colors colors = el->camera.view.scene_colors;
    if (colors == ELEM_SCENE_AUTO && composite->host_finishes && composite->finish_time == el->time)
        colors = ELEM_SCENE_FINISHED;
    return el->target.finished && colors != ELEM_SCENE_FINISHED;
}

static int elem__claims_wanted(const elem_context *el) {
    return elem__stages_drawn(el, ELEM__STAGE_RELIGHT, ELEM__STAGE_FIRELIGHT) ||
           (elem__host_is_plain(el) &&
            elem__stages_drawn(el, ELEM__STAGE_RELIGHT, ELEM__STAGE_LENS)) ||
           ((el->composite->now.stage == ELEM__STAGE_SOLIDS || el->camera.view.normal_texture) &&
            elem__stages_drawn(el, ELEM__STAGE_SCORCH, ELEM__STAGE_MARKS));
}

static int elem__claims_are_current(const elem_context *el) {
    const elem__composite *composite = el->composite;
    return composite->claims && composite->claims_serial == el->world->serial &&
           !memcmp(composite->claims_viewport, el->target.viewport, sizeof el->target.viewport);
}

static elem_result elem__claims_renew(elem_context *el) {
    elem__composite *composite = el->composite;
    int kept = composite->claims != NULL;
    ELEM__TRY(elem__scratch_get(el, ELEM__ROLE_CLAIMS, ELEM__GL_R32UI, &composite->claims));
    unsigned texture = composite->claims->texture.name;
    elem__await_draws(el->gpu);
    if (!kept || texture != composite->claims_texture ||
        ++composite->claims_era == ELEM_GPU_CLAIM_ERAS) {
        el->gpu->gl.ClearTexImage(texture, 0, ELEM__GL_RED_INTEGER, ELEM__GL_UNSIGNED_INT, NULL);
        composite->claims_era = 0;
    }
    composite->claims_texture = texture;
    composite->claims_serial = el->world->serial;
    memcpy(composite->claims_viewport, el->target.viewport, sizeof el->target.viewport);
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__claims_begin(elem_context *el) {
    elem__composite *composite = el->composite;
    const elem__texture *image = elem__placeholder(el, ELEM__CHANNEL_CLAIMS);
    el->frame.composite.claiming = elem__claims_wanted(el);
    if (el->frame.composite.claiming) {
        if (!elem__claims_are_current(el))
            ELEM__TRY(elem__claims_renew(el));
        el->frame.composite.claims_era = composite->claims_era;
        image = &composite->claims->texture;
    }
    elem__bind_image(el->gpu, ELEM_GPU_CLAIMS_IMAGE, image, 0);
    return ELEM_OK;
}

ELEM__PRIVATE void elem__claims_publish(elem_context *el) {
    if (el->frame.composite.claimed || !elem__claims_are_current(el))
        return;
    elem__await_draws(el->gpu); /* its barrier also makes their atomics visible */
    elem__publish(el, ELEM__CHANNEL_CLAIMS, el->composite->claims->texture.name, 0);
    el->frame.composite.claimed = 1;
    el->frame.composite.claims_era = el->composite->claims_era;
}
