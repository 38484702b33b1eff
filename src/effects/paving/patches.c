/* The host's patches: checked, kept, uploaded, and the light that their sweeps leave. */
#include "effects/paving/internal.h"

static const elem__field elem__patch_fields[] = {
    ELEM__PARAM(elem_patch, center, POINT, -ELEM__FAR, ELEM__FAR, 0, 0, 0),
    ELEM__PARAM(elem_patch, size, LENGTH, ELEM__TINY, ELEM__FAR, 48, 48),
    ELEM__PARAM(elem_patch, tint, NUMBER, 0, 1.5, 1, 1, 1),
    ELEM__PARAM(elem_patch, heat_tau, NUMBER, 0.01, 1e6, 5),
    ELEM__PARAM(elem_patch, soot_tau, NUMBER, 0.01, 1e6, 22),
    ELEM__PARAM(elem_patch, glow, NUMBER, 0, 1000, 1),
    ELEM__PARAM(elem_patch, light, NUMBER, 0, 100, 0),
    ELEM__PARAM(elem_patch, yaw, NUMBER, -1e6, 1e6, 0),
    ELEM__PARAM(elem_patch, normal, DIRECTION, -ELEM__FAR, ELEM__FAR, 0, 0, 0),
    ELEM__PARAM(elem_patch, relief, LENGTH, 0, ELEM__FAR, 0)};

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

/* Turns by the yaw, and then tips by the least rotation that takes up to the normal. */
static void elem__patch_orient(elem__patch *patch, double yaw, elem__vec normal) {
    elem__vec up = elem__v(0, 1, 0), across = elem__v(cos(yaw), 0, -sin(yaw));
    elem__vec n = elem__length(normal) > 0 ? elem__normalize(normal) : up;
    if (n.y > -1 + 1e-12)
        across = elem__sub(across, elem__scale(elem__add(n, up), elem__dot(across, n) / (1 + n.y)));
    patch->axes[0] = across;
    patch->axes[1] = n;
    patch->axes[2] = elem__cross(across, n);
}

/* A vector along a patch's axes. */
static elem__vec elem__patch_local(const elem__patch *patch, elem__vec v) {
    return elem__v(elem__dot(v, patch->axes[0]), elem__dot(v, patch->axes[1]),
                   elem__dot(v, patch->axes[2]));
}

static int elem__patch_kind(const elem__axes *axes, const elem_patch *patch) {
    if (patch->scorch_only)
        return ELEM__PATCHES_FLOORS;
    elem__vec n = elem__direction_in(axes, elem__load(patch->normal));
    return patch->yaw != 0 || n.x != 0 || n.z != 0 || n.y < 0 ? ELEM__PATCHES_TURNED
                                                              : ELEM__PATCHES_LEVEL;
}

static elem__patch elem__patch_in(const elem__axes *axes, const elem_patch *given) {
    elem_patch plain = *given;
    elem__fields_in(axes, &plain, ELEM__TABLE(elem__patch_fields));
    double relief = plain.relief > 0 ? plain.relief : fmax(plain.size[0], plain.size[1]) / 4;
    elem__patch patch;
    patch.center = elem__point_in(axes, elem__load(given->center));
    patch.half = elem__v(plain.size[0] / 2.0, given->scorch_only ? relief : 0, plain.size[1] / 2.0);
    elem__patch_orient(&patch, plain.yaw, elem__load(plain.normal));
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
                            paving->patch_count));
    ELEM__TRY(ELEM__RESERVE(&owner->memory, paving->staged_patches, paving->staged_patch_capacity,
                            count, 0));
    return elem__buffer_reserve(owner, &paving->patch_buffer, bytes, 0, "patches");
}

static void elem__patch_group_add(elem__patch_group *group, const elem__patch *patch) {
    const double half[3] = {patch->half.x, patch->half.y, patch->half.z};
    elem__vec reach = elem__v(0, 0, 0);
    for (int i = 0; i < 3; i++) {
        elem__vec side = elem__scale(patch->axes[i], half[i]);
        reach = elem__add(reach, elem__v(fabs(side.x), fabs(side.y), fabs(side.z)));
    }
    elem__vec low = elem__sub(patch->center, reach), high = elem__add(patch->center, reach);
    group->low = elem__least(group->low, low);
    group->high = elem__most(group->high, high);
    group->large |= fmax(half[0], half[2]) > 50;
    group->swept |= patch->sweep.enabled;
    group->count++;
}

/* Copies the patches of one kind after those so far. Returns nonzero if that changed anything. */
static int elem__patches_keep(elem_paving *paving, int kind, const elem_patch *patches,
                              size_t count) {
    const elem__axes *axes = &paving->effect.el->axes;
    elem__patch_group kept;
    memset(&kept, 0, sizeof kept);
    kept.first = paving->patch_count;
    kept.low = elem__v(1e30, 1e30, 1e30);
    kept.high = elem__scale(kept.low, -1);
    int changed = 0;
    for (size_t i = 0; i < count; i++) {
        if (elem__patch_kind(axes, &patches[i]) != kind)
            continue;
        elem__patch patch = elem__patch_in(axes, &patches[i]);
        elem__patch *slot = &paving->patches[paving->patch_count++];
        changed |= memcmp(slot, &patch, sizeof patch) != 0; /* NOLINT: same bits */
        *slot = patch;
        elem__patch_group_add(&kept, &patch);
    }
    changed |= kept.count != paving->groups[kind].count;
    paving->groups[kind] = kept;
    return changed;
}

static elem_result elem__paving_update(elem_paving *paving, const elem_patch *patches,
                                       size_t count) {
    elem_context *el = paving->effect.el;
    int changed = 0, wanted[ELEM__PATCH_KINDS] = {0};
    ELEM__TRY(elem__check_array(&el->env, "patches", patches, count, ELEM_MAX_PATCHES));
    for (size_t i = 0; i < count; i++) {
        ELEM__TRY(elem__patch_check(&el->env, &patches[i], i));
        wanted[elem__patch_kind(&el->axes, &patches[i])] = 1;
    }
    for (int kind = 0; kind < ELEM__PATCH_KINDS; kind++)
        if (wanted[kind] && !paving->programs[kind].name)
            ELEM__TRY(elem__paving_compile(paving, kind));
    ELEM__TRY(elem__patches_reserve(paving, count));
    paving->patch_count = 0;
    for (int kind = 0; kind < ELEM__PATCH_KINDS; kind++)
        changed |= elem__patches_keep(paving, kind, patches, wanted[kind] ? count : 0);
    if (changed) {
        paving->uploaded = 0;
        elem__changed(el);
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
    elem__place(elem__sub(patch->center, patch->half), gpu->low_cell, gpu->low_offset);
    elem__place(elem__add(patch->center, patch->half), gpu->high_cell, gpu->high_offset);
    elem__store(gpu->tint, patch->tint);
    gpu->heat_rate = (float)(1 / patch->heat_tau);
    gpu->soot_rate = (float)(1 / patch->soot_tau);
    gpu->glow = (float)patch->glow;
    gpu->phase_rate = (float)(turning ? 2 * ELEM__PI / sweep->period : 0);
    if (sweep->enabled)
        elem__sweep_store(&gpu->sweep, sweep, epoch);
}

/* Gives a stored patch its own axes, and its corners along them from the anchor. */
static void elem__patch_anchor(struct elem_gpu_patch *gpu, const elem__patch *patch,
                               const elem_paving *paving) {
    elem__vec center = elem__patch_local(patch, elem__sub(patch->center, paving->anchor));
    elem__store(gpu->low_offset, elem__sub(center, patch->half));
    elem__store(gpu->high_offset, elem__add(center, patch->half));
    elem__store(gpu->across, patch->axes[0]);
    elem__store(gpu->normal, patch->axes[1]);
    elem__vec at = elem__scale(elem__patch_local(patch, paving->anchor), 1 / paving->scale);
    gpu->pattern_x = elem__pattern_wrap(at.x);
    gpu->pattern_z = elem__pattern_wrap(at.z);
}

static int elem__patches_swept(const elem_paving *paving) {
    return paving->groups[0].swept || paving->groups[1].swept || paving->groups[2].swept;
}

/* Sweeps have periods of their own, so no one wrap of the clock suits them all. Their phases are
 * stored as of an epoch that keeps within a float's precise range of it. */
ELEM__PRIVATE double elem__patches_upload(elem_paving *paving) {
    elem_context *el = paving->effect.el;
    size_t count = paving->patch_count, level = paving->groups[ELEM__PATCHES_LEVEL].count;
    int swept = elem__patches_swept(paving);
    double since = swept ? elem__wrap(el->time + 128, 256) - 128 : 0;
    double epoch = swept ? floor(el->time - since + 0.5) : 0;
    elem__vec cell = elem__scale(el->camera.eye, count > level ? 1 / 128.0 : 0);
    elem__vec anchor =
        elem__scale(elem__v(floor(cell.x + 0.5), floor(cell.y + 0.5), floor(cell.z + 0.5)), 128);
    if (paving->uploaded && epoch == paving->epoch &&
        elem__length(elem__sub(anchor, paving->anchor)) == 0)
        return since;
    paving->anchor = anchor;
    for (size_t i = 0; i < count; i++) {
        elem__patch_store(&paving->staged_patches[i], &paving->patches[i], epoch);
        if (i >= level)
            elem__patch_anchor(&paving->staged_patches[i], &paving->patches[i], paving);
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
    double above = elem__patch_local(patch, elem__sub(lamp.position, patch->center)).y;
    lamp.position.y += 0.1 * span - above / fmax(patch->axes[1].y, 0.2);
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
    elem__vec center = elem__patch_local(patch, elem__sub(patch->center, lamp->position));
    elem__vec low = elem__sub(center, patch->half), high = elem__add(center, patch->half);
    double r = lamp->radius;
    return (elem__clamp(high.x / r, -1, 1) - elem__clamp(low.x / r, -1, 1)) *
           (elem__clamp(high.z / r, -1, 1) - elem__clamp(low.z / r, -1, 1)) / 4;
}

/* Neighbours in the array that have one sweep share its lamp. */
ELEM__PRIVATE void elem__patches_offer_lamps(elem__effect *effect) {
    const elem_paving *paving = (const elem_paving *)effect;
    size_t count = paving->patch_count;
    if (!elem__patches_swept(paving))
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
