/* The linear layer: the picture of a target that is not linear, or has several samples a pixel.
 *
 * It holds each pixel's nearest surface. Closing it writes that to the samples of that surface. The
 * others are shaded one by one: each is veiled at its own depth, and takes the rest from the
 * neighbouring pixel whose surface it continues. They are written in the tiles that have any. */
#include "frame/internal.h"

enum { ELEM__EDGE_WORDS = 1 << 21 }; /* in a band */

ELEM__PRIVATE unsigned elem__layer_variant(const elem_context *el) {
    const elem__target *target = &el->target;
    int depth_samples = target->view_depth_target
                            ? target->view_depth_target == ELEM__GL_TEXTURE_2D_MULTISAMPLE
                            : target->samples > 0 && target->depth_format;
    return (target->samples > 0 ? ELEM_GPU_WITH_COLOR_SAMPLES : 0u) |
           (depth_samples ? ELEM_GPU_WITH_DEPTH_SAMPLES : 0u);
}

ELEM__PRIVATE void elem__scissor(elem_context *el, const int area[4]) {
    elem__state_set(&el->gpu->state, ELEM__STATE_SCISSOR_TEST, 1);
    elem__state_set4(&el->gpu->state, ELEM__STATE_SCISSOR, area[0], area[1], area[2] - area[0],
                     area[3] - area[1]);
}

ELEM__PRIVATE void elem__layer_bind(elem_context *el) {
    const elem__drawing *now = &el->composite->now;
    elem__state_set(&el->gpu->state, ELEM__STATE_DRAW_FRAMEBUFFER, now->layer->framebuffer);
    elem__scissor(el, now->area);
}

ELEM__PRIVATE void elem__layer_dispatch(elem_context *el) {
    const int32_t *area = el->composite->uniforms.area;
    elem__dispatch(el->gpu, elem__groups(area[2] - area[0], ELEM_GPU_TILE),
                   elem__groups(area[3] - area[1], ELEM_GPU_TILE), 1);
}

static void elem__layer_uniforms(elem_context *el, const int area[4]) {
    const elem__target *target = &el->target;
    struct elem_gpu_picture *uniforms = &el->composite->uniforms;
    memcpy(uniforms->area, area, sizeof uniforms->area);
    uniforms->neighbours = 9;
    uniforms->encoded = target->finished || target->srgb;
    uniforms->plain = elem__host_is_plain(el);
    uniforms->has_sky = elem__stages_drawn(el, ELEM__STAGE_SKY, ELEM__STAGE_SKY);
    uniforms->samples = (int32_t)elem__clamp(target->samples, 1, ELEM_GPU_MOST_SAMPLES);
    if (target->samples > 0)
        elem__state_set(&el->gpu->state, ELEM__STATE_DRAW_FRAMEBUFFER, target->framebuffer);
    for (int i = 0; i < target->samples && i < ELEM_GPU_MOST_SAMPLES; i++)
        el->gpu->gl.GetMultisamplefv(ELEM__GL_SAMPLE_POSITION, (unsigned)i, uniforms->positions[i]);
}

static void elem__layer_bind_host(elem_context *el) {
    const elem__drawing *now = &el->composite->now;
    elem__bind_texture(el->gpu, ELEM_GPU_UNIT_HOST_COLOR, &now->color->texture);
    if (elem__layer_variant(el) & ELEM_GPU_WITH_DEPTH_SAMPLES)
        elem__state_texture(&el->gpu->state, ELEM_GPU_UNIT_HOST_DEPTH,
                            ELEM__GL_TEXTURE_2D_MULTISAMPLE, now->host_depth, 0);
}

/* What only a target or a depth texture with samples needs. */
static elem_result elem__layer_samples_reserve(elem_context *el, const int groups[2]) {
    elem__composite *composite = el->composite;
    elem__drawing *now = &composite->now;
    unsigned variant = elem__layer_variant(el);
    if (variant & ELEM_GPU_WITH_DEPTH_SAMPLES)
        ELEM__TRY(
            elem__scratch_get(el, ELEM__ROLE_NEAREST_DEPTH, ELEM__GL_R32F, &now->nearest_depth));
    if (!(variant & ELEM_GPU_WITH_COLOR_SAMPLES))
        return ELEM_OK;
    const uint32_t no_tiles[8] = {0, 1, 0, 0, 0, 1, 1, 0}; /* see frame/tiles.glsl */
    ELEM__TRY(elem__scratch_get(el, ELEM__ROLE_NEAREST_SAMPLES,
                                el->target.samples <= 8 ? ELEM__GL_R8UI : ELEM__GL_R32UI,
                                &now->nearest_samples));
    ELEM__TRY(elem__buffer_reserve(&composite->owner, &composite->tiles,
                                   sizeof no_tiles + 4 * (size_t)groups[0] * (size_t)groups[1], 0,
                                   "tiles with edges"));
    elem__buffer_write(el->gpu, &composite->tiles, 0, no_tiles, sizeof no_tiles);
    return ELEM_OK;
}

static elem_result elem__layer_fill(elem_context *el, const elem__scratch *layer,
                                    const int area[4]) {
    elem__composite *composite = el->composite;
    elem__drawing *now = &composite->now;
    unsigned variant = elem__layer_variant(el);
    const int groups[2] = {elem__groups(area[2] - area[0], ELEM_GPU_TILE),
                           elem__groups(area[3] - area[1], ELEM_GPU_TILE)};
    ELEM__TRY(elem__layer_samples_reserve(el, groups));
    if (!(variant & ELEM_GPU_WITH_DEPTH_SAMPLES))
        elem__publish(el, ELEM__CHANNEL_DEPTH, now->host_depth, el->gpu->nearest_sampler);
    ELEM__TRY(elem__composite_use(el, ELEM__PROGRAM_OPEN));
    elem__veil_uniforms(el, 0);
    elem__layer_bind_host(el);
    elem__bind_image(el->gpu, 0, &layer->texture, 0);
    if (variant & ELEM_GPU_WITH_DEPTH_SAMPLES) {
        elem__bind_image(el->gpu, 1, &now->nearest_depth->texture, 0);
        elem__publish(el, ELEM__CHANNEL_DEPTH, now->nearest_depth->texture.name, 0);
    }
    if (variant & ELEM_GPU_WITH_COLOR_SAMPLES) {
        elem__bind_image(el->gpu, 2, &now->nearest_samples->texture, 0);
        elem__bind_storage(el->gpu, 0, &composite->tiles);
        elem__publish(el, ELEM__CHANNEL_SAMPLES, now->nearest_samples->texture.name, 0);
    }
    elem__layer_dispatch(el);
    return el->gpu->program_broken ? ELEM_ERROR_SHADER : ELEM_OK;
}

ELEM__PRIVATE elem_result elem__color_copy(elem_context *el, const elem__texture **colors) {
    elem__scratch *copy;
    ELEM__TRY(elem__scratch_get(el, ELEM__ROLE_COLOR_COPY, el->target.color_format, &copy));
    elem__blit(el, el->target.framebuffer, copy, el->target.area, ELEM__GL_COLOR_BUFFER_BIT);
    *colors = &copy->texture;
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__layer_open(elem_context *el) {
    elem__drawing *now = &el->composite->now;
    elem__scratch *layer;
    int area[4];
    elem__area_with_margin(el, now->area, area);
    ELEM__TRY(elem__scratch_get(el, ELEM__ROLE_LAYER, ELEM__GL_RGBA16F, &layer));
    ELEM__TRY(elem__scratch_get(el, ELEM__ROLE_COLOR_COPY, el->target.color_format, &now->color));
    elem__layer_uniforms(el, area);
    ELEM__TRY(elem__host_depth(el, &now->host_depth));
    elem__pass_push(el->gpu, "colour copy");
    elem__blit(el, el->target.framebuffer, now->color, area, ELEM__GL_COLOR_BUFFER_BIT);
    elem__pass_pop(el->gpu);
    el->gpu->draws_in_flight = 1;
    elem__pass_push(el->gpu, "picture open");
    elem_result result = elem__layer_fill(el, layer, area);
    elem__pass_pop(el->gpu);
    if (result == ELEM_OK)
        now->layer = layer;
    return result;
}

/* Readies one of the two passes that write to the host's target, within an area. */
static elem_result elem__layer_write_begin(elem_context *el, elem__composite_program program,
                                           const int area[4]) {
    elem__raster raster = elem__raster_defaults(ELEM__BLEND_OPAQUE, ELEM__DEPTH_ALWAYS);
    raster.clamps_depth = 1;
    elem__bind_host_framebuffer(el);
    elem__scissor(el, area);
    elem__raster_state(el, &raster);
    elem__state_set4(&el->gpu->state, ELEM__STATE_COLOR_MASK, 1, 1, 1, 0);
    if (el->target.samples > 0)
        elem__state_set(&el->gpu->state, ELEM__STATE_MULTISAMPLE, 1);
    return elem__composite_use(el, program);
}

static elem_result elem__layer_shade_edges(elem_context *el, const elem__scratch *layer) {
    const struct elem_gpu_picture *uniforms = &el->composite->uniforms;
    const int32_t *band = uniforms->band;
    const elem__buffer *others;
    size_t pixels = (size_t)(band[2] - band[0]) * (size_t)(band[3] - band[1]);
    ELEM__TRY(elem__composite_use(el, ELEM__PROGRAM_SHADE_EDGES));
    ELEM__TRY(elem__work_buffer(el, pixels * 4 * (size_t)uniforms->other_words, &others));
    elem__veil_uniforms(el, el->composite->now.veiled);
    elem__layer_bind_host(el);
    elem__bind_texture(el->gpu, ELEM_GPU_UNIT_LAYER, &layer->texture);
    elem__bind_storage(el->gpu, 0, &el->composite->tiles);
    elem__bind_storage(el->gpu, 1, others);
    elem__dispatch_indirect(el->gpu, &el->composite->tiles, 4 * sizeof(uint32_t));
    return ELEM_OK;
}

/* A large target goes in bands of rows, which bounds the working buffer. */
static elem_result elem__layer_write_edges(elem_context *el, const elem__scratch *layer) {
    struct elem_gpu_picture *uniforms = &el->composite->uniforms;
    const int *area = el->composite->now.area;
    uniforms->other_words =
        el->target.finished && el->target.color_format == ELEM__GL_RGBA8 ? 1 : 2;
    int rows = ELEM__EDGE_WORDS / (uniforms->other_words * (area[2] - area[0]));
    for (int y = area[1]; y < area[3]; y += rows) {
        const int band[4] = {area[0], y, area[2], y + rows < area[3] ? y + rows : area[3]};
        memcpy(uniforms->band, band, sizeof band);
        ELEM__TRY(elem__layer_shade_edges(el, layer));
        ELEM__TRY(elem__layer_write_begin(el, ELEM__PROGRAM_WRITE_EDGES, band));
        elem__draw_indirect(el->gpu, &el->composite->tiles);
    }
    return ELEM_OK;
}

static elem_result elem__layer_write(elem_context *el, const elem__scratch *layer) {
    const elem__drawing *now = &el->composite->now;
    if (el->target.samples > 0) {
        elem__pass_push(el->gpu, "picture edges");
        elem_result result = elem__layer_write_edges(el, layer);
        elem__pass_pop(el->gpu);
        ELEM__TRY(result);
    }
    ELEM__TRY(elem__layer_write_begin(el, ELEM__PROGRAM_CLOSE, now->area));
    if (el->target.samples == 0) { /* else the edges have bound all this */
        elem__veil_uniforms(el, now->veiled);
        elem__layer_bind_host(el);
        elem__bind_texture(el->gpu, ELEM_GPU_UNIT_LAYER, &layer->texture);
    }
    elem__draw_strips(el->gpu, 3, 1);
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__layer_close(elem_context *el) {
    elem__drawing *now = &el->composite->now;
    const elem__scratch *layer = now->layer;
    if (!layer)
        return ELEM_OK;
    elem__layer_drop_tests(el);
    now->layer = NULL;
    elem__pass_push(el->gpu, "picture close");
    elem_result result = elem__layer_write(el, layer);
    elem__pass_pop(el->gpu);
    now->veiled = 0;
    now->blended = now->depth_is_filled = 0;
    return result;
}
