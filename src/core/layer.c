/* Copies of the target's buffers, at the target's own pixel coordinates, and the linear layer. */
#include "core/internal.h"

enum { ELEM__COPY_OF_DEPTH = 1, ELEM__COPY_OF_PICTURE, ELEM__LINEAR_LAYER };

static int elem__format_has_stencil(unsigned format) {
    return format == ELEM__GL_DEPTH24_STENCIL8 || format == ELEM__GL_DEPTH32F_STENCIL8;
}

/* One is kept for each kind of target, so that a host that alternates between two allocates
 * nothing. When all are taken, the one unused for longest goes. */
static elem__scratch *elem__scratch_find(elem_context *el, int role, unsigned format) {
    elem__scratch *oldest = el->layer.scratch;
    for (size_t i = 0; i < ELEM__COUNT(el->layer.scratch); i++) {
        elem__scratch *scratch = &el->layer.scratch[i];
        if (scratch->role == role && scratch->texture.desc.format == format &&
            scratch->texture.desc.samples == el->target.samples)
            return scratch;
        if (scratch->last_use < oldest->last_use)
            oldest = scratch;
    }
    elem__delete(&el->owner, ELEM__GL_FRAMEBUFFER, &oldest->framebuffer);
    elem__delete(&el->owner, ELEM__GL_TEXTURE, &oldest->texture.name);
    memset(oldest, 0, sizeof *oldest);
    return oldest;
}

static elem_result elem__scratch_get(elem_context *el, int role, unsigned format,
                                     elem__scratch **out) {
    static const char *const labels[] = {"", "depth copy", "picture copy", "linear layer"};
    const elem__target *target = &el->target;
    elem__scratch *scratch = elem__scratch_find(el, role, format);
    int size[2] = {scratch->texture.desc.width, scratch->texture.desc.height}, grows = 0;
    for (int i = 0; i < 2; i++) {
        int needed = target->viewport[i] + target->viewport[i + 2];
        if (needed > size[i]) {
            size[i] = (needed + 63) / 64 * 64; /* in steps, for a window being dragged */
            grows = 1;
        }
    }
    if (!scratch->framebuffer) {
        unsigned name = 0;
        el->gl.CreateFramebuffers(1, &name);
        ELEM__TRY(elem__own(&el->owner, ELEM__GL_FRAMEBUFFER, name, 0, labels[role]));
        scratch->framebuffer = name;
    }
    if (grows) {
        elem__texture_desc desc = elem__texture_defaults(
            labels[role], target->samples ? ELEM__GL_TEXTURE_2D_MULTISAMPLE : ELEM__GL_TEXTURE_2D,
            format, size[0], size[1], 1);
        desc.samples = target->samples;
        desc.nearest = 1;
        ELEM__TRY(elem__texture_make(&el->owner, &scratch->texture, desc));
        el->gl.NamedFramebufferTexture(scratch->framebuffer,
                                       role != ELEM__COPY_OF_DEPTH ? ELEM__GL_COLOR_ATTACHMENT0
                                       : elem__format_has_stencil(format)
                                           ? ELEM__GL_DEPTH_STENCIL_ATTACHMENT
                                           : ELEM__GL_DEPTH_ATTACHMENT,
                                       scratch->texture.name, 0);
    }
    scratch->role = role;
    scratch->last_use = ++el->layer.uses;
    *out = scratch;
    return ELEM_OK;
}

static void elem__scissor(elem_context *el, const int area[4]) {
    elem__state_set(&el->state, ELEM__STATE_SCISSOR_TEST, 1);
    elem__state_set4(&el->state, ELEM__STATE_SCISSOR, area[0], area[1], area[2] - area[0],
                     area[3] - area[1]);
}

static void elem__layer_bind(elem_context *el) {
    elem__state_set(&el->state, ELEM__STATE_DRAW_FRAMEBUFFER, el->layer.light->framebuffer);
    elem__scissor(el, el->layer.area);
}

static void elem__scratch_blit(elem_context *el, const elem__scratch *scratch, const int area[4],
                               unsigned mask) {
    elem__state_neutral(&el->state, ELEM__FOR_DRAWS);
    elem__state_set(&el->state, ELEM__STATE_SRGB, 0);
    elem__state_set(&el->state, ELEM__STATE_DRAW_FRAMEBUFFER, scratch->framebuffer);
    elem__state_set(&el->state, ELEM__STATE_SCISSOR_TEST, 0);
    elem__state_set(&el->state, ELEM__STATE_READ_FRAMEBUFFER, el->target.framebuffer);
    unsigned ours = el->target.draw_buffers[0];
    unsigned theirs = mask == ELEM__GL_COLOR_BUFFER_BIT
                          ? (unsigned)elem__gl_integer(&el->gl, ELEM__GL_READ_BUFFER)
                          : ours;
    if (theirs != ours)
        el->gl.ReadBuffer(ours);
    el->gl.BlitFramebuffer(area[0], area[1], area[2], area[3], area[0], area[1], area[2], area[3],
                           mask, ELEM__GL_NEAREST);
    if (theirs != ours)
        el->gl.ReadBuffer(theirs);
}

static int elem__area_holds(const int area[4], const int part[4]) {
    return part[0] >= area[0] && part[1] >= area[1] && part[2] <= area[2] && part[3] <= area[3];
}

/* It has a margin, since a pass may read the depth of two pixels to each side of its own. */
ELEM__PRIVATE elem_result elem__depth_copy(elem_context *el, const int drawn[4]) {
    const elem__target *target = &el->target;
    const int *v = target->viewport;
    int area[4];
    for (int i = 0; i < 2; i++) {
        area[i] = (int)fmax(drawn[i] - 2, fmax(v[i], 0));
        area[i + 2] = (int)fmin(drawn[i + 2] + 2, v[i] + v[i + 2]);
    }
    if (el->layer.depth && elem__area_holds(el->layer.depth_area, area))
        return ELEM_OK;
    ELEM__TRY(elem__scratch_get(el, ELEM__COPY_OF_DEPTH, target->depth_format, &el->layer.depth));
    memcpy(el->layer.depth_area, area, sizeof area);
    int stencil =
        target->finished && target->has_stencil && elem__format_has_stencil(target->depth_format);
    elem__pass_push(el, "depth copy");
    elem__scratch_blit(el, el->layer.depth, area,
                       ELEM__GL_DEPTH_BUFFER_BIT | (stencil ? ELEM__GL_STENCIL_BUFFER_BIT : 0));
    elem__pass_pop(el);
    return ELEM_OK;
}

/* core/layer.glsl has a pair of units for each source: one plain and one multisampled. */
static void elem__layer_source(elem_context *el, unsigned unit, const elem__scratch *scratch) {
    int many = el->target.samples > 0;
    elem__bind_texture(el, unit, many ? &el->placeholders[ELEM_GPU_WEATHER] : &scratch->texture);
    elem__bind_texture(el, unit + 1, many ? &scratch->texture : &el->no_samples);
}

static void elem__layer_convert(elem_context *el, const elem__program *program) {
    elem__raster raster = elem__raster_defaults(ELEM__BLEND_OPAQUE, ELEM__DEPTH_ALWAYS);
    elem__raster_state(el, &raster);
    elem__state_set4(&el->state, ELEM__STATE_COLOR_MASK, 1, 1, 1, program == &el->layer.open);
    elem__use(el, program);
    elem__layer_source(el, 0, el->layer.picture);
    elem__draw_strips(el, 3, 1);
}

static elem_result elem__layer_fill(elem_context *el, const int area[4]) {
    elem__layer *layer = &el->layer;
    if (!layer->open.name)
        ELEM__TRY(elem__program_make(&el->owner, &layer->open, "common/screen.vert",
                                     "core/layer_open.frag", NULL));
    if (!layer->close.name)
        ELEM__TRY(elem__program_make(&el->owner, &layer->close, "common/screen.vert",
                                     "core/layer_close.frag", NULL));
    ELEM__TRY(
        elem__scratch_get(el, ELEM__COPY_OF_PICTURE, el->target.color_format, &layer->picture));
    ELEM__TRY(elem__scratch_get(el, ELEM__LINEAR_LAYER, ELEM__GL_RGBA16F, &layer->light));
    memcpy(layer->area, area, sizeof layer->area);
    elem__pass_push(el, "layer open");
    elem__scratch_blit(el, layer->picture, area, ELEM__GL_COLOR_BUFFER_BIT);
    elem__layer_bind(el);
    elem__layer_convert(el, &layer->open);
    elem__pass_pop(el);
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__layer_open(elem_context *el, const int area[4], int tests_depth) {
    elem__layer *layer = &el->layer;
    if (!elem__area_holds(layer->area, area))
        elem__layer_close(el);
    if (!layer->light)
        ELEM__TRY(elem__layer_fill(el, area));
    if (tests_depth && !layer->has_depth) {
        int stencil = el->target.has_stencil && elem__format_has_stencil(el->target.depth_format);
        el->gl.NamedFramebufferTexture(layer->light->framebuffer,
                                       stencil ? ELEM__GL_DEPTH_STENCIL_ATTACHMENT
                                               : ELEM__GL_DEPTH_ATTACHMENT,
                                       layer->depth->texture.name, 0);
        layer->has_depth = 1;
    }
    elem__layer_bind(el);
    return ELEM_OK;
}

ELEM__PRIVATE void elem__layer_close(elem_context *el) {
    elem__layer *layer = &el->layer;
    if (!layer->light)
        return;
    elem__pass_push(el, "layer close");
    elem__bind_host_framebuffer(el);
    elem__scissor(el, layer->area);
    elem__layer_source(el, 2, layer->light);
    elem__layer_convert(el, &layer->close);
    if (layer->has_depth)
        el->gl.NamedFramebufferTexture(layer->light->framebuffer, ELEM__GL_DEPTH_STENCIL_ATTACHMENT,
                                       0, 0);
    layer->has_depth = 0;
    layer->light = NULL;
    elem__pass_pop(el);
}
