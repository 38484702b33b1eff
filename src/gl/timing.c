/* Debug groups and GPU timers. A timestamp marks each change of pass, which leaves a host's own
 * GL_TIME_ELAPSED query undisturbed. */
#include "gl/pass.h"

static void elem__stamp(elem__device *gpu, int starts) {
    elem__timer *timer = &gpu->timer;
    if (!timer->enabled)
        return;
    if (timer->written - timer->read == ELEM__STAMPS)
        timer->read++; /* nobody is reading: the oldest goes */
    unsigned at = timer->written++ % ELEM__STAMPS;
    timer->stamps[at].pass = timer->depth > 0 ? timer->stack[timer->depth - 1] : NULL;
    timer->stamps[at].starts = starts;
    gpu->gl.QueryCounter(timer->queries[at], ELEM__GL_TIMESTAMP);
}

ELEM__PRIVATE void elem__pass_push(elem__device *gpu, const char *name) {
    if (gpu->debug_groups)
        gpu->gl.PushDebugGroup(ELEM__GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, name);
    gpu->timer.stack[gpu->timer.depth++] = name;
    elem__stamp(gpu, 1);
}

ELEM__PRIVATE void elem__pass_pop(elem__device *gpu) {
    gpu->timer.depth--;
    elem__stamp(gpu, 0);
    if (gpu->debug_groups)
        gpu->gl.PopDebugGroup();
}
