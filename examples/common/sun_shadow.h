/* A cascaded shadow map for the examples.
 *
 *   while (sun_shadow_pass(&shadow, &s, el, &view, 60))
 *       draw_casters(&s);
 */
#pragma once
#include "common/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sun_shadow {
    elem_shadow map;
    GLuint framebuffer;
    int size, next_cascade;
    GLint host_framebuffer, host_viewport[4];
} sun_shadow;

/* `size` texels a side for each of 1 to 4 cascades. */
void sun_shadow_open(sun_shadow *shadow, int size, int cascades);
void sun_shadow_close(sun_shadow *shadow);

/* Starts the depth pass of the next cascade, of those that cover `distance`, and returns 1. After
 * the last it hands the map to the library, binds the earlier framebuffer again and returns 0. */
int sun_shadow_pass(sun_shadow *shadow, scene *s, elem_context *el, const elem_view *view,
                    float distance);

#ifdef __cplusplus
}
#endif
