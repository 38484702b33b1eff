/* Merges more lamps than a view has room for, after Walter et al., "Lightcuts" (2005). The lamps
 * are the leaves of a binary tree that is fixed in the world. Each node hands one lamp up to its
 * parent. If it is worth parting, its other lamp is kept; if not, that one's light joins the first.
 * Between the two the light moves over gradually, and all weights are smooth in the camera, so
 * nothing pops. */
#include "world/internal.h"

typedef struct elem__lamp_tree {
    elem_context *el;
    elem__lamp_entry *entries;
    double best[ELEM_GPU_LAMPS]; /* the greatest worths, falling; the last is not parted */
} elem__lamp_tree;

/* The lamps under a node, weighted by their scores. */
typedef struct elem__lamp_group {
    elem__vec center;
    double score, variance;
    int node;
} elem__lamp_group;

/* A lamp while others join it. Its direction is not of unit length. */
typedef struct elem__lamp_blend {
    elem__lamp lamp;
    double score, visible;
    double inner, outer; /* cosines; -1 for a point light */
} elem__lamp_blend;

/* 20 bits of sixteenths of a metre, spread to every third bit. */
static uint64_t elem__lamp_key_part(double meters) {
    uint64_t bits = (uint64_t)(int64_t)floor(elem__clamp(meters, -1e15, 1e15) * 16) & 0xFFFFFu;
    bits = (bits | bits << 32) & 0x001F00000000FFFFull;
    bits = (bits | bits << 16) & 0x001F0000FF0000FFull;
    bits = (bits | bits << 8) & 0x100F00F00F00F00Full;
    bits = (bits | bits << 4) & 0x10C30C30C30C30C3ull;
    return (bits | bits << 2) & 0x1249249249249249ull;
}

/* The top bits keep spots from point lights, and lamps in boxes from those in the open. */
static uint64_t elem__lamp_key(const elem__lamp *lamp) {
    uint64_t spot = elem__dot(lamp->direction, lamp->direction) > 0, boxed = lamp->box_half.x > 0;
    return spot << 61 | boxed << 60 | elem__lamp_key_part(lamp->position.y) << 2 |
           elem__lamp_key_part(lamp->position.z) << 1 | elem__lamp_key_part(lamp->position.x);
}

/* Halves a run of entries at the highest bit in which their keys differ, and returns where. */
static int elem__lamps_partition(elem__lamp_entry *entries, int first, int end) {
    uint64_t bit = 0;
    for (int i = first + 1; i < end; i++)
        bit |= entries[i].key ^ entries[first].key;
    if (bit == 0)
        return (first + end) / 2;
    for (int shift = 1; shift < 64; shift *= 2)
        bit |= bit >> shift;
    bit ^= bit >> 1;
    int middle = first;
    for (int i = first; i < end; i++)
        if (!(entries[i].key & bit)) {
            elem__lamp_entry low = entries[i];
            entries[i] = entries[middle];
            entries[middle++] = low;
        }
    return middle;
}

static void elem__lamp_tree_rank(elem__lamp_tree *tree, double worth) {
    int at = ELEM_GPU_LAMPS - 1;
    if (worth <= tree->best[at])
        return;
    for (; at > 0 && tree->best[at - 1] < worth; at--)
        tree->best[at] = tree->best[at - 1];
    tree->best[at] = worth;
}

/* Parting is worth the light that a merge would move, times how far. That is 0 as either half
 * leaves the view. The recursion is no deeper than the bits of a key and of a count. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static elem__lamp_group elem__lamp_tree_build(elem__lamp_tree *tree, int first, int end) {
    elem__lamp_group group;
    if (end - first == 1) {
        group.center = elem__lamp_of(&tree->el->world->lamps, &tree->entries[first])->position;
        group.score = tree->entries[first].score;
        group.variance = 0.01; /* lamps in one place may differ in other ways */
        group.node = 0;
        return group;
    }
    group.node = elem__lamps_partition(tree->entries, first, end);
    elem__lamp_group a = elem__lamp_tree_build(tree, first, group.node);
    elem__lamp_group b = elem__lamp_tree_build(tree, group.node, end);
    elem__vec gap = elem__sub(b.center, a.center);
    double share = b.score / (a.score + b.score), gap2 = elem__dot(gap, gap);
    group.center = elem__lerp(a.center, b.center, share);
    group.score = a.score + b.score;
    group.variance = elem__mix(a.variance, b.variance, share) + share * (1 - share) * gap2;

    elem__lamp_entry *node = &tree->entries[group.node];
    node->worth = a.score * share * sqrt(gap2 + a.variance + b.variance);
    node->halves[0] = a.node;
    node->halves[1] = b.node;
    elem__lamp_tree_rank(tree, node->worth);
    return group;
}

static void elem__lamp_blend_start(elem_context *el, const elem__lamp_entry *entry,
                                   elem__lamp_blend *blend) {
    blend->lamp = elem__lamp_now(el, entry);
    int spot = elem__dot(blend->lamp.direction, blend->lamp.direction) > 0;
    blend->score = entry->score;
    blend->visible = entry->visible;
    blend->inner = spot ? cos(blend->lamp.inner_angle) : -1;
    blend->outer = spot ? cos(blend->lamp.outer_angle) : -1;
}

/* How much of the picture's light a unit of its colour gives. This is what a merge keeps. */
static double elem__lamp_blend_yield(const elem_context *el, const elem__lamp_blend *blend) {
    elem__vec p = elem__sub(blend->lamp.position, el->camera.eye);
    double cone = 1e-6 + 1 - (2 * blend->inner + blend->outer) / 3; /* its edge is squared */
    return blend->visible * cone / (elem__dot(p, p) + 1);
}

/* Spots that point apart open up toward a point light. */
static void elem__lamp_blend_cone(elem__lamp_blend *a, const elem__lamp_blend *b, double t) {
    double aimed = elem__mix(elem__length(a->lamp.direction), elem__length(b->lamp.direction), t);
    if (aimed == 0)
        return;
    a->lamp.direction = elem__lerp(a->lamp.direction, b->lamp.direction, t);
    double agreement = fmin(elem__length(a->lamp.direction) / aimed, 1);
    a->inner = elem__mix(-1, elem__mix(a->inner, b->inner, t), agreement);
    a->outer = elem__mix(-1, elem__mix(a->outer, b->outer, t), agreement);
}

/* A lamp with no box counts as having one around its range. */
static void elem__lamp_blend_box(elem__lamp *a, elem__lamp b, double t) {
    if (a->box_half.x == 0 || b.box_half.x == 0) {
        elem__lamp *open = a->box_half.x == 0 ? a : &b;
        open->box_yaw = open == a ? b.box_yaw : a->box_yaw;
        open->box_center = open->position;
        open->box_half = elem__v(open->range, open->range, open->range);
    }
    a->box_center = elem__lerp(a->box_center, b.box_center, t);
    a->box_half = elem__lerp(a->box_half, b.box_half, t);
    a->box_yaw = elem__mix(a->box_yaw, b.box_yaw, t);
}

/* Moves a share of b's light into a. */
static void elem__lamp_blend_join(const elem_context *el, elem__lamp_blend *a,
                                  const elem__lamp_blend *b, double share) {
    elem__vec light = elem__add(elem__scale(a->lamp.color, elem__lamp_blend_yield(el, a)),
                                elem__scale(b->lamp.color, elem__lamp_blend_yield(el, b) * share));
    a->score += share * b->score;
    double t = share * b->score / a->score;
    if (a->lamp.box_half.x > 0 || b->lamp.box_half.x > 0)
        elem__lamp_blend_box(&a->lamp, b->lamp, t);
    elem__lamp_blend_cone(a, b, t);
    a->visible = elem__mix(a->visible, b->visible, t);
    a->lamp.position = elem__lerp(a->lamp.position, b->lamp.position, t);
    a->lamp.range = elem__mix(a->lamp.range, b->lamp.range, t);
    a->lamp.radius = elem__mix(a->lamp.radius, b->lamp.radius, t);
    a->lamp.warmth = elem__mix(a->lamp.warmth, b->lamp.warmth, t);
    a->lamp.color = elem__scale(light, 1 / elem__lamp_blend_yield(el, a));
}

static void elem__lamp_blend_keep(elem_context *el, const elem__lamp_blend *blend, double share) {
    elem__lamp lamp = blend->lamp;
    lamp.color = elem__scale(lamp.color, share);
    lamp.warmth *= share;
    lamp.direction = elem__normalize(lamp.direction);
    if (elem__length(lamp.direction) > 0) {
        lamp.inner_angle = acos(elem__clamp(blend->inner, -1, 1));
        lamp.outer_angle = acos(elem__clamp(blend->outer, -1, 1));
    }
    elem__lamp_keep(&el->world->lamps, &lamp, blend->score * share);
}

/* Keeps the lamps of a subtree, but for one, which it leaves in `rest`. Node 0 is a leaf. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void elem__lamp_tree_cut(const elem__lamp_tree *tree, int first, int middle,
                                elem__lamp_blend *rest) {
    if (middle == 0) {
        elem__lamp_blend_start(tree->el, &tree->entries[first], rest);
        return;
    }
    const elem__lamp_entry *node = &tree->entries[middle];
    elem__lamp_blend other;
    elem__lamp_tree_cut(tree, first, node->halves[0], rest);
    elem__lamp_tree_cut(tree, middle, node->halves[1], &other);
    double cut = tree->best[ELEM_GPU_LAMPS - 1], parted = 0;
    if (node->worth > cut) {
        parted = elem__smoothstep(cut, 3 * cut + 1e-300, node->worth);
        elem__lamp_blend_keep(tree->el, &other, parted);
    }
    if (parted < 1)
        elem__lamp_blend_join(tree->el, rest, &other, 1 - parted);
}

ELEM__PRIVATE void elem__lamps_merge(elem_context *el) {
    const elem__lamp_choice *choice = &el->world->lamps;
    elem__lamp_tree tree;
    elem__lamp_blend rest;
    memset(&tree, 0, sizeof tree);
    tree.el = el;
    tree.entries = choice->entries;
    for (size_t i = 0; i < choice->entry_count; i++)
        tree.entries[i].key = elem__lamp_key(elem__lamp_of(choice, &tree.entries[i]));
    int root = elem__lamp_tree_build(&tree, 0, (int)choice->entry_count).node;
    elem__lamp_tree_cut(&tree, 0, root, &rest);
    elem__lamp_blend_keep(el, &rest, 1);
}
