#include "frame/pass.h"
#include "effects/fire/internal.h"

ELEM__PRIVATE elem_result elem__hearth_list_init(elem__owner *owner, elem__hearth_list *list,
                                                 const char *label, size_t stride,
                                                 size_t extra_stride) {
    list->label = label;
    list->stride = stride;
    list->extra_stride = extra_stride;
    return elem__hearth_reserve(owner, list, 8); /* so that there is always a buffer to bind */
}

ELEM__PRIVATE elem_result elem__hearth_reserve(elem__owner *owner, elem__hearth_list *list,
                                               size_t count) {
    if (count <= list->capacity)
        return ELEM_OK;
    size_t ample = list->capacity + list->capacity / 2;
    size_t capacity = ((count > ample ? count : ample) + 7) / 8 * 8; /* aligns the extras */
    ELEM__TRY(elem__buffer_reserve(owner, &list->buffer, capacity * list->stride,
                                   list->count * list->stride, list->label));
    char *records = (char *)elem__alloc(owner, capacity, list->stride + list->extra_stride);
    if (!records)
        return ELEM_ERROR_MEMORY;
    char *extras = records + capacity * list->stride;
    if (list->count > 0) {
        memcpy(records, list->records, list->count * list->stride);
        memcpy(extras, list->extras, list->count * list->extra_stride);
    }
    elem__free(owner, list->records);
    list->records = records;
    list->extras = extras;
    list->capacity = capacity;
    return ELEM_OK;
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
    elem__buffer_write(el->gpu, &list->buffer, start, list->records + start,
                       list->changed_to * list->stride - start);
    list->count = count;
    list->changed_from = list->changed_to = 0;
    list->extras_changed = 0;
    return changed;
}
