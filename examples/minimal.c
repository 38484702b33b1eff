#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <cglm/cglm.h>
#define ELEMENTS_IMPLEMENTATION
#include "elements.h"

int main(void) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(1280, 720, "elements.h", NULL, NULL);
    if (!window)
        return 1;
    glfwMakeContextCurrent(window);
    gladLoadGL(glfwGetProcAddress);

    elem_context *el = elem_create(NULL);
    elem_sky_params dusk = elem_sky_defaults();
    elem_sky_at_hour(&dusk, 18.1);
    elem_sky_update(elem_sky_create(el, NULL), &dusk);
    elem_fog_create(el, NULL);
    elem_patch yard = elem_patch_defaults();
    yard.size[0] = yard.size[1] = 5000;
    elem_paving_update(elem_paving_create(el, NULL), &yard, 1);
    elem_bed bed;
    elem_flame flame;
    if (elem_fire_preset(el, ELEM_FIRE_CAMPFIRE, yard.center, &bed, &flame) != ELEM_OK)
        return 1;
    elem_beds_update(elem_beds_create(el, NULL), &bed, 1);
    elem_fire_update(elem_fire_create(el, NULL), &flame, 1);

    while (!glfwWindowShouldClose(window)) {
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        glViewport(0, 0, width, height);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        vec3 eye = {2.4f, 1, 0.6f}, at = {0, 0.6f, 0}, up = {0, 1, 0};
        mat4 camera, projection;
        glm_lookat(eye, at, up, camera);
        glm_perspective(0.9f, (float)width / (float)height, 0.1f, 5000, projection);

        /* Your own opaque scene goes here. */
        elem_set_time(el, glfwGetTime());
        elem_view view = elem_view_make(camera[0], projection[0]);
        elem_draw(el, &view);

        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    elem_destroy(el);
    glfwTerminate();
    return 0;
}
