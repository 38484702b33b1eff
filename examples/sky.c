/* A day over distant hills, an hour a second. Scenes: moonless, gradient, glsl. */
#include "common/app.h"
#include "common/scene.h"

#include <stb_perlin.h>

static const char aurora[] =
    "vec3 elem_sky(vec3 d) {\n"
    "    vec3 glow = vec3(0.0);\n"
    "    for (float h = 0.0; h < 1.0; h += 1.0 / 24.0) {\n"
    "        vec2 p = d.xz / max(d.y, 0.01) * (1.0 + h);\n"
    "        float t = elem_sky_user(0), fold = sin(p.x * 0.7 + t) + 0.3 * sin(p.x * 2.3 - t);\n"
    "        float off = p.y + 4.5 + 0.3 * p.x + fold, rays = 0.8 + 0.2 * sin(p.x * 9.0 + fold * "
    "5.0);\n"
    "        glow += mix(vec3(0.1, 1.0, 0.35), vec3(0.7, 0.1, 0.9), h) * (1.0 - h) * rays *\n"
    "                exp(-6.0 * off * off);\n"
    "    }\n"
    "    return elem_sky_atmosphere(d) + 0.1 * glow * elem_sky_transmittance(d);\n"
    "}\n";

/* A plain, then ever higher ridges out to 100 km, with a gap in the west for the sunset. */
static void land(float u, float v, vec3 out) {
    float distance = 1e5f * powf(v, 4), turn = u * 2 * GLM_PIf,
          depth = logf(distance / 500 + 1e-3f);
    float ridges = 0.55f;
    for (int octave = 0; octave < 5; octave++) {
        float k = powf(2, octave);
        float noise = stb_perlin_noise3(2.5f * k * sinf(turn), 2.5f * k * cosf(turn),
                                        1.6f * sqrtf(k) * depth + 9 * k, 0, 0, 0);
        ridges += (0.2f - fabsf(noise)) / k;
    }
    float gap = 1 - expf(-40 * powf(turn - GLM_PI_2f, 2));
    out[0] = -distance * sinf(turn);
    out[1] = distance * 0.026f * fmaxf(depth, 0) * fmaxf(ridges, 0) * gap;
    out[2] = distance * cosf(turn);
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "sky", argc, argv);
    app_look(&a, (vec3){6, 1.3f, -1.5f}, (vec3){0, 2.3f, 0.3f});
    a.near_plane = 0.5f;
    a.far_plane = 2e5f;
    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    elem_sky *sky = elem_sky_create(el, NULL);
    elem_air_create(el, NULL);
    elem_sky_params params = elem_sky_defaults();
    if (app_scene_is(&a, "moonless") || app_scene_is(&a, "glsl"))
        glm_vec3_zero(params.moon_color);
    if (app_scene_is(&a, "gradient"))
        params.model = ELEM_SKY_GRADIENT;
    if (app_scene_is(&a, "glsl") && elem_sky_set_glsl(sky, aurora) == ELEM_OK) {
        params.model = ELEM_SKY_GLSL;
        params.atmosphere_light = 1;
    }
    scene s;
    scene_open(&s, el);
    mesh hills = mesh_surface(600, 70, land);
    const material grass = {{0.06f, 0.085f, 0.03f}, 1, PATTERN_MOTTLED, {0}};
    const material balls[] = {{{0.8f, 0.8f, 0.8f}, 0.9f, PATTERN_PLAIN, {0}},
                              {{0.5f, 0.06f, 0.04f}, 0.35f, PATTERN_PLAIN, {0}},
                              {{0.01f, 0.01f, 0.01f}, 0.03f, PATTERN_PLAIN, {0}}};

    while (app_frame(&a)) {
        elem_sky_at_hour(&params, a.time);
        params.user[0] = (float)a.time;
        elem_sky_update(sky, &params);
        elem_view view = app_view(&a);
        scene_begin(&s, el, &view);
        scene_draw(&s, &hills, GLM_MAT4_IDENTITY, &grass);
        for (int i = 0; i < 3; i++)
            scene_shape(&s, &s.sphere, (vec3){0, 0.6f, 1.7f * (i - 1)}, (vec3){0.6f, 0.6f, 0.6f},
                        &balls[i]);
        elem_draw(el, &view);
    }
    mesh_free(&hills);
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
