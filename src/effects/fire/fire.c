#include "effects/fire/internal.h"

static elem__fire_effort elem__fire_effort_of(elem_quality quality) {
    static const elem__fire_effort efforts[] = {
        {13, 10, 1, 3.5e6}, {8, 7, 2, 0.5e6}, {26, 16, 1, 16e6}};
    return efforts[quality];
}

static elem_result elem__fire_reserve(elem_fire *fire, elem__buffer *buffer, size_t bytes) {
    if (bytes <= buffer->bytes && buffer->name)
        return ELEM_OK;
    return elem__buffer_reserve(&fire->effect.owner, buffer, bytes + bytes / 4 + 65536, 0,
                                "fires in view"); /* with room for them to flare */
}

/* The bodies and the emitters follow the words, since each upload is a wait on the GPU. */
static elem_result elem__fire_upload(elem_fire *fire) {
    elem__fire_view *view = &fire->view;
    const size_t align = 256, bodies = view->body_count * sizeof *view->bodies;
    const size_t emitters = view->emitter_count * sizeof *view->emitters;
    fire->bodies_at = (view->word_count * sizeof *view->words / align + 1) * align;
    fire->emitters_at = fire->bodies_at + (bodies / align + 1) * align;
    fire->lists_end = fire->emitters_at + (emitters / align + 1) * align;
    ELEM__TRY(ELEM__RESERVE(&fire->effect.owner.memory, view->words, view->word_room,
                            fire->lists_end / sizeof *view->words, view->word_count));
    if (bodies)
        memcpy((char *)view->words + fire->bodies_at, view->bodies, bodies);
    if (emitters)
        memcpy((char *)view->words + fire->emitters_at, view->emitters, emitters);
    ELEM__TRY(elem__fire_reserve(fire, &fire->lists, fire->lists_end));
    elem__buffer_write(fire->effect.el->gpu, &fire->lists, 0, view->words, fire->lists_end);
    ELEM__TRY(elem__fire_reserve(fire, &fire->lights,
                                 view->body_count * sizeof(struct elem_gpu_fire_light)));
    return elem__work_buffer(
        fire->effect.el, (view->ray_words + (size_t)view->slots) * sizeof(uint32_t), &fire->rays);
}

/* Readies one of the passes, and starts its timer. */
static void elem__fire_pass(elem_fire *fire, int which, const struct elem_gpu_fire_pass *pass) {
    static const char *const names[] = {"fire light", "fire march", "fire march", "fire march",
                                        "fire blend", "fire blend", "fire sparks"};
    elem_context *el = fire->effect.el;
    elem__use(el, &fire->programs[which]);
    elem__bind_texture(el->gpu, 0, &fire->noise);
    if (which == ELEM__FIRE_MARCH + ELEM_GPU_FIRE_MIXED)
        elem__bind_texture(el->gpu, 1, &fire->billows);
    size_t start = which == ELEM__FIRE_SPARKS ? fire->emitters_at : fire->bodies_at;
    elem__bind_storage(el->gpu, 0, &fire->lists);
    elem__bind_range(el->gpu, ELEM__STATE_STORAGE, 1, fire->lists.name, start,
                     fire->lists_end - start);
    elem__bind_storage(el->gpu, 2, fire->rays);
    elem__bind_storage(el->gpu, 3, &fire->lights);
    elem__uniforms(el->gpu, pass, sizeof *pass);
    elem__pass_push(el->gpu, names[which]);
}

static void elem__fire_uniforms(elem_fire *fire, struct elem_gpu_fire_pass *pass) {
    elem_context *el = fire->effect.el;
    const elem__fire_view *view = &fire->view;
    memset(pass, 0, sizeof *pass);
    elem__hearth_view(el, &pass->view);
    for (int i = 0; i < 4; i++)
        pass->area[i] = el->target.area[i];
    pass->scale = view->scale;
    pass->columns = view->columns;
    pass->first_tile = (int32_t)view->batch_count;
    pass->first_slot = pass->first_tile + view->columns * view->rows;
    pass->first_mark = (int32_t)view->ray_words;
    pass->coarse_slots = view->class_starts[ELEM_GPU_FIRE_COARSE + 1];
    pass->mark = elem__unique(el);
    pass->body_count = (int32_t)view->body_count;
    pass->flame_steps = fire->effort.flame_steps;
    pass->billow_steps = fire->effort.billow_steps;
    pass->emission = (float)elem__shared_light(el)->glow;
}

static void elem__fire_march(elem_fire *fire, struct elem_gpu_fire_pass *pass) {
    elem__device *gpu = fire->effect.el->gpu;
    const int *starts = fire->view.class_starts;
    for (int i = 0; i < ELEM_GPU_FIRE_CLASSES; i++) {
        int groups = i == ELEM_GPU_FIRE_COARSE ? 1 : ELEM_GPU_FIRE_TILE / 8;
        if (starts[i + 1] == starts[i])
            continue;
        pass->class_start = starts[i];
        elem__fire_pass(fire, ELEM__FIRE_MARCH + i, pass);
        elem__dispatch(gpu, groups, groups, starts[i + 1] - starts[i]);
        elem__pass_pop(gpu);
    }
}

static void elem__fire_blend(elem_fire *fire, const struct elem_gpu_fire_pass *pass) {
    elem_context *el = fire->effect.el;
    const elem__texture *layer = elem__picture_layer(el);
    elem__fire_pass(fire, layer ? ELEM__FIRE_BLEND_LAYER : ELEM__FIRE_BLEND, pass);
    if (layer) {
        int groups = elem__groups(elem__fire_tile_pixels(pass->scale), 8);
        elem__bind_image(el->gpu, 0, layer, 0);
        elem__dispatch(el->gpu, groups, groups, fire->view.slots);
    } else {
        elem__draw_strips(el->gpu, 4, (size_t)fire->view.slots);
    }
    elem__pass_pop(el->gpu);
}

static elem_result elem__fire_draw(elem__effect *effect) {
    elem_fire *fire = (elem_fire *)effect;
    elem_context *el = effect->el;
    const elem__fire_view *view = &fire->view;
    fire->effort = elem__fire_effort_of(effect->quality);
    ELEM__TRY(elem__fire_list_bodies(fire));
    if (view->body_count + view->batch_count == 0)
        return ELEM_OK;
    ELEM__TRY(elem__fire_list_tiles(fire));
    elem__need(el, ELEM__NEED_VEIL | ELEM__NEED_LAMPS);
    elem__raster raster = elem__raster_defaults(ELEM__BLEND_OVER, ELEM__DEPTH_ALWAYS);
    raster.reads_depth = elem__has_depth(el);
    raster.bounded = 1;
    raster.low = elem__add(el->camera.eye, elem__v(view->low[0], view->low[1], view->low[2]));
    raster.high = elem__add(el->camera.eye, elem__v(view->high[0], view->high[1], view->high[2]));
    ELEM__TRY(elem__raster_begin(el, &raster));
    ELEM__TRY(elem__fire_upload(fire));
    struct elem_gpu_fire_pass pass;
    elem__fire_uniforms(fire, &pass);
    if (view->slots) {
        elem__fire_pass(fire, ELEM__FIRE_LIGHT, &pass);
        elem__dispatch(el->gpu, elem__groups(pass.body_count, 64), 1, 1);
        elem__pass_pop(el->gpu);
        elem__fire_march(fire, &pass);
        elem__fire_blend(fire, &pass);
    }
    if (view->batch_count) {
        raster.clips = 1;
        elem__raster_state(el, &raster);
        elem__fire_pass(fire, ELEM__FIRE_SPARKS, &pass);
        elem__draw_strips(el->gpu, 4, view->batch_count * ELEM_GPU_FIRE_BATCH);
        elem__pass_pop(el->gpu);
    }
    return ELEM_OK;
}

static void elem__fire_lamps(elem__effect *effect) {
    const elem_fire *fire = (const elem_fire *)effect;
    for (size_t i = 0; i < fire->flame_count; i++) {
        const elem__lamp *whole = &fire->flames[i].source.lamp;
        double alive = whole->range > 0 ? elem__flame_alive(fire, &fire->flames[i]) : 0;
        if (alive <= 0)
            continue;
        elem__lamp lamp = *whole;
        lamp.color = elem__scale(lamp.color, alive);
        lamp.warmth *= alive;
        elem__lamp_offer(effect->el, &lamp);
    }
    for (size_t i = 0; i < fire->jet_count; i++)
        elem__jet_offer_lamps(fire, &fire->jets[i]);
    for (size_t i = 0; i < fire->blast_count; i++)
        elem__blast_offer_lamp(fire, &fire->blasts[i]);
}

static const elem__effect_class elem__fire_class = ELEM__CLASS("fire", MANY);

static elem_result elem__fire_init(elem__effect *effect, const void *desc) {
    effect->draw[ELEM__STAGE_FLAMES] = elem__fire_draw;
    effect->lamps = elem__fire_lamps;
    elem_fire *fire = (elem_fire *)effect;
    elem__owner *owner = &effect->owner;
    elem__program *programs = fire->programs;
    elem_quality quality = desc ? ((const elem_fire_desc *)desc)->quality : ELEM_QUALITY_MEDIUM;
    ELEM__TRY(elem__effect_quality(effect, quality));
    ELEM__TRY(
        elem__compute_make(owner, &programs[ELEM__FIRE_LIGHT], "effects/fire/light.comp", NULL));
    for (int i = 0; i < ELEM_GPU_FIRE_CLASSES; i++) {
        char define[] = "#define ELEM_GPU_FIRE_CLASS 0\n";
        const elem__shader_text text = {"effects/fire/class.h", NULL, define};
        define[sizeof define - 3] = (char)('0' + i);
        ELEM__TRY(elem__compute_make(owner, &programs[ELEM__FIRE_MARCH + i],
                                     "effects/fire/march.comp", &text));
    }
    ELEM__TRY(elem__program_make(owner, &programs[ELEM__FIRE_BLEND], "effects/fire/blend.vert",
                                 "effects/fire/blend.frag", NULL));
    ELEM__TRY(elem__program_make(owner, &programs[ELEM__FIRE_SPARKS], "effects/fire/spark.vert",
                                 "effects/fire/spark.frag", NULL));
    ELEM__TRY(elem__compute_make(owner, &programs[ELEM__FIRE_BLEND_LAYER],
                                 "effects/fire/blend.comp", NULL));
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
