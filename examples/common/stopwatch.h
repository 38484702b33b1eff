/* What --bench measures: whole frames by the clock, and then the library's passes by its timers,
 * which would slow the former. */
#pragma once
#include "elements.h"

typedef struct stopwatch stopwatch;

stopwatch *stopwatch_make(int frames); /* exits on failure */
void stopwatch_watch(stopwatch *s, elem_context *el);

/* Call before each frame. It waits for the last one, and returns 0 once it has seen enough. */
int stopwatch_lap(stopwatch *s);
void stopwatch_print(stopwatch *s);
void stopwatch_free(stopwatch *s);
