#include "common/headless.h"
#include "common/output.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>

static GLuint attach(const framebuffer *target, GLenum attachment, GLenum format) {
    GLuint name;
    glCreateRenderbuffers(1, &name);
    glNamedRenderbufferStorageMultisample(name, target->samples, format, target->width,
                                          target->height);
    glNamedFramebufferRenderbuffer(target->name, attachment, GL_RENDERBUFFER, name);
    return name;
}

framebuffer framebuffer_make(int width, int height, GLenum color_format, GLenum depth_format,
                             int samples) {
    framebuffer target = {0, 0, 0, width, height, samples};
    int stencil = depth_format == GL_DEPTH24_STENCIL8 || depth_format == GL_DEPTH32F_STENCIL8;
    glCreateFramebuffers(1, &target.name);
    target.color = attach(&target, GL_COLOR_ATTACHMENT0, color_format);
    if (depth_format)
        target.depth = attach(&target, stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                              depth_format);
    framebuffer_bind(&target);
    return target;
}

void framebuffer_bind(const framebuffer *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->name);
    glViewport(0, 0, target->width, target->height);
}

void framebuffer_free(framebuffer *target) {
    glDeleteFramebuffers(1, &target->name);
    glDeleteRenderbuffers(1, &target->color);
    glDeleteRenderbuffers(1, &target->depth);
    *target = (framebuffer){0};
}

void framebuffer_read(int width, int height, GLenum type, void *pixels) {
    GLint bound, samples, viewport[4];
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    glGetIntegerv(GL_SAMPLES, &samples);
    glGetIntegerv(GL_VIEWPORT, viewport);
    framebuffer resolved = {0};
    if (samples > 0 && bound) {
        resolved = framebuffer_make(width, height, type == GL_FLOAT ? GL_RGBA16F : GL_RGBA8, 0, 0);
        glBlitNamedFramebuffer(bound, resolved.name, 0, 0, width, height, 0, 0, width, height,
                               GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved.name ? resolved.name : (GLuint)bound);
    glReadPixels(0, 0, width, height, GL_RGBA, type, pixels);
    framebuffer_free(&resolved);
    glBindFramebuffer(GL_FRAMEBUFFER, bound);
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
}

void framebuffer_save(int width, int height, const char *path) {
    size_t count = (size_t)width * height;
    unsigned char *pixels = malloc(count * 4);
    if (!pixels) {
        perror(path);
        exit(1);
    }
    framebuffer_read(width, height, GL_UNSIGNED_BYTE, pixels);
    for (size_t i = 0; i < count * 3; i++)
        pixels[i] = pixels[i / 3 * 4 + i % 3];
    stbi_flip_vertically_on_write(1);
    int written = output_png(path, width, height, pixels);
    free(pixels);
    if (!written)
        exit(1);
}
