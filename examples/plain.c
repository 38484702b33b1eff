/* A program that knows nothing of light: flat-coloured boxes and a ten-line shader. The lines
 * marked with a plus give it a sky, shadows and weather.
 * --scene bare, noon, dusk, night, storm or snow; the keys 1 to 6 do the same. */
#include "common/app.h"

static const char *const vertex_shader = "#version 330\n"
                                         "uniform mat4 view, projection;\n"
                                         "layout(location = 0) in vec3 position;\n"
                                         "layout(location = 1) in vec3 paint;\n"
                                         "flat out vec3 color;\n"
                                         "void main() { color = paint; gl_Position = projection * "
                                         "(view * vec4(position, 1.0)); }\n";
static const char *const fragment_shader = "#version 330\n"
                                           "flat in vec3 color;\n"
                                           "out vec4 pixel;\n"
                                           "void main() { pixel = vec4(color, 1.0); }\n";

enum {
    GRASS = 0x789a48,
    HEDGE = 0x568a3a,
    PINE = 0x35603c,
    LEAF = 0x7fa03c,
    RUST = 0xd08a32,
    SAND = 0xcdb98e,
    STONE = 0xb4aca0,
    PLASTER = 0xeadfc8,
    TIMBER = 0x5e4230,
    PLANK = 0xa87c4e,
    TILE = 0xb0533a,
    SLATE = 0x56677c,
    IRON = 0x38383c,
    RED = 0xc8452f,
    BLUE = 0x3f74b5,
    YELLOW = 0xe2b13c,
    PANE = 0xffc060
};

static struct vertex { vec3 position, color; } vertices[36 * 5000];
static int vertex_count;
static GLuint program;

static float chance(float low, float high) {
    static unsigned seed = 1;
    seed = seed * 1664525 + 1013904223;
    return low + (high - low) * (float)(seed >> 8) / 16777216;
}

/* A box that stands on `foot`. Its top is `top` times as wide each way, and is moved by top[1]
 * along z. */
static void shape(vec3 foot, vec3 size, vec3 top, float yaw, int rgb) {
    float tint = rgb == PANE ? 1 : chance(0.92f, 1.06f);
    for (const char *corner = "046062137175015054267273023031457476"; *corner; corner++) {
        struct vertex *v = &vertices[vertex_count++];
        int bits = *corner - '0', high = bits >> 1 & 1;
        vec3 p = {((bits & 1) - 0.5f) * size[0] * (high ? top[0] : 1), high * size[1],
                  ((bits >> 2) - 0.5f) * size[2] * (high ? top[2] : 1) + high * top[1]};
        glm_vec3_rotate(p, yaw, GLM_YUP);
        glm_vec3_add(foot, p, v->position);
        glm_vec3_scale((vec3){rgb >> 16, rgb >> 8 & 255, rgb & 255}, tint / 255, v->color);
    }
}

static void box(float x, float y, float z, float wide, float high, float deep, int rgb) {
    shape((vec3){x, y, z}, (vec3){wide, high, deep}, (vec3){1, 0, 1}, 0, rgb);
}

static void spire(float x, float y, float z, float wide, float high, float yaw, int rgb) {
    shape((vec3){x, y, z}, (vec3){wide, high, wide}, (vec3){0, 0, 0}, yaw, rgb);
}

/* In a wall that faces east, or else south. */
static void window(float x, float y, float z, int east) {
    box(x, y - 0.1f, z, east ? 0.3f : 1.15f, 0.1f, east ? 1.15f : 0.3f, TIMBER);
    box(x, y, z, east ? 0.1f : 1, 1.15f, east ? 1 : 0.1f, TIMBER);
    for (int i = 0; i < 4; i++) {
        float aside = i & 1 ? 0.22f : -0.22f;
        box(x + (east ? 0 : aside), y + (i & 2 ? 0.6f : 0.08f), z + (east ? aside : 0),
            east ? 0.12f : 0.36f, 0.45f, east ? 0.36f : 0.12f, PANE);
    }
}

/* Its ridge runs east and west. */
static void house(float x, float z, float wide, float deep, float high, int roof) {
    float rise = 0.5f * deep, east = x + wide / 2, south = z + deep / 2;
    box(x, 0, z, wide + 0.3f, 0.6f, deep + 0.3f, STONE);
    box(x, 0, z, wide, high, deep, PLASTER);
    shape((vec3){x, high, z}, (vec3){wide, rise, deep}, (vec3){1, 0, 0}, 0, PLASTER);
    box(x, high - 0.2f, z, wide + 0.16f, 0.22f, deep + 0.08f, TIMBER);
    box(east, high, z, 0.14f, rise - 0.1f, 0.2f, TIMBER);
    for (int i = 0; i <= 3; i++) {
        box(x + wide * (i / 3.0f - 0.5f), 0, south, 0.24f, high, 0.2f, TIMBER);
        box(east, 0, z + deep * (i / 3.0f - 0.5f), 0.2f, high, 0.24f, TIMBER);
    }
    for (int side = -1; side <= 1; side += 2) {
        for (int course = 0; course < (rise + 0.5f) / 0.4f; course++) { /* of tiles */
            float out = 0.2f + 0.4f * course;
            shape((vec3){x, high + rise - out - 0.05f, z + side * (out + 0.05f)},
                  (vec3){wide + 1, 0.42f, 0.42f}, (vec3){1, side * -0.3f, 0.7f}, 0, roof);
        }
        window(x + side * wide / 3, 1.3f, south, 0);
        window(east, 1.3f, z + side * deep / 3, 1);
    }
    box(x - wide / 4, high, z + 0.9f, 0.8f, rise + 0.8f, 0.8f, STONE);
    box(x - wide / 4, high + rise + 0.8f, z + 0.9f, 1, 0.15f, 1, IRON);
    box(x, 0.3f, south, 1.1f, 2.1f, 0.36f, PLANK);
    box(x, 0, south + 0.7f, 2.2f, 0.3f, 1.4f, STONE);
}

static void tower(float x, float z) {
    shape((vec3){x, 0, z}, (vec3){5.4f, 11, 5.4f}, (vec3){0.8f, 0, 0.8f}, 0, STONE);
    box(x, 11, z, 5.2f, 0.4f, 5.2f, TIMBER);
    box(x, 11.4f, z, 4.4f, 2.6f, 4.4f, PLASTER);
    window(x + 2.2f, 12.1f, z, 1);
    window(x, 12.1f, z + 2.2f, 0);
    spire(x, 13.8f, z, 5.8f, 5, 0, SLATE);
}

static void maze(float x, float z) {
    static const char *const rows[] = {"#############", "#   #     # #", "# # # ### # #",
                                       "# #   #     #", "# ##### ### #", "#     #   #  ",
                                       "### # ### ###", "#   #   #   #", "# ##### ### #",
                                       "#     #     #", "#############"};
    box(x + 7.8f, 0, z + 6.5f, 17, 0.01f, 14.4f, SAND);
    for (int i = 0; i < 11 * 13; i++) {
        int row = i / 13, column = i % 13;
        if (rows[row][column] == '#')
            box(x + 1.3f * column, 0, z + 1.3f * row, column & 1 ? 1.9f : 0.7f, 1.05f,
                row & 1 ? 1.9f : 0.7f, HEDGE);
    }
}

static void pine(float x, float z, float high) {
    float yaw = chance(0, 2);
    box(x, 0, z, 0.05f * high, 0.3f * high, 0.05f * high, TIMBER);
    for (int i = 0; i < 4; i++)
        spire(x, high * (0.16f + 0.17f * i), z, high * (0.44f - 0.085f * i), 0.36f * high,
              yaw + 0.7f * i, PINE);
}

static void oak(float x, float z, float high, int leaves) {
    box(x, 0, z, 0.08f * high, 0.6f * high, 0.08f * high, TIMBER);
    for (int i = 0; i < 90; i++) {
        float up = chance(-0.6f, 1), turn = chance(0, 6.3f), size = high * chance(0.08f, 0.15f);
        float out = 0.3f * high * sqrtf(1 - up * up);
        box(x + out * cosf(turn), high * (0.58f + 0.3f * up), z + out * sinf(turn), size,
            0.8f * size, size, leaves);
    }
}

static void crate(float x, float y, float z, float size, float yaw, int rgb) {
    shape((vec3){x, y, z}, (vec3){size, size, size}, (vec3){1, 0, 1}, yaw, rgb);
}

static void stall(float x, float z) {
    for (int i = 0; i < 4; i++)
        box(x + (i & 1 ? 1.3f : -1.3f), 0, z + (i & 2 ? 0.9f : -0.9f), 0.12f, 2.2f, 0.12f, TIMBER);
    for (int i = 0; i < 7; i++) /* a striped awning */
        shape((vec3){x + 0.45f * (i - 3), 2.15f, z}, (vec3){0.45f, 0.55f, 2.5f}, (vec3){1, 0, 0}, 0,
              i & 1 ? PLASTER : BLUE);
    box(x, 0, z + 0.5f, 2.4f, 0.8f, 0.8f, PLANK);
    for (int i = 0; i < 4; i++)
        crate(x + 0.55f * i - 0.8f, 0.8f, z + 0.5f, 0.3f, chance(0, 1), i & 1 ? RED : YELLOW);
}

enum { TORCHES = 5 };
static vec3 torches[TORCHES] = {{0.7f, 1.9f, 5.9f},
                                {0.7f, 1.9f, 9.1f},
                                {4.2f, 1.9f, -0.2f},
                                {9.6f, 1.9f, 8.2f},
                                {-9, 1.9f, -2.6f}};

static void build_yard(void) {
    for (int row = 0; row < 20; row++)
        for (int i = 0; i < 30; i++)
            box(0.8f + 0.8f * row, 0, -1.4f + 0.8f * i + 0.4f * (row % 2), 0.8f, 0.015f, 0.8f,
                STONE);
    stall(10.4f, -0.4f);
    crate(8.6f, 0, 5.2f, 1.1f, 0.3f, RED);
    crate(9.7f, 0, 4.5f, 0.75f, -0.2f, BLUE);
    crate(8.6f, 1.1f, 5.2f, 0.6f, 0.8f, YELLOW);
    crate(6.7f, 0, -2.6f, 0.9f, 0.1f, PLANK);
    crate(6.8f, 0, -3.7f, 0.7f, 0.5f, PLANK);
    for (int i = 0; i < 12; i++) /* a fence */
        box(8.2f + 0.9f * i, 0, -2.6f, 0.14f, 1.1f, 0.14f, PLASTER);
    box(13.2f, 0.4f, -2.6f, 10, 0.12f, 0.06f, PLASTER);
    box(13.2f, 0.8f, -2.6f, 10, 0.12f, 0.06f, PLASTER);
    for (int i = 0; i < TORCHES; i++) {
        box(torches[i][0], 0, torches[i][2], 0.45f, 0.4f, 0.45f, STONE);
        box(torches[i][0], 0, torches[i][2], 0.12f, 1.7f, 0.12f, IRON);
        shape((vec3){torches[i][0], 1.7f, torches[i][2]}, (vec3){0.12f, 0.2f, 0.12f},
              (vec3){1.3f, 0, 1.3f}, 0, IRON);
    }
}

static void build_country(void) {
    box(0, -1, 0, 6000, 1, 6000, GRASS);
    box(-60, 0, -0.9f, 121, 0.01f, 2, SAND);
    for (int i = 0; i < 14; i++) /* rows of wheat */
        box(-44, 0, 4 + 1.6f * i, 34, 0.7f, 1, 0xd2b25a);
    for (int i = 0; i < 520; i++) { /* woods, with a gap for the setting sun */
        float turn = chance(1.8f, 5.6f), away = 45 + 260 * powf(chance(0, 1), 2);
        if (fabsf(turn - 2.95f) > 0.32f || away > 130)
            pine(away * cosf(turn), away * sinf(turn), chance(5, 11));
    }
    for (int i = 0; i < 180; i++) { /* hills */
        float turn = 0.035f * i, away = chance(900, 3400), wide = away * chance(0.2f, 0.4f);
        float high = wide * chance(0.12f, 0.36f) * fminf(0.25f + fabsf(turn - 3.15f), 1.1f);
        spire(away * cosf(turn), 0, away * sinf(turn), wide, high, chance(0, 2), 0x66786a);
    }
}

static void build_world(void) {
    house(2, -5.6f, 7.5f, 6, 3.4f, TILE);
    house(-13, -8, 7, 5, 3, SLATE);
    tower(-30, -13);
    maze(-16.2f, 1);
    oak(6, -13, 8, RUST);
    oak(-7, -16, 10, LEAF);
    oak(-21, -3.5f, 6, LEAF);
    oak(-11, 19.5f, 7.5f, RUST);
    build_yard();
    build_country();
}

static void upload_world(void) {
    GLuint array, buffer;
    program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, i ? &fragment_shader : &vertex_shader, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, vertex_count * sizeof *vertices, vertices, GL_STATIC_DRAW);
    for (GLuint i = 0; i < 2; i++) {
        glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, sizeof *vertices,
                              (void *)(i * sizeof(vec3)));
        glEnableVertexAttribArray(i);
    }
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.55f, 0.75f, 0.95f, 1);
}

static void draw_world(const float *view, const float *projection) {
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, view);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, projection);
    glDrawArrays(GL_TRIANGLES, 0, vertex_count);
}

/* Extras, which a program can do without: six scenes, flames on the posts and windows that glow. */
enum { BARE, NOON, DUSK, NIGHT, STORM, SNOW, SCENES };
static const struct scene {
    const char *name;
    double hour, start; /* the clock's, in seconds */
    elem_weather_kind weather;
    float cloud_cover;
} scenes[SCENES] = {{"bare", 12, 0, ELEM_WEATHER_CLEAR, 0},
                    {"noon", 13.4, 0, ELEM_WEATHER_CLEAR, 0.25f},
                    {"dusk", 17.85, 0, ELEM_WEATHER_PARTLY_CLOUDY, 0.3f},
                    {"night", 22.5, 0, ELEM_WEATHER_CLEAR, 0.15f},
                    {"storm", 16, 0, ELEM_WEATHER_THUNDERSTORM, 1},
                    {"snow", 14.8, 0, ELEM_WEATHER_SNOW, 0.5f}};
static elem_weather weather;
static double hour;

static void light_up(elem_context *el, int lit) {
    static elem_fire *fire;
    elem_flame flames[TORCHES];
    for (int i = 0; i < TORCHES; i++) {
        elem_fire_preset(el, ELEM_FIRE_BRAZIER, torches[i], NULL, &flames[i]);
        flames[i].diameter = 0.24f;
        flames[i].lean = 0.2f;
        flames[i].light.strength *= 7;
    }
    fire = fire ? fire : elem_fire_create(el, NULL);
    elem_fire_update(fire, flames, lit ? TORCHES : 0);
    elem_relight_params params = elem_relight_defaults();
    glm_vec3_copy((vec3){1, 0xc0 / 255.0f, 0x60 / 255.0f}, params.glow_colors[0]); /* PANE */
    params.glow_color_count = lit;
    elem_relight_update(elem_get_relight(el), &params);
}

/* Puts the storm where the camera looks, and returns the time of its first bolt. */
static double first_bolt(elem_context *el) {
    elem_lightning_params storm = elem_lightning_defaults();
    elem_strike strike = {0};
    glm_vec3_copy((vec3){-700, 0, -130}, storm.center);
    storm.rate = weather.lightning;
    storm.least_distance = 0;
    storm.most_distance = 100;
    storm.ground_share = 1;
    elem_lightning_update(elem_get_lightning(el), &storm);
    elem_lightning_strikes(elem_get_lightning(el), 0, 60, &strike, 1);
    return strike.time;
}

static int choose_scene(app *a, elem_context *el) {
    static int scene = NOON;
    for (int i = 0; i < SCENES; i++)
        if (a->frames == 1 ? app_scene_is(a, scenes[i].name) : app_pressed(a, GLFW_KEY_1 + i))
            scene = i;
    hour = scenes[scene].hour;
    weather = elem_weather_preset(scenes[scene].weather);
    weather.cloud_cover = scenes[scene].cloud_cover;
    weather.wind_speed = fminf(weather.wind_speed, 4);
    weather.puddles *= 1.4f;
    light_up(el, scene >= DUSK);
    if (a->frames == 1) {
        app_measure(a, el);
        a->time += scene == STORM ? first_bolt(el) + 0.02 : scenes[scene].start;
    }
    return scene;
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "plain", argc, argv);
    app_look(&a, (vec3){21, 6, 13.5f}, (vec3){0, 3.5f, 2.2f});
    build_world();
    upload_world();
    elem_context *el = elem_create(NULL);                     /* + */
    elem_outdoors *outdoors = elem_outdoors_create(el, NULL); /* + */

    while (app_frame(&a)) {
        mat4 view, projection;
        glm_lookat(a.eye, a.at, GLM_YUP, view);
        glm_perspective(0.72f, a.screen.width / fmaxf(a.screen.height, 1), 0.1f, 5000, projection);
        draw_world(view[0], projection[0]);

        /* Extras. */
        if (choose_scene(&a, el) == BARE)
            continue;
        if (elem_get_casters(el)) /* nothing here moves, so most shadow maps can stay */
            elem_casters_still(elem_get_casters(el));

        elem_set_time(el, a.time);                                                         /* + */
        elem_outdoors_update(outdoors, hour, &weather);                                    /* + */
        for (elem_view pass; elem_outdoors_next(outdoors, view[0], projection[0], &pass);) /* + */
            draw_world(pass.view, pass.projection);                                        /* + */
    }
    /* Extras: a program that is about to exit need not. */
    elem_destroy(el);

    app_close(&a);
    return 0;
}
