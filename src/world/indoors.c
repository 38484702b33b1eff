#include "world/indoors.h"
#include "world/internal.h"

static elem__vec elem__shelter_turn(const elem__shelter *shelter, elem__vec p) {
    elem__vec v = elem__sub(p, shelter->center);
    return elem__v(fabs(shelter->cosine * v.x - shelter->sine * v.z), fabs(v.y),
                   fabs(shelter->sine * v.x + shelter->cosine * v.z));
}

static double elem__shelter_strength(const elem__shelter *shelter, elem__vec p) {
    elem__vec v = elem__shelter_turn(shelter, p);
    double soft = fmax(shelter->softness, 1e-6);
    v = elem__v(v.x / shelter->half.x, v.y / shelter->half.y, v.z / shelter->half.z);
    if (shelter->ellipsoid)
        v = elem__v(elem__length(v), 0, 0);
    return shelter->strength * elem__smoothstep(0, soft, 1 - v.x) *
           elem__smoothstep(0, soft, 1 - v.y) * elem__smoothstep(0, soft, 1 - v.z);
}

/* How far outside it the eye is, in its own sizes. */
static double elem__shelter_remoteness(const elem__shelter *shelter, elem__vec eye) {
    elem__vec out = elem__sub(elem__shelter_turn(shelter, eye), shelter->half);
    return elem__length(elem__v(fmax(out.x, 0), fmax(out.y, 0), fmax(out.z, 0))) /
           elem__length(shelter->half);
}

static struct elem_gpu_shelter elem__shelter_pack(const elem__shelter *shelter, elem__vec eye) {
    struct elem_gpu_shelter gpu;
    elem__store(gpu.center, elem__sub(shelter->center, eye));
    elem__store(gpu.scale, elem__v(1 / shelter->half.x, 1 / shelter->half.y, 1 / shelter->half.z));
    gpu.strength = (float)shelter->strength;
    gpu.sharpness = (float)(1 / fmax(shelter->softness, 1e-6));
    gpu.turn[0] = (float)shelter->cosine;
    gpu.turn[1] = (float)shelter->sine;
    gpu.ellipsoid = shelter->ellipsoid;
    gpu.unused = 0;
    return gpu;
}

/* The last ones fade as they near the first that has no place, so that none pops. */
ELEM__PRIVATE void elem__shelters_publish(elem_context *el) {
    struct elem_gpu_shelter kept[ELEM_GPU_SHELTERS + 2];
    double remoteness[ELEM_GPU_SHELTERS + 2];
    int count = 0;
    elem__shelter shelter;
    for (const elem__effect *effect = el->world->effects; effect; effect = effect->next)
        for (size_t i = 0;
             effect->enabled && effect->shelter && effect->shelter(effect, i, &shelter); i++) {
            if (shelter.strength == 0)
                continue;
            double own = elem__shelter_remoteness(&shelter, el->camera.eye);
            int at = count;
            for (; at > 0 && remoteness[at - 1] > own; at--) {
                remoteness[at] = remoteness[at - 1];
                kept[at] = kept[at - 1];
            }
            remoteness[at] = own;
            kept[at] = elem__shelter_pack(&shelter, el->camera.eye);
            count += count <= ELEM_GPU_SHELTERS;
        }
    struct elem_gpu_indoors *gpu = &el->frame.indoors;
    double cut = count > ELEM_GPU_SHELTERS ? remoteness[--count] : 0;
    gpu->shelter_count = count;
    for (int i = 0; i < count; i++) {
        gpu->shelters[i] = kept[i];
        if (cut > 0)
            gpu->shelters[i].strength *=
                (float)(1 - elem__smoothstep(0.8 * cut, cut, remoteness[i]));
    }
}

static double elem__openness(elem_context *el, elem__vec p, int to_sun) {
    double unsheltered = 1, open = 1;
    int shadowed = 0;
    elem__shelter shelter;
    for (elem__effect *effect = el->world->effects; effect; effect = effect->next) {
        if (!effect->enabled)
            continue;
        for (size_t i = 0; effect->shelter && effect->shelter(effect, i, &shelter); i++)
            unsheltered -= shelter.strength > 0 ? elem__shelter_strength(&shelter, p) : 0;
        if (effect->openness)
            open *= effect->openness(effect, p, to_sun);
        shadowed |= (effect->provides & ELEM__NEED_SHADOW) != 0;
    }
    return to_sun && shadowed ? open : open * fmax(unsheltered, 0);
}

ELEM__PRIVATE double elem__open_air(elem_context *el, elem__vec p) {
    return elem__openness(el, p, 0);
}

ELEM__PRIVATE double elem__open_sun(elem_context *el, elem__vec p) {
    return elem__openness(el, p, 1);
}
