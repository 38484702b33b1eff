/* Where each map looks, and which of them a loop must draw. Maps move in whole texels, so that no
 * edge crawls, and in long steps, so that they stay good while the camera walks. */
#include "effects/casters/internal.h"
#include "world/land.h"
#include "world/shadow_maps.h"

#define ELEM__ROOF_REACH 48.0 /* metres to each side */
#define ELEM__SIDE_AGE 0.5    /* seconds for which a side map may show geometry that has moved */

static double elem__snap(double x, double step) {
    return step * floor(x / step + 0.5);
}

static elem__caster_box elem__caster_facing(elem__vec back) {
    elem__caster_box box;
    memset(&box, 0, sizeof box);
    box.axes[0] = elem__normalize(elem__cross(elem__v(0, 1, 0), back));
    if (elem__length(box.axes[0]) == 0)
        box.axes[0] = elem__v(1, 0, 0);
    box.axes[1] = elem__cross(back, box.axes[0]);
    box.axes[2] = back;
    return box;
}

/* Puts a box near `center`, whole steps from `anchor` along its own axes. */
static void elem__caster_step(elem__caster_box *box, elem__vec anchor, elem__vec center,
                              const double steps[3]) {
    box->center = anchor;
    for (int i = 0; i < 3; i++) {
        double way = elem__snap(elem__dot(box->axes[i], elem__sub(center, anchor)), steps[i]);
        box->center = elem__add(box->center, elem__scale(box->axes[i], way));
    }
}

/* Returns nonzero if the map has moved. */
static int elem__caster_move(elem__caster_map *map, const elem__caster_box *box) {
    int moved = memcmp(&map->box, box, sizeof *box) != 0; /* NOLINT: the same bits */
    map->box = *box;
    map->due |= moved;
    return moved;
}

/* The eye; or, as an orthographic one can be anywhere, the ground in the middle of the view. */
static elem__vec elem__casters_focus(const elem_context *el) {
    const elem__camera *camera = &el->camera;
    if (!camera->orthographic)
        return camera->eye;
    elem__vec middle = elem__add(camera->eye, elem__load(el->frame.camera.ray_z));
    double height = middle.y - elem__ground_level(el, el->axes.origin.y);
    double way = camera->forward.y < -0.05 ? height / -camera->forward.y : 0;
    return elem__add(middle, elem__scale(camera->forward, way));
}

static elem__shadow_sphere elem__cascade_sphere(const elem_casters *casters, elem__vec focus,
                                                int index) {
    const elem_context *el = casters->effect.el;
    const struct elem_gpu_camera *camera = &el->frame.camera;
    double distance = casters->desc.distance;
    elem__shadow_sphere sphere;
    if (el->camera.orthographic) {
        double seen =
            hypot(elem__length(elem__load(camera->ray_x)),
                  elem__length(elem__load(camera->ray_y)) / fmax(fabs(el->camera.forward.y), 0.3));
        sphere.center = focus;
        sphere.radius = ldexp(exp2(ceil(log2(0.6 * seen) * 4) / 4), index);
        return sphere;
    }
    /* From high over the ground, all that is seen is far. */
    double height = focus.y - elem__ground_at(el, focus, focus.y);
    distance *= exp2(ceil(log2(fmax(3 * height / distance, 1))));
    sphere = elem__shadow_sphere_of(camera, distance / pow(2.8, casters->cascades - 1 - index));
    sphere.center = elem__add(sphere.center, focus);
    return sphere;
}

/* While the sun creeps on, a cascade turns about its own middle. About the world's origin, its
 * texels would race across the ground. */
static void elem__cascade_place(elem_casters *casters, elem__caster_set *set, int index) {
    const elem__caster_box *was = &set->maps[index].box;
    elem__vec light = elem__shared_light(casters->effect.el)->direction;
    elem__shadow_sphere sphere = elem__cascade_sphere(casters, set->focus, index);
    double turn = elem__length(elem__sub(light, was->axes[2]));
    double radius = sphere.radius * 1.04, step = radius / 16; /* a multiple of a texel */
    const double steps[3] = {step, step, step};
    double above = fmax(casters->desc.distance, radius); /* higher casters are clamped */
    elem__caster_box box = elem__caster_facing(turn < 2e-4 ? was->axes[2] : light);
    elem__vec center = elem__add(sphere.center, elem__scale(box.axes[2], above / 4));
    int follows = turn < 0.02 && was->half[0] == radius &&
                  elem__length(elem__sub(center, was->center)) < radius;
    box.half[0] = box.half[1] = radius;
    box.half[2] = (radius + above / 4) / (1 - ELEM_GPU_SHADOW_EDGE);
    elem__caster_step(&box, follows ? was->center : elem__v(0, 0, 0), center, steps);
    elem__caster_move(&set->maps[index], &box);
}

static void elem__roof_place(const elem_context *el, elem__caster_set *set, elem__vec middle) {
    elem__caster_box box = elem__caster_facing(elem__v(0, 1, 0));
    double top = elem__snap(middle.y, 16) + 80;
    double ground = elem__snap(elem__ground_at(el, middle, el->axes.origin.y), 16);
    box.half[0] = box.half[1] = ELEM__ROOF_REACH;
    box.half[2] = elem__clamp(top - ground + 32, 128, 512) / 2;
    box.center = elem__v(middle.x, top - box.half[2], middle.z);
    elem__caster_move(&set->maps[ELEM__ROOF_MAP], &box);
}

/* Eight look in from just over the horizon, and four from high between them. */
static int elem__side_place(const elem_casters *casters, elem__caster_set *set, elem__vec middle,
                            int index) {
    double azimuth = ELEM__PI / 4 * (index < 8 ? index : 2 * index + 1);
    double rise = index < 8 ? 0.2 : 0.87, steps[3];
    elem__caster_box box =
        elem__caster_facing(elem__v(cos(azimuth) * cos(rise), sin(rise), sin(azimuth) * cos(rise)));
    for (int i = 0; i < 3; i++) {
        elem__vec axis = box.axes[i];
        box.half[i] = 1 + ELEM_GPU_GRID_CELL / 2 *
                              (ELEM_GPU_GRID_SIDE * (fabs(axis.x) + fabs(axis.z)) +
                               ELEM_GPU_GRID_LAYERS * fabs(axis.y));
        steps[i] = 2 * box.half[i] / casters->tiles[ELEM__SIDE_ATLAS][i & 1];
    }
    elem__caster_step(&box, elem__v(0, 0, 0), middle, steps);
    return elem__caster_move(&set->maps[ELEM__SIDE_MAPS + index], &box);
}

/* While the clock runs, the side maps take turns to catch up with geometry that has moved. */
static void elem__indoors_place(const elem_casters *casters, elem__caster_set *set) {
    const elem_context *el = casters->effect.el;
    const double side = ELEM_GPU_GRID_SIDE * ELEM_GPU_GRID_CELL;
    const double tall = ELEM_GPU_GRID_LAYERS * ELEM_GPU_GRID_CELL;
    elem__vec focus = set->focus;
    double ground = elem__ground_at(el, focus, el->axes.origin.y);
    double bottom = elem__snap(elem__clamp(ground - 3, focus.y - 13, focus.y - 6), 4);
    elem__vec middle = elem__v(elem__snap(focus.x, 6), bottom + tall / 2, elem__snap(focus.z, 6));
    elem__roof_place(el, set, middle);
    elem__caster_map *sides = &set->maps[ELEM__SIDE_MAPS], *oldest = NULL;
    int stale = 0, moved = 0;
    for (int i = 0; i < ELEM_GPU_CASTER_SIDES; i++) {
        moved |= elem__side_place(casters, set, middle, i);
        if (sides[i].epoch != casters->epoch && !sides[i].due) {
            sides[i].due = el->time <= set->time || el->time - sides[i].time > ELEM__SIDE_AGE;
            stale += !sides[i].due;
            if (!sides[i].due && (!oldest || sides[i].time < oldest->time))
                oldest = &sides[i];
        }
        set->grid_due |= sides[i].due;
    }
    if (oldest) {
        oldest->due = 1;
        set->grid_due |= stale == 1 || oldest == &sides[ELEM_GPU_CASTER_SIDES - 1];
    }
    set->has_grid &= !moved;
    set->corner = elem__sub(middle, elem__v(side / 2, tall / 2, side / 2));
}

/* A face that a spot's cone does not reach is left out. */
static void elem__lamp_faces_place(elem__caster_map *faces, const elem__lamp *lamp) {
    static const elem__vec units[5] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    const double to_corner = 0.98; /* radians from a face's axis */
    for (int face = 0; face < 6; face++) {
        elem__caster_box box;
        double sign = face & 1 ? 1 : -1;
        memset(&box, 0, sizeof box);
        if (lamp && (elem__length(lamp->direction) == 0 ||
                     -sign * elem__dot(lamp->direction, units[face / 2]) >
                         cos(fmin(lamp->outer_angle + to_corner, ELEM__PI)) - 1e-6)) {
            box.center = lamp->position;
            box.axes[0] = elem__scale(units[face / 2 + 1], sign);
            box.axes[1] = units[face / 2 + 2];
            box.axes[2] = elem__scale(units[face / 2], sign);
            box.half[2] = exp2(ceil(log2(fmax(lamp->range, 1))));
            /* What lies within its radius is its own bulb or lantern. */
            box.half[1] = elem__clamp(elem__snap(lamp->radius, 0.05), 0.05, 0.25);
        }
        elem__caster_move(&faces[face], &box);
    }
}

static int elem__lamp_row_is_at(const elem__caster_map *faces, elem__vec position) {
    for (int face = 0; face < 6; face++)
        if (faces[face].box.half[2] > 0)
            return elem__length(elem__sub(faces[face].box.center, position)) == 0;
    return 0;
}

/* A lamp keeps its row while it stands still. Its shadow fades as its score nears that of the best
 * lamp with no row, so the two change places unseen. */
static void elem__lamps_place(elem_casters *casters, elem__caster_set *set) {
    elem_context *el = casters->effect.el;
    elem__caster_map *faces = &set->maps[ELEM__LAMP_MAPS];
    int rows = casters->desc.lamps, ranks[ELEM_MAX_SHADOWED_LAMPS];
    unsigned seated = 0;
    double cut, score;
    elem__need(el, ELEM__NEED_LAMPS);
    elem__lamp_ranked(el, rows, &cut);
    for (int row = 0; row < rows; row++) {
        ranks[row] = -1;
        for (int rank = 0; rank < rows && rank < el->lamp_count && ranks[row] < 0; rank++)
            if (!(seated >> rank & 1) &&
                elem__lamp_row_is_at(&faces[6 * row],
                                     elem__lamp_ranked(el, rank, &score)->position)) {
                ranks[row] = rank;
                seated |= 1u << rank;
            }
    }
    for (int row = 0, rank = 0; row < rows; row++) {
        while (ranks[row] < 0 && seated >> rank & 1)
            rank++;
        const elem__lamp *lamp =
            elem__lamp_ranked(el, ranks[row] < 0 ? rank++ : ranks[row], &score);
        elem__lamp_faces_place(&faces[6 * row], lamp);
        set->lamp_strengths[row] = cut > 0 ? elem__smoothstep(cut, 1.3 * cut, score) : 1;
    }
}

ELEM__PRIVATE void elem__casters_place(elem_casters *casters, elem__caster_set *set, int reversed) {
    elem_context *el = casters->effect.el;
    if (reversed != set->reversed)
        memset(set->maps, 0, sizeof set->maps);
    set->reversed = reversed;
    set->view = el->camera.view;
    set->eye = el->camera.eye;
    set->focus = elem__casters_focus(el);
    if (elem__host_shadows(el))
        memset(set->maps, 0, ELEM_MAX_CASCADES * sizeof set->maps[0]);
    else
        for (int i = 0; i < casters->cascades; i++)
            elem__cascade_place(casters, set, i);
    if (!casters->desc.no_indoors)
        elem__indoors_place(casters, set);
    if (casters->desc.lamps > 0)
        elem__lamps_place(casters, set);
    for (int i = 0; i < ELEM__CASTER_MAPS; i++) {
        elem__caster_map *map = &set->maps[i];
        int takes_turns = i >= ELEM__SIDE_MAPS && i < ELEM__LAMP_MAPS;
        map->due =
            map->box.half[2] > 0 && (map->due || (map->epoch != casters->epoch && !takes_turns));
    }
    set->roofs_due |= set->maps[ELEM__ROOF_MAP].due;
    set->time = el->time;
}
