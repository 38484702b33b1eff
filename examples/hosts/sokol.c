/* A sokol_gfx program with a sky, shadows and weather.
 *   make build/hosts/sokol SOKOL=path/to/sokol
 *   build/hosts/sokol [HOUR [storm]] */
#define SOKOL_IMPL
#define SOKOL_GLCORE
#include <sokol_app.h>
#include <sokol_gfx.h>
#include <sokol_glue.h>
#include <sokol_log.h>

#define ELEMENTS_IMPLEMENTATION
#include "elements.h"

#include <cglm/cglm.h>

/* Each box is 36 vertices made from their index. */
static const char *const vertex_source =
    "#version 410\n"
    "uniform mat4 to_clip;\n"
    "flat out vec3 paint;\n"
    "const int strip[14] = int[](6, 7, 4, 5, 1, 7, 3, 6, 2, 4, 0, 1, 2, 3);\n"
    "void main() {\n"
    "    int bits = strip[gl_VertexID / 3 + gl_VertexID % 3];\n"
    "    vec3 corner = vec3(bits & 1, bits >> 1 & 1, bits >> 2) - vec3(0.5, 0.0, 0.5);\n"
    "    float i = float(gl_InstanceID), turn = 2.4 * i;\n"
    "    vec3 p = corner * vec3(1.5, 1.0 + 4.0 * fract(0.37 * i), 1.5) +\n"
    "             2.5 * sqrt(i) * vec3(cos(turn), 0.0, sin(turn));\n"
    "    paint = 0.65 + 0.2 * cos(i + vec3(0.0, 1.0, 2.0));\n"
    "    if (gl_InstanceID == 0) {\n"
    "        p = (corner - vec3(0.0, 1.0, 0.0)) * vec3(2000.0, 1.0, 2000.0);\n"
    "        paint = vec3(0.5, 0.58, 0.36);\n"
    "    }\n"
    "    gl_Position = to_clip * vec4(p, 1.0);\n"
    "}\n";
static const char *const fragment_source = "#version 410\n"
                                           "flat in vec3 paint;\n"
                                           "out vec4 color;\n"
                                           "void main() { color = vec4(paint, 1.0); }\n";

static sg_pipeline pipeline;
static elem_context *el;
static elem_outdoors *outdoors;
static double seconds, hour = 15;
static int stormy;

static void start(void) {
    sg_setup(&(sg_desc){.environment = sglue_environment(), .logger.func = slog_func});
    sg_shader shader = sg_make_shader(
        &(sg_shader_desc){.vertex_func.source = vertex_source,
                          .fragment_func.source = fragment_source,
                          .uniform_blocks[0] = {.stage = SG_SHADERSTAGE_VERTEX,
                                                .size = sizeof(mat4),
                                                .glsl_uniforms[0] = {.type = SG_UNIFORMTYPE_MAT4,
                                                                     .glsl_name = "to_clip"}}});
    pipeline = sg_make_pipeline(&(sg_pipeline_desc){
        .shader = shader, .depth = {.compare = SG_COMPAREFUNC_LESS_EQUAL, .write_enabled = true}});
    el = elem_create(NULL);
    outdoors = elem_outdoors_create(el, NULL);
}

static void draw_world(const float *view, const float *projection) {
    mat4 v, p, to_clip;
    memcpy(v, view, sizeof v);
    memcpy(p, projection, sizeof p);
    glm_mat4_mul(p, v, to_clip);
    sg_apply_uniforms(0, &SG_RANGE(to_clip));
    sg_draw(0, 36, 30);
}

static void frame(void) {
    mat4 view, projection;
    elem_weather storm = elem_weather_preset(ELEM_WEATHER_THUNDERSTORM);
    seconds += sapp_frame_duration();
    float turn = 0.6f + 0.05f * (float)seconds;
    glm_lookat((vec3){22 * sinf(turn), 6, 22 * cosf(turn)}, (vec3){0, 3, 0}, GLM_YUP, view);
    glm_perspective(0.8f, sapp_widthf() / sapp_heightf(), 0.1f, 3000, projection);

    /* The pass must keep its depth until the library has drawn, so all of this is inside it. */
    sg_begin_pass(&(sg_pass){.swapchain = sglue_swapchain()});
    sg_apply_pipeline(pipeline);
    draw_world(view[0], projection[0]);

    elem_set_time(el, seconds);
    elem_outdoors_update(outdoors, hour, stormy ? &storm : NULL);
    for (elem_view pass; elem_outdoors_next(outdoors, view[0], projection[0], &pass);)
        draw_world(pass.view, pass.projection);

    sg_end_pass();
    sg_commit();
}

static void stop(void) {
    elem_destroy(el);
    sg_shutdown();
}

sapp_desc sokol_main(int argc, char **argv) {
    hour = argc > 1 ? strtod(argv[1], NULL) : hour;
    stormy = argc > 2 && !strcmp(argv[2], "storm");
    return (sapp_desc){.init_cb = start,
                       .frame_cb = frame,
                       .cleanup_cb = stop,
                       .width = 800,
                       .height = 450,
                       .sample_count = 4,
                       .gl = {4, 5},
                       .window_title = "elements.h in sokol",
                       .logger.func = slog_func};
}
