/* Generated years against real ones, and against the means that they came from. */
#include "support/support.h"

#include <time.h>

enum { MOST_DAYS = 14610, FIELDS = sizeof(elem_weather) / sizeof(float) };
#define DAY 86400.0

typedef struct day {
    double mm, high, low;
    int month;
} day;

typedef struct record {
    day days[MOST_DAYS];
    int count;
} record;

typedef struct summary {
    elem_climate means;
    double yearly_mm, yearly_wet, wet_after_wet, heavy_mm, spread[2], correlation[2];
} summary;

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void summarise_temperatures(const record *r, summary *s) {
    for (int low = 0; low < 2; low++) {
        double squares = 0, products = 0, before = 0;
        for (const day *d = r->days; d < r->days + r->count; d++) {
            double off =
                low ? d->low - s->means.min_c[d->month] : d->high - s->means.max_c[d->month];
            squares += off * off;
            products += off * before;
            before = off;
        }
        s->spread[low] = sqrt(squares / r->count);
        s->correlation[low] = products / squares;
    }
}

static summary summarise(const record *r) {
    static double wet[MOST_DAYS];
    summary s = {0};
    double years = r->count / 365.25, sums[12][5] = {{0}};
    int wet_count = 0, again = 0;
    for (int i = 0; i < r->count; i++) {
        const day *d = &r->days[i];
        const double values[5] = {1, d->high, d->low, d->mm, d->mm >= 1};
        for (int k = 0; k < 5; k++)
            sums[d->month][k] += values[k];
        if (d->mm >= 1)
            wet[wet_count++] = d->mm;
        again += i > 0 && d->mm >= 1 && d[-1].mm >= 1;
    }
    for (int month = 0; month < 12; month++) {
        s.means.max_c[month] = (float)(sums[month][1] / sums[month][0]);
        s.means.min_c[month] = (float)(sums[month][2] / sums[month][0]);
        s.yearly_mm += s.means.precipitation_mm[month] = (float)(sums[month][3] / years);
        s.yearly_wet += s.means.wet_days[month] = (float)(sums[month][4] / years);
    }
    qsort(wet, wet_count, sizeof wet[0], ascending);
    s.heavy_mm = wet[wet_count * 95 / 100];
    s.wet_after_wet = again / fmax(wet_count, 1);
    summarise_temperatures(r, &s);
    return s;
}

/* Days that start at this hour of UTC, read every hour. */
static summary generate(const elem_climate *climate, int years, double midnight) {
    static record r;
    r.count = (int)(years * 365.25);
    for (int i = 0; i < r.count; i++) {
        time_t noon = (time_t)((i + 0.5) * DAY);
        day d = {0, -200, 200, gmtime(&noon)->tm_mon};
        for (int hour = 0; hour < 24; hour++) {
            elem_weather w = elem_climate_at(climate, i * DAY + (midnight + hour + 0.5) * 3600);
            d.mm += w.rain + w.snow;
            d.high = fmax(d.high, w.temperature);
            d.low = fmin(d.low, w.temperature);
        }
        r.days[i] = d;
    }
    return summarise(&r);
}

static void assert_means(const summary *made, const elem_climate *given) {
    double mm = 0, wet = 0, worst = 0;
    for (int i = 0; i < 12; i++) {
        mm += given->precipitation_mm[i];
        wet += given->wet_days[i];
        worst = fmax(worst, fmaxf(fabsf(made->means.max_c[i] - given->max_c[i]),
                                  fabsf(made->means.min_c[i] - given->min_c[i])));
    }
    /* Forty years of a desert hold so few wet days that chance alone moves their sums further. */
    double chance = 3 * sqrt(1.7 / (40 * wet));
    assert_near(made->yearly_mm / mm, 1, fmax(0.08, chance));
    assert_near(made->yearly_wet / wet, 1, fmax(0.1, chance));
    assert_below(worst, 1.5);
}

static summary read_seattle(void) {
    static record r;
    char line[128];
    FILE *file = fopen("tests/data/seattle_daily.csv", "r");
    assert_true(file && fgets(line, sizeof line, file));
    for (r.count = 0; fgets(line, sizeof line, file); r.count++) {
        char *at = line + 10;
        day *d = &r.days[r.count];
        d->month = (int)strtol(line + 5, NULL, 10) - 1;
        d->mm = strtod(at + 1, &at);
        d->high = strtod(at + 1, &at);
        d->low = strtod(at + 1, &at);
    }
    fclose(file);
    assert_int_equal(r.count, 1461);
    return summarise(&r);
}

static void forty_years_match_seattles_days(void **state) {
    summary real = read_seattle();
    real.means.latitude_deg = 47.6f;
    real.means.longitude_deg = -122.3f;
    for (int midnight = 8; midnight >= 0; midnight -= 8) { /* Seattle's own, and Greenwich's */
        summary made = generate(&real.means, 40, midnight);
        assert_means(&made, &real.means);
        assert_near(made.wet_after_wet, real.wet_after_wet, 0.15);
        assert_near(made.heavy_mm / real.heavy_mm, 1, 0.35);
        for (int low = 0; low < 2; low++) {
            assert_near(made.spread[low] / real.spread[low], 1, 0.35);
            assert_near(made.correlation[low], real.correlation[low], 0.2);
        }
    }
}

static void any_means_come_back(void **state) {
    for (int kind = 0; kind <= ELEM_CLIMATE_KINDS; kind++) {
        elem_climate climate = elem_climate_preset(kind);
        for (int i = 0; i < 12 && kind == ELEM_CLIMATE_KINDS; i++) { /* a monsoon */
            climate.precipitation_mm[i] = i >= 5 && i <= 8 ? 900 : 0;
            climate.wet_days[i] = i >= 5 && i <= 8 ? 27 : 0;
        }
        if (kind % 2)
            climate = elem_climate_mirror(&climate);
        summary made = generate(&climate, 40, 0);
        assert_means(&made, &climate);
    }
}

/* No field moves in a second by more than this share of its range over a year, or of 1. */
static void nothing_jumps(void **state) {
    for (int kind = 0; kind < ELEM_CLIMATE_KINDS; kind++) {
        elem_climate climate = elem_climate_preset(kind);
        double step[FIELDS] = {0}, low[FIELDS], high[FIELDS], worst = 0;
        climate.latitude_deg = kind == ELEM_CLIMATE_POLAR ? -90 : climate.latitude_deg;
        for (int i = 0; i < 3 * 370; i++) {
            /* Where spells and days meet, and anywhere; before 1970 too. */
            int index = i / 3 - 100;
            double time =
                DAY * (i % 3 == 0 ? index * 1.03 : index + (i % 3 - 1) * test_random(0, 1));
            elem_weather a = elem_climate_at(&climate, time - 0.5),
                         b = elem_climate_at(&climate, time + 0.5);
            assert_ok(elem_weather_apply(el, &a));
            for (int k = 0; k < FIELDS; k++) {
                double value = ((float *)&a)[k];
                step[k] = fmax(step[k], fabs(((float *)&b)[k] - value));
                low[k] = i ? fmin(low[k], value) : value;
                high[k] = i ? fmax(high[k], value) : value;
            }
        }
        for (int k = 0; k < FIELDS; k++)
            worst = fmax(worst, step[k] / fmax(high[k] - low[k], 1));
        assert_below(worst, 0.002);
    }
}

static void weather_makes_sense(void **state) {
    elem_climate climate = elem_climate_preset(ELEM_CLIMATE_CONTINENTAL);
    double fog[24] = {0}, thunder[24] = {0}, warmth[24] = {0}, cirrus[2][2] = {{0}}, line[2] = {0};
    double snow[2] = {0}, ice[2] = {0};
    static elem_weather hours[3 * 8766];
    for (int i = 0; i < 3 * 8766; i++)
        hours[i] = elem_climate_at(&climate, i * 3600.0);
    for (int i = 0; i < 3 * 8766 - 14; i++) {
        const elem_weather *w = &hours[i];
        int falls = w->rain + w->snow > 0, month = i % 8766 / 731;
        fog[i % 24] += !falls && w->visibility < 1000;
        thunder[i % 24] += w->lightning;
        warmth[i % 24] += w->temperature;
        assert_true(!falls || w->cloud_cover > 0.99f);
        assert_true(w->temperature < 2 || w->snow == 0);
        assert_true(w->temperature > -1 || w->rain == 0);
        assert_true(w->lightning == 0 || w->temperature > 8);
        assert_true(w->rain < 1 || w->temperature < 8 || w->wetness > 0.5f);
        if (!falls) {
            double *sums = cirrus[w[14].rain + w[14].snow > 0];
            sums[0] += w->high_cloud;
            sums[1]++;
        }
        if (month == 1 || month == 6) {
            line[month == 6] += w->snow_line / 2193;
            snow[month == 6] += w->snow_cover / 2193;
            ice[month == 6] += w->ice / 2193;
        }
    }
    assert_above(fog[6], 20);
    assert_true(fog[13] == 0 && fog[20] == 0 && thunder[5] == 0);
    assert_above(thunder[16], 50);
    for (int hour = 0; hour < 24; hour++)
        assert_true(warmth[hour] <= warmth[15] && warmth[hour] >= fmin(warmth[5], warmth[6]));
    assert_above(cirrus[1][0] / cirrus[1][1], 2 * cirrus[0][0] / cirrus[0][1]);
    assert_true(snow[0] > 0.9 && snow[1] == 0 && ice[0] > 0.9 && ice[1] == 0);
    assert_true(line[0] < 1000 && line[1] > 2500);
}

static void it_is_pure_and_the_seed_counts(void **state) {
    elem_climate climate = elem_climate_preset(ELEM_CLIMATE_OCEANIC);
    elem_weather first = elem_climate_at(&climate, 1e9), far = elem_climate_at(&climate, -1e12);
    elem_weather again = elem_climate_at(&climate, 1e9);
    assert_memory_equal(&first, &again, sizeof first);
    assert_ok(elem_weather_apply(el, &far));
    climate.seed = 1;
    assert_true(elem_climate_at(&climate, 1e9).temperature != first.temperature);
}

static void odd_months_are_handled_or_named(void **state) {
    elem_climate climate = elem_climate_preset(ELEM_CLIMATE_OCEANIC);
    climate.precipitation_mm[6] = 0; /* but with wet days */
    climate.wet_days[1] = 31;
    climate.wet_days[3] = 0; /* but with rain */
    summary made = generate(&climate, 2, 0);
    assert_below(made.means.precipitation_mm[6], 8);
    assert_above(made.means.wet_days[1], 20);
    assert_near(made.means.precipitation_mm[3], 55, 11);
    climate.wet_days[1] = 32;
    assert_int_equal(elem_climate_check(&climate), ELEM_ERROR_ARGUMENT);
    elem_weather refused = elem_climate_at(&climate, 0);
    assert_refused(elem_weather_apply(el, &refused), "visibility");
    climate = elem_climate_preset(ELEM_CLIMATE_OCEANIC);
    climate.min_c[4] = 40;
    assert_int_equal(elem_climate_check(&climate), ELEM_ERROR_ARGUMENT);
    assert_int_equal(elem_climate_check(NULL), ELEM_ERROR_ARGUMENT);
}

RUN_TESTS(SLOW_TEST(forty_years_match_seattles_days), SLOW_TEST(any_means_come_back),
          TEST(nothing_jumps), TEST(weather_makes_sense), TEST(it_is_pure_and_the_seed_counts),
          TEST(odd_months_are_handled_or_named))
