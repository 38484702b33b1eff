#include "effects/glare/internal.h"

static const elem__field elem__glare_fields[] = {
    ELEM__PARAM(elem_glare_params, strength, NUMBER, 0, 1, 0.45f),
    ELEM__PARAM(elem_glare_params, threshold, NUMBER, 0, 1e4, 1),
    ELEM__PARAM(elem_glare_params, radius, NUMBER, 0.01, 1, 0.25f),
    ELEM__PARAM(elem_glare_params, shimmer, NUMBER, 0, 4, 1)};

static struct elem_gpu_glare elem__glare_pass(const elem_glare *glare) {
    const elem_context *el = glare->effect.el;
    struct elem_gpu_glare pass;
    memset(&pass, 0, sizeof pass);
    memcpy(pass.area, el->target.area, sizeof pass.area);
    pass.flipped = el->target.flipped;
    pass.strength = glare->params.strength;
    pass.threshold = glare->params.threshold;
    pass.shimmer = glare->params.shimmer;
    pass.phase = (float)(2 * ELEM__PI * elem__wrap(el->time / ELEM_GPU_SHIMMER_LOOP, 1));
    return pass;
}

/* The pixels that plumes can cover, and those from which they can take their colours. The box
 * around a lamp holds its plume of effects/glare/shimmer.comp in any wind. */
static void elem__glare_plumes_area(const elem_context *el, double shimmer, int area[4]) {
    elem__vec low = elem__v(1e30, 1e30, 1e30), high = elem__scale(low, -1);
    for (int rank = 0; rank < el->lamp_count; rank++) {
        double score;
        const elem__lamp *lamp = elem__lamp_ranked(el, rank, &score);
        elem__vec reach = elem__scale(elem__v(2.2, 1.2, 2.2), lamp->warmth);
        if (lamp->warmth > 0) {
            low = elem__least(low, elem__sub(lamp->position, reach));
            high = elem__most(high, elem__add(lamp->position, reach));
        }
    }
    elem__box_area(el, low, high, 3 + ELEM_GPU_SHIMMER_MOST * shimmer * el->target.viewport[3],
                   area);
}

static elem_result elem__glare_shimmer(elem__effect *effect) {
    elem_glare *glare = (elem_glare *)effect;
    elem_context *el = effect->el;
    struct elem_gpu_glare pass = elem__glare_pass(glare);
    const elem__texture *picture;
    if (pass.shimmer == 0)
        return ELEM_OK;
    elem__need(el, ELEM__NEED_LAMPS);
    if (!el->lamps_warm)
        return ELEM_OK;
    elem__glare_plumes_area(el, pass.shimmer, pass.area);
    ELEM__TRY(elem__picture_image(el, &picture));
    if (elem__has_depth(el))
        ELEM__TRY(elem__depth_need(el));
    ELEM__TRY(elem__picture_copy(el, pass.area, 0));
    elem__use(el, &glare->shimmer);
    elem__uniforms(el->gpu, &pass, sizeof pass);
    elem__bind_image(el->gpu, 0, picture, 0);
    elem__dispatch(el->gpu, elem__groups(pass.area[2] - pass.area[0], ELEM_GPU_SHIMMER_TILE),
                   elem__groups(pass.area[3] - pass.area[1], ELEM_GPU_SHIMMER_TILE), 1);
    return ELEM_OK;
}

static elem_result elem__glare_draw(elem__effect *effect) {
    elem_glare *glare = (elem_glare *)effect;
    struct elem_gpu_glare pass = elem__glare_pass(glare);
    return pass.strength > 0 ? elem__glare_halo(glare, &pass) : ELEM_OK;
}

static const elem__effect_class elem__glare_class = ELEM__CLASS("glare", SINGLE);

static elem_result elem__glare_init(elem__effect *effect, const void *desc) {
    elem_glare *glare = (elem_glare *)effect;
    elem__owner *owner = &effect->owner;
    effect->draw[ELEM__STAGE_HEAT] = elem__glare_shimmer;
    effect->draw[ELEM__STAGE_LENS] = elem__glare_draw;
    glare->params = elem_glare_defaults();
    if (desc)
        ELEM__TRY(elem__effect_quality(effect, ((const elem_glare_desc *)desc)->quality));
    ELEM__TRY(elem__compute_make(owner, &glare->gather, "effects/glare/gather.comp", NULL));
    ELEM__TRY(elem__compute_make(owner, &glare->blur, "effects/glare/blur.comp", NULL));
    ELEM__TRY(elem__compute_make(owner, &glare->spread, "effects/glare/spread.comp", NULL));
    return elem__compute_make(owner, &glare->shimmer, "effects/glare/shimmer.comp", NULL);
}

static elem_result elem__glare_update(elem_glare *glare, const elem_glare_params *params) {
    ELEM__TRY(elem__check_fields(&glare->effect.el->env, "params", ELEM__ALONE, params,
                                 ELEM__TABLE(elem__glare_fields)));
    glare->params = *params;
    return ELEM_OK;
}

ELEM_API elem_glare_params elem_glare_defaults(void) {
    elem_glare_params params;
    elem__fields_default(&params, sizeof params, ELEM__TABLE(elem__glare_fields));
    return params;
}

ELEM_API elem_glare *elem_glare_create(elem_context *el, const elem_glare_desc *desc) {
    return (elem_glare *)elem__effect_create(el, __func__, &elem__glare_class, sizeof(elem_glare),
                                             elem__glare_init, desc);
}

ELEM_API elem_glare *elem_get_glare(elem_context *el) {
    return (elem_glare *)elem__effect_find(el, &elem__glare_class);
}

ELEM_API elem_result elem_glare_update(elem_glare *glare, const elem_glare_params *params) {
    ELEM__REQUIRE(glare);
    elem_context *el = glare->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__glare_update(glare, params));
}

ELEM_API elem_glare_params elem_glare_get_params(const elem_glare *glare) {
    if (!glare)
        elem__log_null(__func__, "glare");
    return glare ? glare->params : elem_glare_defaults();
}

ELEM_API elem_result elem_glare_draw(elem_glare *glare, const elem_view *view) {
    return elem__effect_draw(glare, __func__, view);
}

ELEM_API void elem_glare_destroy(elem_glare *glare) {
    elem__effect_destroy(glare);
}
