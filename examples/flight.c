/* One climb from a misty valley, along a mountain, through the clouds and out to 400 km, in 90
 * seconds. --scene dawn, inside or storm stays in one place, under other clouds. */
#include "common/app.h"
#include "common/ascent.h"

#include <math.h>

static void set_sun(elem_context *el, float east, float up, float south) {
    elem_sky_params sky = elem_sky_get_params(elem_get_sky(el));
    glm_vec3_copy((vec3){east, up, south}, sky.sun_direction);
    elem_sky_update(elem_get_sky(el), &sky);
}

static void set_scene(app *a, elem_context *el, const ascent *path) {
    elem_clouds_params clouds = elem_clouds_get_params(elem_get_clouds(el));
    const float *summit = path->summit;
    if (app_scene_is(a, "dawn")) {
        clouds.cover = 1;
        clouds.thickness = 700;
        clouds.base_height = fmaxf(summit[1] - path->floor - 1350, 100);
        clouds.layers[0].cover = 0;
        set_sun(el, -0.95f, 0.07f, 0.1f);
        app_look(a, (vec3){summit[0] + 2000, summit[1] + 300, summit[2] + 6000},
                 (vec3){summit[0], summit[1] - 400, summit[2]});
    } else if (app_scene_is(a, "inside")) {
        clouds.cover = 0.6f;
        clouds.density = 0.004f;
        clouds.base_height = summit[1] - path->floor - 800;
        clouds.layers[0].cover = 0;
        set_sun(el, 0.5f, 0.8f, 0.3f);
        app_look(a, (vec3){summit[0] + 900, summit[1], summit[2] + 700},
                 (vec3){summit[0], summit[1] - 100, summit[2]});
    } else if (app_scene_is(a, "storm")) {
        clouds.cover = 0.2f;
        clouds.towering = 1;
        clouds.darkness = 0.5f;
        clouds.layers[0].cover = clouds.layers[1].cover = 0;
        set_sun(el, -0.95f, 0.2f, 0.2f);
        app_look(a, (vec3){6000, path->floor + 3200, -2000},
                 (vec3){11500, path->floor + 6000, -22000});
    }
    elem_clouds_update(elem_get_clouds(el), &clouds);
}

int main(int argc, char **argv) {
    app a;
    app_open(&a, "flight", argc, argv);
    elem_context *el = elem_create(NULL);
    app_measure(&a, el);
    ascent path =
        ascent_create(el, 1024, *a.scene != 0, a.png ? ELEM_QUALITY_HIGH : ELEM_QUALITY_MEDIUM);
    set_scene(&a, el, &path);
    a.far_plane = 1e6f;
    a.speed = 300;
    while (app_frame(&a)) {
        if (!*a.scene && !a.placed)
            ascent_place(&path, a.time, a.eye, a.at);
        a.near_plane = fmaxf(5, 0.02f * (a.eye[1] - path.summit[1]));
        elem_set_time(el, a.time);
        elem_view view = app_view(&a);
        elem_draw(el, &view);
    }
    elem_destroy(el);
    app_close(&a);
    return 0;
}
