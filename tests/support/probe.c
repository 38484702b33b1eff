#include "support/probe.h"

probe probe_floor(float x, float z, float half_width) {
    return (probe){
        {x - half_width, 0, z + half_width}, {2 * half_width, 0, 0}, {0, 0, -2 * half_width}};
}

image probe_read(const probe *plane, const elem_view *view) {
    framebuffer target = target_float(PROBE_SIDE, PROBE_SIDE);
    GLuint array,
        program = program_make(
            "void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, "
            "0.5, 1.0); }\n",
            elem_glsl(el),
            "uniform mat3 plane;\nout vec4 color;\n"
            "void main() {\n"
            "    vec3 p = plane * vec3(1.0, gl_FragCoord.xy / 64.0);\n"
            "    vec3 n = normalize(cross(plane[1], plane[2]));\n"
            "    color = vec4(elem_sun(p, n).g, elem_lamps(p, n).g,\n"
            "                 elem_open_sky(elem_host_point(p), elem_host_direction(n)), 1.0);\n"
            "}\n");
    glUseProgram(program);
    glUniformMatrix3fv(glGetUniformLocation(program, "plane"), 1, GL_FALSE, (const float *)plane);
    assert_ok(elem_bind(el, view, program, 0, 0));
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glDisable(GL_DEPTH_TEST);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glUseProgram(0);
    glDeleteVertexArrays(1, &array);
    glDeleteProgram(program);
    image picture = image_read(&target);
    framebuffer_free(&target);
    target_float(PROBE_SIDE, PROBE_SIDE);
    return picture;
}

void probe_point(const probe *plane, int x, int y, double point[3]) {
    for (int i = 0; i < 3; i++)
        point[i] = plane->corner[i] +
                   (plane->across[i] * (x + 0.5) + plane->up[i] * (y + 0.5)) / PROBE_SIDE;
}

int probe_cast(elem_casters *casters, stage boxes, const elem_view *view) {
    int passes = 0;
    for (elem_view pass; elem_casters_next(casters, view, &pass); passes++) {
        assert_below(passes, 100);
        stage_draw(boxes, &pass, 0);
    }
    return passes;
}
