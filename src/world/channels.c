/* The uniform block and the textures that all shaders share, ours and the host's. */
#include "world/internal.h"

/* For each kind of sampler: its target, and its placeholder's format and that format's parts. */
#define ELEM__FOR_sampler2D ELEM__GL_TEXTURE_2D, ELEM__GL_RGBA8, ELEM__GL_RGBA
#define ELEM__FOR_usampler2D ELEM__GL_TEXTURE_2D, ELEM__GL_R32UI, ELEM__GL_RED_INTEGER
#define ELEM__FOR_sampler2DArray ELEM__GL_TEXTURE_2D_ARRAY, ELEM__GL_RGBA8, ELEM__GL_RGBA
#define ELEM__FOR_sampler2DMS ELEM__GL_TEXTURE_2D_MULTISAMPLE, ELEM__GL_RGBA8, ELEM__GL_RGBA
#define ELEM__FOR_sampler3D ELEM__GL_TEXTURE_3D, ELEM__GL_RGBA8, ELEM__GL_RGBA
#define ELEM__FOR_samplerCube ELEM__GL_TEXTURE_CUBE_MAP, ELEM__GL_RGBA8, ELEM__GL_RGBA
#define ELEM__FOR_sampler2DShadow \
    ELEM__GL_TEXTURE_2D, ELEM__GL_DEPTH_COMPONENT16, ELEM__GL_DEPTH_COMPONENT
#define ELEM__FOR_sampler2DArrayShadow \
    ELEM__GL_TEXTURE_2D_ARRAY, ELEM__GL_DEPTH_COMPONENT16, ELEM__GL_DEPTH_COMPONENT
#define ELEM__CHANNEL_ROW(id, type, uniform) {#uniform, ELEM__FOR_##type},

static const struct elem__channel_row {
    const char *uniform;
    unsigned target, format, parts;
} elem__channel_rows[] = {ELEM_GPU_CHANNELS(ELEM__CHANNEL_ROW)};

enum { ELEM__UNITS_SET = ELEM__LINKED >> 1 }; /* in elem__program, above the channels' bits */

ELEM__PRIVATE void elem__shared_write(elem_context *el, size_t offset, const void *data,
                                      size_t bytes) {
    elem__buffer_put(el->gpu, &el->world->shared_buffer, offset, data, bytes);
}

/* Drivers warn of a sampler with no texture, even in a branch that is not taken. */
static elem_result elem__placeholders_make(elem_context *el) {
    for (int channel = 0; channel < ELEM__CHANNELS; channel++) {
        const struct elem__channel_row *row = &elem__channel_rows[channel];
        elem__texture *texture = &el->world->placeholders[channel];
        elem__texture_desc desc =
            elem__texture_defaults("placeholder", row->target, row->format, 1, 1, 1);
        desc.nearest = 1;
        desc.samples = row->target == ELEM__GL_TEXTURE_2D_MULTISAMPLE ? 2 : 0;
        ELEM__TRY(elem__texture_make(&el->gpu->owner, texture, desc));
        el->gpu->gl.ClearTexImage(texture->name, 0, row->parts, ELEM__GL_UNSIGNED_INT, NULL);
    }
    return elem__texture_make(
        &el->gpu->owner, &el->world->placeholder_array,
        elem__texture_defaults("placeholder", ELEM__GL_TEXTURE_2D_ARRAY, ELEM__GL_RGBA8, 1, 1, 1));
}

ELEM__PRIVATE elem_result elem__channels_init(elem_context *el) {
    elem__owner *owner = &el->gpu->owner;
    elem__world *world = el->world;
    ELEM__TRY(elem__sampler_make(owner, &world->compare_sampler, ELEM__GL_LINEAR, ELEM__GL_LEQUAL));
    ELEM__TRY(elem__buffer_reserve(owner, &world->shared_buffer, sizeof(elem__shared_block), 0,
                                   "shared uniforms"));
    void *zeros = elem__alloc(owner, 1, sizeof(elem__shared_block));
    if (!zeros)
        return ELEM_ERROR_MEMORY;
    elem__shared_write(el, 0, zeros, sizeof(elem__shared_block));
    elem__free(owner, zeros);
    return elem__placeholders_make(el);
}

ELEM__PRIVATE const elem__texture *elem__placeholder_array(const elem_context *el) {
    return &el->world->placeholder_array;
}

ELEM__PRIVATE const elem__texture *elem__placeholder(const elem_context *el, elem__channel like) {
    return &el->world->placeholders[like];
}

ELEM__PRIVATE void elem__placeholders_bind(elem_context *el) {
    static const elem__channel kinds[] = {ELEM__CHANNEL_WEATHER, ELEM__CHANNEL_REFLECTION,
                                          ELEM__CHANNEL_FOG, ELEM__CHANNEL_NORMAL_SAMPLES};
    elem__device *gpu = el->gpu;
    elem__bind_range(gpu, ELEM__STATE_UNIFORMS, ELEM_GPU_BLOCK_PASS, gpu->ring.name, 0,
                     ELEM__RING_PIECE);
    elem__bind_image(gpu, ELEM_GPU_CLAIMS_IMAGE, elem__placeholder(el, ELEM__CHANNEL_CLAIMS), 0);
    for (unsigned binding = 0; binding < ELEM__STORAGE_BINDINGS; binding++)
        elem__bind_storage(gpu, binding, &gpu->blank);
    for (unsigned unit = 0; unit < ELEM_GPU_OWN_UNITS; unit++) {
        for (size_t i = 0; i < ELEM__COUNT(kinds); i++)
            elem__bind_texture(gpu, unit, elem__placeholder(el, kinds[i]));
        elem__bind_texture(gpu, unit, elem__placeholder_array(el));
    }
}

ELEM__PRIVATE void elem__shared_upload(elem_context *el) {
    if (!memcmp(&el->frame, &el->world->uploaded_frame, sizeof el->frame)) /* NOLINT: same bits */
        return;
    el->world->uploaded_frame = el->frame;
    elem__shared_write(el, offsetof(elem__shared_block, frame), &el->frame, sizeof el->frame);
}

ELEM__PRIVATE void elem__publish(elem_context *el, elem__channel channel, unsigned texture,
                                 unsigned sampler) {
    elem__binding binding = {elem__channel_rows[channel].target, texture, sampler};
    el->world->channels[channel] = binding;
}

ELEM__PRIVATE elem__binding elem__channel_binding(const elem_context *el, int channel) {
    const elem__world *world = el->world;
    const struct elem__channel_row *row = &elem__channel_rows[channel];
    elem__binding placeholder = {row->target, world->placeholders[channel].name,
                                 row->parts == ELEM__GL_DEPTH_COMPONENT ? world->compare_sampler
                                                                        : 0};
    return world->viewing && world->channels[channel].texture ? world->channels[channel]
                                                              : placeholder;
}

ELEM__PRIVATE int elem__channel_location(const elem_context *el, unsigned program, int channel) {
    return el->gpu->gl.GetUniformLocation(program, elem__channel_rows[channel].uniform);
}

/* Runs one provider. If it fails, even in a step that returns nothing, all that it published is
 * taken back. */
static void elem__provide(elem__effect *effect, unsigned wanted) {
    elem_context *el = effect->el;
    elem__world *world = el->world;
    struct elem_gpu_frame frame = el->frame;
    elem_result earlier = el->gpu->late_failure;
    unsigned provided = world->provided |= wanted;
    el->gpu->late_failure = ELEM_OK;
    elem__pass_push(el->gpu, effect->type->prepare_pass);
    elem__effect_bake(effect);
    elem_result result = effect->prepare(effect, wanted);
    elem__pass_pop(el->gpu);
    if (result == ELEM_OK)
        result = el->gpu->late_failure;
    if (result != ELEM_OK) {
        el->frame = frame;
        world->provided = provided; /* what it needed of others is made again for the next */
        for (int channel = 0; channel < ELEM__CHANNELS; channel++)
            if (wanted & 1u << channel)
                world->channels[channel].texture = 0;
    }
    el->gpu->late_failure = earlier;
    if (result != ELEM_OK && world->provider_failure == ELEM_OK)
        world->provider_failure = result;
}

ELEM__PRIVATE void elem__need(elem_context *el, unsigned needs) {
    elem__world *world = el->world;
    if (needs & ELEM__NEED_SHADOW) /* the host's map is one of the two */
        needs |= ELEM__NEED_SHADOW_LAYERS;
    needs &= ~world->provided;
    if (needs & ELEM__NEED_LAMPS) {
        elem__lamps_choose(el);
        world->provided |= ELEM__NEED_LAMPS;
    }
    for (elem__effect *effect = world->effects; effect && needs; effect = effect->next) {
        unsigned wanted = needs & effect->provides & ~world->provided;
        if (wanted && effect->enabled)
            elem__provide(effect, wanted);
    }
    world->provided |= needs;
}

/* The same in the middle of a pass's set-up, which stays as it was. */
static void elem__need_unseen(elem_context *el, unsigned needs) {
    unsigned offered = 0;
    for (const elem__effect *effect = el->world->effects; effect; effect = effect->next)
        offered |= effect->enabled ? effect->provides : 0;
    if (!(needs & offered & ~el->world->provided))
        return;
    elem__state_mark mark;
    elem__state_push(&el->gpu->state, &mark);
    elem__need(el, needs);
    elem__state_pop(&el->gpu->state);
    el->gpu->program_broken = 0;
}

/* Finds the channels that a linked program samples, and gives each its unit. */
static void elem__program_set_units(elem_context *el, elem__program *program) {
    program->known |= ELEM__UNITS_SET;
    for (int channel = 0; channel < ELEM__CHANNELS; channel++) {
        int location = elem__channel_location(el, program->name, channel);
        if (location < 0)
            continue;
        el->gpu->gl.ProgramUniform1i(program->name, location, ELEM_GPU_OWN_UNITS + channel);
        program->known |= 1u << channel;
    }
}

ELEM__PRIVATE void elem__use(elem_context *el, const elem__program *given) {
    elem__program *program = (elem__program *)given; /* which only remembers what GL has said */
    elem__device *gpu = el->gpu;
    if (!elem__program_use(gpu, program))
        return;
    if (!(program->known & ELEM__UNITS_SET))
        elem__program_set_units(el, program);
    unsigned channels = program->known & (ELEM__NEED_LAMPS - 1);
    if (el->world->viewing && channels & ~el->world->provided)
        elem__need_unseen(el, channels);
    elem__shared_upload(el);
    elem__bind_range(gpu, ELEM__STATE_UNIFORMS, ELEM_GPU_BLOCK_SHARED,
                     el->world->shared_buffer.name, 0, 0);
    for (int channel = 0; channel < ELEM__CHANNELS; channel++)
        if (channels & 1u << channel) {
            elem__binding binding = elem__channel_binding(el, channel);
            elem__state_texture(&gpu->state, ELEM_GPU_OWN_UNITS + (unsigned)channel, binding.target,
                                binding.texture, binding.sampler);
        }
}
