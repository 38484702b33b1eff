#include "effects/fire/internal.h"

static const elem__field elem__bed_fields[] = {
    ELEM__PARAM(elem_bed, position, POINT, -ELEM__FAR, ELEM__FAR, 0, 0, 0),
    ELEM__PARAM(elem_bed, diameter, LENGTH, ELEM__TINY, ELEM__FAR, 0.7f),
    ELEM__PARAM(elem_bed, heat, NUMBER, 0, 1, 1),
    ELEM__PARAM(elem_bed, normal, DIRECTION, -ELEM__FAR, ELEM__FAR, 0, 0, 0),
    ELEM__PARAM(elem_bed, strength, NUMBER, 0, 100, 1),
    ELEM__PARAM(elem_bed, color, NUMBER, 0, 1e6, 0, 0, 0)};

/* The first three are drawn with, on these units. The heap is only a step in baking them. */
enum { ELEM__BED_LUMPS, ELEM__BED_CRUST, ELEM__BED_SKIN, ELEM__BED_HEAP, ELEM__BED_TILES };

struct elem_beds {
    elem__effect effect;
    elem__program program, gather, make_heap, make_hollows;
    elem__bed_colors colors;
    elem__texture tiles[ELEM__BED_TILES];
    elem__hearth_list list; /* of elem_gpu_bed, with a lamp for each */
    elem__buffer records;
    elem__buffer lights; /* of elem_gpu_bed_light */
};

static void elem__beds_set_quality(struct elem_gpu_beds_pass *pass, elem_quality quality) {
    pass->steps = quality == ELEM_QUALITY_LOW ? 28 : quality == ELEM_QUALITY_HIGH ? 80 : 52;
    pass->crisp = quality == ELEM_QUALITY_LOW ? -99.0f : 2.5f;
}

static elem_result elem__beds_draw(elem__effect *effect) {
    const elem_beds *beds = (const elem_beds *)effect;
    elem_context *el = effect->el;
    if (beds->list.count == 0)
        return ELEM_OK;
    elem__need(el, ELEM__NEED_SURFACE | ELEM__NEED_SHADOW | ELEM__NEED_CLOUD_SHADOW |
                       ELEM__NEED_GROUND_NOISE | ELEM__NEED_ROOFS);
    struct elem_gpu_beds_pass pass;
    memset(&pass, 0, sizeof pass);
    elem__hearth_view(el, &pass.view);
    pass.count = (int32_t)beds->list.count;
    pass.corners = pass.edge_rays = 4;
    pass.texels = (float)beds->tiles[ELEM__BED_LUMPS].desc.width;
    elem__beds_set_quality(&pass, effect->quality);
    elem__use(el, &beds->gather);
    elem__bind_texture(el->gpu, 0, &beds->colors.table);
    elem__uniforms(el->gpu, &pass, sizeof pass);
    elem__bind_storage(el->gpu, 0, &beds->records);
    elem__bind_storage(el->gpu, 1, &beds->lights);
    elem__dispatch(el->gpu, elem__groups(pass.count, 64), 1, 1);

    elem__raster raster = elem__raster_defaults(ELEM__BLEND_EDGE, ELEM__DEPTH_IN_FRONT);
    raster.writes_depth = raster.clamps_depth = 1;
    raster.cull = ELEM__GL_FRONT;
    ELEM__TRY(elem__raster_begin(el, &raster));
    elem__use(el, &beds->program);
    elem__uniforms(el->gpu, &pass, sizeof pass);
    for (unsigned i = 0; i < ELEM__BED_HEAP; i++)
        elem__bind_texture(el->gpu, i, &beds->tiles[i]);
    elem__draw_strips(el->gpu, 14, beds->list.count);
    return ELEM_OK;
}

static void elem__beds_lamps(elem__effect *effect) {
    const elem__hearth_list *list = &((const elem_beds *)effect)->list;
    const elem__lamp *lamps = (const elem__lamp *)(const void *)list->extras;
    for (size_t i = 0; i < list->count; i++)
        if (lamps[i].range > 0)
            elem__lamp_offer(effect->el, &lamps[i]);
}

static const elem__effect_class elem__beds_class = ELEM__CLASS("beds", MANY);

/* One step of the baking, which fills two tiles. */
static void elem__beds_fill(const elem_beds *beds, const elem__program *program, int halves,
                            int bytes) {
    elem__device *gpu = beds->effect.el->gpu;
    int groups = elem__groups(beds->tiles[halves].desc.width, 16);
    elem__use(beds->effect.el, program);
    elem__bind_image(gpu, 0, &beds->tiles[halves], 0);
    elem__bind_image(gpu, 1, &beds->tiles[bytes], 0);
    elem__dispatch(gpu, groups, groups, 1);
    elem__texture_mipmap(gpu, &beds->tiles[halves]);
    elem__texture_mipmap(gpu, &beds->tiles[bytes]);
}

static void elem__beds_bake(elem__effect *effect) {
    elem_beds *beds = (elem_beds *)effect;
    elem__device *gpu = effect->el->gpu;
    elem__beds_fill(beds, &beds->make_heap, ELEM__BED_HEAP, ELEM__BED_SKIN);
    if (gpu->program_broken)
        return;
    elem__bind_texture(gpu, 0, &beds->tiles[ELEM__BED_HEAP]);
    elem__beds_fill(beds, &beds->make_hollows, ELEM__BED_LUMPS, ELEM__BED_CRUST);
    if (!gpu->program_broken)
        elem__delete(&effect->owner, ELEM__GL_TEXTURE, &beds->tiles[ELEM__BED_HEAP].name);
}

/* The old tiles stay unless all the new ones are made. */
static elem_result elem__beds_tune(elem__effect *effect) {
    elem_beds *beds = (elem_beds *)effect;
    int size = effect->quality == ELEM_QUALITY_LOW ? 256 : 512;
    elem__texture_desc desc =
        elem__texture_defaults("coal tile", ELEM__GL_TEXTURE_2D, 0, size, size, 1);
    desc.levels = -1;
    desc.wrap = ELEM__GL_REPEAT;
    elem__texture made[ELEM__BED_TILES];
    memset(made, 0, sizeof made);
    elem_result result = ELEM_OK;
    for (int i = 0; i < ELEM__BED_TILES && result == ELEM_OK; i++) {
        desc.format =
            i == ELEM__BED_HEAP || i == ELEM__BED_LUMPS ? ELEM__GL_RGBA16F : ELEM__GL_RGBA8;
        result = elem__texture_make(&effect->owner, &made[i], desc);
    }
    for (int i = 0; i < ELEM__BED_TILES; i++)
        elem__delete(&effect->owner, ELEM__GL_TEXTURE,
                     result == ELEM_OK ? &beds->tiles[i].name : &made[i].name);
    ELEM__TRY(result);
    memcpy(beds->tiles, made, sizeof made);
    effect->bake = elem__beds_bake;
    return ELEM_OK;
}

static elem_result elem__beds_init(elem__effect *effect, const void *desc) {
    effect->draw[ELEM__STAGE_SOLIDS] = elem__beds_draw;
    effect->lamps = elem__beds_lamps;
    elem_beds *beds = (elem_beds *)effect;
    effect->tune = elem__beds_tune;
    if (desc)
        ELEM__TRY(elem__effect_quality(effect, ((const elem_beds_desc *)desc)->quality));
    elem__hearth_list_init(&beds->list, "beds", &beds->records, sizeof(struct elem_gpu_bed),
                           sizeof(elem__lamp));
    ELEM__TRY(elem__bed_colors_make(&effect->owner, &beds->colors));
    ELEM__TRY(elem__program_make(&effect->owner, &beds->program, "effects/fire/beds/draw.vert",
                                 "effects/fire/beds/draw.frag", NULL));
    ELEM__TRY(
        elem__compute_make(&effect->owner, &beds->gather, "effects/fire/beds/light.comp", NULL));
    ELEM__TRY(
        elem__compute_make(&effect->owner, &beds->make_heap, "effects/fire/beds/tile.comp", NULL));
    ELEM__TRY(elem__compute_make(&effect->owner, &beds->make_hollows,
                                 "effects/fire/beds/hollows.comp", NULL));
    return elem__beds_tune(effect);
}

static elem_result elem__bed_check(elem__env *env, const elem_bed *bed, size_t index) {
    ELEM__TRY(elem__check_fields(env, "beds", index, bed, ELEM__TABLE(elem__bed_fields)));
    return elem__hearth_check_light(env, "beds", index, &bed->light);
}

static void elem__bed_put(elem_beds *beds, size_t index, const elem_bed *bed) {
    const elem__axes *axes = &beds->effect.el->axes;
    elem_bed plain = *bed;
    elem__fields_in(axes, &plain, ELEM__TABLE(elem__bed_fields));
    elem__vec position = elem__point_in(axes, elem__load(bed->position));
    elem__vec normal = elem__normalize(elem__load(plain.normal));
    if (elem__length(normal) == 0)
        normal = elem__v(0, 1, 0);
    double diameter = elem__hearth_size(plain.diameter);
    uint32_t hash = elem__hash(bed->seed);
    struct elem_gpu_bed gpu;
    memset(&gpu, 0, sizeof gpu);
    elem__place(position, gpu.cell, gpu.offset);
    gpu.radius = (float)(diameter / 2);
    elem__store(gpu.normal, normal);
    gpu.heat = bed->heat;
    gpu.strength = bed->strength;
    gpu.in_tile[0] = (float)elem__unit(hash);
    gpu.in_tile[1] = (float)elem__unit(elem__hash(hash));
    double peak = fmax(bed->color[0], fmax(bed->color[1], bed->color[2]));
    elem__vec hue = elem__scale(elem__load(bed->color), peak > 0 ? 1 / peak : 0);
    elem__store(gpu.hue, hue);

    /* An eye that is used to firelight sees it yellower than it is. The lamp stands just clear of
     * the heap, so that its pool on the ground falls off as the cube of the distance. */
    elem__vec glow = elem__bed_hottest(&beds->colors, bed->heat);
    glow = peak > 0 ? elem__scale(hue, glow.x) : elem__v(glow.x, glow.y + 0.15 * glow.x, 0);
    glow = elem__scale(glow, 0.2 * diameter * diameter * bed->strength);
    elem__lamp lamp = elem__hearth_lamp(axes, &bed->light, glow, diameter, bed->seed);
    lamp.position = elem__add(position, elem__scale(normal, 0.3 * diameter));
    lamp.radius = 0.3 * diameter;
    lamp.warmth = 1.5 * diameter * bed->heat;
    lamp.flicker = 0.1;
    elem__hearth_put(&beds->list, index, &gpu, &lamp);
}

static elem_result elem__beds_update(elem_beds *beds, const elem_bed *items, size_t count) {
    elem_context *el = beds->effect.el;
    ELEM__TRY(elem__check_array(&el->env, "beds", items, count, ELEM_MAX_BEDS));
    for (size_t i = 0; i < count; i++)
        ELEM__TRY(elem__bed_check(&el->env, &items[i], i));
    ELEM__TRY(elem__hearth_reserve(&beds->effect.owner, &beds->list, count));
    ELEM__TRY(elem__buffer_reserve(&beds->effect.owner, &beds->lights,
                                   count * sizeof(struct elem_gpu_bed_light), 0, "beds' light"));
    for (size_t i = 0; i < count; i++)
        elem__bed_put(beds, i, &items[i]);
    if (elem__hearth_commit(el, &beds->list, count))
        elem__changed(el);
    return ELEM_OK;
}

ELEM_API elem_bed elem_bed_defaults(void) {
    elem_bed bed;
    elem__fields_default(&bed, sizeof bed, ELEM__TABLE(elem__bed_fields));
    bed.light = elem__hearth_light_defaults();
    return bed;
}

ELEM_API elem_bed elem_bed_at(const elem_context *el, const float position[3]) {
    elem_bed bed = elem_bed_defaults();
    elem__fields_at(el, __func__, position, &bed, ELEM__TABLE(elem__bed_fields));
    return bed;
}

ELEM_API elem_beds *elem_beds_create(elem_context *el, const elem_beds_desc *desc) {
    return (elem_beds *)elem__effect_create(el, __func__, &elem__beds_class, sizeof(elem_beds),
                                            elem__beds_init, desc);
}

ELEM_API elem_result elem_beds_update(elem_beds *beds, const elem_bed *items, size_t count) {
    ELEM__REQUIRE(beds);
    elem_context *el = beds->effect.el;
    elem__enter(el, __func__);
    return elem__leave(el, elem__beds_update(beds, items, count));
}

ELEM_API elem_result elem_beds_draw(elem_beds *beds, const elem_view *view) {
    return elem__effect_draw(beds, __func__, view);
}

ELEM_API void elem_beds_destroy(elem_beds *beds) {
    elem__effect_destroy(beds);
}

ELEM_API float elem_heat_step(float heat, int lit, float seconds) {
    double from = elem__finite(heat) ? elem__clamp(heat, 0, 1) : 0;
    double passed = elem__finite(seconds) ? fmax(seconds, 0) : 0;
    return (float)elem__mix(lit != 0, from, exp(-passed / (lit ? 4 : 60)));
}

ELEM_API unsigned elem_beds_color_table(const elem_beds *beds) {
    if (!beds)
        elem__log_null(__func__, "beds");
    return beds ? beds->colors.table.name : 0;
}
