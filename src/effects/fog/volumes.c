/* Local volumes: taken from the host, and sorted for a view. */
#include "effects/fog/internal.h"
#include "world/indoors.h"
#include "world/placed.h"

static const elem__field elem__fog_volume_fields[] = {
    ELEM__PARAM(elem_fog_volume, center, POINT, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_fog_volume, half_extents, EXTENTS, ELEM__TINY, ELEM__FAR, 1, 1, 1),
    ELEM__PARAM(elem_fog_volume, yaw, NUMBER, -1e6, 1e6, 0),
    ELEM__PARAM(elem_fog_volume, softness, NUMBER, 0, 1, 0.5f),
    ELEM__PARAM(elem_fog_volume, density, NUMBER, 0, 100, 0.1f),
    ELEM__PARAM(elem_fog_volume, clear, NUMBER, 0, 1, 0),
    ELEM__PARAM(elem_fog_volume, shelter, NUMBER, 0, 1, 0),
    ELEM__PARAM(elem_fog_volume, albedo, NUMBER, 0, 1, 0, 0, 0),
    ELEM__PARAM(elem_fog_volume, wisps, NUMBER, 0, 1, 0)};

ELEM_API elem_fog_volume elem_fog_volume_defaults(void) {
    elem_fog_volume volume;
    elem__fields_default(&volume, sizeof volume, ELEM__TABLE(elem__fog_volume_fields));
    return volume;
}

ELEM_API elem_fog_volume elem_fog_volume_at(const elem_context *el, const float position[3]) {
    elem_fog_volume volume = elem_fog_volume_defaults();
    elem__fields_at(el, __func__, position, &volume, ELEM__TABLE(elem__fog_volume_fields));
    return volume;
}

static elem_result elem__fog_volume_check(elem__env *env, const elem_fog_volume *volume,
                                          size_t index) {
    if (volume->shape != ELEM_FOG_BOX && volume->shape != ELEM_FOG_ELLIPSOID)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "volumes[%d].shape is not an elem_fog_shape",
                          (int)index);
    return elem__check_fields(env, "volumes", index, volume, ELEM__TABLE(elem__fog_volume_fields));
}

/* The bounds on its size keep squares in the shaders within floats. */
static void elem__fog_volume_in(elem__fog_volume *volume, const elem__axes *axes,
                                const elem_fog_volume *given) {
    elem__vec half = elem__extents_in(axes, elem__load(given->half_extents));
    memset(volume, 0, sizeof *volume);
    volume->center = elem__point_in(axes, elem__load(given->center));
    volume->half = elem__v(elem__clamp(half.x, 1e-3, 1e7), elem__clamp(half.y, 1e-3, 1e7),
                           elem__clamp(half.z, 1e-3, 1e7));
    volume->cosine = cos(given->yaw);
    volume->sine = sin(given->yaw);
    volume->softness = given->softness;
    volume->density = given->density;
    volume->clear = given->clear;
    volume->shelter = given->shelter;
    volume->albedo = elem__load(given->albedo);
    volume->wisps = given->wisps;
    volume->ellipsoid = given->shape == ELEM_FOG_ELLIPSOID;
}

static struct elem_gpu_fog_volume elem__fog_volume_pack(const elem__fog_volume *volume) {
    struct elem_gpu_fog_volume gpu;
    elem__place(volume->center, gpu.cell, gpu.offset);
    elem__store(gpu.scale, elem__v(1 / volume->half.x, 1 / volume->half.y, 1 / volume->half.z));
    gpu.ellipsoid = volume->ellipsoid;
    gpu.softness = (float)volume->softness;
    gpu.density = (float)volume->density;
    gpu.turn[0] = (float)volume->cosine;
    gpu.turn[1] = (float)volume->sine;
    gpu.clear = (float)volume->clear;
    gpu.shelter = (float)volume->shelter;
    elem__store(gpu.albedo, volume->albedo);
    gpu.wisps = (float)volume->wisps;
    return gpu;
}

ELEM__PRIVATE elem_result elem__fog_lying_make(elem_fog *fog, const int size[3]) {
    return elem__texture_make(&fog->effect.owner, &fog->lying,
                              elem__texture_defaults("fog lying", ELEM__GL_TEXTURE_3D,
                                                     ELEM__GL_RGBA8, size[0], size[1], size[2]));
}

/* On failure the volumes are as they were. */
static elem_result elem__fog_volumes_reserve(elem_fog *fog, size_t count) {
    elem__owner *owner = &fog->effect.owner;
    if (count <= fog->volume_count)
        return ELEM_OK;
    if (fog->volume_capacity == 0)
        ELEM__TRY(elem__fog_lying_make(fog, fog->size));
    fog->uploaded_count = 0; /* growing may lose them */
    ELEM__TRY(ELEM__RESERVE(&owner->memory, fog->uploaded, fog->uploaded_capacity, count, 0));
    ELEM__TRY(elem__buffer_reserve(owner, &fog->volume_buffer,
                                   fog->uploaded_capacity * sizeof *fog->uploaded, 0,
                                   "fog volumes"));
    return ELEM__RESERVE(&owner->memory, fog->volumes, fog->volume_capacity, count,
                         fog->volume_count);
}

static int elem__fog_shelter(const elem__effect *effect, size_t index, elem__shelter *shelter) {
    const elem_fog *fog = (const elem_fog *)effect;
    if (index >= fog->volume_count)
        return 0;
    const elem__fog_volume *v = &fog->volumes[index];
    elem__shelter made = {v->center,   v->half,    v->cosine,   v->sine,
                          v->softness, v->shelter, v->ellipsoid};
    *shelter = made;
    return 1;
}

static elem_result elem__fog_set_volumes(elem_fog *fog, const elem_fog_volume *volumes,
                                         size_t count) {
    elem_context *el = fog->effect.el;
    ELEM__TRY(elem__check_array(&el->env, "volumes", volumes, count, ELEM_MAX_FOG_VOLUMES));
    for (size_t i = 0; i < count; i++)
        ELEM__TRY(elem__fog_volume_check(&el->env, &volumes[i], i));
    ELEM__TRY(elem__fog_volumes_reserve(fog, count));
    int changed = count != fog->volume_count;
    for (size_t i = 0; i < count; i++) {
        elem__fog_volume volume;
        elem__fog_volume_in(&volume, &el->axes, &volumes[i]);
        changed = changed || memcmp(&volume, &fog->volumes[i], sizeof volume) != 0; /* NOLINT */
        memcpy(&fog->volumes[i], &volume, sizeof volume);
    }
    fog->volume_count = count;
    fog->effect.shelter = elem__fog_shelter;
    if (changed)
        elem__changed(el);
    return ELEM_OK;
}

ELEM_API elem_result elem_fog_set_volumes(elem_fog *fog, const elem_fog_volume *volumes,
                                          size_t count) {
    ELEM__REQUIRE(fog);
    elem__enter(fog->effect.el, __func__);
    return elem__leave(fog->effect.el, elem__fog_set_volumes(fog, volumes, count));
}

/* Change is judged here, against what was last drawn. */
ELEM__PRIVATE void elem__fog_volumes_upload(elem_fog *fog) {
    int changed = fog->volume_count > fog->uploaded_count;
    for (size_t i = 0; i < fog->volume_count; i++) {
        struct elem_gpu_fog_volume gpu = elem__fog_volume_pack(&fog->volumes[i]);
        changed = changed || memcmp(&gpu, &fog->uploaded[i], sizeof gpu) != 0; /* NOLINT: bits */
        fog->uploaded[i] = gpu;
    }
    fog->uploaded_count = fog->volume_count;
    if (changed)
        elem__buffer_write(fog->effect.el->gpu, &fog->volume_buffer, 0, fog->uploaded,
                           fog->volume_count * sizeof *fog->uploaded);
}

/* How far its box reaches from its centre along a unit vector. */
static double elem__fog_volume_reach(const elem__fog_volume *volume, elem__vec axis) {
    return fabs(volume->cosine * axis.x - volume->sine * axis.z) * volume->half.x +
           fabs(axis.y) * volume->half.y +
           fabs(volume->sine * axis.x + volume->cosine * axis.z) * volume->half.z;
}

static int elem__fog_depth_mask(double depth) {
    return 2 * ELEM_GPU_LAMP_TILES +
           (int)fmin(log2(1 + fmax(depth, 0)) * ELEM_GPU_LAMP_SLICES_PER_OCTAVE,
                     ELEM_GPU_LAMP_SLICES - 1);
}

static void elem__fog_volume_mark(const elem_context *el, const elem__fog_volume *volume,
                                  uint32_t *masks, uint32_t bit) {
    elem__vec p = elem__sub(volume->center, el->camera.eye);
    double depth = elem__dot(p, el->camera.forward);
    double deep = elem__fog_volume_reach(volume, el->camera.forward);
    if (depth + deep < 0)
        return;
    for (int mask = elem__fog_depth_mask(depth - deep), last = elem__fog_depth_mask(depth + deep);
         mask <= last; mask++)
        masks[mask] |= bit;
    for (int axis = 0; axis < 2; axis++)
        for (int edge = 0, passes_last_edge = 0; edge <= ELEM_GPU_LAMP_TILES; edge++) {
            const double *plane = el->tile_planes[axis][edge];
            elem__vec normal = elem__v(plane[0], plane[1], plane[2]);
            double side = elem__dot(normal, p) + plane[3];
            double reach = elem__fog_volume_reach(volume, normal);
            if (passes_last_edge && side <= reach)
                masks[axis * ELEM_GPU_LAMP_TILES + edge - 1] |= bit;
            passes_last_edge = side >= -reach;
        }
}

ELEM__PRIVATE int elem__fog_volumes_sort(elem_fog *fog) {
    elem_context *el = fog->effect.el;
    size_t words = (fog->volume_count + 31) / 32;
    size_t bytes = words * ELEM_GPU_FOG_MASKS * sizeof fog->masks[0];
    memset(fog->masks, 0, bytes);
    for (size_t i = 0; i < fog->volume_count; i++)
        elem__fog_volume_mark(el, &fog->volumes[i], fog->masks + i / 32 * ELEM_GPU_FOG_MASKS,
                              1u << i % 32);
    if (words > 0)
        elem__buffer_write(el->gpu, &fog->mask_buffer, 0, fog->masks, bytes);
    return (int)words;
}
