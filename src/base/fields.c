#include "base/fields.h"

static unsigned elem__field_length(const elem__field *field) {
    return field->bytes / (field->kind == ELEM__DOUBLE ? 8u : 4u);
}

static double elem__field_get(const elem__field *field, const void *value, unsigned i) {
    const void *at = (const char *)value + field->offset;
    if (field->kind == ELEM__INTEGER) {
        int32_t number; /* it may be an enum */
        memcpy(&number, (const int32_t *)at + i, sizeof number);
        return number;
    }
    return field->kind == ELEM__DOUBLE ? ((const double *)at)[i] : ((const float *)at)[i];
}

ELEM__PRIVATE void elem__fields_default(void *value, size_t size, const elem__field *fields,
                                        size_t field_count) {
    memset(value, 0, size);
    for (const elem__field *field = fields; field < fields + field_count; field++)
        for (unsigned i = 0; i < elem__field_length(field); i++) {
            void *at = (char *)value + field->offset;
            float usual = field->usual[i % 4];
            if (field->kind == ELEM__INTEGER) {
                int32_t number = (int32_t)usual;
                memcpy((int32_t *)at + i, &number, sizeof number);
            } else if (field->kind == ELEM__DOUBLE) {
                ((double *)at)[i] = usual;
            } else {
                ((float *)at)[i] = usual;
            }
        }
}

ELEM__PRIVATE int elem__fields_copy(void *to, const void *from, const elem__field *fields,
                                    size_t field_count) {
    int changed = 0;
    for (const elem__field *field = fields; field < fields + field_count; field++) {
        char *target = (char *)to + field->offset;
        const char *source = (const char *)from + field->offset;
        changed |= memcmp(target, source, field->bytes) != 0;
        memmove(target, source, field->bytes);
    }
    return changed;
}

static int elem__in_range(double value, double low, double high) {
    return elem__finite(value) && value >= low && value <= high;
}

ELEM__PRIVATE elem_result elem__check_number(elem__env *env, const char *name, double value,
                                             double low, double high) {
    ELEM__TRY(env->refusal);
    if (elem__in_range(value, low, high))
        return ELEM_OK;
    if (!elem__finite(value))
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "%s is NaN or infinite", name);
    if (low > 0 && low <= 2 * ELEM__TINY && value < low)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "%s is %g, but must be above 0", name, value);
    return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "%s is %g, but must be from %g to %g", name, value,
                      low, high);
}

ELEM__PRIVATE elem_result elem__check_fields(elem__env *env, const char *name, size_t index,
                                             const void *value, const elem__field *fields,
                                             size_t field_count) {
    ELEM__TRY(env->refusal);
    if (!value)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "%s is NULL", name);
    for (const elem__field *field = fields; field < fields + field_count; field++) {
        /* Rounded like the field, so that a bound such as 0.1 or pi is itself accepted. */
        int exact = field->kind == ELEM__INTEGER || field->kind == ELEM__DOUBLE;
        double low = exact ? field->low : (float)field->low;
        double high = exact ? field->high : (float)field->high;
        for (unsigned i = 0; i < elem__field_length(field); i++) {
            double number = elem__field_get(field, value, i);
            if (elem__in_range(number, low, high))
                continue;
            char item[24] = "", part[16] = "", path[160];
            if (index != ELEM__ALONE)
                snprintf(item, sizeof item, "[%lu]", (unsigned long)index);
            if (elem__field_length(field) > 1)
                snprintf(part, sizeof part, "[%u]", i);
            snprintf(path, sizeof path, "%s%s.%s%s", name, item, field->name, part);
            return elem__check_number(env, path, number, low, high);
        }
    }
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__check_array(elem__env *env, const char *name, const void *array,
                                            size_t count, size_t limit) {
    ELEM__TRY(env->refusal);
    if (count > limit)
        return ELEM__FAIL(env, ELEM_ERROR_LIMIT, "the count of %s is %.0f, past the limit of %.0f",
                          name, (double)count, (double)limit);
    if (count > 0 && !array)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "%s is NULL, but its count is %.0f", name,
                          (double)count);
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__check_size(elem__env *env, const char *name, int size, int limit) {
    if (size > limit)
        return ELEM__FAIL(env, ELEM_ERROR_LIMIT, "%s is %d, past the limit of %d", name, size,
                          limit);
    return elem__check_number(env, name, size, 1, limit);
}
