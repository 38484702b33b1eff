/* A GL context with no display, through EGL, and a framebuffer to draw into. */
#pragma once
#include <glad/gl.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A context is core and checks for mistakes, unless these say otherwise. Those checks take time. */
enum { HEADLESS_COMPATIBILITY = 1, HEADLESS_NO_DEBUG = 2 };

/* Makes a context of at least this version current, and loads glad. Exits on failure. */
void *headless_open(int major, int minor, int flags);
void headless_make_current(void *context);
void headless_close(void *context);
GLADapiproc headless_get_proc(const char *name);

typedef struct framebuffer {
    GLuint name, color, depth; /* the attachments are renderbuffers */
    int width, height, samples;
} framebuffer;

/* Binds it too, with a viewport to match. `depth_format` may be 0. */
framebuffer framebuffer_make(int width, int height, GLenum color_format, GLenum depth_format,
                             int samples);
void framebuffer_bind(const framebuffer *target);
void framebuffer_free(framebuffer *target);

/* Reads the bound framebuffer as RGBA, bottom row first, with its samples resolved. */
void framebuffer_read(int width, int height, GLenum type, void *pixels);

/* Writes the bound framebuffer's bytes as a PNG. Exits on failure. */
void framebuffer_save(int width, int height, const char *path);

#ifdef __cplusplus
}
#endif
