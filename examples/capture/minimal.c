/* Gives minimal.c the other examples' options without a line of its own: with any option, its GLFW
 * calls go to common/app.c. With none, it runs as written. */
#include "common/app.h"

static app shell;
static int captured;

static int next_frame(elem_context *el) {
    if (shell.frames == 0)
        app_measure(&shell, el);
    return app_frame(&shell);
}

#define glfwInit() (captured ? 1 : glfwInit())
#define glfwWindowHint(hint, value) (captured ? (void)0 : glfwWindowHint(hint, value))
#define glfwCreateWindow(...) (captured ? (GLFWwindow *)&shell : glfwCreateWindow(__VA_ARGS__))
#define glfwMakeContextCurrent(window) (captured ? (void)0 : glfwMakeContextCurrent(window))
#define gladLoadGL(loader) (captured ? 1 : gladLoadGL(loader))
#define glfwWindowShouldClose(window) (captured ? !next_frame(el) : glfwWindowShouldClose(window))
#define glfwGetFramebufferSize(window, w, h)                                  \
    (captured ? (void)(*(w) = shell.screen.width, *(h) = shell.screen.height) \
              : glfwGetFramebufferSize(window, w, h))
#define glfwGetTime() (captured ? shell.time : glfwGetTime())
#define glfwSwapBuffers(window) (captured ? (void)0 : glfwSwapBuffers(window))
#define glfwPollEvents() (captured ? (void)0 : glfwPollEvents())
#define glfwTerminate() (captured ? app_close(&shell) : glfwTerminate())
#define main minimal_main
#include "../minimal.c"
#undef main

int main(int argc, char **argv) {
    captured = argc > 1;
    if (captured)
        app_open(&shell, "minimal", argc, argv);
    return minimal_main();
}
