#include "core/report.h"

ELEM__PRIVATE elem_result elem__env_init(elem__env *env, const elem_callbacks *callbacks,
                                         const char *call) {
    memset(env, 0, sizeof *env);
    env->call = call;
    if (callbacks)
        env->callbacks = *callbacks;
    if (!env->callbacks.allocate != !env->callbacks.release)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT,
                          "callbacks.allocate and callbacks.release must be given together");
    return ELEM_OK;
}

/* Messages that differ only in their numbers are one problem. */
static int elem__is_new_problem(elem__env *env) {
    uint32_t hash = 0;
    for (const char *c = env->message; *c; c++)
        if (!strchr("0123456789+-.e", *c))
            hash = elem__hash(hash + (unsigned char)*c);
    for (size_t i = 0; i < ELEM__COUNT(env->logged); i++)
        if (env->logged[i] == hash)
            return 0;
    env->logged[env->logged_count++ % ELEM__COUNT(env->logged)] = hash;
    return 1;
}

ELEM__PRIVATE void elem__log(elem__env *env, elem_result result, const char *format, ...) {
    int used = snprintf(env->message, sizeof env->message, "%s: ", env->call);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(env->message + used, sizeof env->message - (size_t)used, format, arguments);
    va_end(arguments);
    if (env->callbacks.log)
        env->callbacks.log(result, env->message, env->callbacks.user);
    else if (elem__is_new_problem(env))
        fprintf(stderr, "elements.h: %s\n", env->message);
}

ELEM__PRIVATE void elem__log_null(const char *call, const char *argument) {
    fprintf(stderr, "elements.h: %s: %s is NULL\n", call, argument);
}

ELEM__PRIVATE void *elem__env_alloc(elem__env *env, size_t count, size_t size) {
    void *memory = NULL;
    if (size == 0 || count <= (size_t)-1 / 2 / size) {
        size_t bytes = count * size > 0 ? count * size : 1;
        if (!env->callbacks.allocate)
            memory = calloc(1, bytes);
        else if ((memory = env->callbacks.allocate(bytes, env->callbacks.user)) != NULL)
            memset(memory, 0, bytes);
    }
    if (!memory)
        elem__log(env, ELEM_ERROR_MEMORY, "out of memory for %.0f bytes",
                  (double)count * (double)size);
    return memory;
}

ELEM__PRIVATE void elem__env_free(elem__env *env, void *memory) {
    if (!env->callbacks.release)
        free(memory);
    else if (memory)
        env->callbacks.release(memory, env->callbacks.user);
}

static int elem__in_range(double value, double low, double high) {
    return elem__finite(value) && value >= low && value <= high;
}

ELEM__PRIVATE elem_result elem__check_number(elem__env *env, const char *name, double value,
                                             double low, double high) {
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
    if (!value)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "%s is NULL", name);
    for (const elem__field *field = fields; field < fields + field_count; field++) {
        const float *numbers = (const float *)(const void *)((const char *)value + field->offset);
        /* Rounded like the field, so that a bound such as 0.1 or pi is itself accepted. */
        double low = (float)field->low, high = (float)field->high;
        for (unsigned i = 0; i < field->bytes / sizeof(float); i++) {
            if (elem__in_range(numbers[i], low, high))
                continue;
            char item[24] = "", part[16] = "", path[160];
            if (index != ELEM__ALONE)
                snprintf(item, sizeof item, "[%lu]", (unsigned long)index);
            if (field->bytes > sizeof(float))
                snprintf(part, sizeof part, "[%u]", i);
            snprintf(path, sizeof path, "%s%s.%s%s", name, item, field->name, part);
            return elem__check_number(env, path, numbers[i], low, high);
        }
    }
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__check_array(elem__env *env, const char *name, const void *array,
                                            size_t count, size_t limit) {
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
