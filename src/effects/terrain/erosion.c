/* Erosion runs on a pyramid of grids, coarsest first, with the same number of steps on each. On the
 * finest, hollows then fill, and slopes slide until they are at rest. */
#include "effects/terrain/internal.h"

enum {
    ELEM__EROSION_COARSEST = 16, /* the least cells along a grid's longer side */
    ELEM__EROSION_FILLING = 16,  /* steps in which rivers no longer cut */
    ELEM__EROSION_CHECK = 16     /* resting steps between looks at whether to stop */
};

static const elem__field elem__erosion_fields[] = {
    ELEM__PARAM(elem_erosion, hydraulic, NUMBER, 0, 10, 1),
    ELEM__PARAM(elem_erosion, deposition, NUMBER, 0, 2, 0.3f),
    ELEM__PARAM(elem_erosion, thermal, NUMBER, 0, 1, 1),
    ELEM__PARAM(elem_erosion, talus_deg, NUMBER, 5, 85, 35),
    ELEM__PARAM(elem_erosion, rock_talus_deg, NUMBER, 5, 89, 45),
    ELEM__PARAM(elem_erosion, uplift, NUMBER, 0, 100, 0),
    ELEM__PARAM(elem_erosion, steps, INTEGER, 1, ELEM_MAX_EROSION_STEPS, 80),
    ELEM__PARAM(elem_erosion, grids, INTEGER, 1, 12, 12)};

ELEM_API elem_erosion elem_erosion_defaults(void) {
    elem_erosion erosion;
    elem__fields_default(&erosion, sizeof erosion, ELEM__TABLE(elem__erosion_fields));
    return erosion;
}

/* The coarse grids cost little, and have the deep hollows to fill: they take more, shorter steps.
 */
static int elem__erosion_pace(const elem__eroding *run, int level) {
    return level == 0 ? 1 : level == run->top ? 12 : level > 2 ? 4 : 2;
}

static int elem__erosion_steps(const elem__eroding *run, int level) {
    return (run->params.steps + ELEM__EROSION_FILLING) * elem__erosion_pace(run, level);
}

static double elem__erosion_cost(int level) {
    return 1.0 / (1 << 2 * (level < 2 ? level : 2));
}

static float elem__erosion_slope(double degrees) {
    return (float)tan(degrees * ELEM__PI / 180);
}

static struct elem_gpu_terrain_erosion elem__erosion_uniforms(const elem_terrain *terrain,
                                                              int level, int source_level) {
    const elem__eroding *run = &terrain->eroding;
    const elem_erosion *params = &run->params;
    const elem__land *land = &terrain->land;
    int past = run->step - elem__erosion_steps(run, level);
    int pace = elem__erosion_pace(run, level);
    double time = run->step < params->steps * pace ? 1.0 / pace : 0;
    struct elem_gpu_terrain_erosion gpu;
    memset(&gpu, 0, sizeof gpu);
    for (int i = 0; i < 2; i++) {
        gpu.size[i] = land->size[i] >> level;
        gpu.source_size[i] = source_level > run->top ? 0 : land->size[i] >> source_level;
        gpu.cell[i] = (float)(land->cell[i] * land->size[i] / gpu.size[i]);
    }
    gpu.level = level;
    gpu.source_level = source_level;
    gpu.rivers = params->hydraulic > 0;
    gpu.cutting = (float)(0.006 * params->hydraulic * time / (1 + 0.3 * level));
    gpu.settling = params->deposition;
    gpu.creep = (float)(0.0006 * fmin(params->hydraulic, 4) * time / (1 + level));
    /* A coarse floor is steeper, so that the longer ways across a finer one still run downhill. */
    gpu.least_slope = (float)(0.003 + 0.0012 * fmin(level, 3));
    gpu.uplift = (float)(params->uplift * time);
    /* Slopes aim a little lower than they must end, or they would never arrive. */
    double rock = fmax(params->rock_talus_deg, params->talus_deg);
    gpu.sliding = params->thermal;
    gpu.loose_slope = elem__erosion_slope(params->talus_deg - 1.5);
    gpu.rock_slope = elem__erosion_slope(rock - 1.5);
    gpu.loose_limit = elem__erosion_slope(params->talus_deg + 0.5);
    gpu.rock_limit = elem__erosion_slope(rock + 0.5);
    if (gpu.rivers && time == 0 && level == 0) {
        /* Sliding down a long flank takes thousands of steps, and with rivers mass need not stay.
         */
        gpu.washing = params->thermal > 0 ? 1.0f : 0.0f;
        gpu.sliding = 0;
        gpu.rock_limit = 1e9f;
    }
    if (params->thermal == 0)
        gpu.loose_limit = gpu.rock_limit = 1e9f;
    gpu.breaching = (float)elem__clamp((level - 1) / 2.0, level > 0 && level == run->top, 1);
    gpu.floor = (float)run->floor;
    gpu.resting_step = past >= 0 ? past + 1 : 0;
    gpu.seed = elem__hash(params->seed) + (uint32_t)level;
    return gpu;
}

/* Runs a program from the current state to the other, which becomes the current one. */
static void elem__erosion_pass(elem_terrain *terrain, const elem__program *program,
                               int source_level) {
    elem__eroding *run = &terrain->eroding;
    elem_context *el = terrain->effect.el;
    struct elem_gpu_terrain_erosion gpu = elem__erosion_uniforms(terrain, run->level, source_level);
    elem__texture source = run->state[0];
    elem__use(el, program);
    elem__bind_texture(el->gpu, 0, &source);
    elem__bind_texture(el->gpu, 1, &run->original);
    elem__bind_image(el->gpu, 0, &run->state[1], 0);
    elem__bind_storage(el->gpu, 0, &run->rest);
    elem__terrain_dispatch(terrain, &gpu, sizeof gpu, gpu.size);
    run->state[0] = run->state[1];
    run->state[1] = source;
}

static void elem__erosion_end(elem_terrain *terrain) {
    elem__eroding *run = &terrain->eroding;
    elem__texture *textures[] = {&run->state[0], &run->state[1], &run->original, &run->applied};
    for (size_t i = 0; i < ELEM__COUNT(textures); i++)
        elem__delete(&terrain->effect.owner, ELEM__GL_TEXTURE, &textures[i]->name);
    elem__readback_cancel(terrain->effect.el->gpu, &run->readback);
    run->running = 0;
}

static void elem__erosion_apply(elem_terrain *terrain, int last) {
    elem__eroding *run = &terrain->eroding;
    elem_context *el = terrain->effect.el;
    struct elem_gpu_terrain_erosion gpu = elem__erosion_uniforms(terrain, 0, run->level);
    gpu.last = last;
    elem__use(el, &run->apply);
    elem__bind_texture(el->gpu, 0, &run->state[0]);
    elem__bind_texture(el->gpu, 1, &run->original);
    elem__bind_image(el->gpu, 0, &terrain->land.texture, 0);
    elem__bind_image(el->gpu, 1, &run->applied, 0);
    elem__bind_image(el->gpu, 2, &terrain->wear, 0);
    elem__terrain_dispatch(terrain, &gpu, sizeof gpu, gpu.size);
    elem__land_changed(&terrain->land, elem__land_whole(&terrain->land));
    if (last)
        elem__erosion_end(terrain);
}

ELEM__PRIVATE elem_result elem__erosion_preload(elem__effect *effect) {
    elem__eroding *run = &((elem_terrain *)effect)->eroding;
    ELEM__TRY(elem__compute_need(&effect->owner, &run->refine, "effects/terrain/refine.comp"));
    ELEM__TRY(elem__compute_need(&effect->owner, &run->erode, "effects/terrain/erode.comp"));
    return elem__compute_need(&effect->owner, &run->apply, "effects/terrain/apply.comp");
}

static elem_result elem__erosion_reserve(elem_terrain *terrain) {
    elem__eroding *run = &terrain->eroding;
    elem__owner *owner = &terrain->effect.owner;
    elem__program *programs[] = {&run->refine, &run->erode, &run->apply};
    ELEM__TRY(elem__erosion_preload(&terrain->effect));
    for (int i = 0; i < 3; i++)
        ELEM__TRY(elem__program_await(owner->gpu, programs[i]));
    if (run->running)
        return ELEM_OK;
    elem__texture_desc desc = elem__terrain_grid(terrain, "erosion", ELEM__GL_RGBA32UI);
    desc.nearest = 1;
    ELEM__TRY(elem__texture_make(owner, &run->state[0], desc));
    ELEM__TRY(elem__texture_make(owner, &run->state[1], desc));
    desc = elem__terrain_grid(terrain, "erosion's heights", ELEM__GL_R32F);
    ELEM__TRY(elem__texture_make(owner, &run->applied, desc));
    desc.levels = -1;
    ELEM__TRY(elem__texture_make(owner, &run->original, desc));
    return elem__buffer_reserve(owner, &run->rest, 16, 0, "erosion's rest");
}

static elem_result elem__erosion_begin(elem_terrain *terrain, const elem_erosion *given) {
    elem__eroding *run = &terrain->eroding;
    elem__device *gpu = terrain->effect.el->gpu;
    const elem__land *land = &terrain->land;
    elem_erosion params = given ? *given : elem_erosion_defaults();
    ELEM__TRY(elem__check_fields(gpu->env, "erosion", ELEM__ALONE, &params,
                                 ELEM__TABLE(elem__erosion_fields)));
    elem_result result = elem__erosion_reserve(terrain);
    if (result != ELEM_OK) {
        if (!run->running)
            elem__erosion_end(terrain);
        return result;
    }
    const int32_t zeros[4] = {0};
    elem__readback_cancel(gpu, &run->readback);
    elem__buffer_write(gpu, &run->rest, 0, zeros, sizeof zeros);
    for (int i = 0; i < 2; i++)
        gpu->gl.CopyImageSubData(land->texture.name, ELEM__GL_TEXTURE_2D, 0, 0, 0, 0,
                                 i ? run->applied.name : run->original.name, ELEM__GL_TEXTURE_2D, 0,
                                 0, 0, 0, land->size[0], land->size[1], 1);
    elem__texture_mipmap(gpu, &run->original);
    int longer = land->size[land->size[1] > land->size[0]];
    int shorter = land->size[land->size[1] <= land->size[0]];
    run->running = 1;
    run->params = params;
    run->floor = land->low;
    run->step = run->checked = run->top = 0;
    while (run->top + 1 < params.grids && longer >> (run->top + 1) >= ELEM__EROSION_COARSEST &&
           shorter >> (run->top + 1) >= 4)
        run->top++;
    run->level = run->top;
    run->done = run->work = 0;
    for (int level = 0; level <= run->top; level++)
        run->work += elem__erosion_steps(run, level) * elem__erosion_cost(level);
    elem__erosion_pass(terrain, &run->refine, run->top + 1);
    return ELEM_OK;
}

/* Sets *at_rest once the GPU has said that a resting step found nothing left to slide. */
static elem_result elem__erosion_check(elem_terrain *terrain, int waits, int *at_rest) {
    elem__eroding *run = &terrain->eroding;
    elem__device *gpu = terrain->effect.el->gpu;
    int rested = run->level ? -1 : run->step - elem__erosion_steps(run, 0);
    *at_rest = rested >= ELEM_MAX_EROSION_STEPS;
    if (!run->readback.fence && rested >= run->checked + ELEM__EROSION_CHECK) {
        ELEM__TRY(elem__readback_buffer(&terrain->effect.owner, &run->readback, &run->rest, 0, 4));
        run->checked = rested;
    }
    if (run->readback.fence && (waits || elem__readback_ready(gpu, &run->readback))) {
        int32_t restless_step = 0;
        elem__readback_get(gpu, &run->readback, 0, sizeof restless_step, &restless_step);
        elem__readback_cancel(gpu, &run->readback);
        *at_rest |= restless_step < run->checked;
    }
    return ELEM_OK;
}

static elem_result elem__erosion_advance(elem_terrain *terrain, double work, int waits) {
    elem__eroding *run = &terrain->eroding;
    int at_rest = 0;
    elem_result result = ELEM_OK;
    elem__pass_push(terrain->effect.el->gpu, "terrain erosion");
    for (double until = run->done + work; run->done < until && !at_rest && result == ELEM_OK;) {
        elem__erosion_pass(terrain, &run->erode, run->level);
        run->done += elem__erosion_cost(run->level);
        if (++run->step == elem__erosion_steps(run, run->level) && run->level > 0) {
            run->step = 0;
            run->level--;
            elem__erosion_pass(terrain, &run->refine, run->level + 1);
        }
        result = elem__erosion_check(terrain, waits, &at_rest);
    }
    if (result == ELEM_OK)
        elem__erosion_apply(terrain, at_rest);
    elem__pass_pop(terrain->effect.el->gpu);
    return result;
}

static elem_result elem__terrain_erode(elem_terrain *terrain, const elem_erosion *erosion) {
    ELEM__TRY(elem__erosion_begin(terrain, erosion));
    elem_result result = elem__erosion_advance(terrain, 1e9, 1);
    elem__erosion_end(terrain);
    elem__land_await(&terrain->land);
    return result;
}

ELEM_API elem_result elem_terrain_erode(elem_terrain *terrain, const elem_erosion *erosion) {
    ELEM__REQUIRE(terrain);
    elem__enter(terrain->effect.el, __func__);
    return elem__leave(terrain->effect.el, elem__terrain_erode(terrain, erosion));
}

ELEM_API elem_result elem_terrain_erode_begin(elem_terrain *terrain, const elem_erosion *erosion) {
    ELEM__REQUIRE(terrain);
    elem__enter(terrain->effect.el, __func__);
    return elem__leave(terrain->effect.el, elem__erosion_begin(terrain, erosion));
}

static elem_result elem__erosion_slice(elem_terrain *terrain, int steps, float *progress) {
    const elem__eroding *run = &terrain->eroding;
    elem__land *land = &terrain->land;
    ELEM__TRY(elem__check_size(&terrain->effect.el->env, "steps", steps, ELEM_MAX_EROSION_STEPS));
    if (run->running)
        ELEM__TRY(elem__erosion_advance(terrain, steps, 0));
    ELEM__TRY(elem__land_poll(land));
    if (progress)
        *progress = run->running ? (float)(0.99 * fmin(run->done / run->work, 1)) : 1;
    return ELEM_OK;
}

ELEM_API elem_result elem_terrain_erode_slice(elem_terrain *terrain, int steps, float *progress) {
    ELEM__REQUIRE(terrain);
    elem__enter(terrain->effect.el, __func__);
    return elem__leave(terrain->effect.el, elem__erosion_slice(terrain, steps, progress));
}
