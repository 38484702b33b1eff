/* The host's textures, inspected by queries that can raise no error. */
#include "effects/marks/internal.h"

static int elem__decals_level(const elem_context *el, unsigned texture, int level,
                              unsigned property) {
    int value = 0;
    el->gpu->gl.GetTextureLevelParameteriv(texture, level, property, &value);
    return value;
}

static int elem__decals_parameter(const elem_context *el, unsigned texture, unsigned property) {
    int value = 0;
    el->gpu->gl.GetTextureParameteriv(texture, property, &value);
    return value;
}

/* The plain, S3TC, BPTC, ETC2 and ASTC formats that GL decodes from sRGB. */
static int elem__decals_format_is_srgb(int format) {
    return (format >= 0x8C40 && format <= 0x8C4F) || format == 0x8E8D || format == 0x9275 ||
           format == 0x9277 || format == 0x9279 || (format >= 0x93D0 && format <= 0x93DD);
}

/* With a level missing, a mipmap filter would read black. */
static int elem__decals_has_mipmaps(const elem_context *el, const elem__decals_texture *texture,
                                    int level) {
    if (elem__decals_parameter(el, texture->name, ELEM__GL_TEXTURE_IMMUTABLE_FORMAT))
        return 1;
    int last = elem__decals_parameter(el, texture->name, ELEM__GL_TEXTURE_MAX_LEVEL);
    int wide = texture->width > texture->height;
    for (int side = (wide ? texture->width : texture->height) / 2; side > 0 && level < last;
         side /= 2)
        if (elem__decals_level(el, texture->name, ++level,
                               wide ? ELEM__GL_TEXTURE_WIDTH : ELEM__GL_TEXTURE_HEIGHT) != side)
            return 0;
    return level <= last;
}

static elem_result elem__decals_texture_read(elem__decals_texture *texture, elem_context *el,
                                             const char *field, unsigned name, int is_buffer) {
    memset(texture, 0, sizeof *texture);
    if (!name)
        return ELEM_OK;
    texture->name = name;
    if (el->gpu->gl.IsTexture(name))
        texture->target = (unsigned)elem__decals_parameter(el, name, ELEM__GL_TEXTURE_TARGET);
    if (texture->target != ELEM__GL_TEXTURE_2D &&
        !(is_buffer && texture->target == ELEM__GL_TEXTURE_2D_MULTISAMPLE))
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "params.%s %u is not a 2D texture", field,
                          name);
    int base = elem__decals_parameter(el, name, ELEM__GL_TEXTURE_BASE_LEVEL);
    /* GL 4.5 has levels up to 14 at least, and asking for one past its last is an error. */
    int type = base > 14 ? 0 : elem__decals_level(el, name, base, ELEM__GL_TEXTURE_RED_TYPE);
    if (!type || type == ELEM__GL_INT || type == ELEM__GL_UNSIGNED_INT)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "params.%s has no image, or not a fixed-point or float colour format",
                          field);
    texture->width = elem__decals_level(el, name, base, ELEM__GL_TEXTURE_WIDTH);
    texture->height = elem__decals_level(el, name, base, ELEM__GL_TEXTURE_HEIGHT);
    texture->samples = elem__decals_level(el, name, base, ELEM__GL_TEXTURE_SAMPLES);
    texture->mipmapped = !is_buffer && elem__decals_has_mipmaps(el, texture, base);
    texture->gives_linear =
        type == ELEM__GL_FLOAT || elem__decals_format_is_srgb(elem__decals_level(
                                      el, name, base, ELEM__GL_TEXTURE_INTERNAL_FORMAT));
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__decals_textures_read(elem__decals_textures *textures,
                                                     elem_context *el,
                                                     const elem_decals_params *params) {
    ELEM__TRY(elem__decals_texture_read(&textures->atlas, el, "atlas", params->atlas, 0));
    ELEM__TRY(elem__decals_texture_read(&textures->atlas_normals, el, "atlas_normals",
                                        params->atlas_normals, 0));
    return elem__decals_texture_read(&textures->scene_normals, el, "scene_normals",
                                     params->scene_normals, 1);
}

static void elem__decals_texture_bind(const elem_decals *decals, unsigned unit,
                                      const elem__decals_texture *texture,
                                      const elem__texture *stand_in) {
    elem_context *el = decals->effect.el;
    if (texture->target == stand_in->desc.target)
        elem__state_texture(&el->gpu->state, unit, texture->target, texture->name,
                            texture->samples ? 0 : decals->samplers[texture->mipmapped]);
    else
        elem__bind_texture(el->gpu, unit, stand_in);
}

ELEM__PRIVATE void elem__decals_textures_bind(const elem_decals *decals,
                                              const elem__decals_textures *textures) {
    elem_context *el = decals->effect.el;
    const elem__texture *stand_in = elem__placeholder(el, ELEM__CHANNEL_WEATHER);
    if (textures->scene_normals.name)
        el->gpu->gl.TextureBarrier(); /* it may also be attached */
    elem__bind_texture(el->gpu, 0, decals->shapes.name ? &decals->shapes : &decals->no_shapes);
    elem__decals_texture_bind(decals, 1, &textures->atlas, stand_in);
    elem__decals_texture_bind(decals, 2, &textures->atlas_normals, stand_in);
    elem__decals_texture_bind(decals, 3, &textures->scene_normals, stand_in);
    elem__decals_texture_bind(decals, 4, &textures->scene_normals, &decals->no_samples);
}
