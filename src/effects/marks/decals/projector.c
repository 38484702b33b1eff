/* One decal: its defaults, its checks and its box. Nothing here needs a GL context. */
#include "effects/marks/internal.h"

ELEM_API elem_decal elem_decal_defaults(void) {
    elem_decal decal;
    memset(&decal, 0, sizeof decal);
    elem__store(decal.half_extents, elem__v(0.5, 0.5, 0.25));
    decal.forward[1] = decal.up[2] = -1;
    decal.softness = decal.facing_fade = 0.25f;
    decal.facing_cos = 0.1f;
    decal.opacity = decal.bump = decal.fade_time = 1;
    elem__set4(decal.atlas_rect, 0, 0, 1, 1);
    decal.roughness = 0.6f;
    elem__store(decal.emission, elem__v(6, 1.8, 0.25));
    decal.cooling = 4;
    decal.birth = ELEM_DECAL_AGELESS;
    return decal;
}

ELEM_API void elem_decal_style(elem_decal *decal, elem_decal_shape shape) {
    static const struct {
        elem_decal_shape shape;
        elem_decal_blend blend;
        float color[3], roughness;
    } styles[] = {{ELEM_DECAL_ELLIPSE, ELEM_DECAL_MULTIPLY, {0, 0, 0}, 0.6f},
                  {ELEM_DECAL_ATLAS, ELEM_DECAL_PAINT, {1, 1, 1}, 0.6f},
                  {ELEM_DECAL_SCORCH, ELEM_DECAL_GLOW, {0.012f, 0.01f, 0.009f}, 0.9f},
                  {ELEM_DECAL_SPLAT, ELEM_DECAL_PAINT, {0.3f, 0.008f, 0.006f}, 0.25f},
                  {ELEM_DECAL_PUDDLE, ELEM_DECAL_WET, {0.36f, 0.35f, 0.33f}, 0.05f}};
    if (!decal) {
        elem__log_null(__func__, "decal");
        return;
    }
    size_t style = ELEM__COUNT(styles) - 1;
    while (style > 0 && styles[style].shape != shape)
        style--;
    decal->shape = shape;
    decal->blend = styles[style].blend;
    memcpy(decal->color, styles[style].color, sizeof decal->color);
    decal->roughness = styles[style].roughness;
}

ELEM_API elem_decal elem_decal_from_hit(const float point[3], const float normal[3], float size) {
    elem_decal decal = elem_decal_defaults();
    decal.shape = ELEM_DECAL_BULLET_HOLE;
    decal.depth_fade = 0.25f;
    decal.half_extents[0] = decal.half_extents[1] = decal.half_extents[2] = size / 2;
    if (!point || !normal) {
        elem__log_null(__func__, point ? "normal" : "point");
        decal.forward[1] = 0;
        return decal;
    }
    for (int i = 0; i < 3; i++) {
        uint32_t bits;
        memcpy(&bits, point + i, sizeof bits);
        decal.seed = elem__hash(decal.seed + bits);
        decal.center[i] = point[i];
        decal.forward[i] = -normal[i];
    }
    elem__vec n = elem__normalize(elem__load(normal));
    elem__vec a =
        elem__normalize(elem__cross(n, fabs(n.x) < 0.5 ? elem__v(1, 0, 0) : elem__v(0, 1, 0)));
    double turn = 2 * ELEM__PI * elem__unit(decal.seed);
    elem__store(decal.up,
                elem__add(elem__scale(a, cos(turn)), elem__scale(elem__cross(n, a), sin(turn))));
    return decal;
}

ELEM__PRIVATE elem__projector elem__projector_of(const elem_decal *decal) {
    elem__projector box;
    box.center = elem__load(decal->center);
    box.half = elem__load(decal->half_extents);
    box.forward = elem__normalize(elem__load(decal->forward));
    box.across = elem__normalize(elem__cross(box.forward, elem__load(decal->up)));
    box.up = elem__cross(box.across, box.forward);
    return box;
}

/* What is wrong with a decal whose floats are in range, or NULL. */
static const char *elem__projector_fault(const elem_decal *decal) {
    elem__vec forward = elem__normalize(elem__load(decal->forward));
    elem__vec up = elem__normalize(elem__load(decal->up));
    if (elem__dot(forward, forward) == 0)
        return "forward is zero, so the box is degenerate";
    if (elem__length(elem__cross(forward, up)) < 1e-5)
        return "up is zero or parallel to forward, so the box is degenerate";
    if ((unsigned)decal->shape > ELEM_DECAL_PUDDLE)
        return "shape is not an elem_decal_shape";
    if ((unsigned)decal->blend > ELEM_DECAL_WET)
        return "blend is not an elem_decal_blend";
    if ((unsigned)decal->anchor > ELEM_MAX_DECAL_ANCHORS)
        return "anchor is not from 0 to ELEM_MAX_DECAL_ANCHORS";
    if (!elem__finite(decal->birth) ||
        (fabs(decal->birth) > 1e12 && decal->birth != (double)ELEM_DECAL_AGELESS))
        return "birth is neither within 1e12 seconds nor ELEM_DECAL_AGELESS";
    return NULL;
}

ELEM__PRIVATE elem_result elem__projector_make(elem__projector *box, elem__env *env,
                                               const char *name, size_t index,
                                               const elem_decal *decal) {
    static const elem__field fields[] = {
        ELEM__FIELD(elem_decal, center, -ELEM__FAR, ELEM__FAR),
        ELEM__FIELD(elem_decal, half_extents, ELEM__TINY, ELEM__FAR),
        ELEM__FIELD(elem_decal, forward, -ELEM__FAR, ELEM__FAR),
        ELEM__FIELD(elem_decal, up, -ELEM__FAR, ELEM__FAR),
        ELEM__FIELD(elem_decal, color, 0, 1),
        ELEM__FIELD(elem_decal, softness, 0, 1),
        ELEM__FIELD(elem_decal, facing_cos, -1, 1),
        ELEM__FIELD(elem_decal, facing_fade, 0, 2),
        ELEM__FIELD(elem_decal, depth_fade, 0, 1),
        ELEM__FIELD(elem_decal, fade_distance, 0, ELEM__FAR),
        ELEM__FIELD(elem_decal, opacity, 0, 1),
        ELEM__FIELD(elem_decal, atlas_rect, 0, 1),
        ELEM__FIELD(elem_decal, roughness, 0, 1),
        ELEM__FIELD(elem_decal, bump, 0, 10),
        ELEM__FIELD(elem_decal, emission, 0, 1e4),
        ELEM__FIELD(elem_decal, cooling, 0, 1e9),
        ELEM__FIELD(elem_decal, lifetime, 0, 1e9),
        ELEM__FIELD(elem_decal, fade_time, 0, 1e9)};
    ELEM__TRY(elem__check_fields(env, name, index, decal, fields, ELEM__COUNT(fields)));
    const char *fault = elem__projector_fault(decal);
    if (fault && index == ELEM__ALONE)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "%s.%s", name, fault);
    if (fault)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "%s[%lu].%s", name, (unsigned long)index,
                          fault);
    *box = elem__projector_of(decal);
    return ELEM_OK;
}
