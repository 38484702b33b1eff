/* Water: drawn, and its substep beside a plain copy of its state. */
#include "bench.h"

enum { SUBSTEPS = 100 };

static void draw_water(bench *b) {
    elem_set_time(b->el, 2 + b->frame * 0.016);
    elem_water_draw(b->effect, &b->view);
}

/* A bowl 1 m a cell, centred on the origin, whose floor is level with the bench's. */
static elem_water *fill_a_bowl(elem_context *el, int side, float level) {
    float *heights = malloc(sizeof(float) * side * side), half = (float)side / 2;
    for (int i = 0; i < side * side; i++)
        heights[i] = 0.3f * sinf(0.3f * (i % side)) * sinf(0.2f * (int)(i / side));
    elem_terrain_desc desc = {heights,     side, side, {-half, 0, -half}, {2 * half, 2 * half},
                              .no_draw = 1};
    elem_terrain_create(el, &desc);
    elem_water *water = elem_water_create(el, NULL);
    for (int i = 0; i < side * side; i++) /* a swell keeps all of it moving */
        heights[i] = level - heights[i] + 0.2f * sinf(0.05f * (i % side) + 0.03f * (int)(i / side));
    elem_water_set_depths(water, heights);
    free(heights);
    return water;
}

static void draw_cases(int flows) {
    bench b = bench_open((vec3){0, 6, 0}, (vec3){0, 6, -10});
    elem_water_params params = elem_water_defaults();
    params.level = 3;
    params.sea = 1;
    elem_sky_create(b.el, NULL);
    b.effect = flows ? fill_a_bowl(b.el, 1024, 3) : elem_water_create(b.el, NULL);
    elem_water_update(b.effect, &params);
    elem_water_step(b.effect, on_cpu ? 0.1f : 3);
    for (int kind = SCREEN_WINDOW; kind >= SCREEN_FLOAT; kind--) {
        static const char *const targets[] = {"RGBA16F", "RGBA8", "RGBA8 x 4"};
        char name[80];
        screen_set(1920, 1080, kind);
        snprintf(name, sizeof name, "%s water over half the screen, %s",
                 flows ? "Flowing" : "Still", targets[kind]);
        report(name, measure(&b, draw_floor, draw_water), "fills", fill_ms);
        if (kind != SCREEN_BYTES)
            print_passes(&b, draw_floor, draw_water);
    }
    elem_destroy(b.el);
}

static void step(bench *b) {
    elem_water_step(b->effect, *(const float *)b->data);
}

static void frame_step(bench *b) {
    elem_water_step(b->effect, 1 / 60.0f);
}

static void copy_state(bench *b) {
    const GLuint *made = b->data;
    glUseProgram(made[2]);
    for (int i = 0; i < SUBSTEPS; i++) {
        glBindTextureUnit(0, made[i & 1]);
        glBindImageTexture(0, made[~i & 1], 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA32F);
        glDispatchCompute(made[3] / 16, made[3] / 16, 1);
        glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    }
}

static double copy_ms(int side) {
    const char *source = "#version 450\nlayout(local_size_x = 16, local_size_y = 16) in;\n"
                         "uniform sampler2D from;\nwriteonly uniform image2D to;\n"
                         "void main() { ivec2 at = ivec2(gl_GlobalInvocationID);\n"
                         "imageStore(to, at, texelFetch(from, at, 0)); }";
    GLuint made[4] = {0, 0, glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source), (GLuint)side};
    glCreateTextures(GL_TEXTURE_2D, 2, made);
    for (int i = 0; i < 2; i++)
        glTextureStorage2D(made[i], 1, GL_RGBA32F, side, side);
    double ms = measure(&(bench){.data = made}, NULL, copy_state) / SUBSTEPS;
    glDeleteTextures(2, made);
    glDeleteProgram(made[2]);
    return ms;
}

void bench_water(void) {
    draw_cases(0);
    draw_cases(1);
    for (int side = 256; side <= (on_cpu ? 256 : 2048); side *= 2) {
        bench b = bench_open((vec3){0, 1, 0}, (vec3){1, 1, 0});
        elem_water_params params = elem_water_defaults();
        /* At so low a top speed, every substep that is issued is taken, each 0.75 of a cell. */
        const float top_speed = 0.1f;
        const float seconds = (SUBSTEPS - 0.5f) * 0.75f / (top_speed * (2 + sqrtf(2)));
        char name[80];
        b.effect = fill_a_bowl(b.el, side, 4.5f);
        b.data = &seconds;
        snprintf(name, sizeof name, "A frame's step at %d x %d", side, side);
        report(name, measure(&b, NULL, frame_step), "fills", fill_ms);
        params.top_speed = top_speed;
        params.rain = 10;
        elem_water_update(b.effect, &params);
        double ms = measure(&b, NULL, step) / SUBSTEPS;
        snprintf(name, sizeof name, "A wet substep there, %.1f ps a cell", ms * 1e9 / side / side);
        report(name, ms, "copies", copy_ms(side));
        elem_destroy(b.el);
    }
}
