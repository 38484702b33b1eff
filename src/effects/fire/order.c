/* Lists the fires that a view shows, far to near, and gives the larger ones sparks and smoke. */
#include "effects/fire/internal.h"

typedef struct elem__fire_sight {
    double planes[4][4];
    double pixel;
    elem__vec wind; /* at its strongest now */
} elem__fire_sight;

ELEM__PRIVATE elem_result elem__fire_order_reserve(elem_fire *fire, size_t fires) {
    elem__fire_order *order = &fire->order;
    elem__owner *owner = &fire->effect.owner;
    size_t most = 2 * ELEM__FIRE_BATCHES, batches = fires * 256; /* no one fire has more */
    ELEM__TRY(elem__hearth_reserve(owner, &order->list, fires + (batches < most ? batches : most)));
    return ELEM__RESERVE(&owner->memory, order->seen, order->seen_capacity, 2 * fires, 0);
}

static elem__fire_sight elem__fire_sight_make(const elem_context *el) {
    elem__fire_sight sight;
    const double *m = el->camera.to_clip;
    for (int side = 0; side < 4; side++) {
        double *plane = sight.planes[side];
        for (int i = 0; i < 4; i++)
            plane[i] = m[i * 4 + 3] + (side & 1 ? m[i * 4 + side / 2] : -m[i * 4 + side / 2]);
        double length = elem__length(elem__v(plane[0], plane[1], plane[2]));
        for (int i = 0; i < 4; i++)
            plane[i] /= length;
    }
    sight.pixel = elem__hearth_pixel(el);
    sight.wind = elem__scale(el->wind.velocity, fmax(elem__gust(el), 1));
    return sight;
}

static const elem__fire_outline *elem__fire_outline_of(const elem_fire *fire, uint32_t entry) {
    const elem__hearth_list *list = entry < fire->flames.first ? &fire->jets : &fire->flames;
    const void *extra = list->extras + (entry - list->first) * list->extra_stride;
    return (const elem__fire_outline *)extra;
}

/* Whether any of a box around a point of relative space is in view. If so the bounds take it in. */
static int elem__fire_in_view(elem__fire_order *order, const elem__fire_sight *sight, elem__vec p,
                              elem__vec half) {
    for (int side = 0; side < 4; side++) {
        const double *n = sight->planes[side];
        if (n[0] * p.x + n[1] * p.y + n[2] * p.z + n[3] + fabs(n[0]) * half.x +
                fabs(n[1]) * half.y + fabs(n[2]) * half.z <
            0)
            return 0;
    }
    const double middle[3] = {p.x, p.y, p.z}, reach[3] = {half.x, half.y, half.z};
    for (int i = 0; i < 3; i++) {
        if (middle[i] - reach[i] < order->low[i])
            order->low[i] = middle[i] - reach[i];
        if (middle[i] + reach[i] > order->high[i])
            order->high[i] = middle[i] + reach[i];
    }
    return 1;
}

static elem__fire_seen elem__fire_look(elem_fire *fire, const elem__fire_sight *sight,
                                       uint32_t entry) {
    const elem__camera *camera = &fire->effect.el->camera;
    const elem__fire_outline *outline = elem__fire_outline_of(fire, entry);
    elem__fire_seen seen;
    seen.entry = entry;
    seen.draws = 0;
    elem__vec base = elem__sub(outline->base, camera->eye);
    double depth = elem__dot(base, camera->forward);
    double pixel = sight->pixel * (camera->orthographic ? 1 : fabs(depth));
    double reach = outline->reach + 10 * pixel; /* a far flame is drawn larger */
    if (outline->batches[ELEM__FIRE_FLAMES] &&
        elem__fire_in_view(&fire->order, sight, base, elem__v(reach, reach, reach)))
        seen.draws = 1 << ELEM__FIRE_FLAMES;
    unsigned plume = 0;
    if (outline->batches[ELEM__FIRE_SMOKE] && outline->size > ELEM_GPU_FIRE_SMOKE_PIXELS * pixel)
        plume |= 1 << ELEM__FIRE_SMOKE;
    if (outline->batches[ELEM__FIRE_SPARKS] && outline->size > ELEM_GPU_FIRE_SPARK_PIXELS * pixel)
        plume |= 1 << ELEM__FIRE_SPARKS;
    if (plume) {
        elem__vec carry = elem__scale(sight->wind, outline->drag / 2);
        double rise = ELEM_GPU_FIRE_RISE / 2 * outline->size, spread = reach + outline->size;
        if (elem__fire_in_view(&fire->order, sight,
                               elem__add(base, elem__add(carry, elem__v(0, rise, 0))),
                               elem__v(spread + fabs(carry.x), spread + fabs(carry.y) + rise,
                                       spread + fabs(carry.z))))
            seen.draws |= plume;
    }
    /* A positive float's bits grow with it. An orthographic view can see behind its eye. */
    elem__vec middle = elem__add(base, outline->middle);
    double along = elem__dot(middle, camera->forward);
    float distance = (float)(camera->orthographic ? fabs(along) : elem__length(middle));
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    seen.key = (uint16_t)(camera->orthographic && along < 0 ? 0x7FFF - (bits >> 16)
                                                            : 0x8000 + (bits >> 16));
    return seen;
}

/* A radix sort, near to far, which keeps equals in order. */
static void elem__fire_sort(elem__fire_seen *seen, elem__fire_seen *spare, size_t count) {
    for (int shift = 0; shift < 16; shift += 8) {
        const elem__fire_seen *from = shift ? spare : seen;
        elem__fire_seen *to = shift ? seen : spare;
        size_t places[257];
        memset(places, 0, sizeof places);
        for (size_t i = 0; i < count; i++)
            places[(from[i].key >> shift & 255) + 1]++;
        for (int i = 0; i < 256; i++)
            places[i + 1] += places[i];
        for (size_t i = 0; i < count; i++)
            to[places[from[i].key >> shift & 255]++] = from[i];
    }
}

/* Appends one draw's entries at `end`, and returns the new end. */
static size_t elem__fire_list_draw(elem_fire *fire, int draw, size_t count, size_t end) {
    const elem__fire_seen *seen = fire->order.seen;
    size_t taken = 0;
    for (size_t used = 0; taken < count; taken++) {
        if (draw != ELEM__FIRE_FLAMES && seen[taken].draws & 1 << draw)
            used += (size_t)elem__fire_outline_of(fire, seen[taken].entry)->batches[draw];
        if (used > ELEM__FIRE_BATCHES)
            break;
    }
    while (taken-- > 0) {
        if (!(seen[taken].draws & 1 << draw))
            continue;
        int batches = elem__fire_outline_of(fire, seen[taken].entry)->batches[draw];
        for (uint32_t batch = 0; batch < (uint32_t)batches; batch++) {
            uint32_t entry = seen[taken].entry | batch << ELEM_GPU_FIRE_BATCH_SHIFT;
            elem__hearth_put(&fire->order.list, end++, &entry, NULL);
        }
    }
    return end;
}

ELEM__PRIVATE void elem__fire_order_make(elem_fire *fire) {
    elem_context *el = fire->effect.el;
    elem__fire_order *order = &fire->order;
    elem__fire_sight sight = elem__fire_sight_make(el);
    for (int i = 0; i < 3; i++) {
        order->low[i] = 1e30;
        order->high[i] = -1e30;
    }
    size_t count = 0, flames = fire->flames.count;
    for (size_t i = 0; i < flames + fire->jets.count; i++) {
        uint32_t entry = (uint32_t)(i < flames ? fire->flames.first + i : i - flames);
        order->seen[count] = elem__fire_look(fire, &sight, entry);
        count += order->seen[count].draws != 0;
    }
    elem__fire_sort(order->seen, order->seen + count, count);
    for (int draw = 0; draw < ELEM__FIRE_DRAWS; draw++)
        order->starts[draw + 1] = elem__fire_list_draw(fire, draw, count, order->starts[draw]);
    elem__hearth_commit(el, &order->list, order->starts[ELEM__FIRE_DRAWS]);
}
