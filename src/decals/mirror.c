/* A copy of the picture so far, for water to reflect. */
#include "decals/internal.h"

/* It is half as wide and high, unless the target has samples, which a blit cannot also scale. */
static int elem__decals_picture_shift(const elem_context *el) {
    return el->target.samples == 0;
}

static elem_result elem__decals_picture_reserve(elem_decals *decals) {
    elem__owner *owner = &decals->effect.owner;
    elem_context *el = owner->el;
    if (!decals->picture_framebuffer) {
        unsigned name = 0;
        el->gl.CreateFramebuffers(1, &name);
        ELEM__TRY(elem__own(owner, ELEM__GL_FRAMEBUFFER, name, 0, "decal reflections"));
        decals->picture_framebuffer = name;
    }
    int step = 64 << elem__decals_picture_shift(el);
    /* It grows in steps, for a window being dragged. */
    int width = (int)fmax(elem__groups(el->target.area[2], step) * 64, decals->picture.desc.width);
    int height =
        (int)fmax(elem__groups(el->target.area[3], step) * 64, decals->picture.desc.height);
    if (width == decals->picture.desc.width && height == decals->picture.desc.height)
        return ELEM_OK;
    ELEM__TRY(elem__texture_make(owner, &decals->picture,
                                 elem__texture_defaults("decal reflections", ELEM__GL_TEXTURE_2D,
                                                        ELEM__GL_RGBA16F, width, height, 1)));
    el->gl.NamedFramebufferTexture(decals->picture_framebuffer, ELEM__GL_COLOR_ATTACHMENT0,
                                   decals->picture.name, 0);
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__decals_picture_copy(elem_decals *decals,
                                                    const elem__raster *raster) {
    elem_context *el = decals->effect.owner.el;
    ELEM__TRY(elem__decals_picture_reserve(decals));
    ELEM__TRY(elem__raster_begin(el, raster)); /* which puts a finished picture in the layer */
    const elem__scratch *layer = el->layer.light;
    int shift = elem__decals_picture_shift(el), to[4];
    for (int i = 0; i < 4; i++)
        to[i] = el->target.area[i] >> shift;
    elem__state_set(&el->state, ELEM__STATE_SCISSOR_TEST, 0);
    elem__state_set(&el->state, ELEM__STATE_DRAW_FRAMEBUFFER, decals->picture_framebuffer);
    elem__state_set(&el->state, ELEM__STATE_READ_FRAMEBUFFER,
                    layer ? layer->framebuffer : el->target.framebuffer);
    unsigned theirs = (unsigned)elem__gl_integer(&el->gl, ELEM__GL_READ_BUFFER);
    el->gl.ReadBuffer(layer ? theirs : el->target.draw_buffers[0]);
    el->gl.BlitFramebuffer(to[0] << shift, to[1] << shift, to[2] << shift, to[3] << shift, to[0],
                           to[1], to[2], to[3], ELEM__GL_COLOR_BUFFER_BIT, ELEM__GL_NEAREST);
    el->gl.ReadBuffer(theirs);
    return ELEM_OK;
}
