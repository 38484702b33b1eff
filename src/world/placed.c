#include "world/placed.h"

ELEM__PRIVATE void elem__fields_at(const elem_context *el, const char *call,
                                   const float position[3], void *value, const elem__field *fields,
                                   size_t field_count) {
    if (!el || !position)
        elem__log_null(call, el ? "position" : "el");
    if (el) {
        elem__axes plain = elem__axes_plain(&el->axes);
        elem__fields_convert(value, &plain, &el->axes, fields, field_count);
    }
    for (const elem__field *field = fields; position && field < fields + field_count; field++) {
        float *point = (float *)(void *)((char *)value + field->offset);
        if (field->kind == ELEM__POINT)
            elem__store(point, elem__add(elem__load(point), elem__load(position)));
    }
}

ELEM__PRIVATE void elem__fields_in(const elem__axes *axes, void *value, const elem__field *fields,
                                   size_t field_count) {
    if (axes->meters == 1 && axes->east.x == 1 && axes->up.y == 1 && axes->south.z == 1)
        return; /* most worlds, and an update can bring a quarter of a million structs */
    elem__axes plain = elem__axes_plain(axes);
    elem__fields_convert(value, axes, &plain, fields, field_count);
}
