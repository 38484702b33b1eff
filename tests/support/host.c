#include "support/support.h"

static float viewport_aspect(void) {
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    return (float)viewport[2] / (float)viewport[3];
}

elem_view view_look(vec3 eye, vec3 at, float vertical_fov) {
    mat4 view, projection;
    glm_lookat(eye, at, GLM_YUP, view);
    glm_perspective(vertical_fov, viewport_aspect(), 0.1f, 10000, projection);
    return elem_view_make(view[0], projection[0]);
}

elem_view view_from_above(vec3 center, float half_width) {
    mat4 view, projection;
    float half_height = half_width / viewport_aspect();
    glm_lookat((vec3){center[0], center[1] + 50, center[2]}, center, (vec3){0, 0, -1}, view);
    glm_ortho(-half_width, half_width, -half_height, half_height, 0, 100, projection);
    return elem_view_make(view[0], projection[0]);
}

void view_ray(const elem_view *view, int x, int y, double origin[3], double direction[3]) {
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    const float *p = view->projection, *v = view->view;
    double ndc_x = 2 * (x + 0.5 - viewport[0]) / viewport[2] - 1;
    double ndc_y = 2 * (y + 0.5 - viewport[1]) / viewport[3] - 1;
    double from[3] = {0, 0, 0}, along[3] = {0, 0, -1};
    double *spread = p[15] == 0 ? along : from;
    spread[0] = (ndc_x + p[8] - p[12]) / p[0];
    spread[1] = (ndc_y + p[9] - p[13]) / p[5];
    double length = sqrt(along[0] * along[0] + along[1] * along[1] + 1);
    for (int i = 0; i < 3; i++) {
        origin[i] = direction[i] = 0;
        for (int k = 0; k < 3; k++) {
            origin[i] += v[i * 4 + k] * (from[k] - v[12 + k]);
            direction[i] += v[i * 4 + k] * along[k] / length;
        }
    }
}

/* Its objects belong to the current GL context, and are found again by their label. */
static GLuint box_program(void) {
    static GLuint program;
    char label[16] = "";
    if (glIsProgram(program))
        glGetObjectLabel(GL_PROGRAM, program, sizeof label, NULL, label);
    if (strcmp(label, "host box") != 0) {
        program = program_make(
            "uniform mat4 view, projection;\n"
            "uniform vec3 center, size;\n"
            "void main() {\n"
            "    ivec3 corner = ivec3(0x287A, 0x02AF, 0x31E3) >> gl_VertexID & 1;\n"
            "    vec3 p = center + size * (vec3(corner) * 2.0 - 1.0);\n"
            "    gl_Position = projection * (view * vec4(p, 1.0));\n"
            "}\n",
            NULL,
            "uniform vec3 paint;\nout vec4 color;\nvoid main() { color = vec4(paint, 1.0); }\n");
        glObjectLabel(GL_PROGRAM, program, -1, "host box");
    }
    return program;
}

void host_box(const elem_view *view, vec3 center, vec3 half_extents, vec3 color) {
    GLuint program = box_program(), array;
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, view->view);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, view->projection);
    glUniform3fv(glGetUniformLocation(program, "center"), 1, center);
    glUniform3fv(glGetUniformLocation(program, "size"), 1, half_extents);
    glUniform3fv(glGetUniformLocation(program, "paint"), 1, color);
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glEnable(GL_DEPTH_TEST);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 14);
    glDeleteVertexArrays(1, &array);
}
