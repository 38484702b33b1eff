/* Textures as large as the target, and a buffer, which last from draw to draw but hold nothing
 * between them. */
#include "frame/internal.h"

enum { ELEM__SCRATCH_PATIENCE = 48 }; /* views, after which one that is too large goes */

ELEM__PRIVATE unsigned elem__attachment_of(unsigned format) {
    switch (format) {
    case ELEM__GL_DEPTH24_STENCIL8:
    case ELEM__GL_DEPTH32F_STENCIL8:
        return ELEM__GL_DEPTH_STENCIL_ATTACHMENT;
    case ELEM__GL_DEPTH_COMPONENT16:
    case ELEM__GL_DEPTH_COMPONENT24:
    case ELEM__GL_DEPTH_COMPONENT32:
    case ELEM__GL_DEPTH_COMPONENT32F:
        return ELEM__GL_DEPTH_ATTACHMENT;
    default:
        return ELEM__GL_COLOR_ATTACHMENT0;
    }
}

static void elem__scratch_delete(elem__composite *composite, elem__scratch *scratch) {
    if (scratch == composite->claims)
        composite->claims = NULL;
    elem__delete(&composite->owner, ELEM__GL_FRAMEBUFFER, &scratch->framebuffer);
    elem__delete(&composite->owner, ELEM__GL_TEXTURE, &scratch->texture.name);
    memset(scratch, 0, sizeof *scratch);
}

static void elem__work_delete(elem__composite *composite) {
    elem__delete(&composite->owner, ELEM__GL_BUFFER, &composite->work.name);
    composite->work.bytes = 0;
}

ELEM__PRIVATE void elem__scratch_shrink(elem_context *el) {
    elem__composite *composite = el->composite;
    for (size_t i = 0; i < ELEM__COUNT(composite->scratch); i++) {
        elem__scratch *scratch = &composite->scratch[i];
        if (scratch->role && el->world->serial - scratch->needed_at > ELEM__SCRATCH_PATIENCE)
            elem__scratch_delete(composite, scratch);
    }
    if (el->world->serial - composite->work_needed_at > ELEM__SCRATCH_PATIENCE)
        elem__work_delete(composite);
}

ELEM__PRIVATE elem_result elem__work_buffer(elem_context *el, size_t bytes,
                                            const elem__buffer **buffer) {
    elem__composite *composite = el->composite;
    const size_t least = 1 << 18;
    *buffer = &composite->work;
    if (4 * bytes + least >= composite->work.bytes)
        composite->work_needed_at = el->world->serial;
    if (composite->work.name && bytes <= composite->work.bytes)
        return ELEM_OK;
    elem__work_delete(composite);
    size_t spare = bytes < 1 << 26 ? bytes / 8 + least / 2 : 0; /* for fires that flare */
    return elem__buffer_reserve(&composite->owner, &composite->work, bytes + spare, 0,
                                "working buffer");
}

/* One is kept for each kind of target, so that a host that alternates between two allocates
 * nothing. When all are taken, the one unused for longest goes. */
static elem__scratch *elem__scratch_find(elem__composite *composite, elem__role role,
                                         unsigned format, int samples) {
    elem__scratch *oldest = composite->scratch;
    for (size_t i = 0; i < ELEM__COUNT(composite->scratch); i++) {
        elem__scratch *scratch = &composite->scratch[i];
        if (scratch->role == role && scratch->texture.desc.format == format &&
            scratch->texture.desc.samples == samples)
            return scratch;
        if (scratch->last_use < oldest->last_use)
            oldest = scratch;
    }
    elem__scratch_delete(composite, oldest);
    return oldest;
}

ELEM__PRIVATE elem_result elem__scratch_get(elem_context *el, elem__role role, unsigned format,
                                            elem__scratch **out) {
    static const char *const labels[] = {"",
                                         "depth copy",
                                         "colour copy",
                                         "linear layer",
                                         "nearest depth",
                                         "nearest samples",
                                         "depth to test",
                                         "claims",
                                         "picture copy",
                                         "half picture copy"};
    elem__composite *composite = el->composite;
    const int *viewport = el->target.viewport;
    int samples = role <= ELEM__ROLE_COLOR_COPY ? el->target.samples : 0;
    elem__scratch *scratch = elem__scratch_find(composite, role, format, samples);
    elem__texture_desc desc = elem__texture_defaults(
        labels[role], samples ? ELEM__GL_TEXTURE_2D_MULTISAMPLE : ELEM__GL_TEXTURE_2D, format,
        scratch->texture.desc.width, scratch->texture.desc.height, 1);
    int needed[2];
    for (int i = 0; i < 2; i++) /* in steps, for a window being dragged */
        needed[i] = elem__groups(viewport[i] + viewport[i + 2], 64) *
                    (role == ELEM__ROLE_HALF_PICTURE_COPY ? 32 : 64);
    scratch->role = role;
    scratch->last_use = ++composite->uses;
    if (2.0 * needed[0] * needed[1] >= (double)desc.width * desc.height)
        scratch->needed_at = el->world->serial;
    if (!scratch->framebuffer)
        ELEM__TRY(elem__framebuffer_make(&composite->owner, &scratch->framebuffer, labels[role]));
    if (needed[0] > desc.width || needed[1] > desc.height) {
        desc.width = needed[0] > desc.width ? needed[0] : desc.width;
        desc.height = needed[1] > desc.height ? needed[1] : desc.height;
        desc.samples = samples;
        desc.nearest = 1;
        ELEM__TRY(elem__texture_make(&composite->owner, &scratch->texture, desc));
        el->gpu->gl.NamedFramebufferTexture(scratch->framebuffer, elem__attachment_of(format),
                                            scratch->texture.name, 0);
    }
    *out = scratch;
    return ELEM_OK;
}
