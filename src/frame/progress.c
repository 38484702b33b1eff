/* How far the driver has come with our shaders. */
#include "frame/internal.h"

typedef struct elem__progress_count {
    int all, ready, waited;
    clock_t start;
} elem__progress_count;

/* Drivers make a program's machine code at its first draw. This one is indirect, so that they
 * cannot see that it has no vertices. */
static void elem__program_rehearse(elem_context *el, unsigned name) {
    elem__device *gpu = el->gpu;
    if (gpu->gl.CheckFramebufferStatus(ELEM__GL_DRAW_FRAMEBUFFER) != ELEM__GL_FRAMEBUFFER_COMPLETE)
        return;
    elem__program program = {name, ELEM__LINKED};
    const elem__raster raster = elem__raster_defaults(ELEM__BLEND_OPAQUE, ELEM__DEPTH_ALWAYS);
    elem__raster_state(el, &raster);
    elem__use(el, &program);
    elem__placeholders_bind(el);
    elem__draw_indirect(gpu, &gpu->blank);
}

/* A program that did not link is reported at its first use. */
static void elem__program_finish(elem_context *el, unsigned name) {
    int linked = 0, stages = 0;
    unsigned shaders[2];
    el->gpu->gl.GetProgramiv(name, ELEM__GL_LINK_STATUS, &linked);
    el->gpu->gl.GetAttachedShaders(name, 2, &stages, shaders);
    if (linked && stages == 2)
        elem__program_rehearse(el, name);
}

/* Adds an owner's programs to the count, and finishes those that have compiled until that has taken
 * 5 ms. Where the driver cannot tell which have, a count waits for one program in all. */
static void elem__programs_poll(elem_context *el, elem__owner *owner, elem__progress_count *count) {
    const elem__gl *gl = &el->gpu->gl;
    for (int i = 0; i < owner->object_count; i++) {
        elem__object *object = &owner->objects[i];
        if (object->kind != ELEM__GL_PROGRAM)
            continue;
        int compiled = !object->ready && !count->waited;
        if (compiled && gl->parallel_compile)
            gl->GetProgramiv(object->name, ELEM__GL_COMPLETION_STATUS, &compiled);
        if (compiled) {
            elem__program_finish(el, object->name);
            object->ready = 1;
            count->waited = !gl->parallel_compile || clock() - count->start > CLOCKS_PER_SEC / 200;
        }
        count->all++;
        count->ready += object->ready != 0;
    }
}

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
    elem__programs_poll(el, &el->composite->owner, &count);
    elem__programs_poll(el, &el->gpu->owner, &count);
    for (elem__effect *effect = el->world->effects; effect; effect = effect->next)
        elem__programs_poll(el, &effect->owner, &count);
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
