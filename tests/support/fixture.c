#include "support/quirks.h"
#include "support/support.h"

elem_context *el;
static void *gl_context;
static char last_logged[1100], first_gl_message[1100];
static int logged;
static uint64_t random_state;

static void GLAD_API_PTR on_gl_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                       GLsizei length, const GLchar *text, const void *user) {
    (void)source, (void)length, (void)user;
    /* NVIDIA remarks on renderbuffers, clears and readbacks, and it and zink on a
     * shader that they specialise for new state. */
    int remark = type != GL_DEBUG_TYPE_ERROR &&
                 (id == 131169 || id == 131076 || id == 131139 || id == 131154 || id == 131218 ||
                  strstr(text, "shader variant"));
    if (severity != GL_DEBUG_SEVERITY_NOTIFICATION && !remark && !first_gl_message[0])
        snprintf(first_gl_message, sizeof first_gl_message, "%u: %s", id, text);
}

void test_watch_gl(void) {
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DEBUG_SEVERITY_LOW, 0, NULL, GL_TRUE);
    glDebugMessageCallback(on_gl_message, NULL);
}

static void on_log(elem_result result, const char *message, void *user) {
    (void)result, (void)user;
    snprintf(last_logged, sizeof last_logged, "%s", message);
    logged++;
}

elem_desc test_desc(void) {
    return (elem_desc){.get_proc = spy_get_proc,
                       .callbacks = {spy_allocate, spy_release, on_log, NULL}};
}

/* cmocka passes over a test with no name. */
void test_choose(struct CMUnitTest *tests, size_t count, const char *filter) {
    const char *kind = getenv("ELEM_TESTS");
    if (filter)
        cmocka_set_test_filter(filter);
    for (size_t i = 0; kind && i < count; i++)
        if (!strcmp(kind, tests[i].initial_state ? "quick" : "slow"))
            tests[i].name = NULL;
}

/* A GL context of its own keeps each test's state from the next. */
int test_setup(void **state) {
    (void)state;
    gl_context = headless_open(4, 5, 0);
    test_watch_gl();
    logged = 0;
    first_gl_message[0] = last_logged[0] = 0;
    random_state = 1;
    faults = (spy_faults){0};
    quirks_reset();
    live_allocations = live_gl_objects = 0;
    elem_desc desc = test_desc();
    el = elem_create(&desc);
    spy = (spy_counts){0};
    return el == NULL;
}

int test_teardown(void **state) {
    (void)state;
    headless_make_current(gl_context);
    elem_destroy(el);
    release_test_pictures();
    GLenum error = glGetError();
    headless_close(gl_context);
    if (logged)
        print_error("the library logged: %s\n", last_logged);
    if (first_gl_message[0] || error)
        print_error("GL error 0x%x, message %s\n", error, first_gl_message);
    if (live_allocations || live_gl_objects)
        print_error("leaked %ld allocations, %ld GL objects\n", live_allocations, live_gl_objects);
    return logged || first_gl_message[0] || error || live_allocations || live_gl_objects;
}

int forgive_logged(void) {
    int count = logged;
    logged = 0;
    return count;
}

void check_refused(int failed, const char *words, const char *file, int line) {
    int count = forgive_logged();
    if (failed && count == 1 && strstr(last_logged, words))
        return;
    print_error("expected one refusal with \"%s\"; failed: %d, logged %d, the last: %s\n", words,
                failed, count, last_logged);
    _fail(file, line);
}

void check_between(double value, double low, double high, const char *text, const char *file,
                   int line) {
    int holds = value >= low && value <= high;
    if (!holds || getenv("ELEM_TEST_VERBOSE"))
        print_message("%s:%d: %s is %g, allowed %g to %g\n", file, line, text, value, low, high);
    if (!holds)
        _fail(file, line);
}

double test_random(double low, double high) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * ldexp((double)(random_state >> 11), -53);
}
