/* The host's patches: checked, kept, uploaded, and the light that their sweeps leave. */
#include "effects/paving/internal.h"

static const elem__field elem__patch_fields[] = {
    ELEM__PARAM(elem_patch, center, POINT, -ELEM__FAR, ELEM__FAR, 0, 0, 0),
    ELEM__PARAM(elem_patch, size, LENGTH, ELEM__TINY, ELEM__FAR, 48, 48),
    ELEM__PARAM(elem_patch, tint, NUMBER, 0, 1.5, 1, 1, 1),
    ELEM__PARAM(elem_patch, heat_tau, NUMBER, 0.01, 1e6, 5),
    ELEM__PARAM(elem_patch, soot_tau, NUMBER, 0.01, 1e6, 22),
    ELEM__PARAM(elem_patch, glow, NUMBER, 0, 1000, 1),
    ELEM__PARAM(elem_patch, light, NUMBER, 0, 100, 0)};

ELEM_API elem_patch elem_patch_defaults(void) {
    elem_patch patch;
    elem__fields_default(&patch, sizeof patch, ELEM__TABLE(elem__patch_fields));
    patch.sweep = elem_sweep_defaults();
    patch.sweep.enabled = 0;
    return patch;
}

ELEM_API elem_patch elem_patch_at(const elem_context *el, const float position[3]) {
    elem_patch patch = elem_patch_defaults();
    elem__fields_at(el, __func__, position, &patch, ELEM__TABLE(elem__patch_fields));
    elem__sweep_place(el, __func__, patch.center, &patch.sweep);
    return patch;
}

static elem_result elem__patch_check(elem__env *env, const elem_patch *patch, size_t index) {
    ELEM__TRY(elem__check_fields(env, "patches", index, patch, ELEM__TABLE(elem__patch_fields)));
    return elem__sweep_check(env, "patches", index, &patch->sweep);
}

static elem__patch elem__patch_in(const elem__axes *axes, const elem_patch *given) {
    elem_patch plain = *given;
    elem__fields_in(axes, &plain, ELEM__TABLE(elem__patch_fields));
    elem__vec center = elem__point_in(axes, elem__load(given->center));
    elem__vec half = elem__scale(elem__v(plain.size[0], 0, plain.size[1]), 0.5);
    elem__patch patch;
    patch.low = elem__sub(center, half);
    patch.high = elem__add(center, half);
    patch.tint = elem__load(plain.tint);
    patch.heat_tau = plain.heat_tau;
    patch.soot_tau = plain.soot_tau;
    patch.glow = plain.glow;
    patch.light = plain.light;
    patch.sweep = elem__sweep_in(axes, &given->sweep);
    return patch;
}

static elem_result elem__patches_reserve(elem_paving *paving, size_t count) {
    elem__owner *owner = &paving->effect.owner;
    size_t bytes = count * sizeof *paving->staged_patches;
    ELEM__TRY(ELEM__RESERVE(&owner->memory, paving->patches, paving->patch_capacity, count,
                            paving->stones.count + paving->floors.count));
    ELEM__TRY(ELEM__RESERVE(&owner->memory, paving->staged_patches, paving->staged_patch_capacity,
                            count, 0));
    return elem__buffer_reserve(owner, &paving->patch_buffer, bytes, 0, "patches");
}

/* Copies the patches of one kind to `first` and on. Returns nonzero if that changed anything. */
static int elem__patches_keep(elem_paving *paving, elem__patch_group *group, size_t first,
                              const elem_patch *patches, size_t count) {
    elem__patch_group kept;
    memset(&kept, 0, sizeof kept);
    kept.first = first;
    kept.low = elem__v(1e30, 1e30, 1e30);
    kept.high = elem__scale(kept.low, -1);
    int changed = 0;
    for (size_t i = 0; i < count; i++) {
        if ((patches[i].scorch_only != 0) != (group == &paving->floors))
            continue;
        elem__patch patch = elem__patch_in(&paving->effect.el->axes, &patches[i]);
        elem__patch *slot = &paving->patches[first + kept.count++];
        changed |= memcmp(slot, &patch, sizeof patch) != 0; /* NOLINT: same bits */
        *slot = patch;
        kept.large |= fmax(patch.high.x - patch.low.x, patch.high.z - patch.low.z) > 100;
        kept.swept |= patch.sweep.enabled;
        kept.low = elem__v(fmin(kept.low.x, patch.low.x), fmin(kept.low.y, patch.low.y),
                           fmin(kept.low.z, patch.low.z));
        kept.high = elem__v(fmax(kept.high.x, patch.high.x), fmax(kept.high.y, patch.high.y),
                            fmax(kept.high.z, patch.high.z));
    }
    changed |= kept.count != group->count;
    *group = kept;
    return changed;
}

static elem_result elem__paving_update(elem_paving *paving, const elem_patch *patches,
                                       size_t count) {
    elem__owner *owner = &paving->effect.owner;
    int has_floors = 0;
    ELEM__TRY(elem__check_array(owner->gpu->env, "patches", patches, count, ELEM_MAX_PATCHES));
    for (size_t i = 0; i < count; i++) {
        ELEM__TRY(elem__patch_check(owner->gpu->env, &patches[i], i));
        has_floors |= patches[i].scorch_only;
    }
    if (has_floors && !paving->floor_program.name)
        ELEM__TRY(elem__program_make(owner, &paving->floor_program, "effects/paving/patch.vert",
                                     "effects/paving/floor.frag", paving->variant));
    ELEM__TRY(elem__patches_reserve(paving, count));
    int changed = elem__patches_keep(paving, &paving->stones, 0, patches, count);
    changed |= elem__patches_keep(paving, &paving->floors, paving->stones.count, patches, count);
    if (changed) {
        paving->uploaded = 0;
        elem__changed(paving->effect.el);
    }
    return ELEM_OK;
}

ELEM_API elem_result elem_paving_update(elem_paving *paving, const elem_patch *patches,
                                        size_t count) {
    ELEM__REQUIRE(paving);
    elem_context *el = paving->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__paving_update(paving, patches, count));
}

static void elem__patch_store(struct elem_gpu_patch *gpu, const elem__patch *patch, double epoch) {
    const elem__sweep *sweep = &patch->sweep;
    int turning = sweep->enabled && !sweep->use_sync_time;
    memset(gpu, 0, sizeof *gpu);
    elem__place(patch->low, gpu->low_cell, gpu->low_offset);
    elem__place(patch->high, gpu->high_cell, gpu->high_offset);
    elem__store(gpu->tint, patch->tint);
    gpu->heat_rate = (float)(1 / patch->heat_tau);
    gpu->soot_rate = (float)(1 / patch->soot_tau);
    gpu->glow = (float)patch->glow;
    gpu->phase_rate = (float)(turning ? 2 * ELEM__PI / sweep->period : 0);
    if (sweep->enabled)
        elem__sweep_store(&gpu->sweep, sweep, epoch);
}

/* Sweeps have periods of their own, so no one wrap of the clock suits them all. Their phases are
 * stored as of an epoch that keeps within a float's precise range of it. */
ELEM__PRIVATE double elem__patches_upload(elem_paving *paving) {
    elem_context *el = paving->effect.el;
    size_t count = paving->stones.count + paving->floors.count;
    int swept = paving->stones.swept || paving->floors.swept;
    double since = swept ? elem__wrap(el->time + 128, 256) - 128 : 0;
    double epoch = swept ? floor(el->time - since + 0.5) : 0;
    if (paving->uploaded && epoch == paving->epoch)
        return since;
    for (size_t i = 0; i < count; i++) {
        elem__patch_store(&paving->staged_patches[i], &paving->patches[i], epoch);
        paving->staged_patches[i].scorch_only = i >= paving->stones.count;
    }
    elem__buffer_write(el->gpu, &paving->patch_buffer, 0, paving->staged_patches,
                       count * sizeof *paving->staged_patches);
    paving->uploaded = 1;
    paving->epoch = epoch;
    return since;
}

/* One lamp over the middle of a sweep's glow, which trails the flame as a first-order lag does. Its
 * colour is that of a patch that holds all of the glow. */
static elem__lamp elem__patch_lamp(const elem__patch *patch, double clock) {
    elem__sweep trail = patch->sweep;
    double lag = atan(2 * ELEM__PI * 0.2 * patch->heat_tau / trail.period);
    double span = trail.reach_far - trail.reach_near, reach = trail.reach_near + 0.55 * span;
    double area = span * reach * fmin(trail.flame_width + 0.3 * trail.amplitude, ELEM__PI);
    trail.amplitude *= cos(lag);
    elem__vec way = elem__sweep_direction(&trail, elem__sweep_phase(&trail, clock) - lag);
    elem__lamp lamp;
    memset(&lamp, 0, sizeof lamp);
    lamp.position = elem__add(trail.mouth, elem__scale(way, reach));
    lamp.position.y = patch->low.y + 0.1 * span;
    lamp.color =
        elem__scale(elem__v(1, 0.24, 0.03), fmin(0.4 * area * patch->glow * patch->light, 1e6));
    lamp.radius = 0.3 * span;
    lamp.range = 1.3 * span;
    lamp.warmth = 0.3 * span;
    lamp.fire = 1;
    return lamp;
}

/* The share of the square under a lamp that lies on a patch. */
static double elem__patch_share(const elem__patch *patch, const elem__lamp *lamp) {
    elem__vec low = elem__sub(patch->low, lamp->position);
    elem__vec high = elem__sub(patch->high, lamp->position);
    double r = lamp->radius;
    return (elem__clamp(high.x / r, -1, 1) - elem__clamp(low.x / r, -1, 1)) *
           (elem__clamp(high.z / r, -1, 1) - elem__clamp(low.z / r, -1, 1)) / 4;
}

/* Neighbours in the array that have one sweep share its lamp. */
ELEM__PRIVATE void elem__patches_offer_lamps(elem__effect *effect) {
    const elem_paving *paving = (const elem_paving *)effect;
    size_t count = paving->stones.count + paving->floors.count;
    if (!paving->stones.swept && !paving->floors.swept)
        return;
    for (size_t i = 0; i < count;) {
        const elem__patch *first = &paving->patches[i++];
        if (!first->sweep.enabled || first->glow * first->light == 0)
            continue;
        elem__lamp lamp = elem__patch_lamp(first, effect->el->time);
        if (lamp.radius < 1e-3)
            continue;
        double share = elem__patch_share(first, &lamp);
        /* NOLINTNEXTLINE: same bits */
        while (i < count && !memcmp(&paving->patches[i].sweep, &first->sweep, sizeof first->sweep))
            share += elem__patch_share(&paving->patches[i++], &lamp);
        lamp.color = elem__scale(lamp.color, fmin(share, 1));
        lamp.warmth *= fmin(share, 1);
        elem__lamp_offer(effect->el, &lamp);
    }
}
