/* The host's shadow map, kept by an effect that the host never sees. */
#include "gl/host_texture.h"
#include "world/shadow_texture.h"

/* Takes the whole world to the cascade's cube, -1..1, with z growing as the stored depth does. */
typedef struct elem__shadow_cube {
    elem__vec rows[3];
    double shifts[3];
} elem__shadow_cube;

typedef struct elem__shadow_keeper {
    elem__effect effect;
    unsigned samplers[2]; /* for plain and for reversed depth */
    elem_shadow shadow;
    elem__shadow_texture texture;
    elem__shadow_cube cubes[ELEM_MAX_CASCADES];
} elem__shadow_keeper;

static const elem__field elem__shadow_fields[] = {
    ELEM__PARAM(elem_shadow, softness, NUMBER, 0, 2, 1),
    ELEM__PARAM(elem_shadow, bias, NUMBER, 0, 16, 1)};
static const elem__field elem__cascade_fields[] = {
    ELEM__PARAM(elem_cascade, region, NUMBER, 0, 1, 0, 0, 1, 1)};

/* Returns 0 if the name is not that of a 2D or 2D array texture. */
static int elem__shadow_describe(elem_context *el, unsigned name, elem__shadow_texture *texture) {
    elem__host_texture read = elem__host_texture_read(el->gpu, name);
    elem__shadow_texture described = {{read.width, read.height}, read.layers, read.depth_bits};
    *texture = described;
    return read.target == ELEM__GL_TEXTURE_2D || read.target == ELEM__GL_TEXTURE_2D_ARRAY;
}

static elem_result elem__shadow_check_place(elem__env *env, const elem_cascade *cascade, int index,
                                            const elem__shadow_texture *texture) {
    const float *region = cascade->region;
    ELEM__TRY(elem__check_fields(env, "shadow.cascades", (size_t)index, cascade,
                                 ELEM__TABLE(elem__cascade_fields)));
    for (int i = 0; i < 2; i++)
        if (region[i + 2] * (double)texture->size[i] < 0.999 || region[i] + region[i + 2] > 1.001)
            return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT,
                              "shadow.cascades[%d].region is empty or leaves the texture", index);
    if (texture->layers && (cascade->layer < 0 || cascade->layer >= texture->layers))
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT,
                          "shadow.cascades[%d].layer is not one of the texture's %d", index,
                          texture->layers);
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__shadow_check(elem_context *el, const elem_shadow *shadow,
                                             elem__shadow_texture *texture) {
    elem__env *env = &el->env;
    ELEM__TRY(
        elem__check_fields(env, "shadow", ELEM__ALONE, shadow, ELEM__TABLE(elem__shadow_fields)));
    ELEM__TRY(
        elem__check_size(env, "shadow.cascade_count", shadow->cascade_count, ELEM_MAX_CASCADES));
    if (!elem__shadow_describe(el, shadow->texture, texture))
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT,
                          "shadow.texture %u is not a 2D or 2D array texture", shadow->texture);
    if (texture->bits == 0 || texture->size[0] == 0 || texture->size[1] == 0)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "shadow.texture has no depth format");
    for (int i = 0; i < shadow->cascade_count; i++)
        ELEM__TRY(elem__shadow_check_place(env, &shadow->cascades[i], i, texture));
    return ELEM_OK;
}

static elem_result elem__shadow_cube_make(elem_context *el, const elem_shadow *shadow, int index,
                                          elem__shadow_cube *cube) {
    static const elem__field fields[] = {ELEM__FIELD(elem_cascade, matrix, -1e15, 1e15)};
    const elem_cascade *cascade = &shadow->cascades[index];
    double m[16], inverse[16];
    ELEM__TRY(elem__check_fields(&el->env, "shadow.cascades", (size_t)index, cascade, fields, 1));
    elem__matrix_load(m, cascade->matrix);
    if (!elem__matrix_invert(inverse, m))
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT, "shadow.cascades[%d].matrix is singular",
                          index);
    if (elem__length(elem__matrix_row(m, 3)) > 0 || fabs(m[15] - 1) > 1e-3)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "shadow.cascades[%d].matrix is not orthographic, or is row-major", index);
    const double gains[3] = {1, shadow->upper_left ? -1.0 : 1.0, shadow->zero_to_one ? 2.0 : 1.0};
    for (int i = 0; i < 3; i++) {
        cube->rows[i] = elem__scale(elem__direction_in(&el->axes, elem__matrix_row(m, i)),
                                    gains[i] / el->axes.meters);
        cube->shifts[i] = m[12 + i] * gains[i] - elem__dot(cube->rows[i], el->axes.origin);
    }
    cube->shifts[2] -= gains[2] - 1;
    return ELEM_OK;
}

/* Returns how far from the eye the cascade reaches, if its rows are at right angles. */
static double elem__shadow_publish(const elem__shadow_keeper *keeper, int index,
                                   struct elem_gpu_cascade *gpu) {
    const elem_shadow *shadow = &keeper->shadow;
    const elem__shadow_cube *cube = &keeper->cubes[index];
    const float *region = shadow->cascades[index].region;
    double half[3], reach = 0, texel = 0;
    for (int i = 0; i < 3; i++) {
        double eye = cube->shifts[i] + elem__dot(cube->rows[i], keeper->effect.el->camera.eye);
        elem__store4(gpu->rows[i], cube->rows[i], eye);
        half[i] = 1 / fmax(elem__length(cube->rows[i]), 1e-12);
        reach = hypot(reach, (fabs(eye) + 1 + ELEM_GPU_SHADOW_EDGE) * half[i]);
    }
    for (int i = 0; i < 2; i++)
        texel = fmax(texel, 2 * half[i] / (region[i + 2] * (double)keeper->texture.size[i]));
    /* The filter reads up to 1 + softness / 2 texels away on each axis. */
    double lift = shadow->bias * texel * (1.2 + 0.7 * shadow->softness);
    double step = shadow->bias * (0.25 * texel / half[2] + ldexp(1.5, -keeper->texture.bits));
    for (int i = 0; i < 2; i++) {
        gpu->uv_scale[i] = region[i + 2] / 2;
        gpu->uv_center[i] = region[i] + region[i + 2] / 2;
    }
    gpu->layer = (float)shadow->cascades[index].layer;
    gpu->lift = (float)lift;
    gpu->depth_bias = (float)(shadow->reversed_depth ? step : -step);
    return reach;
}

static elem_result elem__shadow_prepare(elem__effect *effect, unsigned wanted) {
    const elem__shadow_keeper *keeper = (const elem__shadow_keeper *)effect;
    const elem_shadow *shadow = &keeper->shadow;
    elem_context *el = effect->el;
    struct elem_gpu_shadow *gpu = &el->frame.shadow;
    (void)wanted;
    elem__shadow_texture now; /* a deleted name may have gone to another texture */
    if (!elem__shadow_describe(el, shadow->texture, &now) ||
        memcmp(&now, &keeper->texture, sizeof now) != 0)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "shadow.texture was deleted or resized: call elem_set_shadow again");
    double reach = 0;
    for (int i = 0; i < shadow->cascade_count; i++)
        reach = fmax(reach, elem__shadow_publish(keeper, i, &gpu->cascades[i]));
    gpu->cascade_count = shadow->cascade_count;
    gpu->overhang = (float)ELEM_GPU_SHADOW_EDGE;
    gpu->layered = keeper->texture.layers > 0;
    gpu->reach = (float)fmin(reach, 1e12);
    for (int i = 0; i < 2; i++)
        gpu->spread[i] = (float)(0.5 * shadow->softness / keeper->texture.size[i]);
    elem__publish(el, keeper->texture.layers ? ELEM__CHANNEL_SHADOW_LAYERS : ELEM__CHANNEL_SHADOW,
                  shadow->texture, keeper->samplers[shadow->reversed_depth != 0]);
    return ELEM_OK;
}

static const elem__effect_class elem__shadow_class = ELEM__CLASS("shadow", SINGLE);

ELEM__PRIVATE int elem__host_shadows(const elem_context *el) {
    const elem__effect *keeper = (const elem__effect *)elem__effect_find(el, &elem__shadow_class);
    return keeper && keeper->enabled;
}

static elem_result elem__shadow_init(elem__effect *effect, const void *desc) {
    effect->provides = ELEM__NEED_SHADOW | ELEM__NEED_SHADOW_LAYERS;
    effect->prepare = elem__shadow_prepare;
    unsigned *samplers = ((elem__shadow_keeper *)effect)->samplers;
    (void)desc;
    ELEM__TRY(elem__sampler_make(&effect->owner, &samplers[0], ELEM__GL_LINEAR, ELEM__GL_LEQUAL));
    return elem__sampler_make(&effect->owner, &samplers[1], ELEM__GL_LINEAR, ELEM__GL_GEQUAL);
}

static elem_result elem__shadow_set(elem_context *el, const elem_shadow *shadow) {
    elem__shadow_keeper *keeper = (elem__shadow_keeper *)elem__effect_find(el, &elem__shadow_class);
    if (shadow) {
        elem__shadow_texture texture;
        elem__shadow_cube cubes[ELEM_MAX_CASCADES];
        ELEM__TRY(elem__shadow_check(el, shadow, &texture));
        for (int i = 0; i < shadow->cascade_count; i++)
            ELEM__TRY(elem__shadow_cube_make(el, shadow, i, &cubes[i]));
        if (!keeper)
            keeper = (elem__shadow_keeper *)elem__effect_create(
                el, el->env.call, &elem__shadow_class, sizeof *keeper, elem__shadow_init, NULL);
        if (!keeper)
            return ELEM_ERROR_MEMORY;
        keeper->shadow = *shadow;
        keeper->texture = texture;
        memcpy(keeper->cubes, cubes, (size_t)shadow->cascade_count * sizeof cubes[0]);
    }
    if (keeper)
        keeper->effect.enabled = shadow != NULL;
    elem__changed(el);
    return ELEM_OK;
}

ELEM_API elem_shadow elem_shadow_defaults(void) {
    elem_shadow shadow;
    elem__fields_default(&shadow, sizeof shadow, ELEM__TABLE(elem__shadow_fields));
    shadow.cascade_count = 1;
    for (int i = 0; i < ELEM_MAX_CASCADES; i++) {
        elem__fields_default(&shadow.cascades[i], sizeof shadow.cascades[i],
                             ELEM__TABLE(elem__cascade_fields));
        shadow.cascades[i].layer = i;
    }
    return shadow;
}

ELEM_API elem_result elem_set_shadow(elem_context *el, const elem_shadow *shadow) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__shadow_set(el, shadow));
}
