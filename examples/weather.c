/* One setting for the whole scene. Keys 1 to 9 and 0 blend to a preset, and the arrows move the
 * sun.
 * --scene takes a preset's name, such as partly_cloudy, or "night" for rain under the lantern. */
#include "common/app.h"
#include "common/hamlet.h"
#include "common/sun_shadow.h"

#include <string.h>

/* Draws the buildings from above, once, so that it stays dry under their roofs. */
static void map_roofs(elem_context *el, elem_ground *ground, scene *s, const hamlet *h) {
    elem_height_map map = {.origin = {-24, -1, -28}, .extent = {48, 48}, .top = 20};
    GLuint target;
    float matrix[16];
    glCreateTextures(GL_TEXTURE_2D, 1, &map.depth_texture);
    glTextureStorage2D(map.depth_texture, 1, GL_DEPTH_COMPONENT16, 512, 512);
    glCreateFramebuffers(1, &target);
    glNamedFramebufferTexture(target, GL_DEPTH_ATTACHMENT, map.depth_texture, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glViewport(0, 0, 512, 512);
    glClear(GL_DEPTH_BUFFER_BIT);
    elem_height_map_matrix(el, &map, matrix);
    scene_begin_depth(s, matrix);
    hamlet_draw(h, s);
    elem_ground_set_heights(ground, &map);
    glDeleteFramebuffers(1, &target);
    glDeleteTextures(1, &map.depth_texture);
}

static void furnish(elem_context *el) {
    elem_patch square = elem_patch_defaults();
    square.size[0] = square.size[1] = 2 * HAMLET_SQUARE;
    glm_vec3_fill(square.tint, 0.7f);
    elem_paving_update(elem_paving_create(el, &(elem_paving_desc){.scale = 0.4f}), &square, 1);
    elem_bed bed;
    elem_flame flame;
    elem_fire_preset(el, ELEM_FIRE_BRAZIER, hamlet_brazier, &bed, &flame);
    elem_beds_update(elem_beds_create(el, NULL), &bed, 1);
    elem_fire_update(elem_fire_create(el, NULL), &flame, 1);
    elem_lamp lantern = elem_lamp_defaults();
    glm_vec3_copy((float *)hamlet_lantern, lantern.position);
    glm_vec3_copy((vec3){3, 1.7f, 0.7f}, lantern.color);
    elem_set_lamps(el, &lantern, 1);
}

/* An underscore stands for a space. */
static int scene_names(const app *a, elem_weather_kind kind) {
    char name[32] = "";
    for (const char *from = elem_weather_name(kind); *from; from++)
        name[strlen(name)] = *from == ' ' ? '_' : *from;
    return app_scene_is(a, name);
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "weather", argc, argv);
    app_look(&a, (vec3){0, 1.7f, 8}, (vec3){0, 2.6f, -5});
    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    elem_sky *sky = elem_sky_create(el, NULL);
    elem_fog_create(el, NULL);
    elem_clouds_create(el, NULL);
    elem_precipitation_create(el, NULL);
    elem_lightning_params bolts = elem_lightning_defaults();
    bolts.center[2] = -550;
    bolts.least_distance = 0;
    bolts.most_distance = 350;
    elem_lightning_update(elem_lightning_create(el, NULL), &bolts);
    elem_set_wind(el,
                  &(elem_wind){{1, 0, 0.1f}, 0}); /* across the view, so rain falls in parallel */
    furnish(el);
    scene s;
    scene_open(&s, el);
    hamlet h = hamlet_make();
    map_roofs(el, elem_ground_create(el, NULL), &s, &h);
    sun_shadow shadow;
    sun_shadow_open(&shadow, 1024, 2);

    int night = app_scene_is(&a, "night");
    float sun = night ? -0.15f : 0.65f, share = 1;
    elem_weather to = elem_weather_preset(night ? ELEM_WEATHER_RAIN : ELEM_WEATHER_PARTLY_CLOUDY);
    for (int kind = 0; kind < ELEM_WEATHER_KINDS; kind++)
        if (scene_names(&a, kind))
            to = elem_weather_preset(kind);
    elem_weather from = to;

    while (app_frame(&a)) {
        share += (float)a.step / 8;
        elem_weather now = elem_weather_blend(&from, &to, share);
        for (int kind = 0; kind < ELEM_WEATHER_KINDS; kind++)
            if (app_pressed(&a, GLFW_KEY_0 + (kind + 1) % 10)) {
                from = now;
                to = elem_weather_preset(kind);
                share = 0;
            }
        sun += 0.3f * (float)a.step * (app_held(&a, GLFW_KEY_UP) - app_held(&a, GLFW_KEY_DOWN));
        elem_sky_params air = elem_sky_get_params(sky);
        glm_vec3_copy((vec3){-cosf(sun), sinf(sun), 0.2f}, air.sun_direction);
        elem_set_time(el, a.time);
        elem_sky_update(sky, &air);
        elem_weather_apply(el, &now);

        elem_view view = app_view(&a);
        while (sun_shadow_pass(&shadow, &s, el, &view, 60))
            hamlet_draw(&h, &s);
        scene_begin(&s, el, &view);
        hamlet_draw(&h, &s);
        elem_draw(el, &view);
    }
    sun_shadow_close(&shadow);
    hamlet_free(&h);
    scene_close(&s);
    elem_destroy(el);
    app_close(&a);
    return 0;
}
