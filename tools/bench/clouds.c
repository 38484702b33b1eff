/* Clouds, from the ground to orbit. */
#include "bench.h"

typedef struct place {
    const char *name;
    elem_weather_kind weather;
    float height, slope; /* of the eye, and of its view */
} place;

static void measure_places(elem_quality quality, const char *label) {
    static const place places[] = {
        {"over half the screen, partly cloudy", ELEM_WEATHER_PARTLY_CLOUDY, 2, 0},
        {"over half the screen, rain", ELEM_WEATHER_RAIN, 2, 0},
        {"over half the screen, thunderstorm", ELEM_WEATHER_THUNDERSTORM, 2, 0},
        {"over the whole screen", ELEM_WEATHER_PARTLY_CLOUDY, 2, 0.6f},
        {"among heaps", ELEM_WEATHER_PARTLY_CLOUDY, 1800, 0},
        {"over heaps", ELEM_WEATHER_PARTLY_CLOUDY, 3500, -0.5f},
        {"between two layers", ELEM_WEATHER_OVERCAST, 3000, 0},
        {"beside a storm", ELEM_WEATHER_THUNDERSTORM, 6000, 0},
        {"from 15 km", ELEM_WEATHER_RAIN, 15000, -0.6f},
        {"from 400 km", ELEM_WEATHER_RAIN, 400000, -1}};
    bench b = bench_open((vec3){0, 2, 0}, (vec3){0, 2, -1});
    elem_sky_create(b.el, NULL);
    elem_clouds *clouds = elem_clouds_create(b.el, &(elem_clouds_desc){.quality = quality});
    for (size_t i = 0; i < (on_cpu ? 2 : sizeof places / sizeof *places); i++) {
        const place *at = &places[i];
        mat4 view;
        glm_look((vec3){0, at->height, 0}, (vec3){0, at->slope, -1}, GLM_YUP, view);
        memcpy(b.view.view, view, sizeof view);
        elem_weather weather = elem_weather_preset(at->weather);
        elem_weather_apply(b.el, &weather);
        work floor = at->height < 10 ? draw_floor : NULL;
        elem_enable(b.el, clouds, 0);
        double sky = measure(&b, floor, draw_all);
        elem_enable(b.el, clouds, 1);
        char name[96];
        snprintf(name, sizeof name, "Clouds%s %s", label, at->name);
        report(name, measure(&b, floor, draw_all) - sky, "fills", fill_ms);
        if (i == 0)
            print_passes(&b, floor, draw_all);
    }
    elem_destroy(b.el);
}

void bench_clouds(void) {
    measure_places(ELEM_QUALITY_MEDIUM, "");
    measure_places(ELEM_QUALITY_LOW, ", low quality,");
}
