/* The halo: the bright light goes down a pyramid of ever coarser pictures, and a share of each
 * comes back up. Equal shares in each octave fall off as the square of the angle, as an eye's do.
 */
#include "effects/glare/internal.h"

enum { ELEM__GLARE_LEVELS = 12 };

/* Gives each level its share of the light, and returns how many have one. The last fades in, so
 * that the halo grows smoothly with the radius and with the viewport. */
static int elem__glare_shares(double radius_in_texels, double shares[ELEM__GLARE_LEVELS]) {
    double octaves = elem__clamp(log2(radius_in_texels) - 1, 1.001, ELEM__GLARE_LEVELS - 1),
           sum = 0;
    int count = (int)ceil(octaves) + 1;
    for (int i = 0; i < count; i++) {
        /* Blurs that are very fine for the picture's size would only soften it. */
        shares[i] = fmin(octaves + 1 - i, 1) * (i > 0) * elem__clamp(i + 5.5 - octaves, 0, 1);
        sum += shares[i];
    }
    for (int i = 0; i < count; i++)
        shares[i] /= sum;
    return count;
}

static elem_result elem__glare_reserve(elem_glare *glare, const int32_t size[2], int levels) {
    const elem__texture_desc *has = &glare->pyramid.desc;
    if (has->width >= size[0] && has->height >= size[1] && has->levels >= levels)
        return ELEM_OK;
    levels = levels > has->levels ? levels : has->levels;
    int unit = 1 << (levels - 1);
    elem__texture_desc desc = elem__texture_defaults(
        "glare", ELEM__GL_TEXTURE_2D, ELEM__GL_RGBA16F,
        unit * elem__groups(size[0] > has->width ? size[0] : has->width, unit),
        unit * elem__groups(size[1] > has->height ? size[1] : has->height, unit), 1);
    desc.levels = levels;
    return elem__texture_make(&glare->effect.owner, &glare->pyramid, desc);
}

/* Writes `own` times what a level holds, plus `other` times the blur of level `from`. */
static void elem__glare_blur(elem_glare *glare, struct elem_gpu_glare *pass, int level, int from,
                             double own, double other) {
    elem__device *gpu = glare->effect.el->gpu;
    pass->level = level;
    pass->from = from;
    pass->own_share = (float)own;
    pass->other_share = (float)other;
    elem__uniforms(gpu, pass, sizeof *pass);
    elem__bind_image(gpu, 1, &glare->pyramid, level);
    elem__dispatch(gpu, elem__groups(pass->size[0] >> level, 8),
                   elem__groups(pass->size[1] >> level, 8), 1);
}

ELEM__PRIVATE elem_result elem__glare_halo(elem_glare *glare, struct elem_gpu_glare *pass) {
    elem_context *el = glare->effect.el;
    const int *viewport = el->target.viewport;
    double shares[ELEM__GLARE_LEVELS];
    pass->shrink = glare->effect.quality == ELEM_QUALITY_LOW ? 4 : 2;
    int levels =
        elem__glare_shares(glare->params.radius * (double)viewport[3] / pass->shrink, shares);
    int unit = 1 << (levels - 1); /* every level halves the last exactly */
    for (int i = 0; i < 2; i++)
        pass->size[i] = unit * elem__groups(pass->area[i + 2] - pass->area[i], unit * pass->shrink);
    const elem__texture *picture;
    ELEM__TRY(elem__glare_reserve(glare, pass->size, levels));
    ELEM__TRY(elem__picture_image(el, &picture));

    elem__use(el, &glare->gather);
    elem__bind_image(el->gpu, 0, picture, 0);
    elem__glare_blur(glare, pass, 0, 0, 0, 0);
    elem__use(el, &glare->blur);
    elem__bind_texture(el->gpu, 0, &glare->pyramid);
    for (int i = 1; i < levels; i++)
        elem__glare_blur(glare, pass, i, i - 1, 0, 1);
    for (int i = levels - 2; i > 0; i--)
        elem__glare_blur(glare, pass, i, i + 1, shares[i], i == levels - 2 ? shares[i + 1] : 1);
    elem__use(el, &glare->spread);
    elem__uniforms(el->gpu, pass, sizeof *pass);
    elem__bind_texture(el->gpu, 0, &glare->pyramid);
    elem__bind_image(el->gpu, 0, picture, 0);
    elem__dispatch(el->gpu, elem__groups(pass->area[2] - pass->area[0], 8),
                   elem__groups(pass->area[3] - pass->area[1], 8), 1);
    return ELEM_OK;
}
