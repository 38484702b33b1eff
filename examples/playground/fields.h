/* Every look parameter of the two scenes, as data: for sliders, and for writing the look as C. */
#pragma once
#include "common/yard.h"
#include "island.h"

#include <string>
#include <vector>

enum class kind { linear, logarithmic, whole, precise };

struct field {
    const char *name;
    size_t offset, bytes;
    kind how;
    float low, high;
};

struct group {
    const char *variable, *type, *defaults; /* as C */
    void *value;
    std::vector<char> default_value;
    std::vector<field> fields;
};

/* The parameters that the yard does not hold itself. */
struct weather_look {
    elem_clouds_params clouds;
    elem_precipitation_params falling;
    elem_ground_params ground;
    elem_lightning_params lightning;
    elem_air_params distance;
    elem_wind wind;
};

std::vector<group> make_groups(yard &y, weather_look &look);
std::vector<group> make_groups(island &land);

/* Declarations that start from the defaults and set what differs. */
std::string look_as_c(const std::vector<group> &groups);
