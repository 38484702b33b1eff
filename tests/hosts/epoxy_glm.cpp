#include <epoxy/gl.h>

#include <GLFW/glfw3.h>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "frame.h"

int main(int argc, char **) {
    glfwInit();
    glfwWindowHint(GLFW_SAMPLES, 4);
    glfwMakeContextCurrent(glfwCreateWindow(SIDE, SIDE, "host", nullptr, nullptr));
    glm::mat4 eye = glm::lookAt(glm::vec3(0, 2, 4), glm::vec3(0), glm::vec3(0, 1, 0));
    glm::mat4 lens = glm::infinitePerspective(1.2f, 1.0f, 0.1f);
    return draw_and_check(argc > 1 ? nullptr : glfwGetProcAddress, glm::value_ptr(eye),
                          glm::value_ptr(lens));
}
