#include "common/app.h"
#include "common/output.h"
#include "common/stopwatch.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "  --png FILE       write one frame, with no display\n"
    "  --bench FRAMES   time frames and the library's passes, with no display\n"
    "  --size WxH       default 1280x720\n"
    "  --samples N      multisampling; default 4\n"
    "  --time SECONDS   the clock's start\n"
    "  --scene NAME     for examples with several\n"
    "  --eye X,Y,Z  --at X,Y,Z\n";

static const struct option options[] = {
    {"png", required_argument, NULL, 'p'},  {"bench", required_argument, NULL, 'b'},
    {"size", required_argument, NULL, 's'}, {"samples", required_argument, NULL, 'm'},
    {"time", required_argument, NULL, 't'}, {"scene", required_argument, NULL, 'n'},
    {"eye", required_argument, NULL, 'e'},  {"at", required_argument, NULL, 'a'},
    {"help", no_argument, NULL, 'h'},       {0}};

/* A last %c matches only if something is left over. */
static int read_point(const char *value, vec3 point) {
    char rest;
    return sscanf(value, "%f,%f,%f%c", point, point + 1, point + 2, &rest) == 3 &&
           glm_vec3_isvalid(point);
}

static int read_option(app *a, int option, const char *value) {
    framebuffer *screen = &a->screen;
    char rest;
    switch (option) {
    case 'p':
        a->png = value;
        return 1;
    case 'n':
        a->scene = value;
        return 1;
    case 'b':
        return sscanf(value, "%5d%c", &a->bench_frames, &rest) == 1 && a->bench_frames > 0;
    case 's':
        return sscanf(value, "%5dx%5d%c", &screen->width, &screen->height, &rest) == 2 &&
               screen->width > 0 && screen->height > 0 && screen->width <= 16384 &&
               screen->height <= 16384;
    case 'm':
        return sscanf(value, "%2d%c", &screen->samples, &rest) == 1 && screen->samples >= 0;
    case 't':
        return sscanf(value, "%lf%c", &a->time, &rest) == 1 && isfinite(a->time);
    case 'e':
        a->placed |= 1;
        return read_point(value, a->eye);
    default:
        a->placed |= 2;
        return read_point(value, a->at);
    }
}

static void exit_with_usage(const char *program, int status) {
    fprintf(status ? stderr : stdout, "usage: %s [options]\n%s", program, usage);
    exit(status);
}

static void read_options(app *a, int argc, char **argv) {
    for (int option, index; (option = getopt_long(argc, argv, "", options, &index)) != -1;) {
        if (option == 'h' || option == '?')
            exit_with_usage(argv[0], option == 'h' ? 0 : 2);
        if (!read_option(a, option, optarg)) {
            fprintf(stderr, "%s: cannot use --%s %s\n", argv[0], options[index].name, optarg);
            exit_with_usage(argv[0], 2);
        }
    }
    if (optind < argc) {
        fprintf(stderr, "%s: cannot use %s\n", argv[0], argv[optind]);
        exit_with_usage(argv[0], 2);
    }
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    (void)modifiers;
    app *a = glfwGetWindowUserPointer(window);
    if (button < 0)
        return;
    a->held[button] = action != GLFW_RELEASE;
    if (action == GLFW_PRESS)
        a->pressed[button] = 1;
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode;
    on_button(window, key, action, modifiers);
}

static void open_window(app *a, const char *title) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_SAMPLES, a->screen.samples);
    a->window = glfwCreateWindow(a->screen.width, a->screen.height, title, NULL, NULL);
    if (!a->window) {
        fprintf(stderr, "No OpenGL 4.5 window could be opened; --png FILE needs none.\n");
        exit(1);
    }
    glfwMakeContextCurrent(a->window);
    gladLoadGL(glfwGetProcAddress);
    glfwSwapInterval(1);
    glfwSetWindowUserPointer(a->window, a);
    glfwSetKeyCallback(a->window, on_key);
    glfwSetMouseButtonCallback(a->window, on_button);
}

void app_open(app *a, const char *title, int argc, char **argv) {
    *a = (app){.screen = {.width = 1280, .height = 720, .samples = 4},
               .scene = "",
               .eye = {0, 1.7f, 5},
               .fov = 0.9f,
               .near_plane = 0.1f,
               .far_plane = 5000,
               .speed = 4};
    read_options(a, argc, argv);
    if (!a->png && !a->bench_frames) {
        open_window(a, title);
        return;
    }
#ifdef _WIN32 /* which has no EGL */
    glfwInit();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    open_window(a, title);
    a->window = NULL;
#else
    a->context = headless_open(4, 5, a->bench_frames ? HEADLESS_NO_DEBUG : 0);
#endif
    a->screen = framebuffer_make(a->screen.width, a->screen.height, GL_RGBA8, GL_DEPTH24_STENCIL8,
                                 a->screen.samples);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        fprintf(stderr, "%s: the driver has no %dx%d framebuffer with %d samples\n", argv[0],
                a->screen.width, a->screen.height, a->screen.samples);
        exit(1);
    }
    if (a->bench_frames)
        a->stopwatch = stopwatch_make(a->bench_frames);
}

void app_measure(app *a, elem_context *el) {
    if (a->stopwatch)
        stopwatch_watch(a->stopwatch, el);
}

void app_look(app *a, vec3 eye, vec3 at) {
    if (!(a->placed & 1))
        glm_vec3_copy(eye, a->eye);
    if (!(a->placed & 2))
        glm_vec3_copy(at, a->at);
}

static void fly(app *a) {
    double x, y;
    vec3 ahead, right;
    glfwGetCursorPos(a->window, &x, &y);
    glm_vec3_sub(a->at, a->eye, ahead);
    float yaw = atan2f(ahead[0], ahead[2]), pitch = atan2f(ahead[1], hypotf(ahead[0], ahead[2]));
    if (app_held(a, GLFW_MOUSE_BUTTON_RIGHT)) {
        yaw -= (float)(x - a->cursor[0]) * 0.004f;
        pitch = glm_clamp(pitch - (float)(y - a->cursor[1]) * 0.004f, -1.55f, 1.55f);
    }
    a->cursor[0] = x;
    a->cursor[1] = y;
    glm_vec3_copy((vec3){sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)}, ahead);
    glm_vec3_copy((vec3){-cosf(yaw), 0, sinf(yaw)}, right);
    float stride = (float)a->step * a->speed * (app_held(a, GLFW_KEY_LEFT_SHIFT) ? 8.0f : 1.0f);
    glm_vec3_muladds(ahead, stride * (app_held(a, 'W') - app_held(a, 'S')), a->eye);
    glm_vec3_muladds(right, stride * (app_held(a, 'D') - app_held(a, 'A')), a->eye);
    a->eye[1] += stride * (app_held(a, 'E') - app_held(a, 'Q'));
    glm_vec3_copy(a->eye, a->at);
    glm_vec3_muladds(ahead, 100, a->at);
}

static int advance_window(app *a) {
    if (a->frames > 0)
        glfwSwapBuffers(a->window);
    memset(a->pressed, 0, sizeof a->pressed);
    glfwPollEvents();
    double now = glfwGetTime();
    a->step = a->frames > 0 ? now - a->last_clock : 0;
    a->last_clock = now;
    a->time += a->step;
    glfwGetFramebufferSize(a->window, &a->screen.width, &a->screen.height);
    fly(a);
    return !glfwWindowShouldClose(a->window) && !app_pressed(a, GLFW_KEY_ESCAPE);
}

/* The clock runs at 60 frames a second, however long they take. */
static int advance_bench(app *a) {
    a->step = a->frames > 0 ? 1 / 60.0 : 0;
    a->time += a->step;
    if (stopwatch_lap(a->stopwatch))
        return 1;
    printf("%s; %dx%d, RGBA8, %d samples; %d frames\n", glGetString(GL_RENDERER), a->screen.width,
           a->screen.height, a->screen.samples, a->bench_frames);
    stopwatch_print(a->stopwatch);
    return 0;
}

int app_frame(app *a) {
    int goes_on = a->window ? advance_window(a) : a->stopwatch ? advance_bench(a) : a->frames == 0;
    framebuffer_bind(&a->screen);
    if (!goes_on) {
        if (a->png)
            framebuffer_save(a->screen.width, a->screen.height, a->png);
        return 0;
    }
    a->frames++;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    return 1;
}

elem_view app_view(const app *a) {
    GLint viewport[4];
    mat4 view, projection;
    glGetIntegerv(GL_VIEWPORT, viewport);
    glm_lookat((float *)a->eye, (float *)a->at, GLM_YUP, view);
    glm_perspective(a->fov, fmaxf(viewport[2], 1) / fmaxf(viewport[3], 1), a->near_plane,
                    a->far_plane, projection);
    return elem_view_make(view[0], projection[0]);
}

int app_scene_is(const app *a, const char *name) {
    return !strcmp(a->scene, name);
}

int app_held(const app *a, int key) {
    return a->held[key];
}

int app_pressed(const app *a, int key) {
    return a->pressed[key];
}

void app_close(app *a) {
#ifndef _WIN32
    if (a->context)
        headless_close(a->context);
#endif
    glfwTerminate();
    stopwatch_free(a->stopwatch);
    if (!output_close(stdout, "standard output"))
        exit(1);
}
