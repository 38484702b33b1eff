#include "common/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char vertex_shader[] = "layout(location = 0) in vec3 in_position;\n"
                                    "layout(location = 1) in vec3 in_normal;\n"
                                    "uniform mat4 view_projection, model;\n"
                                    "out vec3 position, normal;\n"
                                    "void main() {\n"
                                    "    position = (model * vec4(in_position, 1.0)).xyz;\n"
                                    "    normal = transpose(inverse(mat3(model))) * in_normal;\n"
                                    "    gl_Position = view_projection * vec4(position, 1.0);\n"
                                    "}\n";

static const char fragment_shader[] =
    "in vec3 position, normal;\n"
    "uniform vec4 surface;\n"
    "uniform vec3 emission;\n"
    "uniform int pattern;\n"
    "out vec4 color;\n"
    "float hash(vec2 cell) {\n"
    "    uint h = uint(int(cell.x)) * 1597334673u ^ uint(int(cell.y)) * 3812015801u;\n"
    "    return float((h ^ h >> 15u) * 2246822519u >> 8u) / 16777216.0;\n"
    "}\n"
    "float noise(vec2 p, float pixel) {\n"
    "    vec2 c = floor(p), f = smoothstep(0.0, 1.0, p - c), o = vec2(0.0, 1.0);\n"
    "    float n = mix(mix(hash(c), hash(c + o.yx), f.x), mix(hash(c + o), hash(c + 1.0), f.x), "
    "f.y);\n"
    "    return (n - 0.5) * clamp(1.5 - 2.0 * pixel, 0.0, 1.0);\n"
    "}\n"
    "void main() {\n"
    "    vec3 n = normalize(gl_FrontFacing ? normal : -normal), albedo = surface.rgb, a = abs(n);\n"
    "    vec2 uv = a.y > 0.7 ? position.xz : a.x > a.z ? position.zy : position.xy;\n"
    "    float roughness = surface.a, pixel = length(fwidth(position));\n"
    "    if (pattern > 0)\n"
    "        albedo *= 1.0 + 0.4 * noise(uv * 0.7, pixel * 0.7) + 0.25 * noise(uv * 4.3, pixel * "
    "4.3)\n"
    "                  + 0.25 * noise(uv * 23.0, pixel * 23.0);\n"
    "    if (pattern > 1 && a.y < 0.7) {\n"
    "        vec2 size = vec2(0.9, 0.42), at = uv / size;\n"
    "        at.x += hash(vec2(floor(at.y), 7.0));\n"
    "        vec2 off = fract(at) - 0.5, gap = (0.5 - abs(off)) * size;\n"
    "        vec2 joint = (1.0 - smoothstep(0.0, 0.025 + pixel, gap)) * 0.03 / (0.03 + pixel);\n"
    "        albedo *= (0.8 + 0.4 * hash(floor(at))) * (1.0 - 0.55 * max(joint.x, joint.y));\n"
    "        joint *= 0.6 * sign(off);\n"
    "        n = normalize(n + (a.x > a.z ? vec3(0.0, joint.yx) : vec3(joint, 0.0)));\n"
    "    }\n"
    "    elem_weathered(position, n, albedo, roughness);\n"
    "    vec3 radiance = elem_shade(position, n, albedo, roughness) + emission;\n"
    "    color = vec4(elem_finish(radiance, gl_FragCoord.xy), 1.0);\n"
    "}\n";

GLuint program_make(const char *vertex_source, const char *snippet, const char *fragment_source) {
    const char *sources[2][3] = {{"#version 330\n", "", vertex_source},
                                 {"#version 330\n", snippet ? snippet : "", fragment_source}};
    GLuint program = glCreateProgram();
    char logs[3][2048] = {"", "", ""};
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 3, sources[i], NULL);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, sizeof logs[i], NULL, logs[i]);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    GLint linked;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        glGetProgramInfoLog(program, sizeof logs[2], NULL, logs[2]);
        fprintf(stderr, "%s%s%s\n", logs[0], logs[1], logs[2]);
        exit(1);
    }
    return program;
}

static mesh box_make(void) {
    static const float corners[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    vertex vertices[36] = {0};
    for (int i = 0; i < 36; i++) {
        int axis = i / 12;
        float side = i / 6 % 2 ? -1.0f : 1.0f;
        vertices[i].position[axis] = vertices[i].normal[axis] = side;
        vertices[i].position[(axis + 1) % 3] = corners[i % 6][0] * side;
        vertices[i].position[(axis + 2) % 3] = corners[i % 6][1];
    }
    return mesh_make(vertices, 36);
}

static void sphere_point(float u, float v, vec3 out) {
    float ring = sinf(v * GLM_PIf), turn = u * 2 * GLM_PIf;
    glm_vec3_copy((vec3){ring * sinf(turn), -cosf(v * GLM_PIf), ring * cosf(turn)}, out);
}

/* Seven rows: a cap, a rim, and a collar that keeps the side's normals level, on each end. */
static void cylinder_point(float u, float v, vec3 out) {
    static const float profile[8][2] = {{0, -1},    {0.96f, -1}, {1, -0.99f}, {1, -0.98f},
                                        {1, 0.98f}, {1, 0.99f},  {0.96f, 1},  {0, 1}};
    int row = (int)fminf(v * 7, 6);
    float t = v * 7 - row, ring = glm_lerp(profile[row][0], profile[row + 1][0], t);
    glm_vec3_copy((vec3){ring * sinf(u * 2 * GLM_PIf),
                         glm_lerp(profile[row][1], profile[row + 1][1], t),
                         ring * cosf(u * 2 * GLM_PIf)},
                  out);
}

void scene_open(scene *s, elem_context *el) {
    s->lit = program_make(vertex_shader, elem_glsl(el), fragment_shader);
    s->depth_only = program_make(vertex_shader, NULL, "void main() {}\n");
    s->box = box_make();
    s->sphere = mesh_surface(48, 24, sphere_point);
    s->cylinder = mesh_surface(32, 7, cylinder_point);
}

void scene_close(scene *s) {
    glDeleteProgram(s->lit);
    glDeleteProgram(s->depth_only);
    mesh_free(&s->box);
    mesh_free(&s->sphere);
    mesh_free(&s->cylinder);
}

static void begin(scene *s, GLuint program, const float *view_projection) {
    mat4 to_clip;
    memcpy(to_clip, view_projection, sizeof to_clip);
    glm_frustum_planes(to_clip, s->sides);
    s->current = program;
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view_projection"), 1, GL_FALSE,
                       view_projection);
    glEnable(GL_DEPTH_TEST);
}

void scene_begin(scene *s, elem_context *el, const elem_view *view) {
    mat4 eye, projection;
    memcpy(eye, view->view, sizeof eye);
    memcpy(projection, view->projection, sizeof projection);
    glm_mat4_mul(projection, eye, projection);
    begin(s, s->lit, projection[0]);
    elem_bind(el, view, s->lit, 0, 0);
}

void scene_begin_depth(scene *s, const float *view_projection) {
    begin(s, s->depth_only, view_projection);
}

/* A shadow map keeps what lies before its near plane. */
int scene_sees(const scene *s, const vec3 box[2]) {
    vec4 planes[6];
    memcpy(planes, s->sides, sizeof planes);
    glm_vec4_zero(planes[GLM_NEAR]);
    return glm_aabb_frustum((vec3 *)box, planes);
}

void scene_draw(const scene *s, const mesh *m, mat4 model, const material *look) {
    glUniformMatrix4fv(glGetUniformLocation(s->current, "model"), 1, GL_FALSE, model[0]);
    glUniform4f(glGetUniformLocation(s->current, "surface"), look->albedo[0], look->albedo[1],
                look->albedo[2], look->roughness);
    glUniform3fv(glGetUniformLocation(s->current, "emission"), 1, look->emission);
    glUniform1i(glGetUniformLocation(s->current, "pattern"), (int)look->pattern);
    glBindVertexArray(m->array);
    glDrawArrays(GL_TRIANGLES, 0, m->count);
}

void scene_shape(const scene *s, const mesh *m, vec3 center, vec3 half_extents,
                 const material *look) {
    mat4 model;
    glm_translate_make(model, center);
    glm_scale(model, half_extents);
    scene_draw(s, m, model, look);
}
