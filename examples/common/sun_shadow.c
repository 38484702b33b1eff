#include "common/sun_shadow.h"

void sun_shadow_open(sun_shadow *shadow, int size, int cascades) {
    *shadow = (sun_shadow){.map = elem_shadow_defaults(), .size = size};
    shadow->map.cascade_count = cascades;
    glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &shadow->map.texture);
    glTextureStorage3D(shadow->map.texture, 1, GL_DEPTH_COMPONENT24, size, size, cascades);
    glCreateFramebuffers(1, &shadow->framebuffer);
    glNamedFramebufferDrawBuffer(shadow->framebuffer, GL_NONE);
}

void sun_shadow_close(sun_shadow *shadow) {
    glDeleteFramebuffers(1, &shadow->framebuffer);
    glDeleteTextures(1, &shadow->map.texture);
}

int sun_shadow_pass(sun_shadow *shadow, scene *s, elem_context *el, const elem_view *view,
                    float distance) {
    int cascade = shadow->next_cascade++;
    GLint *viewport = shadow->host_viewport;
    if (cascade == 0) {
        glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &shadow->host_framebuffer);
        glGetIntegerv(GL_VIEWPORT, viewport);
        elem_fit_shadow(el, view, distance, &shadow->map);
    }
    if (cascade == shadow->map.cascade_count) {
        shadow->next_cascade = 0;
        glDisable(GL_DEPTH_CLAMP);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, shadow->host_framebuffer);
        glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
        elem_set_shadow(el, &shadow->map);
        return 0;
    }
    glNamedFramebufferTextureLayer(shadow->framebuffer, GL_DEPTH_ATTACHMENT, shadow->map.texture, 0,
                                   cascade);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, shadow->framebuffer);
    glViewport(0, 0, shadow->size, shadow->size);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_CLAMP);
    scene_begin_depth(s, shadow->map.cascades[cascade].matrix);
    return 1;
}
