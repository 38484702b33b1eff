/* Adds bodies and sparks to a view's lists, and finds the pixels that each body can cover. */
#include "effects/fire/internal.h"

ELEM__PRIVATE double elem__fire_pixel(const elem_fire *fire, elem__vec p) {
    const elem__camera *camera = &fire->effect.el->camera;
    double depth = fabs(elem__dot(p, camera->forward));
    return fire->view.pixel * (camera->orthographic ? 1 : depth + 1e-4);
}

ELEM__PRIVATE double elem__fire_showing(const elem_fire *fire, const elem__fire_source *source,
                                        double pixels) {
    elem__vec base = elem__sub(source->base, fire->effect.el->camera.eye);
    return elem__smoothstep(pixels, 3 * pixels, source->size / elem__fire_pixel(fire, base));
}

/* By the shortest turn from up (Frisvad 2012). */
ELEM__PRIVATE void elem__fire_across(elem__vec axis, elem__vec *x, elem__vec *z) {
    if (axis.y < -0.999999) {
        *x = elem__v(1, 0, 0);
        *z = elem__v(0, 0, -1);
        return;
    }
    double k = 1 / (1 + axis.y), both = -axis.x * axis.z * k;
    *x = elem__v(1 - axis.x * axis.x * k, -axis.x, both);
    *z = elem__v(both, -axis.z, 1 - axis.z * axis.z * k);
}

/* Widens a span of ndc x or y to take in an ellipsoid: the planes u = x / w that touch it are the
 * roots of a quadratic. Returns a bit for each of the two sides of the view that it lies beyond. */
static int elem__fire_project(const elem_fire *fire, const elem__vec ellipsoid[4], int axis,
                              double span[2]) {
    const double *m = fire->effect.el->camera.to_clip;
    double xx = 0, xw = 0, ww = 0, x = 0, w = 0;
    for (int i = 3; i >= 0; i--) { /* the centre comes last */
        const elem__vec *v = &ellipsoid[i];
        xx += x * x;
        xw += x * w;
        ww += w * w;
        x = m[axis] * v->x + m[4 + axis] * v->y + m[8 + axis] * v->z;
        w = m[3] * v->x + m[7] * v->y + m[11] * v->z;
    }
    x += m[12 + axis];
    w += m[15];
    double a = w * w - ww, b = x * w - xw, square = b * b - a * (x * x - xx);
    double low = -1, high = 1;
    if (w > 0 && a > 1e-6 * ww) {
        double root = sqrt(square > 0 ? square : 0);
        low = (b - root) / a;
        high = (b + root) / a;
    }
    span[0] = low < span[0] ? low : span[0];
    span[1] = high > span[1] ? high : span[1];
    return (x > w && (x - w) * (x - w) > xx - 2 * xw + ww) |
           (x < -w && (x + w) * (x + w) > xx + 2 * xw + ww) << 1;
}

static int elem__fire_cover(const elem_fire *fire, const elem__vec *hull, int ellipsoids,
                            elem__fire_rect *rect) {
    const elem__target *target = &fire->effect.el->target;
    for (int axis = 0; axis < 2; axis++) {
        double span[2] = {1e30, -1e30}, half = target->viewport[2 + axis] / 2.0;
        int beyond = elem__fire_project(fire, hull, axis, span);
        if (ellipsoids > 1)
            beyond &= elem__fire_project(fire, hull + 4, axis, span);
        if (beyond)
            return 0;
        int flipped = axis == 1 && target->flipped;
        rect->low[axis] =
            (int)elem__clamp(half * (1 + (flipped ? -span[1] : span[0])), 0, 2 * half - 1);
        rect->high[axis] =
            (int)elem__clamp(half * (1 + (flipped ? -span[0] : span[1])), 0, 2 * half - 1);
    }
    return 1;
}

ELEM__PRIVATE struct elem_gpu_fire_body *elem__fire_add(elem_fire *fire,
                                                        const elem__fire_source *source, int kind,
                                                        elem__vec origin, const elem__vec axes[3],
                                                        const elem__vec *hull, int ellipsoids) {
    static const double costs[] = {1, 1, 0.5, 0.12}; /* of a pixel, by kind */
    elem__fire_view *view = &fire->view;
    elem__fire_rect *rect = &view->rects[view->body_count];
    elem__vec rows[3] = {elem__cross(axes[1], axes[2]), elem__cross(axes[2], axes[0]),
                         elem__cross(axes[0], axes[1])};
    double volume = elem__dot(axes[0], rows[0]);
    if (fabs(volume) < 1e-18 || !elem__fire_cover(fire, hull, ellipsoids, rect))
        return NULL;
    double pixels = (rect->high[0] - rect->low[0] + 1.0) * (rect->high[1] - rect->low[1] + 1);
    view->covered += pixels;
    view->work += pixels * costs[kind];
    struct elem_gpu_fire_body *body = &view->bodies[view->body_count++];
    memset(body, 0, sizeof *body);
    elem__store(body->x_row, elem__scale(rows[0], 1 / volume));
    elem__store(body->y_row, elem__scale(rows[1], 1 / volume));
    elem__store(body->z_row, elem__scale(rows[2], 1 / volume));
    elem__store(body->origin, origin);
    memcpy(body->color, source->color, sizeof source->color);
    uint32_t bits = elem__hash(source->seed);
    elem__store(body->grain,
                elem__scale(elem__v(bits & 255, bits >> 8 & 255, bits >> 16 & 255), 1 / 255.0));
    body->plane[3] = 1;
    body->kind = kind;
    body->key =
        (float)elem__fire_key(fire, ellipsoids > 1 ? elem__lerp(hull[0], hull[4], 0.35) : origin);
    return body;
}

ELEM__PRIVATE struct elem_gpu_fire_body *elem__fire_add_puff(elem_fire *fire,
                                                             const elem__fire_source *source,
                                                             int kind,
                                                             const elem__fire_puff *puff) {
    if (puff->opacity <= 0.001)
        return NULL;
    double length = elem__length(puff->axis), c = cos(puff->turn), s = sin(puff->turn);
    elem__vec axis = length > 1e-9 ? elem__scale(puff->axis, 1 / length) : elem__v(0, 1, 0), x, z;
    elem__fire_across(axis, &x, &z);
    const elem__vec hull[4] = {
        puff->center, elem__add(elem__scale(x, c * puff->radius), elem__scale(z, s * puff->radius)),
        elem__scale(axis, puff->radius * (1 + elem__clamp(puff->stretch, -0.9, 3))),
        elem__add(elem__scale(x, -s * puff->radius), elem__scale(z, c * puff->radius))};
    struct elem_gpu_fire_body *body =
        elem__fire_add(fire, source, kind, puff->center, hull + 1, hull, 1);
    if (!body)
        return NULL;
    elem__store(body->grain, puff->grain);
    elem__store4(body->shape, puff->albedo, puff->softness);
    elem__store4(body->flow, puff->outward, puff->fineness);
    /* A roof counts if it is over this point, which is clear of the fire's own fuel. */
    elem__vec hearth = elem__sub(source->base, fire->effect.el->camera.eye);
    hearth.y += fmin(0.6 * source->size, 1.5);
    elem__store4(body->more, hearth, 0);
    body->radius = (float)puff->radius;
    body->heat = (float)puff->heat;
    body->opacity = (float)puff->opacity;
    return body;
}

ELEM__PRIVATE struct elem_gpu_fire_emitter *
elem__fire_add_sparks(elem_fire *fire, const elem__fire_source *source, int kind, double count) {
    elem__fire_view *view = &fire->view;
    const elem_context *el = fire->effect.el;
    double showing = elem__fire_showing(fire, source, ELEM_GPU_FIRE_SPARK_PIXELS);
    uint32_t batches = (uint32_t)(count / ELEM_GPU_FIRE_BATCH + 0.999);
    if (showing <= 0 || batches == 0 || view->batch_count + batches > ELEM__FIRE_SPARK_BATCHES)
        return NULL;
    for (uint32_t batch = 0; batch < batches; batch++)
        view->words[view->batch_count++] = (uint32_t)view->emitter_count | batch << 16;
    struct elem_gpu_fire_emitter *sparks = &view->emitters[view->emitter_count++];
    memset(sparks, 0, sizeof *sparks);
    elem__store(sparks->base, elem__sub(source->base, el->camera.eye));
    memcpy(sparks->color, source->color, sizeof source->color);
    sparks->kind = kind;
    sparks->size = (float)source->size;
    sparks->count = (float)count;
    sparks->plane[3] = 1;
    sparks->lean = (float)(source->lean * view->open_to_wind);
    sparks->showing = (float)showing;
    sparks->age = (float)fmin(el->time - source->birth, 1e6);
    sparks->ended = (float)fmax(el->time - source->end, 0);
    sparks->path_step =
        (float)(4 * ELEM_GPU_HEARTH_LOOP / source->beats / (ELEM_GPU_FIRE_PATH - 1));
    sparks->seed = source->seed;
    sparks->beats = source->beats;
    return sparks;
}
