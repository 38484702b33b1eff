#include "effects/fire/internal.h"

ELEM__PRIVATE void elem__hearth_list_init(elem__hearth_list *list, const char *label,
                                          elem__buffer *buffer, size_t stride,
                                          size_t extra_stride) {
    list->label = label;
    list->buffer = buffer;
    list->stride = stride;
    list->extra_stride = extra_stride;
}

ELEM__PRIVATE elem_result elem__hearth_reserve(elem__owner *owner, elem__hearth_list *list,
                                               size_t count) {
    ELEM__TRY(elem__buffer_reserve(owner, list->buffer, (list->first + count) * list->stride,
                                   list->buffer->bytes, list->label));
    ELEM__TRY(ELEM__RESERVE(&owner->memory, list->records, list->record_bytes, count * list->stride,
                            list->count * list->stride));
    return ELEM__RESERVE(&owner->memory, list->extras, list->extra_bytes,
                         count * list->extra_stride, list->count * list->extra_stride);
}

static int elem__hearth_replace(char *items, size_t index, size_t stride, const void *item) {
    if (!memcmp(items + index * stride, item, stride))
        return 0;
    memcpy(items + index * stride, item, stride);
    return 1;
}

ELEM__PRIVATE void elem__hearth_put(elem__hearth_list *list, size_t index, const void *record,
                                    const void *extra) {
    if (extra)
        list->extras_changed |=
            elem__hearth_replace(list->extras, index, list->extra_stride, extra);
    if (!elem__hearth_replace(list->records, index, list->stride, record) && index < list->count)
        return;
    if (list->changed_to == 0 || index < list->changed_from)
        list->changed_from = index;
    if (index >= list->changed_to)
        list->changed_to = index + 1;
}

ELEM__PRIVATE int elem__hearth_commit(elem_context *el, elem__hearth_list *list, size_t count) {
    int changed = list->changed_to > 0 || list->extras_changed || count != list->count;
    size_t start = list->changed_from * list->stride;
    if (list->changed_to > 0)
        elem__buffer_write(el->gpu, list->buffer, list->first * list->stride + start,
                           list->records + start, list->changed_to * list->stride - start);
    list->count = count;
    list->changed_from = list->changed_to = 0;
    list->extras_changed = 0;
    return changed;
}
