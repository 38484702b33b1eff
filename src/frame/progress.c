/* How far the driver has come with our shaders. */
#include "frame/internal.h"

static float elem__progress(elem_context *el) {
    unsigned layer = elem__gl_integer(&el->gpu->gl, ELEM__GL_SAMPLES) > 0
                         ? ELEM_GPU_WITH_COLOR_SAMPLES | ELEM_GPU_WITH_DEPTH_SAMPLES
                         : 0;
    if (elem__stages_drawn(el, ELEM__STAGE_RELIGHT, ELEM__STAGE_LENS) &&
        elem__composite_make(el, ELEM__PROGRAM_VEIL_TARGET, ELEM__PROGRAMS, layer) != ELEM_OK)
        return 1;
    for (elem__effect *effect = el->world->effects; effect; effect = effect->next)
        if (effect->preload && effect->preload(effect) != ELEM_OK)
            return 1;
    elem__progress_count count = {0, 0, 0, clock()};
    elem__programs_poll(&el->composite->owner, &count);
    elem__programs_poll(&el->gpu->owner, &count);
    for (elem__effect *effect = el->world->effects; effect; effect = effect->next)
        elem__programs_poll(&effect->owner, &count);
    return count.ready == count.all ? 1 : (float)count.ready / (float)count.all;
}

ELEM_API float elem_get_progress(elem_context *el) {
    if (!el) {
        elem__log_null(__func__, "el");
        return 1;
    }
    float share = elem__enter(el, __func__) == ELEM_OK ? elem__progress(el) : 1;
    elem__leave(el, ELEM_OK);
    return share;
}
