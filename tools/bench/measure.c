#define _POSIX_C_SOURCE 200809L
#include "bench.h"

#include <time.h>

double fill_ms;
int on_cpu;
static framebuffer screen;
static GLuint fill_program, floor_program, empty_array, query;

double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median(double *values, int count) {
    qsort(values, count, sizeof *values, ascending);
    return values[count / 2];
}

void screen_set(int width, int height, screen_kind kind) {
    framebuffer_free(&screen);
    screen = framebuffer_make(width, height, kind == SCREEN_FLOAT ? GL_RGBA16F : GL_RGBA8,
                              GL_DEPTH24_STENCIL8, kind == SCREEN_WINDOW ? 4 : 0);
}

void draw_fill(bench *b) {
    (void)b;
    glDisable(GL_DEPTH_TEST);
    glUseProgram(fill_program);
    glBindVertexArray(empty_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void draw_floor(bench *b) {
    glEnable(GL_DEPTH_TEST);
    glUseProgram(floor_program);
    glUniformMatrix4fv(glGetUniformLocation(floor_program, "view"), 1, GL_FALSE, b->view.view);
    glUniformMatrix4fv(glGetUniformLocation(floor_program, "projection"), 1, GL_FALSE,
                       b->view.projection);
    glBindVertexArray(empty_array);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void draw_all(bench *b) {
    elem_set_time(b->el, 2 + b->frame * 0.016);
    elem_draw(b->el, &b->view);
}

void measure_open(void) {
    static const char grey[] = "out vec4 color;\nvoid main() { color = vec4(0.3); }";
    headless_open(4, 5, HEADLESS_NO_DEBUG);
    printf("%s, %s\n", glGetString(GL_RENDERER), glGetString(GL_VERSION));
    on_cpu = strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") != NULL;
    fill_program = program_make("void main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> "
                                "1, 0.25, 0.5) * 4.0 - 1.0; }",
                                NULL, grey);
    floor_program = program_make(
        "uniform mat4 view, projection;\nvoid main() { gl_Position = projection * view * "
        "vec4((gl_VertexID & 1) * 1000 - 500, 0, (gl_VertexID >> 1) * 1000 - 500, 1); }",
        NULL, grey);
    glGenVertexArrays(1, &empty_array);
    glGenQueries(1, &query);
    screen_set(1920, 1080, SCREEN_FLOAT);
    fill_ms = measure(&(bench){0}, NULL, draw_fill);
    report("Fill", fill_ms, "fills", fill_ms);
}

/* Fills keep the GPU busy while the CPU queues the work, so that the timer sees no wait for it. */
static void start_frame(bench *b, work before) {
    for (int i = 0; i < 6 && !on_cpu; i++)
        draw_fill(b);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    if (before)
        before(b);
    b->frame++;
}

static double measure_once(bench *b, work before, work timed) {
    start_frame(b, before);
    if (on_cpu) {
        glFinish();
        double start = now_ms();
        timed(b);
        glFinish();
        return now_ms() - start;
    }
    GLuint64 nanoseconds;
    glBeginQuery(GL_TIME_ELAPSED, query);
    timed(b);
    glEndQuery(GL_TIME_ELAPSED);
    glGetQueryObjectui64v(query, GL_QUERY_RESULT, &nanoseconds);
    return (double)nanoseconds * 1e-6;
}

double measure(bench *b, work before, work timed) {
    double times[31];
    int count = on_cpu ? 3 : 31, warm_up = on_cpu ? 1 : 5;
    for (int i = -warm_up; i < count; i++)
        times[i < 0 ? 0 : i] = measure_once(b, before, timed);
    return median(times, count);
}

double measure_by_clock(bench *b, work timed, int runs) {
    double times[5];
    for (int i = 0; i < 5; i++) {
        glFinish();
        double start = now_ms();
        for (int run = 0; run < runs; run++, b->frame++)
            timed(b);
        glFinish();
        times[i] = (now_ms() - start) / runs;
    }
    return median(times, 5);
}

void report_memory(const char *name, const elem_context *el) {
    printf("%-64s %9.1f MiB\n", name, (double)elem_get_gpu_bytes(el) / 1048576);
}

/* Medians of each pass. Returns how many passes there are. */
static size_t time_passes(bench *b, work before, work timed, elem_timing passes[48]) {
    static double times[48][15];
    size_t count = 0;
    elem_set_timing(b->el, 1);
    for (int run = 0; run < 15; run++) {
        start_frame(b, before);
        timed(b);
        glFinish();
        count = elem_get_timings(b->el, passes, 48);
        for (size_t i = 0; i < count; i++)
            times[i][run] = passes[i].milliseconds;
    }
    elem_set_timing(b->el, 0);
    for (size_t i = 0; i < count; i++)
        passes[i].milliseconds = median(times[i], 15);
    return count;
}

double measure_pass(bench *b, work timed, const char *pass) {
    elem_timing passes[48];
    for (size_t i = time_passes(b, NULL, timed, passes); i-- > 0;)
        if (!strcmp(passes[i].pass, pass))
            return passes[i].milliseconds;
    return NAN;
}

void print_passes(bench *b, work before, work timed) {
    elem_timing passes[48];
    size_t count = on_cpu ? 0 : time_passes(b, before, timed, passes);
    for (size_t i = 0; i < count; i++)
        printf("%s %s %.3f%s", i ? "" : "   ", passes[i].pass, passes[i].milliseconds,
               i + 1 < count ? "," : "\n");
}

void report(const char *name, double milliseconds, const char *unit, double unit_ms) {
    printf("%-64s %9.4f ms", name, milliseconds);
    if (unit)
        printf(" %8.2f %s", milliseconds / unit_ms, unit);
    printf("\n");
    fflush(stdout);
}

bench bench_open(vec3 eye, vec3 at) {
    app camera = {.fov = 0.9f, .near_plane = 0.1f, .far_plane = 5000};
    app_look(&camera, eye, at);
    return (bench){.el = elem_create(NULL), .view = app_view(&camera)};
}

static GLuint compute_make(const char *head, const char *tail) {
    const char *pieces[] = {"#version 450\n", head, tail};
    GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 3, pieces);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[1024];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        fprintf(stderr, "%s\n", log);
        exit(1);
    }
    return program;
}

static void dispatch(bench *b) {
    const int *groups = b->data;
    glUseProgram((GLuint)groups[3]);
    glDispatchCompute(groups[0], groups[1], groups[2]);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
}

double measure_kernel(GLenum target, GLenum format, const int size[3], const char *functions,
                      const char *value) {
    static const int shapes[][3] = {{8, 8, 1}, {16, 16, 1}, {32, 16, 1}, {32, 4, 2}};
    int cube = target == GL_TEXTURE_CUBE_MAP;
    GLuint texture;
    glCreateTextures(target, 1, &texture);
    if (cube)
        glTextureStorage2D(texture, 1, format, size[0], size[1]);
    else
        glTextureStorage3D(texture, 1, format, size[0], size[1], size[2]);
    glBindImageTexture(0, texture, 0, GL_TRUE, 0, GL_WRITE_ONLY, format);
    double best = INFINITY;
    for (size_t i = 0; i < sizeof shapes / sizeof shapes[0]; i++) {
        const int *shape = shapes[i];
        char tail[1024];
        snprintf(
            tail, sizeof tail,
            "\nlayout(local_size_x = %d, local_size_y = %d, local_size_z = %d) in;\n"
            "layout(binding = 0) uniform writeonly image%s result;\n"
            "void main() { ivec3 at = ivec3(gl_GlobalInvocationID); imageStore(result, at, %s); }",
            shape[0], shape[1], shape[2], cube ? "Cube" : "3D", value);
        int groups[4] = {size[0] / shape[0], size[1] / shape[1], size[2] / shape[2],
                         (int)compute_make(functions, tail)};
        best = fmin(best, measure(&(bench){.data = groups}, NULL, dispatch));
        glDeleteProgram((GLuint)groups[3]);
    }
    glDeleteTextures(1, &texture);
    return best;
}
