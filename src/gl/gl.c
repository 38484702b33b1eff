#include "gl/gl.h"

#define ELEM__GL_HINT                                                                 \
    "ask for OpenGL 4.5 (in GLFW, the window hints GLFW_CONTEXT_VERSION_MAJOR 4 and " \
    "GLFW_CONTEXT_VERSION_MINOR 5)"

ELEM__PRIVATE int elem__gl_integer(const elem__gl *gl, unsigned name) {
    int value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

static int elem__gl_has(const elem__gl *gl, const char *extension) {
    int count = elem__gl_integer(gl, ELEM__GL_NUM_EXTENSIONS);
    for (int i = 0; i < count; i++) {
        const char *name = (const char *)gl->GetStringi(ELEM__GL_EXTENSIONS, (unsigned)i);
        if (name && !strcmp(name, extension))
            return 1;
    }
    return 0;
}

/* Fills the table and returns the name of the first function that is missing, or NULL. */
static const char *elem__gl_fill(elem__gl *gl, elem_get_proc get_proc) {
#define ELEM__GL_ENTRY(result, name, parameters) {"gl" #name, offsetof(elem__gl, name)},
    static const struct {
        const char *name;
        size_t offset;
    } entries[] = {{"glMemoryBarrier", offsetof(elem__gl, Barrier)},
                   ELEM__GL_FUNCTIONS(ELEM__GL_ENTRY)};
    const char *missing = NULL;
    for (size_t i = 0; i < ELEM__COUNT(entries); i++) {
        elem_proc function = get_proc(entries[i].name);
        memcpy((char *)gl + entries[i].offset, &function, sizeof function);
        if (!function && !missing)
            missing = entries[i].name;
    }
    return missing;
}

/* A context of an older version serves if it has these. `version` is 45 for 4.5. */
static const char *elem__gl_missing_extension(const elem__gl *gl, int version) {
    static const struct {
        const char *name;
        int core_since;
    } needed[] = {{"GL_ARB_compute_shader", 43},
                  {"GL_ARB_shader_storage_buffer_object", 43},
                  {"GL_ARB_shader_image_load_store", 42},
                  {"GL_ARB_direct_state_access", 45},
                  {"GL_ARB_clip_control", 45},
                  {"GL_ARB_texture_barrier", 45},
                  {"GL_ARB_get_texture_sub_image", 45},
                  {"GL_ARB_multi_bind", 44},
                  {"GL_ARB_clear_texture", 44},
                  {"GL_ARB_query_buffer_object", 44},
                  {"GL_KHR_debug", 43},
                  {"GL_ARB_texture_storage_multisample", 43},
                  {"GL_ARB_viewport_array", 41},
                  {"GL_ARB_sample_shading", 40},
                  {"GL_ARB_draw_buffers_blend", 40}};
    for (size_t i = 0; i < ELEM__COUNT(needed); i++)
        if (version < needed[i].core_since && !elem__gl_has(gl, needed[i].name))
            return needed[i].name;
    return NULL;
}

static int elem__gl_compiles_450(const elem__gl *gl) {
    const char *source = "#version 450\nvoid main() { gl_Position = vec4(0.0); }\n";
    int compiled = 0;
    unsigned shader = gl->CreateShader(ELEM__GL_VERTEX_SHADER);
    gl->ShaderSource(shader, 1, &source, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, ELEM__GL_COMPILE_STATUS, &compiled);
    gl->DeleteShader(shader);
    return compiled;
}

static const char *elem__gl_missing_capacity(const elem__gl *gl, int version) {
    if (version < 45 && !elem__gl_compiles_450(gl))
        return "GLSL 450";
    if (elem__gl_integer(gl, ELEM__GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS) < 2)
        return "storage buffers in vertex shaders";
    if (elem__gl_integer(gl, ELEM__GL_MAX_UNIFORM_BLOCK_SIZE) < 32768)
        return "uniform blocks of 32 KiB";
    return NULL;
}

/* Returns whether the driver has them. NVIDIA uses them only once their count has been set, even
 * to what it is. */
static int elem__gl_wake_compiler_threads(const elem__gl *gl, elem_get_proc get_proc) {
    typedef void(ELEM__GL_CALL * setter)(unsigned);
    int khr = elem__gl_has(gl, "GL_KHR_parallel_shader_compile");
    if (!khr && !elem__gl_has(gl, "GL_ARB_parallel_shader_compile"))
        return 0;
    setter set =
        (setter)get_proc(khr ? "glMaxShaderCompilerThreadsKHR" : "glMaxShaderCompilerThreadsARB");
    if (set)
        set((unsigned)elem__gl_integer(gl, ELEM__GL_MAX_SHADER_COMPILER_THREADS));
    return 1;
}

/* Until 2022, AMD's own driver had a build number where others have a release: "4.6.14761". */
static int elem__gl_is_old_amd(const elem__gl *gl, const char *version) {
    const char *vendor = (const char *)gl->GetString(ELEM__GL_VENDOR);
    return vendor && !strncmp(vendor, "ATI ", 4) && version[3] == '.' &&
           strtol(version + 4, NULL, 10) > 1000;
}

ELEM__PRIVATE elem_result elem__gl_load(elem__gl *gl, elem__env *env, elem_get_proc get_proc) {
    if (!get_proc)
        get_proc = elem__default_loader();
    const char *function = get_proc ? elem__gl_fill(gl, get_proc) : NULL;
    if (get_proc && !(gl->GetString && gl->GetStringi && gl->GetIntegerv))
        return ELEM__FAIL(env, ELEM_ERROR_UNSUPPORTED,
                          "the loader has no glGetString, glGetStringi or glGetIntegerv: make a "
                          "context current first, and " ELEM__GL_HINT);
    const char *name = get_proc ? (const char *)gl->GetString(ELEM__GL_VERSION) : NULL;
    if (!name)
        return ELEM__FAIL(env, ELEM_ERROR_UNSUPPORTED,
                          "no OpenGL context is current: make one current first, and set "
                          "desc.get_proc if it is not from EGL, GLX or WGL");

    /* The string starts with "major.minor", except in OpenGL ES. */
    int version = name[0] >= '1' && name[0] <= '9' ? (name[0] - '0') * 10 + name[2] - '0' : 0;
    const char *missing =
        version < 32 ? "desktop OpenGL's compute shaders" : elem__gl_missing_extension(gl, version);
    if (!missing)
        missing = function ? function : elem__gl_missing_capacity(gl, version);
    if (missing)
        return ELEM__FAIL(env, ELEM_ERROR_UNSUPPORTED, "this context (%s) lacks %s: " ELEM__GL_HINT,
                          name, missing);

    gl->parallel_compile = elem__gl_wake_compiler_threads(gl, get_proc);
    gl->compatibility =
        !(elem__gl_integer(gl, ELEM__GL_CONTEXT_PROFILE_MASK) & ELEM__GL_CONTEXT_CORE_PROFILE_BIT);
    gl->polygon_mode = gl->compatibility || !elem__gl_is_old_amd(gl, name);
    gl->seamless_textures = elem__gl_has(gl, "GL_ARB_seamless_cubemap_per_texture");
    gl->max_draw_buffers = elem__gl_integer(gl, ELEM__GL_MAX_DRAW_BUFFERS);
    return ELEM_OK;
}
