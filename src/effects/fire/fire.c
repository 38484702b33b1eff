#include "effects/fire/internal.h"

static elem_result elem__fire_draw(elem__effect *effect) {
    static const int steps[] = {13, 8, 26}; /* by quality */
    static const char *const passes[ELEM__FIRE_DRAWS] = {"fire smoke", "fire flames",
                                                         "fire sparks"};
    static const int vertices[ELEM__FIRE_DRAWS] = {8, 14, 4};
    elem_fire *fire = (elem_fire *)effect;
    elem_context *el = effect->el;
    const elem__fire_order *order = &fire->order;
    elem__fire_jets_turn(fire);
    elem__fire_order_make(fire);
    if (order->list.count == 0)
        return ELEM_OK;
    unsigned for_smoke = ELEM__NEED_LAMPS | ELEM__NEED_SHADOW | ELEM__NEED_CLOUD_SHADOW;
    elem__need(el, ELEM__NEED_VEIL | (order->starts[ELEM__FIRE_SMOKE + 1] ? for_smoke : 0));
    elem__raster raster = elem__raster_defaults(ELEM__BLEND_OVER, ELEM__DEPTH_ALWAYS);
    raster.reads_depth = elem__has_depth(el);
    raster.bounded = 1;
    raster.low = elem__add(el->camera.eye, elem__v(order->low[0], order->low[1], order->low[2]));
    raster.high =
        elem__add(el->camera.eye, elem__v(order->high[0], order->high[1], order->high[2]));
    ELEM__TRY(elem__raster_begin(el, &raster));
    struct elem_gpu_fire_pass pass;
    memset(&pass, 0, sizeof pass);
    elem__hearth_view(el, &pass.view);
    pass.steps = steps[fire->quality];
    pass.low_quality = fire->quality == ELEM_QUALITY_LOW;
    for (int draw = 0; draw < ELEM__FIRE_DRAWS; draw++) {
        size_t entries = order->starts[draw + 1] - order->starts[draw];
        int boxes = draw == ELEM__FIRE_FLAMES;
        if (entries == 0)
            continue;
        raster.cull = boxes ? ELEM__GL_FRONT : 0;
        raster.clamps_depth = boxes;
        raster.clips = !boxes;
        elem__raster_state(el, &raster);
        pass.first_entry = (int32_t)order->starts[draw];
        elem__use(el, &fire->programs[draw]);
        elem__bind_texture(el->gpu, 0, &fire->noise);
        elem__bind_storage(el->gpu, 0, &order->buffer);
        elem__bind_storage(el->gpu, 1, &fire->records);
        elem__uniforms(el->gpu, &pass, sizeof pass);
        elem__pass_push(el->gpu, passes[draw]);
        elem__draw_strips(el->gpu, vertices[draw], boxes ? entries : entries * ELEM_GPU_FIRE_BATCH);
        elem__pass_pop(el->gpu);
    }
    return ELEM_OK;
}

static void elem__fire_lamps(elem__effect *effect) {
    const elem_fire *fire = (const elem_fire *)effect;
    const elem__fire_flame *flames = (const elem__fire_flame *)(const void *)fire->flames.extras;
    for (size_t i = 0; i < fire->flames.count; i++)
        if (flames[i].lamp.range > 0)
            elem__lamp_offer(effect->el, &flames[i].lamp);
    elem__fire_jets_offer_lamps(fire);
}

static const elem__effect_class elem__fire_class = ELEM__CLASS("fire", MANY);

static elem_result elem__fire_init(elem__effect *effect, const void *desc) {
    effect->draw[ELEM__STAGE_FLAMES] = elem__fire_draw;
    effect->lamps = elem__fire_lamps;
    static const char *const files[ELEM__FIRE_DRAWS][2] = {
        {"effects/fire/smoke.vert", "effects/fire/smoke.frag"},
        {"effects/fire/flame.vert", "effects/fire/flame.frag"},
        {"effects/fire/spark.vert", "effects/fire/spark.frag"}};
    elem_fire *fire = (elem_fire *)effect;
    elem__owner *owner = &effect->owner;
    elem_quality quality = desc ? ((const elem_fire_desc *)desc)->quality : ELEM_QUALITY_MEDIUM;
    ELEM__TRY(elem__check_number(owner->gpu->env, "desc.quality", quality, 0, ELEM_QUALITY_HIGH));
    fire->quality = quality;
    size_t record = sizeof(struct elem_gpu_fire);
    elem__hearth_list_init(&fire->jets, "fires", &fire->records, record, sizeof(elem__fire_jet));
    elem__hearth_list_init(&fire->flames, "fires", &fire->records, record,
                           sizeof(elem__fire_flame));
    fire->flames.first = ELEM_MAX_JETS;
    elem__hearth_list_init(&fire->order.list, "fires in view", &fire->order.buffer,
                           sizeof(uint32_t), 0);
    ELEM__TRY(elem__fire_order_reserve(fire, 8));
    for (int draw = 0; draw < ELEM__FIRE_DRAWS; draw++)
        ELEM__TRY(
            elem__program_make(owner, &fire->programs[draw], files[draw][0], files[draw][1], NULL));
    return elem__fire_noise_make(fire);
}

ELEM_API elem_fire *elem_fire_create(elem_context *el, const elem_fire_desc *desc) {
    return (elem_fire *)elem__effect_create(el, __func__, &elem__fire_class, sizeof(elem_fire),
                                            elem__fire_init, desc);
}

ELEM_API elem_result elem_fire_draw(elem_fire *fire, const elem_view *view) {
    return elem__effect_draw(fire, __func__, view);
}

ELEM_API void elem_fire_destroy(elem_fire *fire) {
    elem__effect_destroy(fire);
}
