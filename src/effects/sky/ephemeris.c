/* Sun, moon and stars from time and place, by the leading terms of Meeus' series ("Astronomical
 * Algorithms", chapters 12, 22, 25 and 47). */
#include "effects/sky/internal.h"

#define ELEM__SKY_DEGREE (ELEM__PI / 180)

/* An angle in radians that grows evenly, from degrees and degrees a century. */
static double elem__sky_mean_angle(double start, double rate, double centuries) {
    return elem__wrap(start + rate * centuries, 360) * ELEM__SKY_DEGREE;
}

static elem__vec elem__sky_from_angles(double longitude, double latitude) {
    return elem__v(cos(latitude) * cos(longitude), cos(latitude) * sin(longitude), sin(latitude));
}

/* On the ecliptic, with aberration. */
static elem__vec elem__sky_sun_at(double t, double nutation) {
    double anomaly = elem__sky_mean_angle(357.52911, 35999.05029, t);
    double center = (1.914602 - 0.004817 * t) * sin(anomaly) + 0.019993 * sin(2 * anomaly) +
                    0.000289 * sin(3 * anomaly);
    return elem__sky_from_angles(
        elem__sky_mean_angle(280.46646 + center - 0.00569, 36000.76983, t) + nutation, 0);
}

/* In Earth radii. */
static elem__vec elem__sky_moon_at(double t, double nutation) {
    double d = elem__sky_mean_angle(297.85019, 445267.1114, t); /* elongation */
    double s = elem__sky_mean_angle(357.52911, 35999.05029, t); /* the sun's anomaly */
    double m = elem__sky_mean_angle(134.9634, 477198.8675, t);  /* the moon's */
    double f = elem__sky_mean_angle(93.2721, 483202.0175, t);   /* from its node */
    double ahead = 6.2888 * sin(m) + 1.274 * sin(2 * d - m) + 0.6583 * sin(2 * d) +
                   0.2136 * sin(2 * m) - 0.1851 * sin(s) - 0.1143 * sin(2 * f) +
                   0.0588 * sin(2 * d - 2 * m) + 0.0571 * sin(2 * d - s - m) +
                   0.0533 * sin(2 * d + m) + 0.0458 * sin(2 * d - s) - 0.0409 * sin(s - m) -
                   0.0347 * sin(d) - 0.0304 * sin(s + m);
    double latitude = 5.1281 * sin(f) + 0.2806 * sin(m + f) + 0.2777 * sin(m - f) +
                      0.1732 * sin(2 * d - f) + 0.0554 * sin(2 * d - m + f) +
                      0.0463 * sin(2 * d - m - f) + 0.0326 * sin(2 * d + f);
    double distance = 60.363 - 3.278 * cos(m) - 0.58 * cos(2 * d - m) - 0.463 * cos(2 * d);
    double longitude = elem__sky_mean_angle(218.31645 + ahead, 481267.8812, t) + nutation;
    return elem__scale(elem__sky_from_angles(longitude, latitude * ELEM__SKY_DEGREE), distance);
}

static elem__vec elem__sky_to_equator(elem__vec v, double tilt) {
    return elem__v(v.x, v.y * cos(tilt) - v.z * sin(tilt), v.y * sin(tilt) + v.z * cos(tilt));
}

/* From equatorial axes to east, up and south. `turn` is the local sidereal time. */
static elem__vec elem__sky_to_horizon(elem__vec v, double turn, double latitude) {
    double meridian = v.x * cos(turn) + v.y * sin(turn);
    return elem__v(v.y * cos(turn) - v.x * sin(turn),
                   meridian * cos(latitude) + v.z * sin(latitude),
                   meridian * sin(latitude) - v.z * cos(latitude));
}

/* The moon is in Earth radii, so that stepping up to the surface gives its parallax. */
static void elem__sky_place(elem_sky_params *params, elem__vec sun, elem__vec moon, double turn,
                            double latitude) {
    elem__store(params->sun_direction, elem__sky_to_horizon(sun, turn, latitude));
    elem__store(
        params->moon_direction,
        elem__normalize(elem__sub(elem__sky_to_horizon(moon, turn, latitude), elem__v(0, 1, 0))));
    elem__store(params->star_pole, elem__sky_to_horizon(elem__v(0, 0, 1), turn, latitude));
    params->star_angle = (float)elem__wrap(turn, 2 * ELEM__PI);
}

ELEM_API elem_result elem_sky_at(elem_sky_params *params, double unix_seconds, double latitude_deg,
                                 double longitude_deg) {
    ELEM__REQUIRE(params);
    elem__env env;
    elem__env_init(&env, NULL, __func__);
    ELEM__TRY(elem__check_number(&env, "unix_seconds", unix_seconds, -1e12, 1e12));
    ELEM__TRY(elem__check_number(&env, "latitude_deg", latitude_deg, -90, 90));
    ELEM__TRY(elem__check_number(&env, "longitude_deg", longitude_deg, -360, 360));
    double days = unix_seconds / 86400 - 10957.5; /* from J2000 */
    double t = (days + 64.0 / 86400) / 36525;     /* orbits run about a minute ahead of UTC */
    double node = elem__sky_mean_angle(125.04, -1934.136, t);
    double nutation = -0.00478 * ELEM__SKY_DEGREE * sin(node);
    double tilt = elem__sky_mean_angle(23.439291 + 0.00256 * cos(node), -0.0130042, t);
    double turn = elem__sky_mean_angle(280.46061837 + longitude_deg, 360.98564736629, days) +
                  nutation * cos(tilt);
    elem__sky_place(params, elem__sky_to_equator(elem__sky_sun_at(t, nutation), tilt),
                    elem__sky_to_equator(elem__sky_moon_at(t, nutation), tilt), turn,
                    latitude_deg * ELEM__SKY_DEGREE);
    params->star_epoch = (float)(100 * t);
    return ELEM_OK;
}

/* The September equinox, when the Milky Way is overhead at night, at 40 degrees north. */
ELEM_API elem_result elem_sky_at_hour(elem_sky_params *params, double hour) {
    ELEM__REQUIRE(params);
    elem__env env;
    elem__env_init(&env, NULL, __func__);
    ELEM__TRY(elem__check_number(&env, "hour", hour, -1e12, 1e12));
    elem__vec moon = elem__sky_from_angles(345 * ELEM__SKY_DEGREE, 12 * ELEM__SKY_DEGREE);
    elem__sky_place(params, elem__v(-1, 0, 0), elem__scale(moon, 60),
                    elem__wrap(hour, 24) * ELEM__PI / 12, 40 * ELEM__SKY_DEGREE);
    params->star_epoch = 0;
    return ELEM_OK;
}
