/* The array and the ring, and their records on the GPU. */
#include "effects/marks/internal.h"

ELEM__PRIVATE elem__decals_summary elem__decals_empty_summary(void) {
    elem__decals_summary summary;
    memset(&summary, 0, sizeof summary);
    summary.program = ELEM_GPU_DECAL_PLAIN;
    summary.low = elem__v(1e30, 1e30, 1e30);
    summary.high = elem__scale(summary.low, -1);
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
    if (decal->shape == ELEM_DECAL_ATLAS)
        return ELEM_GPU_DECAL_TEXTURED;
    return decal->blend == ELEM_DECAL_GLOW || decal->shape > ELEM_DECAL_ATLAS
               ? ELEM_GPU_DECAL_SHAPED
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

/* The seed picks a built-in shape's layer, and whether it is mirrored. */
static int elem__decal_style(const elem_decals *decals, const elem_decal *decal) {
    int style = (int)decal->blend + (int)decal->shape * ELEM_GPU_DECAL_STYLE_SHAPE;
    if (decal->shape < ELEM_DECAL_BULLET_HOLE)
        return style;
    int layer = decals->layer_ends[decal->shape] - 1 - (int)(decal->seed % ELEM_GPU_DECAL_VARIANTS);
    int mirrored = (int)(decal->seed / ELEM_GPU_DECAL_VARIANTS % 2);
    return style + mirrored * ELEM_GPU_DECAL_STYLE_MIRRORED + layer * ELEM_GPU_DECAL_STYLE_LAYER;
}

/* The floor stands for "at once", with no division by zero. */
static float elem__decal_rate(double span) {
    return (float)(1 / fmax(span, 1e-6));
}

static void elem__decal_pack(struct elem_gpu_decal *record, const elem_decals *decals,
                             const elem_decal *decal) {
    const elem__axes *axes = &decals->effect.el->axes;
    elem__decal_pack_box(record, axes, decal);
    record->birth_era = 0;
    record->birth_rest = elem__decal_is_ageless(decal)
                             ? -1
                             : elem__decals_split_time(decal->birth, &record->birth_era);
    record->lifetime = decal->lifetime;
    record->fade_time = (float)fmax(fmin(decal->fade_time, decal->lifetime), 1e-6);
    record->fade_distance =
        decal->fade_distance > 0 ? (float)fmax(decal->fade_distance * axes->meters, 1e-9) : 0;
    memcpy(record->color, decal->color, sizeof record->color);
    record->opacity = decal->opacity;
    memcpy(record->emission, decal->emission, sizeof record->emission);
    record->cooling_rate = decal->cooling > 0 ? elem__decal_rate(decal->cooling) : 0;
    memcpy(record->atlas_low, decal->atlas_rect, sizeof record->atlas_low);
    memcpy(record->atlas_high, decal->atlas_rect + 2, sizeof record->atlas_high);
    record->softness = decal->shape >= ELEM_DECAL_BULLET_HOLE ? 0 : decal->softness;
    record->facing_cos = decal->facing_cos;
    record->facing_rate = elem__decal_rate(decal->facing_fade);
    record->depth_rate = elem__decal_rate(decal->depth_fade);
    record->roughness = decal->roughness;
    record->bump = decal->bump;
    record->style = elem__decal_style(decals, decal);
    record->anchor = decal->anchor;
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
    return ELEM__RESERVE(&owner->memory, decals->entries, decals->capacity, count, decals->count);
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
    for (size_t start = 0; start < count;) {
        size_t most = count - start, length = 0;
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
        start += length ? length : 1;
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

static elem_result elem__decals_update(elem_decals *decals, const elem_decal *items, size_t count) {
    ELEM__TRY(elem__check_array(&decals->effect.el->env, "items", items, count, ELEM_MAX_DECALS));
    return elem__decals_write(decals, 0, items, count, count);
}

ELEM_API elem_result elem_decals_update(elem_decals *decals, const elem_decal *items,
                                        size_t count) {
    ELEM__REQUIRE(decals);
    elem_context *el = decals->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__decals_update(decals, items, count));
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

static elem_result elem__decals_rewind(elem_decals *decals, double seconds) {
    ELEM__TRY(elem__check_number(&decals->effect.el->env, "seconds", seconds, -1e300, 1e300));
    while (decals->ring_count > 0 &&
           decals->births[elem__decals_ring_slot(decals, decals->ring_count - 1)] > seconds)
        decals->ring_count--;
    return ELEM_OK;
}

ELEM_API elem_result elem_decals_rewind(elem_decals *decals, double seconds) {
    ELEM__REQUIRE(decals);
    elem_context *el = decals->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__decals_rewind(decals, seconds));
}

ELEM_API size_t elem_decals_ring_count(const elem_decals *decals) {
    return decals ? decals->ring_count : 0;
}
