/* The calls that change or read the log. Each checks and allocates before it changes anything. */
#include "effects/marks/internal.h"

static size_t elem__overlay_count_up_to(const elem_overlay *overlay, uint32_t tick) {
    size_t low = 0, high = overlay->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (overlay->records[middle].tick <= tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint32_t elem__overlay_last_tick(const elem_overlay *overlay) {
    return overlay->count > 0 ? overlay->records[overlay->count - 1].tick : 0;
}

ELEM__PRIVATE size_t elem__overlay_catch_up(elem_overlay *overlay) {
    size_t shown = elem__overlay_count_up_to(overlay, overlay->shown_tick);
    elem__canvas_show(&overlay->canvas, overlay->records, shown);
    return shown;
}

static elem_result elem__overlay_reserve(elem_overlay *overlay, size_t count) {
    return ELEM__RESERVE(&overlay->effect.owner.memory, overlay->records, overlay->capacity,
                         count > 1024 ? count : 1024, overlay->count);
}

static void elem__overlay_cut(elem_overlay *overlay, size_t count) {
    elem__canvas_retract(&overlay->canvas, overlay->records, count);
    overlay->count = count;
    overlay->shown_tick = ELEM_OVERLAY_LIVE;
}

static elem_result elem__overlay_add(elem_overlay *overlay, uint32_t tick,
                                     const elem_overlay_mark *marks, size_t count) {
    elem_context *el = overlay->effect.el;
    ELEM__TRY(elem__check_array(&el->env, "marks", marks, count, ELEM_MAX_OVERLAY_MARKS));
    if (overlay->count + count > ELEM_MAX_OVERLAY_MARKS)
        return ELEM__FAIL(&el->env, ELEM_ERROR_LIMIT, "the log would pass its limit of %d marks",
                          ELEM_MAX_OVERLAY_MARKS);
    if (count > 0 && tick < elem__overlay_last_tick(overlay))
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "tick is %lu, before the log's last, %lu; roll back first",
                          (unsigned long)tick, (unsigned long)elem__overlay_last_tick(overlay));
    ELEM__TRY(elem__overlay_reserve(overlay, overlay->count + count));
    for (size_t i = 0; i < count; i++) {
        elem__record *record = overlay->records + overlay->count + i;
        ELEM__TRY(elem__record_make(record, &el->env, &el->axes, &overlay->region, marks, i));
        record->tick = tick;
    }
    overlay->count += count;
    return ELEM_OK;
}

ELEM_API elem_result elem_overlay_add(elem_overlay *overlay, uint32_t tick,
                                      const elem_overlay_mark *marks, size_t count) {
    ELEM__REQUIRE(overlay);
    elem__enter(overlay->effect.el, __func__);
    return elem__leave(overlay->effect.el, elem__overlay_add(overlay, tick, marks, count));
}

ELEM_API elem_result elem_overlay_replay(elem_overlay *overlay, uint32_t tick) {
    ELEM__REQUIRE(overlay);
    overlay->shown_tick = tick;
    return ELEM_OK;
}

ELEM_API elem_result elem_overlay_rollback(elem_overlay *overlay, uint32_t tick) {
    ELEM__REQUIRE(overlay);
    elem__overlay_cut(overlay, elem__overlay_count_up_to(overlay, tick));
    return ELEM_OK;
}

ELEM_API elem_result elem_overlay_clear(elem_overlay *overlay) {
    ELEM__REQUIRE(overlay);
    elem__overlay_cut(overlay, 0);
    return ELEM_OK;
}

ELEM_API elem_overlay_info elem_overlay_get_info(const elem_overlay *overlay) {
    elem_overlay_info info;
    memset(&info, 0, sizeof info);
    if (!overlay) {
        elem__log_null(__func__, "overlay");
        return info;
    }
    info.count = overlay->count;
    info.shown = elem__overlay_count_up_to(overlay, overlay->shown_tick);
    info.last_tick = elem__overlay_last_tick(overlay);
    info.saved_bytes = elem__saved_size(overlay->count);
    return info;
}

static elem_result elem__overlay_save(const elem_overlay *overlay, void *bytes, size_t capacity) {
    elem__env *env = &overlay->effect.el->env;
    if (!bytes)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "bytes is NULL");
    if (capacity < elem__saved_size(overlay->count))
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT,
                          "capacity is %.0f, but the log takes %.0f bytes", (double)capacity,
                          (double)elem__saved_size(overlay->count));
    elem__saved_write((unsigned char *)bytes, &overlay->region, overlay->records, overlay->count);
    return ELEM_OK;
}

ELEM_API elem_result elem_overlay_save(const elem_overlay *overlay, void *bytes, size_t capacity) {
    ELEM__REQUIRE(overlay);
    elem__enter(overlay->effect.el, __func__);
    return elem__leave(overlay->effect.el, elem__overlay_save(overlay, bytes, capacity));
}

/* The marks that both logs start with stay in the texture, so a quick load costs a rollback. */
static elem_result elem__overlay_load(elem_overlay *overlay, const unsigned char *bytes,
                                      size_t size) {
    elem__env *env = &overlay->effect.el->env;
    size_t count = 0, common = 0;
    ELEM__TRY(elem__check_array(env, "bytes", bytes, size, size));
    ELEM__TRY(elem__saved_check(env, bytes, size, &overlay->region, &count));
    ELEM__TRY(elem__overlay_reserve(overlay, count));
    for (; common < count && common < overlay->count; common++) {
        elem__record record = elem__saved_record(bytes, common);
        if (memcmp(&record, overlay->records + common, sizeof record) != 0)
            break;
    }
    elem__overlay_cut(overlay, common);
    for (; overlay->count < count; overlay->count++)
        overlay->records[overlay->count] = elem__saved_record(bytes, overlay->count);
    return ELEM_OK;
}

ELEM_API elem_result elem_overlay_load(elem_overlay *overlay, const void *bytes, size_t size) {
    ELEM__REQUIRE(overlay);
    elem__enter(overlay->effect.el, __func__);
    return elem__leave(overlay->effect.el,
                       elem__overlay_load(overlay, (const unsigned char *)bytes, size));
}
