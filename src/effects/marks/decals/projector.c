/* One decal: its defaults, its checks and its box. Nothing here needs a GL context. */
#include "effects/marks/internal.h"

static const elem__field elem__decal_fields[] = {
    ELEM__PARAM(elem_decal, center, POINT, -ELEM__FAR, ELEM__FAR, 0),
    ELEM__PARAM(elem_decal, half_extents, LENGTH, ELEM__TINY, ELEM__FAR, 0.5f, 0.5f, 0.25f),
    ELEM__PARAM(elem_decal, forward, DIRECTION, -ELEM__FAR, ELEM__FAR, 0, -1, 0),
    ELEM__PARAM(elem_decal, up, DIRECTION, -ELEM__FAR, ELEM__FAR, 0, 0, -1),
    ELEM__PARAM(elem_decal, color, NUMBER, 0, 1, 0),
    ELEM__PARAM(elem_decal, softness, NUMBER, 0, 1, 0.25f),
    ELEM__PARAM(elem_decal, facing_cos, NUMBER, -1, 1, 0.1f),
    ELEM__PARAM(elem_decal, facing_fade, NUMBER, 0, 2, 0.25f),
    ELEM__PARAM(elem_decal, depth_fade, NUMBER, 0, 1, 0),
    ELEM__PARAM(elem_decal, fade_distance, LENGTH, 0, ELEM__FAR, 0),
    ELEM__PARAM(elem_decal, opacity, NUMBER, 0, 1, 1),
    ELEM__PARAM(elem_decal, shape, INTEGER, 0, ELEM_DECAL_FOOTPRINT, ELEM_DECAL_ELLIPSE),
    ELEM__PARAM(elem_decal, blend, INTEGER, 0, ELEM_DECAL_WET, ELEM_DECAL_MULTIPLY),
    ELEM__PARAM(elem_decal, atlas_rect, NUMBER, 0, 1, 0, 0, 1, 1),
    ELEM__PARAM(elem_decal, roughness, NUMBER, 0, 1, 0.6f),
    ELEM__PARAM(elem_decal, bump, NUMBER, 0, 10, 1),
    ELEM__PARAM(elem_decal, emission, NUMBER, 0, 1e4, 6, 1.8f, 0.25f),
    ELEM__PARAM(elem_decal, cooling, NUMBER, 0, 1e9, 4),
    ELEM__PARAM(elem_decal, lifetime, NUMBER, 0, 1e9, 0),
    ELEM__PARAM(elem_decal, fade_time, NUMBER, 0, 1e9, 1),
    ELEM__PARAM(elem_decal, anchor, INTEGER, 0, ELEM_MAX_DECAL_ANCHORS, 0)};

ELEM_API elem_decal elem_decal_defaults(void) {
    elem_decal decal;
    elem__fields_default(&decal, sizeof decal, ELEM__TABLE(elem__decal_fields));
    decal.birth = ELEM_DECAL_AGELESS; /* which no float holds exactly */
    return decal;
}

ELEM_API elem_decal elem_decal_at(const elem_context *el, const float position[3]) {
    elem_decal decal = elem_decal_defaults();
    elem__fields_at(el, __func__, position, &decal, ELEM__TABLE(elem__decal_fields));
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
    if (!elem__finite(decal->birth) ||
        (fabs(decal->birth) > 1e12 && decal->birth != (double)ELEM_DECAL_AGELESS))
        return "birth is neither within 1e12 seconds nor ELEM_DECAL_AGELESS";
    return NULL;
}

ELEM__PRIVATE elem_result elem__projector_make(elem__projector *box, elem__env *env,
                                               const char *name, size_t index,
                                               const elem_decal *decal) {
    ELEM__TRY(elem__check_fields(env, name, index, decal, ELEM__TABLE(elem__decal_fields)));
    const char *fault = elem__projector_fault(decal);
    if (fault && index == ELEM__ALONE)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "%s.%s", name, fault);
    if (fault)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "%s[%lu].%s", name, (unsigned long)index,
                          fault);
    *box = elem__projector_of(decal);
    return ELEM_OK;
}
