/* Steps the water on the terrain's grid.
 *
 * The GPU chooses each substep's length from the water as it is. The CPU issues as many as water at
 * the top speed would need, and those that are left over have no groups. So nothing is read back,
 * and a run does not depend on when anything arrives. */
#include "effects/water/internal.h"

enum { ELEM__WATER_SLOT_BYTES = 256 }; /* the coarsest alignment of a uniform range */

ELEM__PRIVATE elem_result elem__water_check_grid(elem_water *water) {
    if (!water->grid.size[0])
        return ELEM__FAIL(&water->effect.el->env, ELEM_ERROR_ARGUMENT,
                          "this water is still: to make it flow, create it after a terrain");
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__water_check_land(elem_water *water) {
    elem_context *el = water->effect.el;
    ELEM__TRY(elem__water_check_grid(water));
    if (!el->land || el->land->id != water->grid.land_id)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "this water's terrain has been destroyed: the water can still be read "
                          "and saved, and loaded into a new one");
    return ELEM_OK;
}

ELEM__PRIVATE double elem__water_film(const elem__water_grid *grid) {
    return elem__clamp(0.004 * fmin(grid->cell[0], grid->cell[1]), 0.001, 0.08);
}

static double elem__water_top_speed(const elem_water *water) {
    return elem__clamp(water->params.top_speed * water->axes.meters, 0.1, 1000);
}

/* The most cells that anything can cross in a second. */
static double elem__water_most_rate(const elem_water *water) {
    double x = 1 / water->grid.cell[0], z = 1 / water->grid.cell[1];
    return elem__water_top_speed(water) * (hypot(x, z) + x + z);
}

static struct elem_gpu_flow elem__water_uniforms(const elem_water *water, double seconds) {
    const elem__water_grid *grid = &water->grid;
    const elem_water_params *params = &water->params;
    const double mm_an_hour = 1e-3 / 3600, g = ELEM_GPU_FLOW_GRAVITY;
    double cell = fmin(grid->cell[0], grid->cell[1]);
    struct elem_gpu_flow flow;
    memset(&flow, 0, sizeof flow);
    for (int i = 0; i < 2; i++) {
        flow.size[i] = grid->size[i];
        flow.per_cell[i] = (float)(1 / grid->cell[i]);
    }
    flow.per_diagonal = (float)hypot(1 / grid->cell[0], 1 / grid->cell[1]);
    flow.gain = (float)((params->rain - params->evaporation - params->infiltration) * mm_an_hour);
    flow.melt = (float)(params->melt * mm_an_hour);
    flow.melt_height = (float)(elem__water_height_in(water, params->melt_height) - grid->corner.y);
    flow.friction = (float)(g * params->manning * params->manning);
    flow.sea = params->sea ? (float)(elem__water_height_in(water, params->level) - grid->corner.y)
                           : -1e30f;
    flow.top_speed = (float)elem__water_top_speed(water);
    /* On dry land, the water that one substep adds must be slow enough for that substep. */
    double inflow = grid->strongest_source + (params->rain + params->melt) * mm_an_hour;
    flow.least_rate = (float)fmin(fmax(2 * cbrt(g * inflow / (cell * cell)), 0.5 * sqrt(g / cell)),
                                  elem__water_most_rate(water));
    flow.open_edges = params->open_edges != 0;
    flow.source_count = grid->source_count;
    flow.seconds = (float)seconds;
    flow.wear = params->wear;
    flow.film = (float)elem__water_film(grid);
    return flow;
}

/* A pass over the newest state. */
static void elem__water_pass(elem_water *water, const elem__program *program, double seconds) {
    elem_context *el = water->effect.el;
    struct elem_gpu_flow flow = elem__water_uniforms(water, seconds);
    elem__use(el, program);
    elem__uniforms(el->gpu, &flow, sizeof flow);
    elem__bind_storage(el->gpu, 0, &water->grid.clock);
    elem__bind_image(el->gpu, 0, &water->grid.state[0], 0);
    elem__bind_texture(el->gpu, 0, &water->grid.state[1]);
}

static void elem__water_dispatch(elem_water *water) {
    elem__dispatch(water->effect.el->gpu,
                   elem__groups(water->grid.size[0] + 1, ELEM_GPU_FLOW_GROUP),
                   elem__groups(water->grid.size[1] + 1, ELEM_GPU_FLOW_GROUP), 1);
}

static void elem__water_settle_after(elem_water *water, double seconds) {
    elem_context *el = water->effect.el;
    elem__water_grid *grid = &water->grid;
    const uint32_t zero = 0;
    elem__texture older = grid->currents[0];
    grid->currents[0] = grid->currents[1];
    grid->currents[1] = older;
    elem__buffer_write(el->gpu, &grid->clock,
                       offsetof(struct elem_gpu_flow_clock, rate) +
                           ELEM_GPU_FLOW_FIRST_SLOT * sizeof zero,
                       &zero, sizeof zero);
    elem__water_pass(water, &grid->settle, seconds);
    elem__bind_texture(el->gpu, 1, &el->land->texture);
    elem__bind_texture(el->gpu, 2, &grid->currents[1]);
    elem__bind_image(el->gpu, 1, &grid->surface, 0);
    elem__bind_image(el->gpu, 2, &grid->currents[0], 0);
    elem__water_dispatch(water);
    grid->land_version = el->land->version;
    grid->time += fmax(seconds, 1e-6);
    water->look.tops_fresh = 0;
}

ELEM__PRIVATE void elem__water_settle(elem_water *water) {
    struct elem_gpu_flow_clock clock;
    memset(&clock, 0, sizeof clock);
    elem__buffer_write(water->effect.el->gpu, &water->grid.clock, 0, &clock, sizeof clock);
    elem__water_settle_after(water, 0);
}

ELEM__PRIVATE elem_result elem__water_follow_land(elem_water *water) {
    ELEM__TRY(elem__water_check_land(water));
    if (water->effect.el->land->version != water->grid.land_version)
        elem__water_settle(water);
    return ELEM_OK;
}

static void elem__water_substeps(elem_water *water, double seconds, int most) {
    elem_context *el = water->effect.el;
    elem__water_grid *grid = &water->grid;
    struct elem_gpu_flow flow = elem__water_uniforms(water, seconds);
    struct elem_gpu_flow_clock clock;
    unsigned char slots[3][ELEM__WATER_SLOT_BYTES];
    memset(slots, 0, sizeof slots);
    for (flow.slot = 0; flow.slot < 3; flow.slot++)
        memcpy(slots[flow.slot], &flow, sizeof flow);
    memset(&clock, 0, sizeof clock);
    clock.groups[0] =
        (uint32_t)elem__groups(grid->size[0] + 1, ELEM_GPU_FLOW_WIDE - 2 * ELEM_GPU_FLOW_RIM);
    clock.groups[1] =
        (uint32_t)elem__groups(grid->size[1] + 1, ELEM_GPU_FLOW_HIGH - 2 * ELEM_GPU_FLOW_RIM);
    clock.groups[2] = 1;
    clock.left[ELEM_GPU_FLOW_FIRST_SLOT] = (float)seconds;
    /* All but the first slot's rate, which the last settling left. */
    elem__buffer_write(el->gpu, &grid->clock, 0, &clock,
                       offsetof(struct elem_gpu_flow_clock, rate) + 2 * sizeof clock.rate[0]);
    elem__buffer_write(el->gpu, &grid->slots, 0, slots, sizeof slots);
    elem__pass_push(el->gpu, "water substeps");
    elem__use(el, &grid->substep);
    elem__bind_storage(el->gpu, 0, &grid->clock);
    elem__bind_storage(el->gpu, 1, &grid->sources);
    elem__bind_texture(el->gpu, 1, &el->land->texture);
    for (int i = 0; i < most; i++) {
        elem__bind_range(el->gpu, ELEM__STATE_UNIFORMS, ELEM_GPU_BLOCK_PASS, grid->slots.name,
                         (size_t)((ELEM_GPU_FLOW_FIRST_SLOT + i) % 3) * ELEM__WATER_SLOT_BYTES,
                         sizeof flow);
        elem__bind_texture(el->gpu, 0, &grid->state[i & 1]);
        elem__bind_image(el->gpu, 0, &grid->state[~i & 1], 0);
        elem__dispatch_indirect(el->gpu, &grid->clock, 0);
    }
    elem__pass_pop(el->gpu);
}

static void elem__water_wear(elem_water *water, double seconds) {
    elem_context *el = water->effect.el;
    elem__water_pass(water, &water->grid.wear, seconds);
    elem__bind_texture(el->gpu, 1, &water->grid.surface);
    elem__bind_image(el->gpu, 1, &el->land->texture, 0);
    elem__water_dispatch(water);
    elem__land_changed(el->land, elem__land_whole(el->land));
}

ELEM_API float elem_water_longest_step(const elem_water *water) {
    if (!water || !water->grid.size[0])
        return 0;
    double cells = fmax((double)water->grid.size[0] * water->grid.size[1], 65536);
    return (float)(ELEM_MAX_WATER_WORK / cells * ELEM_GPU_FLOW_COURANT /
                   elem__water_most_rate(water));
}

static elem_result elem__water_step(elem_water *water, float seconds) {
    elem_context *el = water->effect.el;
    ELEM__TRY(elem__check_number(&el->env, "seconds", seconds, 0, 3.4e38));
    if (!water->grid.size[0])
        return ELEM_OK;
    ELEM__TRY(elem__water_follow_land(water));
    if (seconds > elem_water_longest_step(water))
        return ELEM__FAIL(&el->env, ELEM_ERROR_LIMIT,
                          "a step of %g s is past ELEM_MAX_WATER_WORK: on this grid, take steps of "
                          "%g s at most",
                          seconds, elem_water_longest_step(water));
    if (seconds == 0)
        return ELEM_OK;
    /* Short parts keep the time that is left exact in a float, and a moving bed close behind. */
    double most = seconds * elem__water_most_rate(water) * 1.001 / ELEM_GPU_FLOW_COURANT;
    int parts = (int)(most / (water->params.wear > 0 ? 32 : 512)) + 1;
    elem__pass_push(el->gpu, "water step");
    for (int part = 0; part < parts; part++) {
        elem__water_substeps(water, (double)seconds / parts, (int)(most / parts) + 1);
        if (water->params.wear > 0)
            elem__water_wear(water, (double)seconds / parts);
        elem__water_settle_after(water, (double)seconds / parts);
    }
    elem__pass_pop(el->gpu);
    elem__changed(el);
    if (water->params.wear > 0)
        ELEM__TRY(elem__land_poll(el->land));
    return elem__water_copy_poll(water);
}

ELEM_API elem_result elem_water_step(elem_water *water, float seconds) {
    ELEM__REQUIRE(water);
    elem__enter(water->effect.el, __func__);
    return elem__leave(water->effect.el, elem__water_step(water, seconds));
}

static elem_result elem__water_source_place(elem_water *water, const elem_water_source *source,
                                            size_t index, struct elem_gpu_flow_source *placed) {
    static const elem__field fields[] = {
        ELEM__FIELD(elem_water_source, position, -ELEM__FAR, ELEM__FAR),
        ELEM__FIELD(elem_water_source, radius, 0, ELEM__FAR),
        ELEM__FIELD(elem_water_source, flow, -1e15, 1e15)};
    elem_context *el = water->effect.el;
    const elem__water_grid *grid = &water->grid;
    ELEM__TRY(elem__check_fields(&el->env, "sources", index, source, ELEM__TABLE(fields)));
    elem__vec p = elem__sub(elem__point_in(&el->axes, elem__load(source->position)), grid->corner);
    double meters = el->axes.meters, area = 1;
    memset(placed, 0, sizeof *placed);
    for (int i = 0; i < 2; i++) {
        double at = (i ? p.z : p.x) / grid->cell[i], last = grid->size[i] - 1;
        double reach = fmax(source->radius * meters / grid->cell[i] - 0.5, 0);
        if (at + reach < 0 || at - reach > grid->size[i])
            return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                              "sources[%d].position is off the terrain", (int)index);
        placed->box[i] = (int32_t)elem__clamp(at - reach, 0, last);
        placed->box[i + 2] = (int32_t)elem__clamp(at + reach, 0, last);
        area *= (placed->box[i + 2] - placed->box[i] + 1) * grid->cell[i];
    }
    placed->gain = (float)(source->flow * meters * meters * meters / area);
    return ELEM_OK;
}

static elem_result elem__water_set_sources(elem_water *water, const elem_water_source *sources,
                                           size_t count) {
    elem_context *el = water->effect.el;
    struct elem_gpu_flow_source placed[ELEM_MAX_WATER_SOURCES];
    double strongest = 0;
    ELEM__TRY(elem__water_check_land(water));
    ELEM__TRY(elem__check_array(&el->env, "sources", sources, count, ELEM_MAX_WATER_SOURCES));
    for (size_t i = 0; i < count; i++) {
        ELEM__TRY(elem__water_source_place(water, &sources[i], i, &placed[i]));
        strongest = fmax(strongest, placed[i].gain);
    }
    elem__buffer_write(el->gpu, &water->grid.sources, 0, placed, count * sizeof *placed);
    water->grid.source_count = (int)count;
    water->grid.strongest_source = strongest;
    return ELEM_OK;
}

ELEM_API elem_result elem_water_set_sources(elem_water *water, const elem_water_source *sources,
                                            size_t count) {
    ELEM__REQUIRE(water);
    elem__enter(water->effect.el, __func__);
    return elem__leave(water->effect.el, elem__water_set_sources(water, sources, count));
}

static elem_result elem__water_texture(elem_water *water, elem__texture *texture, const char *label,
                                       unsigned format, int rim) {
    const int *size = water->grid.size;
    ELEM__TRY(elem__texture_make(&water->effect.owner, texture,
                                 elem__texture_defaults(label, ELEM__GL_TEXTURE_2D, format,
                                                        size[0] + rim, size[1] + rim, 1)));
    water->effect.el->gpu->gl.ClearTexImage(texture->name, 0, ELEM__GL_RGBA, ELEM__GL_FLOAT, NULL);
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__water_grid_init(elem_water *water) {
    const elem__land *land = water->effect.el->land;
    elem__owner *owner = &water->effect.owner;
    elem__water_grid *grid = &water->grid;
    grid->land_id = land->id;
    grid->corner = land->corner;
    memcpy(grid->size, land->size, sizeof grid->size);
    memcpy(grid->cell, land->cell, sizeof grid->cell);
    ELEM__TRY(elem__compute_make(owner, &grid->substep, "effects/water/substep.comp", NULL));
    ELEM__TRY(elem__compute_make(owner, &grid->settle, "effects/water/settle.comp", NULL));
    ELEM__TRY(elem__compute_make(owner, &grid->wear, "effects/water/wear.comp", NULL));
    for (int i = 0; i < 2; i++) {
        ELEM__TRY(elem__water_texture(water, &grid->state[i], "water state", ELEM__GL_RGBA32F, 1));
        ELEM__TRY(elem__water_texture(water, &grid->currents[i], "currents", ELEM__GL_RGBA16F, 0));
    }
    ELEM__TRY(elem__water_texture(water, &grid->surface, "water surface", ELEM__GL_RGBA32F, 0));
    ELEM__TRY(elem__buffer_reserve(owner, &grid->clock, sizeof(struct elem_gpu_flow_clock), 0,
                                   "water clock"));
    ELEM__TRY(elem__buffer_reserve(owner, &grid->slots, (size_t)3 * ELEM__WATER_SLOT_BYTES, 0,
                                   "water uniforms"));
    ELEM__TRY(elem__buffer_reserve(owner, &grid->sources,
                                   ELEM_MAX_WATER_SOURCES * sizeof(struct elem_gpu_flow_source), 0,
                                   "springs and drains"));
    elem__water_settle(water);
    return elem__water_copy_init(water);
}
