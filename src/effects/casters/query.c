/* What is indoors and what is in shadow, on the CPU. Nothing is copied until someone asks. The
 * first answer waits for the GPU; later ones come from copies that each loop sends for. */
#include "effects/casters/internal.h"

enum {
    ELEM__COPY_SUN_WORDS = ELEM_GPU_COPY_SIDE * ELEM_GPU_COPY_SIDE,
    ELEM__COPY_WORDS =
        ELEM__COPY_SUN_WORDS + ELEM_GPU_GRID_SIDE * ELEM_GPU_GRID_SIDE * ELEM_GPU_GRID_LAYERS / 8
};

static void elem__copy_start(elem_casters *casters, elem__caster_set *set) {
    elem_context *el = casters->effect.el;
    elem__caster_copy *coming = &set->coming;
    struct elem_gpu_casters_copy gpu;
    memset(&gpu, 0, sizeof gpu);
    memset(coming, 0, sizeof *coming);
    gpu.cascade = casters->cascades - 2;
    gpu.reversed = set->reversed;
    for (int i = 0; i < 2; i++)
        if (elem__caster_ready(&set->maps[gpu.cascade + i]))
            coming->suns[i] = set->maps[gpu.cascade + i].box;
    coming->corner = set->corner;
    coming->has_grid = set->has_grid;
    coming->version = set->version;
    coming->time = el->time;
    elem__state_mark mark;
    elem__state_push(&el->gpu->state, &mark);
    elem__use(el, &casters->copy);
    elem__uniforms(el->gpu, &gpu, sizeof gpu);
    elem__state_texture(&el->gpu->state, 0, ELEM__GL_TEXTURE_2D,
                        set->atlases[ELEM__SUN_ATLAS].texture.name, el->gpu->nearest_sampler);
    elem__bind_texture(el->gpu, 1,
                       set->has_grid ? &set->grid : elem__placeholder(el, ELEM__CHANNEL_INDOORS));
    elem__bind_storage(el->gpu, 0, &casters->copy_buffer);
    elem__dispatch(el->gpu, ELEM_GPU_COPY_SIDE / 16, ELEM_GPU_COPY_SIDE / 16, 1);
    elem__readback_buffer(&casters->effect.owner, &set->readback, &casters->copy_buffer, 0,
                          ELEM__COPY_WORDS * sizeof(uint32_t));
    elem__state_pop(&el->gpu->state);
}

/* At most ten a second, while the clock runs. */
ELEM__PRIVATE void elem__casters_copy(elem_casters *casters, elem__caster_set *set) {
    elem_context *el = casters->effect.el;
    double age = el->time - set->copy.time;
    if (elem__readback_take(el->gpu, &set->readback, set->copied))
        set->copy = set->coming;
    else if (!set->readback.fence && set->copy.version != set->version && (age <= 0 || age > 0.1))
        elem__copy_start(casters, set);
}

/* Waits only if there is no copy, or one from before a jump of the clock or of the camera. */
static int elem__copy_fetch(elem_casters *casters, elem__caster_set *set) {
    elem_context *el = casters->effect.el;
    elem__owner *owner = &casters->effect.owner;
    const size_t bytes = ELEM__COPY_WORDS * sizeof(uint32_t);
    if (el->env.refusal != ELEM_OK || casters->loop.set || set->copy.version == set->version)
        return set->copy.version != 0;
    if (set->copy.version && fabs(el->time - set->copy.time) < 1 &&
        elem__length(elem__sub(set->copy.corner, set->corner)) < 16)
        return 1;
    if (elem__buffer_reserve(owner, &casters->copy_buffer, bytes, 0, "casters' copy") != ELEM_OK)
        return 0;
    if (!set->copied)
        set->copied = (uint32_t *)elem__alloc(owner, 1, bytes);
    if (set->copied)
        elem__copy_start(casters, set);
    if (!set->readback.fence)
        return 0;
    elem__readback_get(el->gpu, &set->readback, 0, bytes, set->copied);
    elem__readback_cancel(el->gpu, &set->readback);
    set->copy = set->coming;
    return 1;
}

static double elem__copy_sun(const elem__caster_set *set, elem__vec p) {
    for (int i = 0; i < 2; i++) {
        const elem__caster_box *box = &set->copy.suns[i];
        double at[3];
        for (int k = 0; k < 3; k++)
            at[k] = elem__dot(box->axes[k], elem__sub(p, box->center)) / fmax(box->half[k], 1e-9);
        if (box->half[2] == 0 || fmax(fabs(at[0]), fmax(fabs(at[1]), fabs(at[2]))) >= 0.999)
            continue;
        int x = (int)((at[0] + 1) / 2 * ELEM_GPU_COPY_SIDE);
        int y = (int)((at[1] + 1) / 2 * ELEM_GPU_COPY_SIDE);
        double depth = (set->copied[y * ELEM_GPU_COPY_SIDE + x] >> 16 * i & 0xFFFF) / 65535.0;
        return (1 - at[2]) / 2 <= depth + 0.1 / box->half[2];
    }
    return 1;
}

/* Cells are twice as tall here as in the grid. */
static double elem__copy_air(const elem__caster_set *set, elem__vec p) {
    elem__vec cell = elem__scale(elem__sub(p, set->copy.corner), 1 / ELEM_GPU_GRID_CELL);
    if (!set->copy.has_grid || fmin(cell.x, fmin(cell.y, cell.z)) < 0 ||
        fmax(cell.x, cell.z) >= ELEM_GPU_GRID_SIDE || cell.y >= ELEM_GPU_GRID_LAYERS)
        return 1;
    int layer = (int)cell.y / 2;
    int word = ELEM__COPY_SUN_WORDS +
               (layer / 4 * ELEM_GPU_GRID_SIDE + (int)cell.z) * ELEM_GPU_GRID_SIDE + (int)cell.x;
    return (set->copied[word] >> layer % 4 * 8 & 0xFF) / 255.0;
}

ELEM__PRIVATE double elem__casters_openness(elem__effect *effect, elem__vec p, int to_sun) {
    elem_casters *casters = (elem_casters *)effect;
    elem__caster_set *set = elem__casters_nearest(casters, p);
    if (!set || !elem__copy_fetch(casters, set))
        return 1;
    return to_sun ? elem__copy_sun(set, p) : elem__copy_air(set, p);
}
