/* Gathers a view's lamps and sorts them into clusters. A lamp's score changes smoothly with the
 * camera and is 0 where it is culled, so none pops. */
#include "world/internal.h"

ELEM__PRIVATE double elem__flicker(double time, double hertz, uint32_t seed) {
    static const double ratios[3] = {1, 2.31, 0.43}, shares[3] = {0.5, 0.27, 0.23};
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        seed = elem__hash(seed);
        sum += shares[i] *
               sin(2 * ELEM__PI * (elem__wrap(time * hertz * ratios[i], 1) + elem__unit(seed)));
    }
    return sum;
}

static double elem__plane_distance(const double plane[4], elem__vec p) {
    return plane[0] * p.x + plane[1] * p.y + plane[2] * p.z + plane[3];
}

static void elem__lamp_planes(elem_context *el) {
    const double *m = el->camera.to_clip;
    for (int axis = 0; axis < 2; axis++)
        for (int edge = 0; edge <= ELEM_GPU_LAMP_TILES; edge++) {
            double *plane = el->tile_planes[axis][edge];
            double ndc = 2.0 * edge / ELEM_GPU_LAMP_TILES - 1;
            for (int i = 0; i < 4; i++)
                plane[i] = m[i * 4 + axis] - ndc * m[i * 4 + 3];
            double length = elem__length(elem__v(plane[0], plane[1], plane[2]));
            for (int i = 0; i < 4; i++)
                plane[i] /= length;
        }
}

static double elem__lamp_visible(const elem_context *el, elem__vec p, double range) {
    double outside = el->camera.orthographic ? 0 : -elem__dot(p, el->camera.forward);
    for (int axis = 0; axis < 2; axis++) {
        double low = -elem__plane_distance(el->tile_planes[axis][0], p);
        double high = elem__plane_distance(el->tile_planes[axis][ELEM_GPU_LAMP_TILES], p);
        double side = low > high ? low : high;
        outside = side > outside ? side : outside;
    }
    double inside = outside > 0 ? 1 - outside / range : 1;
    return inside * inside * inside; /* as the light in the cap of its sphere that is left */
}

/* Returns 0 if the lamp does not reach the view. */
static int elem__lamp_enter(const elem_context *el, const elem__lamp *lamp, size_t index,
                            elem__lamp_entry *entry) {
    elem__vec p = elem__sub(lamp->position, el->camera.eye);
    double strength = lamp->color.x + lamp->color.y + lamp->color.z + 1e-3 * lamp->warmth;
    entry->index = index;
    entry->visible = elem__lamp_visible(el, p, lamp->range);
    entry->score = strength * entry->visible / (elem__dot(p, p) + 1);
    return entry->score > 0;
}

/* With no memory for it, the lamp is left out and the public call fails. */
ELEM__PRIVATE void elem__lamp_offer(elem_context *el, const elem__lamp *lamp) {
    elem__lamp_choice *choice = &el->world->lamps;
    elem__pool *pool = &el->gpu->owner.memory;
    size_t offered = choice->offered_count, entries = choice->entry_count;
    elem__lamp_entry entry;
    memset(&entry, 0, sizeof entry);
    if (!elem__lamp_enter(el, lamp, choice->host_count + offered, &entry))
        return;
    if (ELEM__RESERVE(pool, choice->offered, choice->offered_capacity, offered + 1, offered) ||
        ELEM__RESERVE(pool, choice->entries, choice->entry_capacity, entries + 1, entries)) {
        el->world->provider_failure = ELEM_ERROR_MEMORY;
        return;
    }
    choice->offered[choice->offered_count++] = *lamp;
    choice->entries[choice->entry_count++] = entry;
}

ELEM__PRIVATE const elem__lamp *elem__lamp_of(const elem__lamp_choice *choice,
                                              const elem__lamp_entry *entry) {
    return entry->index < choice->host_count ? &choice->host[entry->index]
                                             : &choice->offered[entry->index - choice->host_count];
}

ELEM__PRIVATE elem__lamp elem__lamp_now(elem_context *el, const elem__lamp_entry *entry) {
    elem__lamp lamp = *elem__lamp_of(&el->world->lamps, entry);
    const elem__light *light = elem__shared_light(el);
    /* A fire casts about 12 times what its flames show, to make up for their not dazzling. */
    double cast = el->world->photometric ? light->glow / 12 : elem__mix(1, 0.08, light->daylight);
    double gain = lamp.fire ? cast : 1;
    if (lamp.flicker > 0)
        gain *= 1 + lamp.flicker * elem__flicker(el->time, lamp.hertz, lamp.seed);
    lamp.color = elem__scale(lamp.color, gain);
    return lamp;
}

ELEM__PRIVATE void elem__lamp_keep(elem__lamp_choice *choice, const elem__lamp *lamp,
                                   double score) {
    elem__lamp *kept = &choice->chosen[choice->count];
    int at = choice->count++;
    for (; at > 0 && choice->ranks[at - 1].score < score; at--)
        choice->ranks[at] = choice->ranks[at - 1];
    *kept = *lamp;
    choice->ranks[at].score = score;
    choice->ranks[at].lamp = kept;
}

ELEM__PRIVATE const elem__lamp *elem__lamp_ranked(const elem_context *el, int rank, double *score) {
    const elem__lamp_choice *choice = &el->world->lamps;
    *score = rank < choice->count ? choice->ranks[rank].score : 0;
    return rank < choice->count ? choice->ranks[rank].lamp : NULL;
}

static void elem__lamp_mark(struct elem_gpu_lamps *gpu, int mask, int index) {
    gpu->masks[mask * 2 + index / 128][index / 32 % 4] |= 1u << index % 32;
}

static int elem__lamp_slice(double depth) {
    return (int)fmin(log2(1 + fmax(depth, 0)) * ELEM_GPU_LAMP_SLICES_PER_OCTAVE,
                     ELEM_GPU_LAMP_SLICES - 1);
}

static void elem__lamp_cluster(elem_context *el, int index, elem__vec p, double range) {
    for (int axis = 0; axis < 2; axis++)
        for (int tile = 0; tile < ELEM_GPU_LAMP_TILES; tile++)
            if (elem__plane_distance(el->tile_planes[axis][tile], p) > -range &&
                elem__plane_distance(el->tile_planes[axis][tile + 1], p) < range)
                elem__lamp_mark(&el->world->lamps.gpu, axis * ELEM_GPU_LAMP_TILES + tile, index);
    double depth = elem__dot(p, el->camera.forward);
    int last = elem__lamp_slice(depth + range);
    for (int slice = elem__lamp_slice(depth - range); slice <= last; slice++)
        elem__lamp_mark(&el->world->lamps.gpu, 2 * ELEM_GPU_LAMP_TILES + slice, index);
}

static void elem__lamp_publish(elem_context *el, int index, const elem__lamp *lamp) {
    struct elem_gpu_lamp gpu;
    elem__vec p = elem__sub(lamp->position, el->camera.eye);
    double radius = fmax(lamp->radius, 0.005); /* keeps the light at the source finite */
    double sharpness = 1 / fmax(cos(lamp->inner_angle) - cos(lamp->outer_angle), 1e-4);
    int spot = elem__length(lamp->direction) > 0;
    elem__store(gpu.position, p);
    gpu.per_range_squared = (float)(1 / fmax(lamp->range * lamp->range, 1e-20));
    elem__store(gpu.color, lamp->color);
    gpu.radius_squared = (float)(radius * radius);
    elem__store(gpu.cone_axis, elem__scale(lamp->direction, sharpness));
    gpu.cone_offset = (float)(spot ? -cos(lamp->outer_angle) * sharpness : 1);
    elem__store(gpu.box_center, elem__sub(lamp->box_center, el->camera.eye));
    gpu.box_yaw = (float)elem__wrap(lamp->box_yaw, 2 * ELEM__PI);
    elem__store(gpu.box_half, lamp->box_half);
    gpu.warmth = (float)lamp->warmth;
    memcpy(&el->world->lamps.gpu.rows[(size_t)index * ELEM_GPU_LAMP_ROWS], &gpu, sizeof gpu);
    el->world->lamps.gpu.shaped |= spot || gpu.box_half[0] != 0;
    elem__lamp_cluster(el, index, p, lamp->range);
}

/* elem_set_lamps has made room for the host's entries. */
static void elem__lamps_gather(elem_context *el) {
    elem__lamp_choice *choice = &el->world->lamps;
    choice->entry_count = choice->offered_count = 0;
    for (size_t i = 0; i < choice->host_count; i++)
        if (elem__lamp_enter(el, &choice->host[i], i, &choice->entries[choice->entry_count]))
            choice->entry_count++;
    for (elem__effect *effect = el->world->effects; effect; effect = effect->next)
        if (effect->enabled && effect->lamps)
            effect->lamps(effect);
}

ELEM__PRIVATE void elem__lamps_choose(elem_context *el) {
    elem__lamp_choice *choice = &el->world->lamps;
    elem__lamp_planes(el);
    elem__lamps_gather(el);
    choice->count = 0;
    if (choice->entry_count > ELEM_GPU_LAMPS)
        elem__lamps_merge(el);
    else
        for (size_t i = 0; i < choice->entry_count; i++) {
            elem__lamp lamp = elem__lamp_now(el, &choice->entries[i]);
            elem__lamp_keep(choice, &lamp, choice->entries[i].score);
        }

    el->lamp_count = choice->count;
    el->lamps_warm = choice->gpu.shaped = 0;
    memset(choice->gpu.masks, 0, sizeof choice->gpu.masks);
    for (int i = 0; i < choice->count; i++) {
        el->lamps_warm |= choice->ranks[i].lamp->warmth > 0;
        elem__lamp_publish(el, i, choice->ranks[i].lamp);
    }
    if (choice->count > 0 || choice->gpu.count > 0) {
        choice->gpu.count = choice->count;
        choice->gpu.words = (choice->count + 31) / 32;
        elem__shared_write(el, offsetof(elem__shared_block, lamps), &choice->gpu,
                           offsetof(struct elem_gpu_lamps, rows) +
                               (size_t)choice->count * sizeof(struct elem_gpu_lamp));
    }
}
