/* With an argument, the library finds its own loader. The same goes for the other hosts. */
#include <glad/gl.h>

#include <GLFW/glfw3.h>

#include "frame.h"

int main(int argc, char **argv) {
    (void)argv;
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwMakeContextCurrent(glfwCreateWindow(SIDE, SIDE, "host", NULL, NULL));
    gladLoadGL(glfwGetProcAddress);
    return draw_and_check(argc > 1 ? NULL : glfwGetProcAddress, camera, projection);
}
