/* What the host can read of the passes' timers. */
#include "frame/internal.h"

ELEM_API elem_result elem_set_timing(elem_context *el, int enabled) {
    ELEM__REQUIRE(el);
    if (elem__enter(el, __func__) != ELEM_OK)
        return elem__leave(el, ELEM_OK);
    elem__timer *timer = &el->gpu->timer;
    if (enabled && !timer->enabled)
        el->gpu->gl.GenQueries(ELEM__STAMPS, timer->queries);
    if (!enabled && timer->enabled) {
        el->gpu->gl.DeleteQueries(ELEM__STAMPS, timer->queries);
        timer->read = timer->written;
    }
    timer->enabled = enabled != 0;
    return elem__leave(el, ELEM_OK);
}

static uint64_t elem__stamp_query(elem_context *el, unsigned stamp, unsigned property) {
    uint64_t value = 0;
    el->gpu->gl.GetQueryObjectui64v(el->gpu->timer.queries[stamp % ELEM__STAMPS], property, &value);
    return value;
}

/* The stamp after the last outermost pass that the GPU has finished. */
static unsigned elem__stamps_finished(elem_context *el) {
    const elem__timer *timer = &el->gpu->timer;
    unsigned end = timer->written;
    while (end != timer->read && (timer->stamps[(end - 1) % ELEM__STAMPS].pass ||
                                  !elem__stamp_query(el, end - 1, ELEM__GL_QUERY_RESULT_AVAILABLE)))
        end--;
    return end;
}

ELEM_API size_t elem_get_timings(elem_context *el, elem_timing *timings, size_t capacity) {
    if (!el || !timings)
        return 0;
    elem__timer *timer = &el->gpu->timer;
    size_t count = 0;
    if (elem__enter(el, __func__) != ELEM_OK) {
        elem__leave(el, ELEM_OK);
        return 0;
    }
    elem__state_set(&el->gpu->state, ELEM__STATE_QUERY_BUFFER, 0);
    for (unsigned end = elem__stamps_finished(el); timer->read != end; timer->read++) {
        const char *pass = timer->stamps[timer->read % ELEM__STAMPS].pass;
        size_t at = 0;
        while (pass && at < count && strcmp(timings[at].pass, pass) != 0)
            at++;
        if (!pass || at == capacity)
            continue;
        if (at == count) {
            elem_timing first = {pass, 0, 0};
            timings[count++] = first;
        }
        timings[at].runs += timer->stamps[timer->read % ELEM__STAMPS].starts;
        timings[at].milliseconds +=
            1e-6 * (double)(int64_t)(elem__stamp_query(el, timer->read + 1, ELEM__GL_QUERY_RESULT) -
                                     elem__stamp_query(el, timer->read, ELEM__GL_QUERY_RESULT));
    }
    elem__leave(el, ELEM_OK);
    return count;
}

ELEM_API size_t elem_get_gpu_bytes(const elem_context *el) {
    return el ? el->gpu->bytes : 0;
}
