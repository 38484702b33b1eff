#include "base/report.h"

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
    if (env->refusal != ELEM_OK)
        return;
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
