/* Finds the corners of a mark's triangles that lie in one place, whatever their indices. */
#include "effects/marks/internal.h"

static int elem__joints_same(const float a[3], const float b[3]) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

/* The table's entry for a position: its joint's, or a free one. */
static uint32_t *elem__joints_entry(const elem__joints *joints, const float position[3]) {
    uint32_t bits[3], sum = 0;
    memcpy(bits, position, sizeof bits);
    for (int i = 0; i < 3; i++) /* -0 is 0 */
        sum = (sum >> 15 ^ sum) * 0x9E3779B1u + (bits[i] << 1 ? bits[i] : 0);
    size_t mask = joints->table_size - 1, at = elem__hash(sum) & mask;
    while (joints->table[at] &&
           !elem__joints_same(joints->items[joints->table[at] - 1].position, position))
        at = (at + 1) & mask;
    return joints->table + at;
}

/* The table stays at most half full. */
ELEM__PRIVATE elem_result elem__joints_reserve(elem__joints *joints, elem__pool *pool,
                                               size_t count) {
    size_t size = 16;
    while (size < 2 * count)
        size *= 2;
    ELEM__TRY(ELEM__RESERVE(pool, joints->items, joints->capacity, size / 2, joints->count));
    elem__pool_free(pool, joints->table);
    joints->table = (uint32_t *)elem__pool_alloc(pool, size, sizeof *joints->table);
    if (!joints->table)
        return ELEM_ERROR_MEMORY;
    joints->table_size = size;
    for (size_t i = 0; i < joints->count; i++)
        *elem__joints_entry(joints, joints->items[i].position) = (uint32_t)i + 1;
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__joints_meet(elem__joints *joints, elem__pool *pool,
                                            const float position[3], const float normal[3],
                                            uint32_t *index) {
    static const float none[3] = {0, 0, 0};
    if (2 * joints->count == joints->table_size)
        ELEM__TRY(elem__joints_reserve(joints, pool, joints->count + 1));
    uint32_t *entry = elem__joints_entry(joints, position);
    if (!*entry) {
        elem__joint *added = joints->items + joints->count++;
        memcpy(added->position, position, sizeof added->position);
        memcpy(added->normal, normal, sizeof added->normal);
        added->least_cos = 1;
        *entry = (uint32_t)joints->count;
    }
    *index = *entry - 1;
    elem__joint *joint = joints->items + *index;
    joint->creased |= !elem__joints_same(joint->normal, normal) || elem__joints_same(normal, none);
    return ELEM_OK;
}
