/* A loader that acts out the faults of other people's drivers on top of the real one. The spy calls
 * through it, so ELEM_TEST_QUIRKS=all, or one of quirk_names, puts any test on such a driver. */
#pragma once
#include "elements.h"

typedef enum quirk {
    QUIRK_TEXTURE_TARGET, /* the query of GL_TEXTURE_TARGET is an error */
    QUIRK_BUFFER_DSA,     /* writes to a buffer by direct state access are lost */
    QUIRK_POLYGON_MODE,   /* an old AMD driver, whose core profile cannot tell GL_POLYGON_MODE */
    QUIRK_DEPTH_BLIT,     /* a window's depth has a hidden stencil, and blits only to its like */
    QUIRK_VECTOR_INDEX,   /* u[i >> 2][i & 3] always reads component 0 */
    QUIRK_VERTEX_BLOCKS,  /* a vertex shader links with two storage blocks at most */
    /* These are no driver's faults, and not part of "all". */
    QUIRK_NO_BARRIERS, /* as if the library had left them out */
    QUIRK_LONE_BLITS,  /* the GPU is idle at each blit: see tests/drivers/run */
    QUIRK_COUNT
} quirk;

extern const char *const quirk_names[QUIRK_COUNT];
extern unsigned quirks;              /* a bit for each that is acted out */
extern long quirks_met[QUIRK_COUNT]; /* how often each has spoilt a call */

void quirks_reset(void); /* to what the environment asks for */
int quirk_is_on(quirk which);
elem_proc quirk_get_proc(const char *name);
