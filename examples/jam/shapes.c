#include "jam/shapes.h"

#include <glad/gl.h>
#include <stb_easy_font.h>

static const char *const sources[2] = {
    "#version 330\n"
    "uniform mat4 view, projection;\n"
    "layout(location = 0) in vec4 position;\n"
    "layout(location = 1) in vec4 paint;\n"
    "flat out vec4 color;\n"
    "void main() { color = paint; gl_Position = projection * (view * position); }\n",
    "#version 330\n"
    "flat in vec4 color;\n"
    "out vec4 pixel;\n"
    "void main() { pixel = color; }\n"};

static GLuint program;
static batch *filling;
static mat4 place;

void shapes_open(void) {
    program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
}

void shapes_begin(batch *b) {
    if (!b->array) {
        glGenVertexArrays(1, &b->array);
        glGenBuffers(1, &b->buffer);
    }
    b->count = 0;
    filling = b;
    glm_mat4_identity(place);
}

void shapes_end(void) {
    GLsizei stride = sizeof(struct corner);
    glBindVertexArray(filling->array);
    glBindBuffer(GL_ARRAY_BUFFER, filling->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)filling->count * stride, filling->corners,
                 GL_DYNAMIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, stride, NULL);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride, (void *)sizeof(vec3));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
}

void shapes_draw(const batch *b, const float *view, const float *projection) {
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, view);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, projection);
    glBindVertexArray(b->array);
    glDrawArrays(GL_TRIANGLES, 0, b->count);
}

void shapes_place(const vec3 at, float yaw, float lean, float scale) {
    glm_translate_make(place, (float *)at);
    glm_rotate_y(place, -yaw, place);
    glm_rotate_z(place, -lean, place);
    glm_scale_uni(place, scale);
}

/* `order` names the points as digits, three to a triangle. A full batch takes no more. */
static void triangles(vec3 *points, const char *order, int rgb) {
    int room = sizeof filling->corners / sizeof *filling->corners;
    for (; *order && filling->count < room; order++) {
        struct corner *c = &filling->corners[filling->count++];
        *c = (struct corner){.color = {rgb >> 16, rgb >> 8 & 255, rgb & 255, 255}};
        glm_mat4_mulv3(place, points[*order - '0'], 1, c->position);
    }
}

void solid(vec3 foot, vec3 size, int sides, float taper, int rgb) {
    float half = GLM_PIf / (float)sides;
    for (int side = 0; side < sides; side++) {
        vec3 wedge[6]; /* two corners and the middle; below, then above */
        for (int i = 0; i < 6; i++) {
            float turn = half * (float)(2 * (side + i % 3) + 1);
            float out = i % 3 == 2 ? 0 : (i < 3 ? 1 : taper) / (2 * cosf(half));
            glm_vec3_mul((vec3){out * cosf(turn), i < 3 ? 0.0f : 1.0f, out * sinf(turn)}, size,
                         wedge[i]);
            glm_vec3_add(foot, wedge[i], wedge[i]);
        }
        triangles(wedge, taper ? "012031134354" : "012031", rgb);
    }
}

void rectangle(float x, float y, float width, float height, int rgb) {
    triangles((vec3[]){{x, y}, {x + width, y}, {x, y + height}, {x + width, y + height}}, "012213",
              rgb);
}

void text(float x, float y, float scale, float align, int rgb, const char *words) {
    static struct corner quads[1024][4];
    int count = stb_easy_font_print(0, 0, (char *)words, NULL, quads, sizeof quads);
    x -= floorf(align * scale * (float)stb_easy_font_width((char *)words));
    for (int shadow = 1; shadow >= 0; shadow--)
        for (int i = 0; i < count; i++) {
            const float *from = quads[i][0].position, *to = quads[i][2].position;
            float drop = shadow ? ceilf(scale / 2) : 0;
            rectangle(x + scale * from[0] + drop, y + scale * from[1] + drop,
                      scale * (to[0] - from[0]), scale * (to[1] - from[1]),
                      shadow ? 0x101018 : rgb);
        }
}
