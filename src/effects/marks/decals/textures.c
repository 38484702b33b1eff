/* The host's textures. */
#include "effects/marks/internal.h"

ELEM__PRIVATE elem_result elem__decals_textures_read(elem__decals_textures *textures,
                                                     elem_context *el,
                                                     const elem_decals_params *params) {
    ELEM__TRY(elem__host_colors_read(&textures->atlas, el->gpu, "params.atlas", params->atlas, 0));
    textures->atlas_is_srgb = textures->atlas.color_type != ELEM__GL_FLOAT &&
                              !textures->atlas.srgb && !params->atlas_is_linear;
    return elem__host_colors_read(&textures->atlas_normals, el->gpu, "params.atlas_normals",
                                  params->atlas_normals, 0);
}

ELEM__PRIVATE void elem__decals_textures_bind(const elem_decals *decals,
                                              const elem__decals_textures *textures) {
    elem_context *el = decals->effect.el;
    elem__state *state = &el->gpu->state;
    const elem__texture *none = elem__placeholder(el, ELEM__CHANNEL_NORMALS);
    const elem__host_texture *atlas = &textures->atlas, *normals = &textures->atlas_normals;
    elem__bind_texture(el->gpu, 0,
                       decals->shapes.name ? &decals->shapes : elem__placeholder_array(el));
    elem__state_texture(state, 1, ELEM__GL_TEXTURE_2D, atlas->name ? atlas->name : none->name,
                        decals->samplers[0]);
    elem__state_texture(state, 2, ELEM__GL_TEXTURE_2D, normals->name ? normals->name : none->name,
                        decals->samplers[normals->mipmapped != 0]);
    elem__bind_texture(el->gpu, 3, atlas->name ? &decals->mipmaps.texture : none);
}
