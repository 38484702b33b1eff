/* A cottage with a door and windows, a porch, an arch, a tree and a roofless maze, all of flat
 * boxes. One loop gives them shadows, and tells the library what is indoors.
 * --scene room, yard, night or rain; the keys 1 to 4 do the same. */
#include "common/app.h"
#include "common/scene.h"

static const struct box {
    vec3 low, high;
    int rgb;
} boxes[] = {{{-900, -1, -900}, {900, 0, 900}, 0x7d9455},
             /* The cottage: floor, roof, then the north, east, south and west walls. */
             {{-4, 0, -3}, {4, 0.05f, 5.5f}, 0xb89468},
             {{-4.5f, 3, -3.5f}, {4.5f, 3.3f, 5.5f}, 0xa8553c},
             {{-4, 0, -3}, {4, 3, -2.75f}, 0xe8dcc4},
             {{3.75f, 0, -3}, {4, 3, 3}, 0xe8dcc4},
             {{-4, 0, 2.75f}, {0.4f, 3, 3}, 0xe8dcc4},
             {{1.7f, 0, 2.75f}, {4, 3, 3}, 0xe8dcc4},
             {{0.4f, 2.2f, 2.75f}, {1.7f, 3, 3}, 0xe8dcc4},
             {{-4, 0, -3}, {-3.75f, 3, -1}, 0xe8dcc4},
             {{-4, 0, 1}, {-3.75f, 3, 3}, 0xe8dcc4},
             {{-4, 0, -1}, {-3.75f, 1, 1}, 0xe8dcc4},
             {{-4, 2.3f, -1}, {-3.75f, 3, 1}, 0xe8dcc4},
             {{-3.92f, 1, -0.04f}, {-3.84f, 2.3f, 0.04f}, 0x5e4230},
             {{-3.92f, 1.62f, -1}, {-3.84f, 1.7f, 1}, 0x5e4230},
             /* The porch's posts, a table and a chest. */
             {{-3.9f, 0, 5.1f}, {-3.7f, 3, 5.3f}, 0x5e4230},
             {{3.7f, 0, 5.1f}, {3.9f, 3, 5.3f}, 0x5e4230},
             {{-1.6f, 0.75f, -1.4f}, {0, 0.83f, -0.5f}, 0x8a6240},
             {{-0.95f, 0, -1.1f}, {-0.65f, 0.75f, -0.8f}, 0x5e4230},
             {{-3.4f, 0, 1.9f}, {-2.2f, 0.7f, 2.6f}, 0x3f74b5},
             /* The arch, the tree and the maze. */
             {{6.5f, 0, 6}, {7.3f, 3, 7.5f}, 0xa8a094},
             {{9.7f, 0, 6}, {10.5f, 3, 7.5f}, 0xa8a094},
             {{6.3f, 3, 5.8f}, {10.7f, 3.7f, 7.7f}, 0xa8a094},
             {{-8.2f, 0, 6.8f}, {-7.8f, 3, 7.2f}, 0x5e4230},
             {{-10, 2.8f, 5}, {-6, 4.6f, 9}, 0x5d8a38},
             {{-9.2f, 4.6f, 5.8f}, {-6.8f, 5.6f, 8.2f}, 0x6d9a40},
             {{7, 0, -6}, {7.5f, 2, 2}, 0x4a7a38},
             {{9, 0, -4}, {9.5f, 2, 2}, 0x4a7a38},
             {{7, 0, -6}, {14, 2, -5.5f}, 0x4a7a38},
             {{9, 0, 1.5f}, {14, 2, 2}, 0x4a7a38},
             {{11, 0, -6}, {11.5f, 2, 0}, 0x4a7a38}};

static GLuint program;

static void draw_boxes(const elem_view *view) {
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, view->view);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, view->projection);
    for (size_t i = 0; i < sizeof boxes / sizeof boxes[0]; i++) {
        glUniform3fv(glGetUniformLocation(program, "low"), 1, boxes[i].low);
        glUniform3fv(glGetUniformLocation(program, "high"), 1, boxes[i].high);
        glUniform1i(glGetUniformLocation(program, "rgb"), boxes[i].rgb);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 14);
    }
}

static struct setting {
    const char *name;
    double hour;
    elem_weather_kind weather;
    vec3 eye, at;
} settings[] = {{"room", 16, ELEM_WEATHER_CLEAR, {3.2f, 1.6f, -2.3f}, {-1.5f, 1.1f, 2}},
                {"yard", 14.5, ELEM_WEATHER_CLEAR, {5, 4, 17}, {1, 1.2f, 3}},
                {"night", 23, ELEM_WEATHER_CLEAR, {-11, 4, 14}, {-1, 1, 2}},
                {"rain", 13, ELEM_WEATHER_RAIN, {-3, 1.6f, 3.6f}, {6, 1.2f, 7}}};

int main(int argc, char **argv) {
    app a;
    app_open(&a, "indoors", argc, argv);
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    program = program_make(
        "uniform mat4 view, projection;\nuniform vec3 low, high;\n"
        "void main() {\n"
        "    ivec3 corner = ivec3(0x287a, 0x02af, 0x31e3) >> gl_VertexID & 1;\n"
        "    gl_Position = projection * (view * vec4(mix(low, high, vec3(corner)), 1.0));\n"
        "}\n",
        NULL,
        "uniform int rgb;\nout vec4 color;\n"
        "void main() { color = vec4(ivec4(rgb >> 16, rgb >> 8, rgb, 255) & 255) / 255.0; }\n");
    glUseProgram(program);
    glEnable(GL_DEPTH_TEST);

    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    elem_outdoors *outdoors = elem_outdoors_create(el, NULL);
    elem_casters *casters = elem_casters_create(el, NULL);
    elem_lamp lamp = elem_lamp_at(el, (vec3){-0.8f, 1.3f, 0.2f});
    glm_vec3_copy((vec3){7, 3.6f, 1.3f}, lamp.color);
    lamp.range = 16;

    struct setting *now = &settings[0];
    while (app_frame(&a)) {
        for (int i = 0; i < 4; i++)
            if (a.frames == 1 ? i == 0 || app_scene_is(&a, settings[i].name)
                              : app_pressed(&a, GLFW_KEY_1 + i)) {
                now = &settings[i];
                app_look(&a, now->eye, now->at);
            }
        elem_weather weather = elem_weather_preset(now->weather);
        elem_set_time(el, a.time);
        elem_outdoors_update(outdoors, now->hour, &weather);
        elem_set_lamps(el, &lamp, now->hour > 20);

        elem_view view = app_view(&a), pass;
        elem_casters_still(casters); /* none of these boxes ever moves */
        while (elem_casters_next(casters, &view, &pass))
            draw_boxes(&pass);
        draw_boxes(&view);
        elem_draw(el, &view);
    }
    elem_destroy(el);
    app_close(&a);
    return 0;
}
