/* Road markings and an oil stain, cut once from a bumpy road's own triangles. From then on they are
 * one ordinary draw with the host's own shader. */
#include "common/app.h"
#include "common/scene.h"

#include <stdlib.h>

static const char vertex_shader[] = "layout(location = 0) in vec3 in_position;\n"
                                    "layout(location = 1) in vec3 in_normal;\n"
                                    "layout(location = 2) in vec2 in_uv;\n"
                                    "layout(location = 3) in vec4 in_color;\n"
                                    "uniform mat4 view, projection;\n"
                                    "out vec3 position, normal;\n"
                                    "out vec2 uv;\n"
                                    "out vec4 paint;\n"
                                    "void main() {\n"
                                    "    position = in_position;\n"
                                    "    normal = in_normal;\n"
                                    "    uv = in_uv;\n"
                                    "    paint = in_color;\n"
                                    "    gl_Position = projection * (view * vec4(position, 1.0));\n"
                                    "}\n";

/* The shape is the host's: here dark marks are blots, and the rest fill their box. */
static const char fragment_shader[] =
    "in vec3 position, normal;\n"
    "in vec2 uv;\n"
    "in vec4 paint;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    bool oil = paint.r < 0.1;\n"
    "    vec2 p = uv * 2.0 - 1.0, edge = min((1.0 - abs(p)) / (fwidth(p) + 1e-6), 1.0);\n"
    "    for (float k = 2.3; k < 30.0; k *= 1.9)\n"
    "        p += sin(p.yx * k + k) * 0.4 / k;\n"
    "    float blot = smoothstep(0.0, 0.4, 0.75 - length(p));\n"
    "    vec3 lit = elem_shade(position, normalize(normal), paint.rgb, oil ? 0.3 : 0.7);\n"
    "    color = vec4(elem_finish(lit, gl_FragCoord.xy), paint.a * (oil ? blot : edge.x * "
    "edge.y));\n"
    "}\n";

static void road_point(float u, float v, vec3 out) {
    float x = u * 8 - 4, z = 8 - v * 24, hump = expf(-3 * (z + 2.5f) * (z + 2.5f));
    glm_vec3_copy((vec3){x, 0.2f * hump + 0.07f * sinf(x * 1.7f + z) * sinf(z * 1.9f), z}, out);
}

typedef struct marks {
    elem_context *el;
    elem_mesh road;
    elem_bake_params params;
    GLuint buffer, array;
    size_t count;
} marks;

enum { MOST_VERTICES = 1 << 16 };

static void mark(marks *m, float x, float z, float width, float length, vec3 color) {
    elem_decal decal = elem_decal_at(m->el, (vec3){x, 0, z});
    glm_vec3_copy((vec3){width / 2, length / 2, 0.5f}, decal.half_extents);
    glm_vec3_copy(color, decal.color);
    decal.opacity = 0.9f;
    elem_baked baked;
    if (elem_bake(&baked, &m->road, &decal, &m->params) != ELEM_OK ||
        m->count + baked.vertex_count > MOST_VERTICES)
        exit(1);
    glNamedBufferSubData(m->buffer, m->count * sizeof *baked.vertices,
                         baked.vertex_count * sizeof *baked.vertices, baked.vertices);
    m->count += baked.vertex_count;
    elem_baked_free(&baked);
}

static marks marks_make(elem_context *el, const mesh *road) {
    marks m = {.el = el,
               .road = {road->vertices->position, sizeof(vertex), road->vertices->normal,
                        sizeof(vertex), .vertex_count = road->count},
               .params = elem_bake_defaults()};
    glCreateBuffers(1, &m.buffer);
    glNamedBufferData(m.buffer, MOST_VERTICES * sizeof(elem_baked_vertex), NULL, GL_STATIC_DRAW);
    glCreateVertexArrays(1, &m.array);
    glVertexArrayVertexBuffer(m.array, 0, m.buffer, 0, sizeof(elem_baked_vertex));
    static const int sizes[] = {3, 3, 2, 4};
    for (int i = 0, offset = 0; i < 4; offset += sizes[i++] * (int)sizeof(float)) {
        glEnableVertexArrayAttrib(m.array, i);
        glVertexArrayAttribFormat(m.array, i, sizes[i], GL_FLOAT, GL_FALSE, offset);
        glVertexArrayAttribBinding(m.array, i, 0);
    }

    elem_mesh_index *index = elem_mesh_index_create(&m.road, NULL);
    m.params.index = index;
    vec3 white = {0.65f, 0.65f, 0.62f}, yellow = {0.65f, 0.4f, 0.03f};
    for (int i = -3; i <= 3; i++)
        mark(&m, i * 0.9f, -2.2f, 0.45f, 3, white);
    for (int i = 0; i < 8; i++)
        mark(&m, 0, (i < 3 ? 6.2f : 1.5f) - i * 2.3f, 0.13f, 1.3f, white);
    for (int i = 0; i < 4; i++)
        mark(&m, (i < 2 ? -1 : 1) * (3.4f + i % 2 * 0.2f), -4, 0.1f, 24, yellow);
    mark(&m, 1.3f, 0.2f, 1.9f, 2.4f, (vec3){0.008f, 0.008f, 0.01f});
    elem_mesh_index_destroy(index);
    return m;
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "baked", argc, argv);
    app_look(&a, (vec3){2.2f, 2.1f, 4}, (vec3){0, 0, -0.8f});
    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    elem_sky_params air = elem_sky_defaults();
    elem_sky_at_hour(&air, 16.9);
    elem_sky_update(elem_sky_create(el, NULL), &air);
    scene s;
    scene_open(&s, el);
    const material asphalt = {.albedo = {0.07f, 0.07f, 0.075f}, 0.9f, PATTERN_MOTTLED, {0}};
    const material stone = {.albedo = {0.24f, 0.19f, 0.15f}, 0.8f, PATTERN_MASONRY, {0}};
    mesh road = mesh_surface(40, 160, road_point);
    marks m = marks_make(el, &road);
    GLuint program = program_make(vertex_shader, elem_glsl(el), fragment_shader);

    while (app_frame(&a)) {
        elem_view view = app_view(&a);
        scene_begin(&s, el, &view);
        scene_draw(&s, &road, GLM_MAT4_IDENTITY, &asphalt);
        for (int side = -1; side <= 1; side += 2) {
            scene_shape(&s, &s.box, (vec3){side * 4.8f, 0, -4}, (vec3){0.9f, 0.25f, 12}, &stone);
            scene_shape(&s, &s.box, (vec3){side * 6, 3, -4}, (vec3){0.3f, 3, 12}, &stone);
        }
        scene_shape(&s, &s.box, (vec3){0, 2, -16}, (vec3){6, 4, 0.3f}, &stone);

        glUseProgram(program);
        elem_bind(el, &view, program, 0, 0);
        glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, view.view);
        glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE,
                           view.projection);
        glEnable(GL_BLEND);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        glDepthMask(GL_FALSE); /* so that overlapping marks keep their order */
        glBindVertexArray(m.array);
        glDrawArrays(GL_TRIANGLES, 0, (GLsizei)m.count);
        glDepthMask(GL_TRUE);
        glDisable(GL_BLEND);
        elem_draw(el, &view);
    }
    mesh_free(&road);
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
