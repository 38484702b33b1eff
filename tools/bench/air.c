/* Sky and fog. */
#include "bench.h"

static void move_sun(bench *b) {
    elem_sky_params sky = elem_sky_get_params(b->effect);
    elem_sky_at_hour(&sky, 15 + b->frame * 0.001);
    elem_sky_update(b->effect, &sky);
    elem_sky_cubemap(b->effect);
}

static void change_atmosphere(bench *b) {
    elem_sky_params sky = elem_sky_get_params(b->effect);
    sky.aerosol_depth = 0.05f + (float)b->frame * 0.0001f;
    elem_sky_update(b->effect, &sky);
    elem_sky_cubemap(b->effect);
    elem_sky_reflection(b->effect);
}

/* The peer with the arguments of its own README. */
static double measure_peer(const char *path) {
    static char source[16384];
    FILE *file = fopen(path, "r");
    if (!file || !fread(source, 1, sizeof source - 1, file)) {
        perror(path);
        exit(1);
    }
    fclose(file);
    *strstr(source, "#pragma glslify") = 0;
    strncat(source,
            "uniform vec3 sun = vec3(-0.7, 0.5, 0.5);\n"
            "vec3 toward(ivec3 at) {\n"
            "    vec2 p = (vec2(at.xy) + 0.5) / 256.0 - 1.0;\n"
            "    float s = at.z % 2 == 0 ? 1.0 : -1.0;\n"
            "    return at.z < 2 ? vec3(s, -p.y, -s * p.x) : at.z < 4 ? vec3(p.x, s, s * p.y)\n"
            "                                                         : vec3(s * p.x, -p.y, s);\n"
            "}\n",
            sizeof source - strlen(source) - 1);
    return measure_kernel(
        GL_TEXTURE_CUBE_MAP, GL_RGBA16F, (int[]){512, 512, 6}, source,
        "vec4(atmosphere(toward(at), vec3(0, 6372e3, 0), sun, 22.0, 6371e3, 6471e3, "
        "vec3(5.5e-6, 13.0e-6, 22.4e-6), 21e-6, 8e3, 1.2e3, 0.758), 1.0)");
}

void bench_sky(const char *peer_path) {
    double store =
        measure_kernel(GL_TEXTURE_CUBE_MAP, GL_RGBA16F, (int[]){512, 512, 6}, "", "vec4(1.0)");
    double peer = measure_peer(peer_path);
    bench b = bench_open((vec3){0, 2, 0}, (vec3){-1, 2.4f, 0.3f});
    b.effect = elem_sky_create(b.el, NULL);
    double ours = measure(&b, NULL, move_sun);
    report("Sky cubemap, moved sun", ours, "stores", store);
    print_passes(&b, NULL, move_sun);
    report("glsl-atmosphere, the same cubemap", peer, "times ours", ours);
    report("glsl-atmosphere, against a moved sun by the clock", peer, "times ours",
           measure_by_clock(&b, move_sun, on_cpu ? 2 : 50));
    report("Sky cubemap and reflection, changed atmosphere", measure(&b, NULL, change_atmosphere),
           "stores", store);
    print_passes(&b, NULL, change_atmosphere);
    report("Sky over the whole screen, day", measure(&b, NULL, draw_all), "fills", fill_ms);
    elem_sky_params night = elem_sky_defaults();
    elem_sky_at_hour(&night, 1);
    elem_sky_update(b.effect, &night);
    report("Sky over the whole screen, night", measure(&b, NULL, draw_all), "fills", fill_ms);
    elem_destroy(b.el);
}

static void prepare(bench *b) {
    elem_set_time(b->el, b->frame * 0.016);
    elem_prepare(b->el, &b->view);
}

static void set_lamps(elem_context *el, int count) {
    static elem_lamp lamps[256];
    for (int i = 0; i < count; i++) { /* a sunflower's spiral, as dense at any count */
        float radius = 3.5f * sqrtf((float)i + 0.5f),
              angle = fmodf((float)i * 0.618034f, 1) * 1.4f - 0.7f;
        lamps[i] = elem_lamp_defaults();
        glm_vec3_copy((vec3){radius * sinf(angle), 2.5f, -4 - radius * cosf(angle)},
                      lamps[i].position);
    }
    elem_set_lamps(el, lamps, count);
}

static double measure_density(bench *b) {
    if (!on_cpu)
        return measure_pass(b, prepare, "fog density");
    bench least = bench_open((vec3){0, 2, 0}, (vec3){0, 2, -1}); /* next to nothing but density */
    elem_fog_create(least.el, &(elem_fog_desc){.grid = {2, 2, 2}});
    double time = measure(&least, NULL, prepare);
    elem_destroy(least.el);
    return time;
}

void bench_fog(void) {
    bench b = bench_open((vec3){0, 2, 0}, (vec3){0, 1.8f, -1});
    elem_set_light(b.el, &(elem_light){{-0.5f, 0.3f, -0.8f}, {1, 1, 1}, {0.2f, 0.2f, 0.2f}, {0}});
    elem_fog_params mist = elem_fog_defaults();
    mist.visibility = 300;
    elem_fog *fog = elem_fog_create(b.el, NULL);
    elem_fog_update(fog, &mist);
    scene s;
    sun_shadow shadow;
    scene_open(&s, b.el);
    sun_shadow_open(&shadow, 2048, 4);
    while (sun_shadow_pass(&shadow, &s, b.el, &b.view, 100))
        scene_shape(&s, &s.box, (vec3){0, 5, -20}, (vec3){2, 5, 2}, &(material){0});

    report("Fog density", measure_density(&b), "stores",
           measure_kernel(GL_TEXTURE_3D, GL_R32F, (int[]){128, 32, 128}, "", "vec4(1.0)"));
    for (int count = 8; count <= 256; count *= count == 128 ? 2 : 4) {
        char name[80];
        snprintf(name, sizeof name, "Fog lit, integrated and applied, shadows, %d lights", count);
        set_lamps(b.el, count);
        report(name, measure(&b, draw_floor, draw_all), "fills", fill_ms);
        if (count == 32)
            print_passes(&b, draw_floor, draw_all);
    }
    sun_shadow_close(&shadow);
    scene_close(&s);
    elem_destroy(b.el);
}
