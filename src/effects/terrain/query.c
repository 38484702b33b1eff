/* Height, normal and rays, from the CPU's copy of the heights. */
#include "effects/terrain/internal.h"

ELEM__PRIVATE elem_result elem__terrain_check_point(elem__env *env, const char *name,
                                                    const float *point) {
    if (!point)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "%s is NULL", name);
    for (int i = 0; i < 3; i++)
        ELEM__TRY(elem__check_number(env, name, point[i], -ELEM__FAR, ELEM__FAR));
    return ELEM_OK;
}

/* Queries need no GL context, so they log past elem__enter. */
static elem_result elem__terrain_query(const elem_terrain *terrain, const char *call,
                                       const char *name, const float *point) {
    if (!terrain) {
        elem__log_null(call, "terrain");
        return ELEM_ERROR_ARGUMENT;
    }
    int good = point != NULL;
    for (int i = 0; i < 3 && good; i++)
        good = elem__finite(point[i]) && fabs(point[i]) <= ELEM__FAR;
    if (good)
        return ELEM_OK;
    terrain->effect.el->env.call = call;
    (void)elem__terrain_check_point(&terrain->effect.el->env, name, point);
    return ELEM_ERROR_ARGUMENT;
}

/* x and z in cells from the first centre, and y in metres above the datum. */
static elem__vec elem__terrain_place(const elem_terrain *terrain, const float *position) {
    const elem__land *land = &terrain->land;
    elem__vec p =
        elem__sub(elem__point_in(&terrain->effect.el->axes, elem__load(position)), land->corner);
    return elem__v(p.x / land->cell[0] - 0.5, p.y, p.z / land->cell[1] - 0.5);
}

ELEM_API float elem_terrain_height(const elem_terrain *terrain, const float position[3]) {
    if (elem__terrain_query(terrain, __func__, "position", position) != ELEM_OK)
        return 0;
    const elem__axes *axes = &terrain->effect.el->axes;
    elem__vec p = elem__terrain_place(terrain, position);
    double height = terrain->land.corner.y + elem__land_height(&terrain->land, p.x, p.z);
    return (float)((height - axes->origin.y) / axes->meters);
}

/* The smooth normal that the land is shaded with, in the host's axes. */
static elem__vec elem__terrain_normal(const elem_terrain *terrain, elem__vec p) {
    const elem__land *land = &terrain->land;
    double x = elem__clamp(p.x, 0, land->size[0] - 1), z = elem__clamp(p.z, 0, land->size[1] - 1);
    double west = fmax(x - 1, 0), east = fmin(x + 1, land->size[0] - 1);
    double north = fmax(z - 1, 0), south = fmin(z + 1, land->size[1] - 1);
    elem__vec normal =
        elem__v((elem__land_height(land, west, z) - elem__land_height(land, east, z)) /
                    ((east - west) * land->cell[0]),
                1,
                (elem__land_height(land, x, north) - elem__land_height(land, x, south)) /
                    ((south - north) * land->cell[1]));
    return elem__direction_out(&terrain->effect.el->axes, elem__normalize(normal));
}

ELEM_API elem_result elem_terrain_normal(const elem_terrain *terrain, const float position[3],
                                         float normal[3]) {
    ELEM__TRY(elem__terrain_query(terrain, __func__, "position", position));
    if (!normal)
        return elem__terrain_query(terrain, __func__, "normal", NULL);
    elem__store(normal, elem__terrain_normal(terrain, elem__terrain_place(terrain, position)));
    return ELEM_OK;
}

ELEM_API int elem_terrain_ray(const elem_terrain *terrain, const float from[3],
                              const float direction[3], float reach, elem_terrain_hit *hit) {
    if (elem__terrain_query(terrain, __func__, "from", from) != ELEM_OK ||
        elem__terrain_query(terrain, __func__, "direction", direction) != ELEM_OK)
        return 0;
    elem_context *el = terrain->effect.el;
    elem__vec way = elem__normalize(elem__load(direction));
    if (elem__length(way) == 0 || !(reach >= 0)) {
        el->env.call = __func__;
        elem__log(&el->env, ELEM_ERROR_ARGUMENT, "%s",
                  reach >= 0 ? "direction is zero" : "reach is negative or not a number");
        return 0;
    }
    double meters = elem__land_ray(&terrain->land, elem__point_in(&el->axes, elem__load(from)),
                                   elem__direction_in(&el->axes, way), reach * el->axes.meters);
    if (meters >= 0 && hit) {
        double units = meters / el->axes.meters;
        hit->distance = (float)units;
        elem__store(hit->position, elem__add(elem__load(from), elem__scale(way, units)));
        elem__store(hit->normal,
                    elem__terrain_normal(terrain, elem__terrain_place(terrain, hit->position)));
    }
    return meters >= 0;
}
