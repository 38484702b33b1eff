/* libFuzzer's entry to the overlay's log reader: `make fuzz`. An input is loaded as it is, and then
 * with its framing mended, so that mutations get past the checksum. What loads is sorted into
 * tiles, wound back and saved; what does not must leave the overlay as it was. */
#include "common/headless.h"
#include "elements.h"
#include "support/overlay_reference.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static elem_overlay *overlay;
static int messages;

static void count_message(elem_result result, const char *message, void *user) {
    (void)user;
    assert(result == ELEM_ERROR_FORMAT && strstr(message, "log"));
    messages++;
}

/* The sanitizers cannot see into a shader, so running it would only cost time. */
static void skip_dispatch(GLuint x, GLuint y, GLuint z) {
    assert(x >= 1 && x <= 65535 && y == 1 && z == 1);
}

static elem_proc get_proc(const char *name) {
    return strcmp(name, "glDispatchCompute") ? headless_get_proc(name) : (elem_proc)skip_dispatch;
}

static unsigned char *save(size_t *size) {
    *size = elem_overlay_get_info(overlay).saved_bytes;
    unsigned char *bytes = malloc(*size);
    elem_overlay_save(overlay, bytes, *size);
    return bytes;
}

static void try_log(const unsigned char *bytes, size_t size) {
    size_t size_before, size_after;
    unsigned char *before = save(&size_before);
    messages = 0;
    int loaded = elem_overlay_load(overlay, bytes, size) == ELEM_OK;
    unsigned char *after = save(&size_after);
    assert(messages == !loaded && size_after == (loaded ? size : size_before));
    assert(!memcmp(after + LOG_HEADER, (loaded ? bytes : before) + LOG_HEADER,
                   size_after - LOG_HEADER - 4));
    free(before);
    free(after);
    if (!loaded)
        return;
    elem_overlay_texture(overlay);
    elem_overlay_rollback(overlay, elem_overlay_get_info(overlay).last_tick / 2);
    elem_overlay_texture(overlay);
    assert(glGetError() == GL_NO_ERROR);
}

int LLVMFuzzerTestOneInput(const unsigned char *bytes, size_t size) {
    if (!overlay) { /* over the region of tests/data/overlay_v1.log, which is the seed */
        headless_open(4, 5, 0);
        elem_desc desc = {.get_proc = get_proc, .callbacks.log = count_message};
        overlay = elem_overlay_create(
            elem_create(&desc),
            &(elem_overlay_desc){512, 256, .center = {10, 2, -30}, .half_extents = {5, 3, 1}});
    }
    elem_overlay_mark mark = elem_overlay_mark_defaults();
    elem_overlay_clear(overlay);
    elem_overlay_add(overlay, 1, &mark, 1);
    try_log(bytes, size);
    if (size < 20)
        return 0;
    if (size > LOG_HEADER + 4)
        size -= (size - LOG_HEADER - 4) % LOG_RECORD;
    unsigned char *mended = malloc(size);
    memcpy(mended, bytes, size);
    overlay_patch(mended, size, 12, 4, (uint32_t)size);
    if (size > LOG_HEADER && bytes[size - 1] % 8) /* mostly, the count too */
        overlay_patch(mended, size, 16, 4, (uint32_t)(size - LOG_HEADER) / LOG_RECORD);
    try_log(mended, size);
    free(mended);
    return 0;
}
