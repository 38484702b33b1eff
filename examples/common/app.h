/* What the examples share: a window or a PNG, a clock, keys and a fly camera. --help lists their
 * options. */
#pragma once
#include "common/headless.h"
#include "elements.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <cglm/cglm.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct app {
    GLFWwindow *window; /* NULL with --png or --bench */
    void *context;
    framebuffer screen; /* name 0 for the window */
    const char *png, *scene;
    double time, step; /* the clock, and its advance since the last frame */
    long frames;
    vec3 eye, at; /* WASD, Q and E move it, with Shift faster; the right button turns it */
    float fov, near_plane, far_plane, speed;
    int placed; /* by the command line */
    double cursor[2], last_clock;
    char held[GLFW_KEY_LAST + 1], pressed[GLFW_KEY_LAST + 1];
    int bench_frames;
    struct stopwatch *stopwatch;
} app;

/* Opens an 8-bit framebuffer with depth and stencil. Exits on failure. */
void app_open(app *a, const char *title, int argc, char **argv);

/* Lets --bench report this context's passes and memory too. */
void app_measure(app *a, elem_context *el);

/* Places the camera, unless the command line has. */
void app_look(app *a, vec3 eye, vec3 at);

/* Shows or saves the last frame; then, unless it is time to stop, binds and clears the screen. */
int app_frame(app *a);

/* The camera, for the current viewport. */
elem_view app_view(const app *a);

int app_scene_is(const app *a, const char *name);

/* A GLFW_KEY_ or GLFW_MOUSE_BUTTON_ that is down, or that went down since the last frame. */
int app_held(const app *a, int key);
int app_pressed(const app *a, int key);

/* Call it last: it closes standard output too, and exits if that could not be written. */
void app_close(app *a);

#ifdef __cplusplus
}
#endif
