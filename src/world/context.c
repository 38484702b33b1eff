/* The start and end of a public call, and of a view. */
#include "world/internal.h"
#include "world/indoors.h"
#include "world/shadow_maps.h"
#include "gl/identity.h"

ELEM__PRIVATE elem_result elem__enter(elem_context *el, const char *call) {
    if (el->world->call_depth++ == 0) {
        el->env.call = call;
        el->gpu->draws_in_flight = 1;
        el->gpu->late_failure = el->world->provider_failure = ELEM_OK;
        const char *fault = elem__identity_fault(el->gpu);
        if (fault)
            el->env.refusal = ELEM__FAIL(
                &el->env, ELEM_ERROR_CONTEXT,
                "%s, so no GL object was touched: make the one of elem_create current first. If "
                "that "
                "is gone, call elem_destroy, which then frees only memory, and elem_create",
                fault);
    }
    return el->env.refusal;
}

ELEM__PRIVATE elem_result elem__left(elem_context *el, elem_result result) {
    elem__world *world = el->world;
    if (--world->call_depth == 0) {
        elem__state_restore(&el->gpu->state);
        el->env.refusal = ELEM_OK;
        world->viewing = 0;
        if (world->provider_failure != ELEM_OK)
            world->view_known = 0; /* so the next call tries again */
    }
    if (result == ELEM_OK)
        result = el->gpu->late_failure;
    return result != ELEM_OK ? result : world->provider_failure;
}

ELEM__PRIVATE void elem__changed(elem_context *el) {
    el->world->light_known = el->world->view_known = 0;
}

ELEM__PRIVATE void elem__view_forget(elem_context *el) {
    el->world->view_known = el->world->viewing = 0;
}

ELEM__PRIVATE unsigned elem__unique(elem_context *el) {
    return ++el->world->uniques;
}

ELEM_API elem_view elem_view_make(const float *view, const float *projection) {
    elem_view made;
    memset(&made, 0, sizeof made);
    if (view)
        memcpy(made.view, view, sizeof made.view);
    if (projection)
        memcpy(made.projection, projection, sizeof made.projection);
    return made;
}

ELEM__PRIVATE elem_result elem__view_begin(elem_context *el, const elem_view *view) {
    elem__world *world = el->world;
    if (!view)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "view is NULL");
    if (!world->view_known || memcmp(view, &el->camera.view, sizeof *view) != 0) { /* NOLINT */
        elem__camera camera;
        struct elem_gpu_camera gpu;
        ELEM__TRY(elem__camera_make(&camera, &gpu, &el->env, &el->axes, view));
        memset(&el->frame, 0, sizeof el->frame);
        memset(world->channels, 0, sizeof world->channels);
        el->camera = camera;
        el->frame.camera = gpu;
        world->view_known = 1;
        world->serial++;
        world->provided = 0;
        elem__light_publish(el);
        elem__weather_publish(el);
        world->viewing = 1;
        elem__light_levels_publish(el);
        elem__shelters_publish(el);
    }
    world->viewing = 1;
    return ELEM_OK;
}
