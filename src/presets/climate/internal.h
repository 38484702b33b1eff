#pragma once
#include "presets/climate/climate.h"
#include "world/context.h"

/* Time is in local solar days since 1970. It is cut into spells, each with at most one fall of rain
 * or snow. A spell is a little longer than a day, so that no hour of the day is favoured. */
#define ELEM__SPELL 1.03
#define ELEM__YEAR 365.2425

/* What follows from a climate's means. */
typedef struct elem__almanac {
    const elem_climate *climate;
    double mean[12],
        range[12];    /* of temperature in mid-month, so that lines between keep the means */
    double share[12]; /* of days that are wet */
    double daily_mm[12];
    double chance[12]; /* that a spell has a fall */
    double amount[12]; /* of a fall, on average, in mm */
    double spread;     /* the standard deviation of a day's temperature */
} elem__almanac;

typedef struct elem__fall {
    double amount;       /* in mm; 0 if the spell is dry */
    double middle, half; /* its time and half its length, in days */
    double thunder;      /* 0..1 */
    double temperature;  /* at its middle */
} elem__fall;

ELEM__PRIVATE elem_result elem__climate_check(elem__env *env, const elem_climate *climate);
ELEM__PRIVATE void elem__almanac_make(elem__almanac *almanac, const elem_climate *climate);

/* A monthly value at any time, without steps. */
ELEM__PRIVATE double elem__seasonal(const double months[12], double day);

/* Smooth, with mean 0 and a standard deviation of about 1. It forgets in about `period` days. */
ELEM__PRIVATE double elem__climate_noise(const elem__almanac *almanac, uint32_t which, double day,
                                         double period);

/* The temperature without its daily wave. */
ELEM__PRIVATE double elem__day_temperature(const elem__almanac *almanac, double day);
ELEM__PRIVATE elem__fall elem__fall_of(const elem__almanac *almanac, double spell);

/* 0..1: the share of precipitation that is snow. */
ELEM__PRIVATE double elem__snow_share(double celsius);

/* Writes what the days before have left on the ground. */
ELEM__PRIVATE void elem__climate_ground(const elem__almanac *almanac, double day,
                                        elem_weather *weather);
