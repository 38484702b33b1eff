/* The water at a point, from a copy on the CPU that is brought along without waiting. */
#include "effects/water/internal.h"

enum { ELEM__WATER_TILE = ELEM_GPU_FLOW_GROUP };
#define ELEM__WATER_TILE_BYTES (sizeof(elem__water_cell) * ELEM__WATER_TILE * ELEM__WATER_TILE)

static elem__water_tile *elem__water_tile_of(const elem__water_copy *copy, int x, int z) {
    return &copy->tiles[z / ELEM__WATER_TILE * copy->tile_count[0] + x / ELEM__WATER_TILE];
}

ELEM__PRIVATE void elem__water_copy_is_exact(elem_water *water) {
    elem__water_copy *copy = &water->grid.copy;
    const elem__water_tile fresh = {water->grid.time, 0};
    elem__readback_cancel(water->effect.el->gpu, &copy->readback);
    for (int i = 0; i < copy->tile_count[0] * copy->tile_count[1]; i++)
        copy->tiles[i] = fresh;
}

ELEM__PRIVATE elem_result elem__water_copy_init(elem_water *water) {
    elem__owner *owner = &water->effect.owner;
    elem__water_grid *grid = &water->grid;
    elem__water_copy *copy = &grid->copy;
    for (int i = 0; i < 2; i++)
        copy->tile_count[i] = elem__groups(grid->size[i], ELEM__WATER_TILE);
    copy->cells = (elem__water_cell *)elem__alloc(
        owner, (size_t)grid->size[0] * (size_t)grid->size[1], sizeof *copy->cells);
    if (copy->cells)
        copy->tiles = (elem__water_tile *)elem__alloc(
            owner, (size_t)copy->tile_count[0] * (size_t)copy->tile_count[1], sizeof *copy->tiles);
    if (!copy->tiles)
        return ELEM_ERROR_MEMORY;
    elem__water_copy_is_exact(water);
    ELEM__TRY(elem__compute_make(owner, &copy->gather, "effects/water/gather.comp", NULL));
    return elem__buffer_reserve(owner, &copy->answers, ELEM_GPU_FLOW_ASKED * ELEM__WATER_TILE_BYTES,
                                0, "water tiles");
}

static void elem__water_receive(elem_water *water) {
    elem__water_grid *grid = &water->grid;
    elem__water_copy *copy = &grid->copy;
    elem__water_cell tile[ELEM__WATER_TILE][ELEM__WATER_TILE];
    for (int i = 0; i < copy->coming; i++) {
        int x = copy->corners[i][0], z = copy->corners[i][1];
        size_t width = (size_t)elem__clamp(grid->size[0] - x, 0, ELEM__WATER_TILE);
        elem__readback_get(water->effect.el->gpu, &copy->readback, (size_t)i * sizeof tile,
                           sizeof tile, tile);
        for (int row = 0; row < ELEM__WATER_TILE && z + row < grid->size[1]; row++)
            memcpy(copy->cells + (ptrdiff_t)(z + row) * grid->size[0] + x, tile[row],
                   width * sizeof **tile);
        elem__water_tile_of(copy, x, z)->time = copy->coming_time;
    }
    elem__readback_cancel(water->effect.el->gpu, &copy->readback);
}

/* Adds stale tiles that have, or else have not, been asked about. Each kind takes turns. */
static void elem__water_choose(elem__water_grid *grid, int asked, int most) {
    elem__water_copy *copy = &grid->copy;
    int count = copy->tile_count[0] * copy->tile_count[1], *next = &copy->next_tile[asked];
    for (int seen = 0; seen < count && copy->coming < most; seen++, *next = (*next + 1) % count) {
        elem__water_tile *tile = &copy->tiles[*next];
        if ((tile->asked > 0) != asked || tile->time == grid->time)
            continue;
        copy->corners[copy->coming][0] = *next % copy->tile_count[0] * ELEM__WATER_TILE;
        copy->corners[copy->coming++][1] = *next / copy->tile_count[0] * ELEM__WATER_TILE;
        tile->asked -= asked;
    }
}

ELEM__PRIVATE elem_result elem__water_copy_poll(elem_water *water) {
    elem_context *el = water->effect.el;
    elem__water_grid *grid = &water->grid;
    elem__water_copy *copy = &grid->copy;
    if (elem__readback_ready(el->gpu, &copy->readback))
        elem__water_receive(water);
    if (copy->readback.fence || !copy->in_use || copy->complete_time == grid->time)
        return ELEM_OK;
    copy->coming = 0;
    elem__water_choose(grid, 0, ELEM_GPU_FLOW_ASKED / 4);
    elem__water_choose(grid, 1, ELEM_GPU_FLOW_ASKED);
    if (!copy->coming) {
        copy->complete_time = grid->time;
        return ELEM_OK;
    }
    elem__use(el, &copy->gather);
    elem__uniforms(el->gpu, copy->corners, sizeof copy->corners);
    elem__bind_texture(el->gpu, 0, &grid->surface);
    elem__bind_texture(el->gpu, 1, &grid->currents[0]);
    elem__bind_storage(el->gpu, 0, &copy->answers);
    elem__dispatch(el->gpu, copy->coming, 1, 1);
    copy->coming_time = grid->time;
    return elem__readback_buffer(&water->effect.owner, &copy->readback, &copy->answers, 0,
                                 (size_t)copy->coming * ELEM__WATER_TILE_BYTES);
}

/* In the whole world. */
typedef struct elem__water_column {
    double level, depth, age;
    elem__vec current;
} elem__water_column;

/* Depth is bilinear between centres. Level and current are those of the water among the four. */
static elem__water_column elem__water_column_on_grid(elem__water_grid *grid, double x, double z) {
    elem__water_column sum = {0, 0, 0, {0, 0, 0}};
    x = elem__clamp(x - 0.5, 0, grid->size[0] - 1.000001);
    z = elem__clamp(z - 0.5, 0, grid->size[1] - 1.000001);
    for (int k = 0; k < 4; k++) {
        int column = (int)x + k % 2, row = (int)z + k / 2;
        const elem__water_cell *cell = &grid->copy.cells[row * grid->size[0] + column];
        elem__water_tile *tile = elem__water_tile_of(&grid->copy, column, row);
        double share = (1 - fabs(x - column)) * (1 - fabs(z - row)) * cell->depth;
        sum.depth += share;
        sum.level += share * (grid->corner.y + cell->bed + cell->depth);
        sum.current = elem__add(sum.current, elem__v(share * cell->east, 0, share * cell->south));
        sum.age = fmax(sum.age, grid->time - tile->time);
        tile->asked = 8; /* reads, so that one who asks less often than each frame stays served */
    }
    grid->copy.in_use = 1;
    sum.level = sum.depth > 1e-4 ? sum.level / sum.depth : ELEM__NO_WATER_HERE;
    sum.current = elem__scale(sum.current, sum.depth > 1e-4 ? 1 / sum.depth : 0);
    return sum;
}

static elem__water_column elem__water_column_at(elem_water *water, elem__vec p) {
    elem__water_grid *grid = &water->grid;
    elem__water_column still = {ELEM__NO_WATER_HERE, 0, 0, {0, 0, 0}};
    if (grid->size[0]) {
        double x = (p.x - grid->corner.x) / grid->cell[0];
        double z = (p.z - grid->corner.z) / grid->cell[1];
        if (x >= 0 && z >= 0 && x <= grid->size[0] && z <= grid->size[1])
            return elem__water_column_on_grid(grid, x, z);
    }
    if (elem__water_still_at(water, p)) {
        still.level = elem__water_height_in(water, water->params.level);
        still.depth = fmax(still.level - elem__ground_at(water->effect.el, p, still.level), 0);
    }
    return still;
}

ELEM__PRIVATE double elem__water_level_at(elem__effect *effect, elem__vec p) {
    return elem__water_column_at((elem_water *)effect, p).level;
}

static elem_result elem__water_sample(elem_water *water, const float *position,
                                      elem_water_sample *sample) {
    elem_context *el = water->effect.el;
    const elem__axes *axes = &el->axes;
    ELEM__TRY(elem__water_check_position(water, position));
    ELEM__TRY(elem__check_array(&el->env, "sample", sample, 1, 1));
    elem__vec p = elem__point_in(axes, elem__load(position));
    if (water->grid.size[0]) {
        ELEM__TRY(elem__water_check_land(water));
        elem__water_column_at(water, p); /* asks for its tiles */
        ELEM__TRY(elem__water_copy_poll(water));
    }
    elem__water_column column = elem__water_column_at(water, p);
    sample->wet = column.level > ELEM__NO_WATER_HERE;
    sample->level = (float)(((sample->wet ? column.level : elem__ground_at(el, p, axes->origin.y)) -
                             axes->origin.y) /
                            axes->meters);
    sample->depth = (float)(column.depth / axes->meters);
    sample->age = (float)column.age;
    elem__store(sample->current, elem__vector_out(axes, column.current));
    return ELEM_OK;
}

ELEM_API elem_result elem_water_at(elem_water *water, const float position[3],
                                   elem_water_sample *sample) {
    ELEM__REQUIRE(water);
    elem__enter(water->effect.el, __func__);
    return elem__leave(water->effect.el, elem__water_sample(water, position, sample));
}
