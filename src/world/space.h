#pragma once
#include "gl/pass.h"
#include "world/api.h"
#include "world/uniforms/shared.h"

/* Inside the library a position is in the whole world: metres as doubles, +X east, +Y up, +Z south,
 * with the host's origin added. These are the only conversions. */
typedef struct elem__axes {
    elem__vec east, up, south; /* in the host's axes */
    double meters;             /* in a unit */
    elem__vec origin;          /* in the whole world */
} elem__axes;

ELEM__PRIVATE elem_result elem__axes_init(elem__axes *axes, elem__env *env, const elem_desc *desc);
ELEM__PRIVATE elem__vec elem__direction_in(const elem__axes *axes, elem__vec v); /* keeps length */
ELEM__PRIVATE elem__vec elem__direction_out(const elem__axes *axes, elem__vec v);
ELEM__PRIVATE elem__vec elem__vector_in(const elem__axes *axes, elem__vec v); /* also scales */
ELEM__PRIVATE elem__vec elem__vector_out(const elem__axes *axes, elem__vec v);
ELEM__PRIVATE elem__vec elem__point_in(const elem__axes *axes, elem__vec p); /* also shifts */
ELEM__PRIVATE elem__vec elem__point_out(const elem__axes *axes, elem__vec p);
ELEM__PRIVATE elem__vec elem__extents_in(const elem__axes *axes, elem__vec v); /* all positive */
ELEM__PRIVATE elem__vec elem__extents_out(const elem__axes *axes, elem__vec v);

/* The default axes, in metres, about the same origin. Field tables have their defaults in these. */
ELEM__PRIVATE elem__axes elem__axes_plain(const elem__axes *axes);

/* Rewrites the fields of a struct that are in one set of axes, units and origin, in another.
 * Parameters that are kept with the axes in which they came go back out to the axes of now, and a
 * default goes from elem__axes_plain to the host's. */
ELEM__PRIVATE void elem__fields_convert(void *value, const elem__axes *from, const elem__axes *to,
                                        const elem__field *fields, size_t field_count);

/* Splits a position for elem_relative in GLSL. Stored so, it never needs another upload. */
ELEM__PRIVATE void elem__place(elem__vec p, int32_t cell[3], float offset[3]);

/* One view, apart from what it is drawn into. Relative space has the eye at 0. */
typedef struct elem__camera {
    elem_view view;
    elem__vec eye, forward;
    double to_clip[16], from_clip[16]; /* relative space; w is positive in front */
    int orthographic;
    int reversed; /* clip z falls with distance */
    int mirrored; /* a face that winds counter-clockwise in relative space does not in NDC */
    int clipped;  /* has a clip plane */
} elem__camera;

ELEM__PRIVATE elem_result elem__camera_make(elem__camera *camera, struct elem_gpu_camera *gpu,
                                            elem__env *env, const elem__axes *axes,
                                            const elem_view *view);

/* The air's motion, in the whole world's metres. */
typedef struct elem__air_flow {
    elem__vec velocity, base_drift;
    double gustiness, base_time;
} elem__air_flow;

ELEM__PRIVATE double elem__gust(const elem_context *el); /* the factor on the mean wind now */
ELEM__PRIVATE elem__vec elem__drift(const elem_context *el);

/* Rain and snow in mm/h of water. Extinction is in 1/m, and fall speed in m/s. The slant, in s/m,
 * is 1 / fall speed, weighted by extinction. */
#define ELEM__SNOW_FALL_SPEED 1.0
ELEM__PRIVATE double elem__precipitation_extinction(double rain, double snow);
ELEM__PRIVATE double elem__rain_fall_speed(double rain);
ELEM__PRIVATE double elem__precipitation_slant(double rain, double snow);

/* The share of the ground's rain that is snow at a height above it; see `snow_height`. */
ELEM__PRIVATE double elem__frozen_share(double snow_height, double height);

/* A weather map, with its pixels kept for queries on the CPU. */
typedef struct elem__weather_map {
    elem__texture texture; /* RGBA8; its desc has the size, and GL_REPEAT if it tiles */
    unsigned char *pixels;
    const unsigned char *palette; /* if there is one, a pixel is one byte that picks its RGBA */
    elem__vec origin;             /* the north-west corner, before any drift */
    double extent[2];
    int drifts;
} elem__weather_map;

/* The host's map, else an enabled effect's (el->generated_map), else NULL. */
ELEM__PRIVATE const elem__weather_map *elem__weather_map_now(const elem_context *el);

/* A channel, 0..1, filtered as elem_weather_at does. There must be a map. */
ELEM__PRIVATE double elem__weather_at(const elem_context *el, elem__vec p, int channel);
ELEM__PRIVATE void elem__weather_publish(elem_context *el);
