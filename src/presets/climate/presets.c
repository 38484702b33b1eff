/* Rounded means that are typical of each kind of climate. They are not those of any one station. */
#include "presets/climate/internal.h"

/* clang-format off */
static const struct elem__climate_row {
    const char *name;
    short latitude_deg, max_c[12], min_c[12], precipitation_mm[12], wet_days[12];
} elem__climate_rows[ELEM_CLIMATE_KINDS] = {
    {"oceanic", 52,
     {  8,   8,  11,  13,  16,  19,  21,  21,  18,  14,  10,   8},
     {  2,   2,   3,   5,   8,  11,  13,  13,  10,   8,   5,   3},
     { 85,  65,  60,  55,  60,  60,  65,  75,  70,  90,  95,  95},
     { 14,  11,  11,  10,  10,   9,  10,  11,  10,  13,  14,  14}},
    {"continental", 50,
     { -4,  -2,   4,  13,  20,  24,  26,  25,  19,  11,   3,  -2},
     {-11, -10,  -5,   2,   8,  12,  14,  13,   8,   3,  -2,  -8},
     { 40,  35,  40,  45,  60,  80,  85,  70,  60,  55,  50,  45},
     {  9,   8,   8,   8,   9,  10,  10,   8,   8,   8,   9,  10}},
    {"mediterranean", 39,
     { 14,  15,  17,  20,  24,  28,  31,  31,  28,  23,  18,  15},
     {  5,   5,   7,   9,  13,  17,  19,  20,  17,  13,   9,   6},
     { 75,  65,  55,  50,  30,  15,   5,  12,  45,  85, 100,  90},
     {  8,   7,   7,   6,   4,   2,   1,   1,   4,   7,   9,   9}},
    {"alpine", 47,
     { -1,   0,   3,   7,  12,  16,  18,  18,  14,  10,   3,   0},
     {-10, -10,  -6,  -3,   2,   5,   7,   7,   4,   0,  -5,  -8},
     { 75,  65,  70,  70, 100, 130, 140, 140, 100,  80,  80,  75},
     {  9,   8,   9,   9,  12,  14,  14,  13,  10,   8,   9,   9}},
    {"desert", 28,
     { 20,  23,  27,  32,  37,  41,  42,  41,  38,  32,  26,  21},
     {  6,   8,  12,  16,  21,  25,  27,  27,  24,  18,  12,   7},
     {  8,   7,   6,   3,   1,   0,   2,   4,   3,   3,   5,   8},
     {  2,   1,   1,   1,   0,   0,   0,   1,   1,   1,   1,   2}},
    {"tropical", 6,
     { 31,  32,  32,  32,  31,  30,  30,  30,  30,  30,  30,  31},
     { 23,  23,  24,  24,  24,  24,  23,  23,  23,  23,  23,  23},
     { 90,  80, 130, 200, 260, 270, 250, 240, 260, 290, 240, 150},
     {  8,   7,  10,  14,  18,  19,  18,  18,  19,  20,  17,  12}},
    {"polar", 76,
     {-20, -21, -19, -11,  -2,   4,   8,   6,   1,  -6, -13, -18},
     {-27, -28, -26, -19,  -8,  -1,   2,   1,  -3, -11, -20, -25},
     { 12,  11,  11,  10,  11,  15,  25,  32,  28,  22,  16,  13},
     {  4,   3,   3,   3,   3,   4,   6,   7,   7,   6,   5,   4}}};
/* clang-format on */

ELEM_API const char *elem_climate_name(elem_climate_kind kind) {
    return (unsigned)kind < ELEM_CLIMATE_KINDS ? elem__climate_rows[kind].name : NULL;
}

ELEM_API elem_climate elem_climate_preset(elem_climate_kind kind) {
    const struct elem__climate_row *row =
        &elem__climate_rows[elem_climate_name(kind) ? (int)kind : 0];
    elem_climate climate;
    memset(&climate, 0, sizeof climate);
    climate.latitude_deg = row->latitude_deg;
    for (int i = 0; i < 12; i++) {
        climate.max_c[i] = row->max_c[i];
        climate.min_c[i] = row->min_c[i];
        climate.precipitation_mm[i] = row->precipitation_mm[i];
        climate.wet_days[i] = row->wet_days[i];
    }
    return climate;
}

ELEM_API elem_climate elem_climate_mirror(const elem_climate *climate) {
    const elem_climate from = climate ? *climate : elem_climate_preset(ELEM_CLIMATE_OCEANIC);
    elem_climate mirrored = from;
    mirrored.latitude_deg = -from.latitude_deg;
    for (int i = 0; i < 12; i++) {
        mirrored.max_c[i] = from.max_c[(i + 6) % 12];
        mirrored.min_c[i] = from.min_c[(i + 6) % 12];
        mirrored.precipitation_mm[i] = from.precipitation_mm[(i + 6) % 12];
        mirrored.wet_days[i] = from.wet_days[(i + 6) % 12];
    }
    return mirrored;
}
