/* Textures go through the classic calls: direct state access on cubemaps fails on Intel's and
 * AMD's Windows drivers. */
#include "gl/pass.h"

ELEM__PRIVATE elem__texture_desc elem__texture_defaults(const char *label, unsigned target,
                                                        unsigned format, int width, int height,
                                                        int depth) {
    elem__texture_desc desc = {
        label, target, format, width, height, depth, 1, 0, ELEM__GL_CLAMP_TO_EDGE, 0};
    return desc;
}

static int elem__texture_is_deep(const elem__texture_desc *desc) {
    return desc->target == ELEM__GL_TEXTURE_3D || desc->target == ELEM__GL_TEXTURE_2D_ARRAY;
}

static int elem__level_size(int size, int level) {
    return size >> level > 1 ? size >> level : 1;
}

static int elem__level_depth(const elem__texture_desc *desc, int level) {
    return desc->target == ELEM__GL_TEXTURE_CUBE_MAP ? 6
           : desc->target == ELEM__GL_TEXTURE_3D     ? elem__level_size(desc->depth, level)
                                                     : elem__level_size(desc->depth, 0);
}

static size_t elem__texel_bytes(unsigned format) {
    switch (format) {
    case ELEM__GL_R8:
    case ELEM__GL_R8UI:
        return 1;
    case ELEM__GL_RG8:
    case ELEM__GL_R16:
    case ELEM__GL_R16F:
    case ELEM__GL_DEPTH_COMPONENT16:
        return 2;
    case ELEM__GL_RGBA16:
    case ELEM__GL_RGBA16F:
    case ELEM__GL_RG32F:
    case ELEM__GL_DEPTH32F_STENCIL8:
        return 8;
    case ELEM__GL_RGBA32F:
    case ELEM__GL_RGBA32UI:
        return 16;
    default:
        return 4;
    }
}

static size_t elem__texture_bytes(const elem__texture_desc *desc) {
    size_t texels = 0;
    for (int level = 0; level < desc->levels; level++)
        texels += (size_t)elem__level_size(desc->width, level) *
                  (size_t)elem__level_size(desc->height, level) *
                  (size_t)elem__level_depth(desc, level);
    return texels * elem__texel_bytes(desc->format) * (size_t)elem__level_size(desc->samples, 0);
}

static void elem__texture_select(elem__device *gpu, const elem__texture *texture) {
    elem__bind_texture(gpu, 0, texture);
    elem__state_set(&gpu->state, ELEM__STATE_ACTIVE_TEXTURE, ELEM__GL_TEXTURE0);
}

static void elem__texture_filter(const elem__gl *gl, const elem__texture_desc *desc) {
    int filter = desc->nearest ? ELEM__GL_NEAREST : ELEM__GL_LINEAR;
    gl->TexParameteri(desc->target, ELEM__GL_TEXTURE_MAG_FILTER, filter);
    if (desc->levels > 1 && !desc->nearest)
        filter = ELEM__GL_LINEAR_MIPMAP_LINEAR;
    gl->TexParameteri(desc->target, ELEM__GL_TEXTURE_MIN_FILTER, filter);
    gl->TexParameteri(desc->target, ELEM__GL_TEXTURE_WRAP_S, (int)desc->wrap);
    gl->TexParameteri(desc->target, ELEM__GL_TEXTURE_WRAP_T, (int)desc->wrap);
    gl->TexParameteri(desc->target, ELEM__GL_TEXTURE_WRAP_R, (int)desc->wrap);
    if (desc->target == ELEM__GL_TEXTURE_CUBE_MAP && gl->seamless_textures)
        gl->TexParameteri(desc->target, ELEM__GL_TEXTURE_CUBE_MAP_SEAMLESS, 1);
}

static void elem__texture_store(const elem__gl *gl, const elem__texture_desc *desc) {
    if (desc->samples > 0) {
        gl->TexStorage2DMultisample(desc->target, desc->samples, desc->format, desc->width,
                                    desc->height, 1);
        return;
    }
    if (elem__texture_is_deep(desc))
        gl->TexStorage3D(desc->target, desc->levels, desc->format, desc->width, desc->height,
                         desc->depth);
    else
        gl->TexStorage2D(desc->target, desc->levels, desc->format, desc->width, desc->height);
    elem__texture_filter(gl, desc);
}

ELEM__PRIVATE elem_result elem__texture_make(elem__owner *owner, elem__texture *texture,
                                             elem__texture_desc desc) {
    elem__device *gpu = owner->gpu;
    int side = desc.width > desc.height ? desc.width : desc.height;
    int most = elem__gl_integer(
        &gpu->gl, desc.target == ELEM__GL_TEXTURE_3D         ? ELEM__GL_MAX_3D_TEXTURE_SIZE
                  : desc.target == ELEM__GL_TEXTURE_CUBE_MAP ? ELEM__GL_MAX_CUBE_MAP_TEXTURE_SIZE
                                                             : ELEM__GL_MAX_TEXTURE_SIZE);
    if (side > most || desc.depth > most)
        return ELEM__FAIL(gpu->env, ELEM_ERROR_LIMIT, "the %s would pass the driver's %d texels",
                          desc.label, most);
    if (desc.levels < 0)
        for (desc.levels = 1; side >> desc.levels;)
            desc.levels++;

    elem__texture made = {0, desc};
    gpu->gl.GenTextures(1, &made.name);
    elem__texture_select(gpu, &made);
    ELEM__TRY(
        elem__own(owner, ELEM__GL_TEXTURE, made.name, elem__texture_bytes(&desc), desc.label));
    elem__texture_store(&gpu->gl, &desc);
    int stored = 0;
    gpu->gl.GetTexParameteriv(desc.target, ELEM__GL_TEXTURE_IMMUTABLE_FORMAT, &stored);
    if (!stored) {
        elem__delete(owner, ELEM__GL_TEXTURE, &made.name);
        return ELEM__FAIL(gpu->env, ELEM_ERROR_MEMORY, "out of GPU memory for the %s", desc.label);
    }
    elem__delete(owner, ELEM__GL_TEXTURE, &texture->name);
    *texture = made;
    return ELEM_OK;
}

ELEM__PRIVATE void elem__texture_upload(elem__device *gpu, const elem__texture *texture, int level,
                                        unsigned format, unsigned type, const void *pixels) {
    const elem__texture_desc *desc = &texture->desc;
    int width = elem__level_size(desc->width, level);
    int height = elem__level_size(desc->height, level);
    elem__state_neutral(&gpu->state, ELEM__FOR_UPLOADS);
    elem__texture_select(gpu, texture);
    if (elem__texture_is_deep(desc))
        gpu->gl.TexSubImage3D(desc->target, level, 0, 0, 0, width, height,
                              elem__level_depth(desc, level), format, type, pixels);
    else
        gpu->gl.TexSubImage2D(desc->target, level, 0, 0, width, height, format, type, pixels);
}

ELEM__PRIVATE void elem__texture_upload_region(elem__device *gpu, const elem__texture *texture,
                                               elem__region region, unsigned format, unsigned type,
                                               const void *pixels) {
    elem__await_draws(gpu);
    elem__state_neutral(&gpu->state, ELEM__FOR_UPLOADS);
    elem__texture_select(gpu, texture);
    gpu->gl.TexSubImage2D(ELEM__GL_TEXTURE_2D, 0, region.x, region.y, region.width, region.height,
                          format, type, pixels);
}

ELEM__PRIVATE void elem__texture_mipmap(elem__device *gpu, const elem__texture *texture) {
    elem__texture_select(gpu, texture);
    gpu->gl.GenerateMipmap(texture->desc.target);
}
