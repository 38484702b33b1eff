/* Our own mipmaps of the host's atlas, premultiplied. The host's have the colour of clear texels
 * mixed in, which shows as a rim. */
#include "effects/marks/internal.h"

/* The host may change its texels unannounced, so each draw redoes about this many of our first
 * level, and what lies above them. */
enum { ELEM__MIPMAPS_TEXELS_A_DRAW = 65536 };

ELEM__PRIVATE elem_result elem__decals_mipmaps_compile(elem_decals *decals) {
    return elem__compute_need(&decals->effect.owner, &decals->mipmaps.program,
                              "effects/marks/decals/mipmap.comp");
}

static int elem__mipmaps_side(int side, int level) {
    return side >> level > 0 ? side >> level : 1;
}

ELEM__PRIVATE elem_result elem__decals_mipmaps_reserve(elem_decals *decals,
                                                       const elem__host_texture *atlas) {
    elem__decals_mipmaps *mipmaps = &decals->mipmaps;
    if (!atlas->name) {
        elem__delete(&decals->effect.owner, ELEM__GL_TEXTURE, &mipmaps->texture.name);
        return ELEM_OK;
    }
    elem__texture_desc desc = elem__texture_defaults(
        "decal atlas mipmaps", ELEM__GL_TEXTURE_2D, ELEM__GL_RGBA16F,
        elem__mipmaps_side(atlas->width, 1), elem__mipmaps_side(atlas->height, 1), 1);
    desc.levels = -1;
    if (mipmaps->texture.name && desc.width == mipmaps->texture.desc.width &&
        desc.height == mipmaps->texture.desc.height)
        return ELEM_OK;
    ELEM__TRY(elem__decals_mipmaps_compile(decals));
    ELEM__TRY(elem__texture_make(&decals->effect.owner, &mipmaps->texture, desc));
    mipmaps->filled = 0;
    return ELEM_OK;
}

/* Redoes these rows of the first level, and in each later one the rows that read them. */
static void elem__mipmaps_filter(elem_decals *decals, const elem__decals_textures *textures,
                                 int first_row, int end_row) {
    elem_context *el = decals->effect.el;
    const elem__texture *texture = &decals->mipmaps.texture;
    struct elem_gpu_decal_mipmap work;
    work.first_row = first_row;
    work.end_row = end_row;
    work.atlas_is_srgb = textures->atlas_is_srgb;
    elem__pass_push(el->gpu, "decals atlas");
    elem__use(el, &decals->mipmaps.program);
    elem__state_texture(&el->gpu->state, 1, ELEM__GL_TEXTURE_2D, textures->atlas.name,
                        decals->samplers[0]);
    for (work.level = 0; work.level < texture->desc.levels; work.level++) {
        int width = elem__mipmaps_side(texture->desc.width, work.level);
        int height = elem__mipmaps_side(texture->desc.height, work.level);
        work.end_row = work.end_row < height ? work.end_row : height;
        elem__uniforms(el->gpu, &work, sizeof work);
        elem__bind_image(el->gpu, 0, texture, work.level);
        elem__bind_image(el->gpu, 1, texture, work.level > 0 ? work.level - 1 : 0);
        elem__dispatch(el->gpu, elem__groups(width, ELEM_GPU_DECAL_ATLAS_TILE),
                       elem__groups(work.end_row - work.first_row, ELEM_GPU_DECAL_ATLAS_TILE), 1);
        work.first_row = (work.first_row - 1) / 2;
        work.end_row = (work.end_row + 1) / 2;
    }
    elem__pass_pop(el->gpu);
}

ELEM__PRIVATE elem_result elem__decals_mipmaps_refresh(elem_decals *decals,
                                                       const elem__decals_textures *textures) {
    elem__decals_mipmaps *mipmaps = &decals->mipmaps;
    ELEM__TRY(elem__decals_mipmaps_reserve(decals, &textures->atlas));
    if (!textures->atlas.name)
        return ELEM_OK;
    const elem__texture_desc *desc = &mipmaps->texture.desc;
    int first = mipmaps->filled ? mipmaps->next_row : 0;
    int end = mipmaps->filled ? first + elem__groups(ELEM__MIPMAPS_TEXELS_A_DRAW, desc->width)
                              : desc->height;
    elem__mipmaps_filter(decals, textures, first, end);
    mipmaps->next_row = end < desc->height ? end : 0;
    mipmaps->filled = 1;
    return ELEM_OK;
}
