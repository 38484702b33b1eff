#include "gl/host_texture.h"

/* Intel's Windows driver refuses to tell GL_TEXTURE_TARGET, and binding to a wrong target is an
 * error. But glBindTextures takes any texture to its own target, where it can then be found. */
static unsigned elem__host_texture_target(elem__device *gpu, unsigned name) {
    static const unsigned targets[][2] = {
        {ELEM__GL_TEXTURE_2D, ELEM__GL_TEXTURE_BINDING_2D},
        {ELEM__GL_TEXTURE_2D_ARRAY, ELEM__GL_TEXTURE_BINDING_2D_ARRAY},
        {ELEM__GL_TEXTURE_2D_MULTISAMPLE, ELEM__GL_TEXTURE_BINDING_2D_MULTISAMPLE},
        {ELEM__GL_TEXTURE_2D_MULTISAMPLE_ARRAY, ELEM__GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY},
        {ELEM__GL_TEXTURE_1D, ELEM__GL_TEXTURE_BINDING_1D},
        {ELEM__GL_TEXTURE_1D_ARRAY, ELEM__GL_TEXTURE_BINDING_1D_ARRAY},
        {ELEM__GL_TEXTURE_3D, ELEM__GL_TEXTURE_BINDING_3D},
        {ELEM__GL_TEXTURE_CUBE_MAP, ELEM__GL_TEXTURE_BINDING_CUBE_MAP},
        {ELEM__GL_TEXTURE_CUBE_MAP_ARRAY, ELEM__GL_TEXTURE_BINDING_CUBE_MAP_ARRAY},
        {ELEM__GL_TEXTURE_RECTANGLE, ELEM__GL_TEXTURE_BINDING_RECTANGLE},
        {ELEM__GL_TEXTURE_BUFFER, ELEM__GL_TEXTURE_BINDING_BUFFER}};
    const elem__gl *gl = &gpu->gl;
    unsigned before[ELEM__COUNT(targets)];
    if (!gl->IsTexture(name))
        return 0;
    elem__state_set(&gpu->state, ELEM__STATE_ACTIVE_TEXTURE, ELEM__GL_TEXTURE0);
    for (size_t i = 0; i < ELEM__COUNT(targets); i++) {
        before[i] = (unsigned)elem__gl_integer(gl, targets[i][1]);
        if (before[i] == name)
            return targets[i][0];
    }
    gl->BindTextures(0, 1, &name);
    for (size_t i = 0; i < ELEM__COUNT(targets); i++)
        if ((unsigned)elem__gl_integer(gl, targets[i][1]) == name) {
            gl->BindTexture(targets[i][0], before[i]);
            return targets[i][0];
        }
    return 0;
}

static int elem__host_parameter(const elem__gl *gl, unsigned name, unsigned property) {
    int value = 0;
    gl->GetTextureParameteriv(name, property, &value);
    return value;
}

/* GL 4.5 has levels up to 14 at least, and asking for one past its last is an error. */
static int elem__host_level(const elem__gl *gl, unsigned name, int level, unsigned property) {
    int value = 0;
    if (level <= 14)
        gl->GetTextureLevelParameteriv(name, level, property, &value);
    return value;
}

/* The plain, S3TC, BPTC, ETC2 and ASTC formats that GL decodes from sRGB. */
static int elem__format_is_srgb(int format) {
    return (format >= 0x8C40 && format <= 0x8C4F) || format == 0x8E8D || format == 0x9275 ||
           format == 0x9277 || format == 0x9279 || (format >= 0x93D0 && format <= 0x93DD);
}

/* With a level missing, a mipmap filter would read black. */
static int elem__host_has_mipmaps(const elem__gl *gl, const elem__host_texture *texture) {
    if (elem__host_parameter(gl, texture->name, ELEM__GL_TEXTURE_IMMUTABLE_FORMAT))
        return 1;
    int level = texture->level, wide = texture->width > texture->height;
    int last = elem__host_parameter(gl, texture->name, ELEM__GL_TEXTURE_MAX_LEVEL);
    for (int side = (wide ? texture->width : texture->height) / 2; side > 0 && level < last;
         side /= 2)
        if (elem__host_level(gl, texture->name, ++level,
                             wide ? ELEM__GL_TEXTURE_WIDTH : ELEM__GL_TEXTURE_HEIGHT) != side)
            return 0;
    return level <= last;
}

ELEM__PRIVATE elem__host_texture elem__host_texture_read(elem__device *gpu, unsigned name) {
    const elem__gl *gl = &gpu->gl;
    elem__host_texture texture;
    memset(&texture, 0, sizeof texture);
    texture.name = name;
    unsigned target = name ? elem__host_texture_target(gpu, name) : 0;
    if (target == ELEM__GL_TEXTURE_2D_MULTISAMPLE)
        texture.samples = elem__host_level(gl, name, 0, ELEM__GL_TEXTURE_SAMPLES);
    else if (target == ELEM__GL_TEXTURE_2D || target == ELEM__GL_TEXTURE_2D_ARRAY)
        texture.level = elem__host_parameter(gl, name, ELEM__GL_TEXTURE_BASE_LEVEL);
    else
        return texture;
    int level = texture.level;
    texture.target = target;
    texture.width = elem__host_level(gl, name, level, ELEM__GL_TEXTURE_WIDTH);
    texture.height = elem__host_level(gl, name, level, ELEM__GL_TEXTURE_HEIGHT);
    if (target == ELEM__GL_TEXTURE_2D_ARRAY)
        texture.layers = elem__host_level(gl, name, level, ELEM__GL_TEXTURE_DEPTH);
    texture.depth_bits = elem__host_level(gl, name, level, ELEM__GL_TEXTURE_DEPTH_SIZE);
    if (texture.depth_bits > 0)
        return texture;
    texture.color_type = (unsigned)elem__host_level(gl, name, level, ELEM__GL_TEXTURE_RED_TYPE);
    texture.srgb =
        elem__format_is_srgb(elem__host_level(gl, name, level, ELEM__GL_TEXTURE_INTERNAL_FORMAT));
    texture.mipmapped =
        texture.color_type && !texture.samples && elem__host_has_mipmaps(gl, &texture);
    return texture;
}

ELEM__PRIVATE elem_result elem__host_colors_read(elem__host_texture *texture, elem__device *gpu,
                                                 const char *field, unsigned name,
                                                 int allows_samples) {
    *texture = elem__host_texture_read(gpu, name);
    unsigned type = texture->color_type;
    if (name && texture->target != ELEM__GL_TEXTURE_2D &&
        !(allows_samples && texture->target == ELEM__GL_TEXTURE_2D_MULTISAMPLE))
        return ELEM__FAIL(gpu->env, ELEM_ERROR_ARGUMENT, "%s %u is not a 2D texture", field, name);
    if (name && (!type || type == ELEM__GL_INT || type == ELEM__GL_UNSIGNED_INT))
        return ELEM__FAIL(gpu->env, ELEM_ERROR_ARGUMENT,
                          "%s has no image, or not a fixed-point or float colour format", field);
    return ELEM_OK;
}
