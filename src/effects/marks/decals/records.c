/* The array and the ring, and their records on the GPU. */
#include "effects/marks/internal.h"

ELEM__PRIVATE elem__decals_summary elem__decals_empty_summary(void) {
    elem__decals_summary summary = {
        ELEM_GPU_DECAL_PLAIN, 0, 0, {1e30, 1e30, 1e30}, {-1e30, -1e30, -1e30}};
    return summary;
}

ELEM__PRIVATE float elem__decals_split_time(double seconds, int32_t *era) {
    *era = (int32_t)floor(seconds / ELEM_GPU_DECAL_ERA);
    return (float)(seconds - *era * ELEM_GPU_DECAL_ERA);
}

static int elem__decal_is_ageless(const elem_decal *decal) {
    return decal->birth < ELEM_DECAL_AGELESS / 2;
}

static int elem__decal_program(const elem_decal *decal) {
    if (decal->blend == ELEM_DECAL_PAINT || decal->blend == ELEM_DECAL_WET)
        return ELEM_GPU_DECAL_LIT;
    return decal->blend == ELEM_DECAL_GLOW || decal->shape >= ELEM_DECAL_ATLAS
               ? ELEM_GPU_DECAL_TEXTURED
               : ELEM_GPU_DECAL_PLAIN;
}

static elem__vec elem__decal_half_axis(const elem__axes *axes, elem__vec direction, double half) {
    return elem__scale(elem__direction_in(axes, direction),
                       elem__clamp(half * axes->meters, 1e-8, 1e10));
}

static void elem__decal_pack_box(struct elem_gpu_decal *record, const elem__axes *axes,
                                 const elem_decal *decal) {
    elem__projector box = elem__projector_of(decal);
    elem__place(decal->anchor ? elem__vector_in(axes, box.center)
                              : elem__point_in(axes, box.center),
                record->cell, record->offset);
    /* Found anew, so that a picture reads the right way round in left-handed axes too. */
    elem__vec across = elem__direction_out(
        axes, elem__cross(elem__direction_in(axes, box.forward), elem__direction_in(axes, box.up)));
    elem__store(record->across, elem__decal_half_axis(axes, across, box.half.x));
    elem__store(record->up, elem__decal_half_axis(axes, box.up, box.half.y));
    elem__store(record->forward, elem__decal_half_axis(axes, box.forward, box.half.z));
}

/* The floors stand for "at once", with no division by zero. */
static void elem__decal_pack(struct elem_gpu_decal *record, const elem_decals *decals,
                             const elem_decal *decal) {
    const elem__axes *axes = &decals->effect.el->axes;
    int built_in = decal->shape >= ELEM_DECAL_BULLET_HOLE;
    elem__decal_pack_box(record, axes, decal);
    record->cell[3] = 0;
    record->offset[3] = elem__decal_is_ageless(decal)
                            ? -1
                            : elem__decals_split_time(decal->birth, record->cell + 3);
    record->across[3] = decal->lifetime;
    record->up[3] = (float)fmax(fmin(decal->fade_time, decal->lifetime), 1e-6);
    record->forward[3] =
        decal->fade_distance > 0 ? (float)fmax(decal->fade_distance * axes->meters, 1e-9) : 0;
    elem__store4(record->color, elem__load(decal->color), decal->opacity);
    elem__set4(record->edges, built_in ? 0 : decal->softness, decal->facing_cos,
               1 / fmax(decal->facing_fade, 1e-6), 1 / fmax(decal->depth_fade, 1e-6));
    elem__store4(record->emission, elem__load(decal->emission),
                 decal->cooling > 0 ? 1 / fmax(decal->cooling, 1e-6) : 0);
    memcpy(record->picture, decal->atlas_rect, sizeof record->picture);
    if (built_in)
        elem__set4(record->picture,
                   decals->layer_ends[decal->shape] - 1 -
                       (int)(decal->seed % ELEM_GPU_DECAL_VARIANTS),
                   decal->seed / ELEM_GPU_DECAL_VARIANTS % 2 ? -1 : 1, 0, 0);
    elem__set4(record->material, decal->roughness, decal->bump,
               (int)decal->shape * 4 + (int)decal->blend, decal->anchor);
}

static void elem__decals_summarize(elem__decals_summary *summary, const elem__axes *axes,
                                   const elem_decal *decal) {
    if (elem__decal_program(decal) > summary->program)
        summary->program = elem__decal_program(decal);
    summary->wet |= decal->blend == ELEM_DECAL_WET;
    summary->anchored |= decal->anchor != 0;
    elem__vec c = elem__point_in(axes, elem__load(decal->center));
    elem__vec low = summary->low, high = summary->high;
    double r = elem__length(elem__load(decal->half_extents)) * axes->meters;
    summary->low = elem__v(fmin(low.x, c.x - r), fmin(low.y, c.y - r), fmin(low.z, c.z - r));
    summary->high = elem__v(fmax(high.x, c.x + r), fmax(high.y, c.y + r), fmax(high.z, c.z + r));
}

static elem_result elem__decals_need_for(elem_decals *decals, const elem_decal *decal) {
    ELEM__TRY(elem__decals_need_program(decals, elem__decal_program(decal)));
    return elem__decals_need_shape(decals, (int)decal->shape);
}

static void elem__decals_upload(elem_decals *decals, size_t slot, size_t count) {
    elem__buffer_write(decals->effect.el->gpu, &decals->records, slot * sizeof *decals->batch,
                       decals->batch, count * sizeof *decals->batch);
}

ELEM__PRIVATE elem_result elem__decals_reserve(elem_decals *decals, size_t count) {
    elem__owner *owner = &decals->effect.owner;
    size_t slots = decals->ring_size + count;
    ELEM__TRY(elem__buffer_reserve(owner, &decals->records, slots * sizeof(struct elem_gpu_decal),
                                   decals->records.bytes, "decals"));
    ELEM__TRY(elem__buffer_reserve(owner, &decals->quads,
                                   slots * sizeof(struct elem_gpu_decal_quad), 0, "decal quads"));
    if (count <= decals->capacity)
        return ELEM_OK;
    size_t capacity = (size_t)fmax((double)count, 1.5 * (double)decals->capacity);
    elem__decals_entry *entries =
        (elem__decals_entry *)elem__alloc(owner, capacity, sizeof(elem__decals_entry));
    if (!entries)
        return ELEM_ERROR_MEMORY;
    if (decals->count > 0)
        memcpy(entries, decals->entries, decals->count * sizeof *entries);
    elem__free(owner, decals->entries);
    decals->entries = entries;
    decals->capacity = capacity;
    return ELEM_OK;
}

static int elem__decals_holds(const elem_decals *decals, size_t index, const elem_decal *decal) {
    if (index >= decals->count)
        return 0;
    const elem__decals_entry *entry = decals->entries + index;
    const elem__vec *origin = &decals->effect.el->axes.origin;
    return !memcmp(&entry->decal, decal, sizeof *decal) &&  /* NOLINT: same bits */
           !memcmp(&entry->origin, origin, sizeof *origin); /* NOLINT */
}

/* Stores the items that differ, and uploads each run of them. A run takes in short gaps. */
static void elem__decals_store(elem_decals *decals, size_t first, const elem_decal *items,
                               size_t count) {
    for (size_t start = 0, length; start<count; start += length> 0 ? length : 1) {
        size_t most = count - start;
        length = 0;
        for (size_t i = 0; i < most && i < ELEM__COUNT(decals->batch) && i < length + 16; i++) {
            if (!elem__decals_holds(decals, first + start + i, items + start + i))
                length = i + 1;
            else if (i == 0)
                break;
        }
        for (size_t i = start; i < start + length; i++) {
            decals->entries[first + i].decal = items[i];
            decals->entries[first + i].origin = decals->effect.el->axes.origin;
            elem__decal_pack(decals->batch + i - start, decals, items + i);
        }
        elem__decals_upload(decals, decals->ring_size + first + start, length);
    }
}

/* Puts items at `first` in an array that then has `total`. */
static elem_result elem__decals_write(elem_decals *decals, size_t first, const elem_decal *items,
                                      size_t count, size_t total) {
    elem_context *el = decals->effect.el;
    int changed = total != decals->count;
    for (size_t i = 0; i < count; i++)
        if (!elem__decals_holds(decals, first + i, items + i)) {
            elem__projector box;
            ELEM__TRY(elem__projector_make(&box, &el->env, "items", i, items + i));
            changed = 1;
        }
    if (!changed)
        return ELEM_OK;
    ELEM__TRY(elem__decals_reserve(decals, total));
    elem__decals_summary summary =
        count == total ? elem__decals_empty_summary() : decals->array_summary;
    for (size_t i = 0; i < count; i++) {
        ELEM__TRY(elem__decals_need_for(decals, items + i));
        elem__decals_summarize(&summary, &el->axes, items + i);
    }
    elem__decals_store(decals, first, items, count);
    decals->array_summary = summary;
    decals->count = total;
    return ELEM_OK;
}

ELEM_API elem_result elem_decals_update(elem_decals *decals, const elem_decal *items,
                                        size_t count) {
    ELEM__REQUIRE(decals);
    elem_context *el = decals->effect.el;
    elem__enter(el, __func__);
    elem_result result = elem__check_array(&el->env, "items", items, count, ELEM_MAX_DECALS);
    if (result == ELEM_OK)
        result = elem__decals_write(decals, 0, items, count, count);
    return elem__leave(el, result);
}

static elem_result elem__decals_update_range(elem_decals *decals, size_t first,
                                             const elem_decal *items, size_t count) {
    elem__env *env = &decals->effect.el->env;
    if (first > decals->count || count > decals->count - first)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT,
                          "first is %.0f and count %.0f, but the array has %.0f decals",
                          (double)first, (double)count, (double)decals->count);
    ELEM__TRY(elem__check_array(env, "items", items, count, ELEM_MAX_DECALS));
    return elem__decals_write(decals, first, items, count, decals->count);
}

ELEM_API elem_result elem_decals_update_range(elem_decals *decals, size_t first,
                                              const elem_decal *items, size_t count) {
    ELEM__REQUIRE(decals);
    elem_context *el = decals->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__decals_update_range(decals, first, items, count));
}

static size_t elem__decals_ring_slot(const elem_decals *decals, size_t nth) {
    return (decals->ring_oldest + nth) % decals->ring_size;
}

static elem_result elem__decals_add(elem_decals *decals, const elem_decal *given) {
    elem_context *el = decals->effect.el;
    elem__projector box;
    ELEM__TRY(elem__projector_make(&box, &el->env, "decal", ELEM__ALONE, given));
    ELEM__TRY(elem__decals_need_for(decals, given));
    elem_decal decal = *given;
    if (elem__decal_is_ageless(&decal))
        decal.birth = el->time;
    if (decals->ring_count == 0)
        decals->ring_summary = elem__decals_empty_summary();
    size_t slot = elem__decals_ring_slot(decals, decals->ring_count);
    if (decals->ring_count < decals->ring_size)
        decals->ring_count++;
    else
        decals->ring_oldest = elem__decals_ring_slot(decals, 1);
    decals->births[slot] = decal.birth;
    elem__decals_summarize(&decals->ring_summary, &el->axes, &decal);
    elem__decal_pack(decals->batch, decals, &decal);
    elem__decals_upload(decals, slot, 1);
    return ELEM_OK;
}

ELEM_API elem_result elem_decals_add(elem_decals *decals, const elem_decal *decal) {
    ELEM__REQUIRE(decals);
    elem_context *el = decals->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__decals_add(decals, decal));
}

ELEM_API elem_result elem_decals_rewind(elem_decals *decals, double seconds) {
    ELEM__REQUIRE(decals);
    elem_context *el = decals->effect.el;
    elem__enter(el, __func__);
    elem_result result = elem__check_number(&el->env, "seconds", seconds, -1e300, 1e300);
    while (result == ELEM_OK && decals->ring_count > 0 &&
           decals->births[elem__decals_ring_slot(decals, decals->ring_count - 1)] > seconds)
        decals->ring_count--;
    return elem__leave(el, result);
}

ELEM_API size_t elem_decals_ring_count(const elem_decals *decals) {
    return decals ? decals->ring_count : 0;
}
