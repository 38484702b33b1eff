/* Checks a user's GLSL before the driver sees it. */
#include "effects/sky/internal.h"

static int elem__sky_ends_line(const char *at) {
    return at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
}

/* The length of a comment, a word or a single byte. A backslash carries a comment to the next line.
 */
static size_t elem__sky_token_length(const char *at) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    if (!strncmp(at, "/*", 2)) {
        const char *end = strstr(at + 2, "*/");
        return end ? (size_t)(end + 2 - at) : strlen(at);
    }
    if (!strncmp(at, "//", 2)) {
        size_t length = strcspn(at, "\r\n");
        while (at[length] && at[length - 1] == '\\') {
            length += strncmp(at + length, "\r\n", 2) != 0 ? 1 : 2;
            length += strcspn(at + length, "\r\n");
        }
        return length;
    }
    size_t length = strspn(at, letters);
    return length ? length : 1;
}

/* Nothing would set a user's uniform or buffer, so it would read one of the library's. */
ELEM__PRIVATE elem_result elem__sky_check_glsl(elem__env *env, const elem__shader_text *text) {
    const char *at = text->text + (strncmp(text->text, "\xEF\xBB\xBF", 3) != 0 ? 0 : 3);
    for (int line = 1; *at;) {
        size_t length = elem__sky_token_length(at);
        if (*at & 0x80)
            return ELEM__FAIL(env, ELEM_ERROR_SHADER,
                              "%s:%d: a character that is not ASCII, such as a pasted minus sign "
                              "or no-break space; retype it",
                              text->label, line);
        if ((length == 7 && !strncmp(at, "uniform", 7)) ||
            (length == 6 && !strncmp(at, "buffer", 6)))
            return ELEM__FAIL(
                env, ELEM_ERROR_SHADER,
                "%s:%d: a sky can have no uniform, sampler or buffer of its own; pass "
                "numbers in params.user and read them with elem_sky_user",
                text->label, line);
        for (; length > 0; length--)
            line += elem__sky_ends_line(at++);
    }
    return ELEM_OK;
}
