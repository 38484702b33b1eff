/* A flat-coloured camp on a generated island, under a climate. It has a context of its own. */
#pragma once
#include "common/app.h"

struct island {
    elem_context *el = nullptr;
    elem_outdoors *outdoors;
    elem_fire *fire;
    elem_decals *scorches;
    vec3 camp, eye, at;
    double time = 0, flown = 0; /* the clock, and the fireball's way in metres */
    float eroded = 1;           /* the progress of the latest erosion */
    elem_weather weather;

    /* What the panel sets. */
    elem_climate_kind climate = ELEM_CLIMATE_CONTINENTAL;
    int day = 151;
    float hour = 15.5f, speed = 9;
    bool relit = true, casts = true, glares = true;
    elem_terrain_params soil;
    elem_erosion erosion;
    elem_water_params sea;
    elem_clouds_params clouds;
    elem_relight_params relight;
    elem_glare_params glare;
    elem_blast blast;
    elem_flame fireball;
};

void island_open(island &land);

/* The day and the hour, in Unix seconds. */
double island_date(const island &land);

/* Moves the sun, and the sliders that the weather sets, to the climate's at that date. */
void island_follow_climate(island &land);

void island_erode(island &land);
void island_set_off(island &land);
void island_update(island &land, double time);
void island_draw(island &land, const elem_view &view);
