#include "common/ascent.h"

#include <math.h>

static const float radius = 4200;

static float land_at(const ascent *path, float bearing, vec3 p) {
    glm_vec3_copy((vec3){path->summit[0] + radius * sinf(bearing), 0,
                         path->summit[2] + radius * cosf(bearing)},
                  p);
    return elem_terrain_height(path->terrain, p);
}

static void find_summit_and_valley(ascent *path) {
    for (int z = -5000; z <= 5000; z += 100)
        for (int x = -5000; x <= 5000; x += 100) {
            vec3 p = {(float)x, 0, (float)z};
            p[1] = elem_terrain_height(path->terrain, p);
            if (p[1] > path->summit[1])
                glm_vec3_copy(p, path->summit);
        }
    path->floor = path->summit[1];
    for (int degrees = 0; degrees < 360; degrees++) {
        vec3 p;
        float height = land_at(path, glm_rad((float)degrees), p);
        if (height < path->floor) {
            path->floor = height;
            path->bearing = glm_rad((float)degrees);
        }
    }
}

ascent ascent_create(elem_context *el, int cells, int eroded, elem_quality quality) {
    elem_terrain_desc land = {.width = cells,
                              .height = cells,
                              .origin = {-12000, 0, -12000},
                              .extent = {24000, 24000},
                              .seed = 3,
                              .relief = 3400};
    ascent path = {.terrain = elem_terrain_create(el, &land)};
    if (eroded)
        elem_terrain_erode(path.terrain, NULL);
    find_summit_and_valley(&path);
    elem_set_ground(el, path.floor);
    elem_set_wind(el, &(elem_wind){.velocity = {8, 0, 3}});

    elem_sky_params sky = elem_sky_defaults();
    glm_vec3_copy((vec3){sinf(path.bearing + 1.3f), 0.3f, cosf(path.bearing + 1.3f)},
                  sky.sun_direction);
    glm_vec3_copy((vec3){0.045f, 0.065f, 0.04f}, sky.ground_albedo);
    elem_sky_update(elem_sky_create(el, NULL), &sky);
    elem_air_create(el, NULL);

    elem_fog_params mist = elem_fog_defaults();
    mist.visibility = 1500;
    mist.scale_height = 90;
    elem_fog_update(elem_fog_create(el, &(elem_fog_desc){.quality = quality}), &mist);

    elem_clouds_params clouds = elem_clouds_defaults();
    clouds.base_height = 1000;
    clouds.thickness = 900;
    clouds.layers[0].cover = 0.3f;
    clouds.layers[1].cover = 0.25f;
    elem_clouds_update(elem_clouds_create(el, &(elem_clouds_desc){.quality = quality}), &clouds);
    return path;
}

void ascent_place(const ascent *path, double seconds, vec3 eye, vec3 at) {
    float u = glm_clamp((float)(seconds / ASCENT_SECONDS), 0, 1);
    float height = 60 + 5000 * u * u + 394940 * powf(glm_smoothstep(0.45f, 1, u), 5);
    float bearing = path->bearing + 1.2f * u, ridge = 0;
    /* A soft maximum of the land around keeps the path clear of it. */
    for (int i = -20; i <= 20; i++) {
        float rise = land_at(path, bearing + 0.004f * (float)i, eye) - 0.4f * (float)(i * i);
        ridge += expf(fminf(rise - path->floor - height, 2000) / 30);
    }
    land_at(path, bearing, eye);
    eye[1] = path->floor + height + 30 * log1pf(ridge);
    float dip = acosf(6.36e6f / (6.36e6f + height)), pitch = 0.25f - 0.43f * u - dip;
    float heading = bearing + GLM_PI_2f + 0.9f * glm_smoothstep(0.3f, 0.7f, u),
          reach = 1000 + height;
    glm_vec3_copy(eye, at);
    glm_vec3_muladds((vec3){sinf(heading), tanf(pitch), cosf(heading)}, reach, at);
}
