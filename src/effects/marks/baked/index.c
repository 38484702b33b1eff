/* The index of a mesh: its triangles in Morton order, under a complete tree of bounding boxes. */
#include "effects/marks/internal.h"

enum {
    ELEM__INDEX_FAN = 8,    /* triangles in a leaf, and children of a node */
    ELEM__INDEX_LEVELS = 10 /* enough for ELEM_MAX_MESH_TRIANGLES */
};

typedef struct elem__index_bounds {
    float low[3], high[3];
} elem__index_bounds;

/* One allocation: this, then the nodes, then the triangles. Level 0 is the leaves. */
struct elem_mesh_index {
    elem_callbacks callbacks;
    uint32_t vertex_count, triangle_count;
    int levels;
    uint32_t first[ELEM__INDEX_LEVELS + 1]; /* each level's first node, then the count of all */
    elem__index_bounds *nodes;
    uint32_t *triangles;
};

typedef struct elem__index_entry {
    uint64_t key;
    uint32_t triangle;
} elem__index_entry;

static const elem__index_bounds elem__index_nothing = {{3e38f, 3e38f, 3e38f},
                                                       {-3e38f, -3e38f, -3e38f}};

static void elem__index_widen(elem__index_bounds *bounds, const float low[3], const float high[3]) {
    for (int axis = 0; axis < 3; axis++) {
        bounds->low[axis] = low[axis] < bounds->low[axis] ? low[axis] : bounds->low[axis];
        bounds->high[axis] = high[axis] > bounds->high[axis] ? high[axis] : bounds->high[axis];
    }
}

static elem_result elem__index_take(elem__index_bounds *bounds, const elem__mesh *mesh,
                                    uint32_t vertex) {
    float p[3];
    ELEM__TRY(elem__mesh_position(mesh, vertex, p));
    elem__index_widen(bounds, p, p);
    return ELEM_OK;
}

static elem_result elem__index_take_triangle(elem__index_bounds *bounds, const elem__mesh *mesh,
                                             uint32_t triangle) {
    uint32_t corners[3];
    ELEM__TRY(elem__mesh_corners(mesh, triangle, corners));
    for (int i = 0; i < 3; i++)
        ELEM__TRY(elem__index_take(bounds, mesh, corners[i]));
    return ELEM_OK;
}

/* Moves each of 21 bits to three times its place. */
static uint64_t elem__index_spread(uint64_t x) {
    x = (x | x << 32) & 0x001F00000000FFFFull;
    x = (x | x << 16) & 0x001F0000FF0000FFull;
    x = (x | x << 8) & 0x100F00F00F00F00Full;
    x = (x | x << 4) & 0x10C30C30C30C30C3ull;
    return (x | x << 2) & 0x1249249249249249ull;
}

/* The cells are cubes, 2^21 along the mesh's longest side, so that a level stays finely sorted
 * beside its distant backdrop. */
static elem_result elem__index_keys(const elem__mesh *mesh, elem__index_entry *entries) {
    elem__index_bounds all = elem__index_nothing;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        ELEM__TRY(elem__index_take(&all, mesh, vertex));
    double side = 1e-30;
    for (int axis = 0; axis < 3; axis++)
        side = fmax(side, (double)all.high[axis] - all.low[axis]);
    double cells_per_unit = 0x1FFFFF / side;
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        elem__index_bounds own = elem__index_nothing;
        ELEM__TRY(elem__index_take_triangle(&own, mesh, triangle));
        entries[triangle].triangle = triangle;
        for (int axis = 0; axis < 3; axis++) {
            double middle = ((double)own.low[axis] + own.high[axis]) / 2 - all.low[axis];
            entries[triangle].key |= elem__index_spread((uint32_t)(middle * cells_per_unit))
                                     << axis;
        }
    }
    return ELEM_OK;
}

/* A radix sort by the keys' low `bits`. `entries` has room for twice `count`, and the result is in
 * the half that is returned. */
static elem__index_entry *elem__index_sort(elem__index_entry *entries, size_t count, int bits) {
    enum { ELEM__INDEX_DIGIT = 11, ELEM__INDEX_MASK = (1 << ELEM__INDEX_DIGIT) - 1 };
    elem__index_entry *from = entries, *to = entries + count;
    for (int shift = 0; shift < bits; shift += ELEM__INDEX_DIGIT) {
        uint32_t next[ELEM__INDEX_MASK + 2];
        memset(next, 0, sizeof next);
        for (size_t i = 0; i < count; i++)
            next[(from[i].key >> shift & ELEM__INDEX_MASK) + 1]++;
        for (int digit = 0; digit < ELEM__INDEX_MASK; digit++)
            next[digit + 1] += next[digit];
        for (size_t i = 0; i < count; i++)
            to[next[from[i].key >> shift & ELEM__INDEX_MASK]++] = from[i];
        elem__index_entry *emptied = from;
        from = to;
        to = emptied;
    }
    return from;
}

static elem_result elem__index_fill(elem_mesh_index *index, const elem__mesh *mesh,
                                    elem__index_entry *entries) {
    ELEM__TRY(elem__index_keys(mesh, entries));
    entries = elem__index_sort(entries, mesh->triangle_count, 63);
    for (uint32_t node = 0; node < index->first[index->levels]; node++)
        index->nodes[node] = elem__index_nothing;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        index->triangles[i] = entries[i].triangle;
        ELEM__TRY(elem__index_take_triangle(index->nodes + i / ELEM__INDEX_FAN, mesh,
                                            entries[i].triangle));
    }
    for (int level = 1; level < index->levels; level++) {
        const elem__index_bounds *below = index->nodes + index->first[level - 1];
        for (uint32_t i = 0; i < index->first[level] - index->first[level - 1]; i++)
            elem__index_widen(index->nodes + index->first[level] + i / ELEM__INDEX_FAN,
                              below[i].low, below[i].high);
    }
    return ELEM_OK;
}

static elem_mesh_index *elem__index_allocate(const elem__mesh *mesh) {
    elem_mesh_index head;
    memset(&head, 0, sizeof head);
    head.callbacks = mesh->env->callbacks;
    head.vertex_count = mesh->vertex_count;
    head.triangle_count = mesh->triangle_count;
    uint32_t count = mesh->triangle_count;
    do {
        count = (count + ELEM__INDEX_FAN - 1) / ELEM__INDEX_FAN;
        head.first[head.levels + 1] = head.first[head.levels] + count;
        head.levels++;
    } while (count > 1);
    size_t nodes = head.first[head.levels];
    elem_mesh_index *index = (elem_mesh_index *)elem__env_alloc(
        mesh->env, 1,
        sizeof head + nodes * sizeof *head.nodes + head.triangle_count * sizeof *head.triangles);
    if (!index)
        return NULL;
    *index = head;
    index->nodes = (elem__index_bounds *)(void *)(index + 1);
    index->triangles = (uint32_t *)(void *)(index->nodes + nodes);
    return index;
}

ELEM_API elem_mesh_index *elem_mesh_index_create(const elem_mesh *mesh,
                                                 const elem_callbacks *callbacks) {
    elem__env env;
    elem__mesh source;
    if (elem__env_init(&env, callbacks, __func__) != ELEM_OK ||
        elem__mesh_open(&source, &env, mesh) != ELEM_OK)
        return NULL;
    elem_mesh_index *index = elem__index_allocate(&source);
    if (!index)
        return NULL;
    elem__index_entry *entries =
        (elem__index_entry *)elem__env_alloc(&env, source.triangle_count, 2 * sizeof *entries);
    if (!entries || elem__index_fill(index, &source, entries) != ELEM_OK) {
        elem__env_free(&env, index);
        index = NULL;
    }
    elem__env_free(&env, entries);
    return index;
}

ELEM_API void elem_mesh_index_destroy(elem_mesh_index *index) {
    elem__env env;
    if (index && elem__env_init(&env, &index->callbacks, __func__) == ELEM_OK)
        elem__env_free(&env, index);
}

/* Along each of the box's axes, takes the corners that lie least and most far. They are placed by
 * the same arithmetic as vertices, so rounding cannot drop a triangle that a scan would keep. */
static int elem__index_reaches(const elem__index_bounds *bounds, const elem__mesh_box *box) {
    for (int axis = 0; axis < 3; axis++) {
        float least[3], most[3];
        for (int i = 0; i < 3; i++) {
            least[i] = box->rows[axis][i] < 0 ? bounds->high[i] : bounds->low[i];
            most[i] = box->rows[axis][i] < 0 ? bounds->low[i] : bounds->high[i];
        }
        if (elem__mesh_box_at(box, axis, least) > 1 || elem__mesh_box_at(box, axis, most) < -1)
            return 0;
    }
    return 1;
}

/* Visits a group of siblings; those below level 0 are triangles. */
static elem_result elem__index_visit(const elem_mesh_index *index, int level, uint32_t group,
                                     const elem__mesh_box *box, elem__mesh_list *found) {
    uint32_t count =
        level < 0 ? index->triangle_count : index->first[level + 1] - index->first[level];
    for (uint32_t i = group * ELEM__INDEX_FAN; i < (group + 1) * ELEM__INDEX_FAN && i < count; i++)
        if (level < 0)
            ELEM__TRY(elem__mesh_list_add(found, index->triangles[i]));
        else if (elem__index_reaches(index->nodes + index->first[level] + i, box))
            ELEM__TRY(elem__index_visit(index, level - 1, i, box, found));
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__mesh_search(const elem__mesh *mesh, const elem_mesh_index *index,
                                            const elem__mesh_box *box, elem__mesh_list *found) {
    if (index->vertex_count != mesh->vertex_count || index->triangle_count != mesh->triangle_count)
        return ELEM__FAIL(mesh->env, ELEM_ERROR_ARGUMENT,
                          "params.index is of another mesh, with %lu vertices and %lu triangles",
                          (unsigned long)index->vertex_count, (unsigned long)index->triangle_count);
    ELEM__TRY(elem__index_visit(index, index->levels - 1, 0, box, found));
    elem__index_entry *entries =
        (elem__index_entry *)elem__env_alloc(mesh->env, found->count, 2 * sizeof *entries);
    if (!entries)
        return ELEM_ERROR_MEMORY;
    for (size_t i = 0; i < found->count; i++)
        entries[i].key = found->items[i];
    const elem__index_entry *sorted = elem__index_sort(entries, found->count, 32);
    for (size_t i = 0; i < found->count; i++)
        found->items[i] = (uint32_t)sorted[i].key;
    elem__env_free(mesh->env, entries);
    return ELEM_OK;
}
