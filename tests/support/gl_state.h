/* A host with every piece of GL state in use. Its lists are written apart from the library's. */
#pragma once
#include "support/support.h"

typedef struct gl_state {
    struct {
        GLenum name;
        int index;
        double value[4];
    } items[900];
    int count;
} gl_state;

void gl_state_read(gl_state *state);
void gl_state_assert_unchanged(const gl_state *before, const char *call);

/* Makes the objects that scrambling binds. Call it once in a GL context. */
void gl_state_prepare(void);

/* Sets at random all that a draw overrides; or back to GL's defaults. */
void gl_state_scramble(void);
void gl_state_reset(void);
