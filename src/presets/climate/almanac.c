/* From monthly means to single days, after Richardson (Water Resources Research 17(1), 1981). */
#include "presets/climate/internal.h"

enum {
    ELEM__DRAW_WET = 1,
    ELEM__DRAW_AMOUNT,
    ELEM__DRAW_HOUR,
    ELEM__DRAW_THUNDER,
    ELEM__DRAW_WARMTH
};

static const double elem__month_days[12] = {31, 28.2425, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

static uint32_t elem__climate_hash(const elem__almanac *almanac, uint32_t which, double index) {
    uint32_t stream = elem__hash(elem__hash(almanac->climate->seed) + which);
    return elem__hash(elem__hash((uint32_t)(int64_t)index) ^ stream);
}

static double elem__climate_draw(const elem__almanac *almanac, uint32_t which, double index) {
    return elem__unit(elem__climate_hash(almanac, which, index));
}

ELEM__PRIVATE double elem__climate_noise(const elem__almanac *almanac, uint32_t which, double day,
                                         double period) {
    double index = floor(day / period), t = day / period - index, ends[2];
    for (int i = 0; i < 2; i++) {
        uint32_t hash = elem__climate_hash(almanac, which, index + i);
        ends[i] = ((hash >> 16) + (hash & 0xFFFFu)) / 65535.0 - 1;
    }
    return 2.84 * (ends[0] + (ends[1] - ends[0]) * t * t * (3 - 2 * t));
}

static double elem__day_of_year(double day) {
    return day - floor(day / ELEM__YEAR) * ELEM__YEAR;
}

ELEM__PRIVATE double elem__seasonal(const double months[12], double day) {
    /* After a short February, months are about a day ahead of even twelfths. */
    double at = elem__day_of_year(day + 0.9) * (12 / ELEM__YEAR) + 11.5;
    int month = (int)at;
    return months[month % 12] + (months[(month + 1) % 12] - months[month % 12]) * (at - month);
}

static int elem__month_of(double day) {
    int month = 0;
    for (day = elem__day_of_year(day); month < 11 && day >= elem__month_days[month]; month++)
        day -= elem__month_days[month];
    return month;
}

/* In days. Heavy falls last longer, and so do all where nearly every day is wet. */
static double elem__fall_length(double amount, double share) {
    return fmin((2 + 2.2 * sqrt(amount)) / 24 + 0.9 * share * share * share * share, 1.6);
}

/* A calendar day is wet if a fall leaves 1 mm in it. One that crosses midnight may wet two, and two
 * may share one. This solves share = p (1 + s) - p P(wet | wet) (1/6 + s/2 + s^2/4) for the chance
 * p, with s the part of a fall's length, in days, that has 1 mm on both sides. */
static double elem__fall_chance(double share, double mm_a_wet_day) {
    double s = fmin(
        0.42 * elem__fall_length(mm_a_wet_day, share) * (1 - 1.6 / fmax(mm_a_wet_day, 1.6)), 1);
    double shared = 1 / 6.0 + s / 2 + s * s / 4, linear = 1 + s - 0.25 * shared;
    double rest = linear * linear - 3 * shared * share * ELEM__SPELL;
    return fmin((linear - sqrt(fmax(rest, 0))) / (1.5 * shared), 1);
}

ELEM__PRIVATE void elem__almanac_make(elem__almanac *almanac, const elem_climate *climate) {
    double means[12], warmest = -100, coldest = 100;
    almanac->climate = climate;
    for (int i = 0; i < 12; i++) {
        double mm = climate->precipitation_mm[i], days = elem__month_days[i];
        double share = mm > 0 ? fmin(climate->wet_days[i] / days, 1) : 0;
        /* With no wet day, what falls comes in drizzles of under a millimetre. */
        double chance =
            share > 0 ? elem__fall_chance(share, mm / (share * days)) : fmin(2 * mm / days, 1);
        almanac->share[i] = share;
        almanac->daily_mm[i] = mm / days;
        almanac->chance[i] = chance;
        almanac->amount[i] = chance > 0 ? mm / days * ELEM__SPELL / chance : 0;
        almanac->range[i] = climate->max_c[i] - climate->min_c[i];
        means[i] = (climate->max_c[i] + climate->min_c[i]) / 2;
        warmest = fmax(warmest, means[i]);
        coldest = fmin(coldest, means[i]);
    }
    for (int i = 0; i < 12; i++)
        almanac->mean[i] = 1.25 * means[i] - (means[(i + 11) % 12] + means[(i + 1) % 12]) / 8;
    /* Days differ more where seasons do: by about 1 K at the equator, and 5 deep in a continent. */
    almanac->spread = fmin(1 + 0.13 * (warmest - coldest), 6);
}

ELEM__PRIVATE double elem__day_temperature(const elem__almanac *almanac, double day) {
    return elem__seasonal(almanac->mean, day) +
           almanac->spread * (0.75 * elem__climate_noise(almanac, ELEM__DRAW_WARMTH, day, 1.9) +
                              0.66 * elem__climate_noise(almanac, ELEM__DRAW_WARMTH + 1, day, 6.3));
}

/* The chain's chance is 0.75 p after a dry spell and 0.25 more after a wet one. So one draw in four
 * repeats the spell before, and the others decide alone: looking back to one of those needs no
 * state. */
static int elem__spell_is_wet(const elem__almanac *almanac, double spell, double chance) {
    double draw = 0.75;
    for (int back = 0; back < 16 && draw >= 0.75; back++)
        draw = elem__climate_draw(almanac, ELEM__DRAW_WET, spell - back);
    return draw < 0.75 * chance;
}

ELEM__PRIVATE elem__fall elem__fall_of(const elem__almanac *almanac, double spell) {
    double start = spell * ELEM__SPELL;
    int month = elem__month_of(start + ELEM__SPELL / 2);
    elem__fall fall = {0, start, 1, 0, 0};
    if (!elem__spell_is_wet(almanac, spell, almanac->chance[month]))
        return fall;
    /* Above the least that counts, amounts follow Weibull's law with a shape of 0.9. */
    double mean = almanac->amount[month], least = fmin(mean, 1.1);
    double draw = -log(1 - elem__climate_draw(almanac, ELEM__DRAW_AMOUNT, spell));
    fall.amount = least + (mean - least) * pow(draw, 1 / 0.9) / 1.0522;

    double hour = elem__climate_draw(almanac, ELEM__DRAW_HOUR, spell);
    double mean_temperature = elem__day_temperature(almanac, start + ELEM__SPELL / 2);
    double heat = elem__smoothstep(19, 29, mean_temperature + almanac->range[month] / 2);
    fall.middle = start + hour * ELEM__SPELL;
    fall.half = elem__fall_length(fall.amount, almanac->share[month]) / 2;
    if (fall.amount > 3 && elem__climate_draw(almanac, ELEM__DRAW_THUNDER, spell) < 0.7 * heat) {
        double afternoon = (14.5 + 4 * hour) / 24;
        fall.middle = ceil(start - afternoon) + afternoon;
        fall.half = (0.8 + 0.2 * sqrt(fall.amount)) / 24;
        fall.thunder = elem__smoothstep(0, 15, fall.amount);
    }
    fall.temperature =
        mean_temperature + 0.35 * almanac->range[month] *
                               cos(2 * ELEM__PI * (fall.middle - floor(fall.middle) - 0.66));
    return fall;
}

ELEM__PRIVATE double elem__snow_share(double celsius) {
    return elem__clamp((2 - celsius) / 3, 0, 1);
}
