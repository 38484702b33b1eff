#include "support/stage.h"

image stage_plain_shot(stage *s, const void *view) {
    framebuffer target = target_float(STAGE_WIDTH, STAGE_HEIGHT);
    elem_view used = view ? *(const elem_view *)view : stage_view(s);
    stage_draw_host(s, &used);
    STAGE_CALL(s, elem_draw(s->el, &used));
    image radiance = image_read(&target);
    assert_true(image_is_sane(radiance));
    framebuffer_free(&target);
    return image_finish(radiance);
}

static unsigned needed_by(int which) {
    return which < PART_COUNT ? stage_parts[which]->needs : 0;
}

static image shoot(stage *s, unsigned parts, stage_shot shot, const void *how) {
    stage_enable(s, parts);
    image picture = shot(s, how);
    assert_int_equal(s->failures, 0);
    return picture;
}

static unsigned parts_of(int which) {
    return which == PART_COUNT ? ALL_PARTS : 1u << which | needed_by(which);
}

album stage_album(stage *s, stage_shot shot, const void *how) {
    album made;
    for (int which = 0; which <= PART_COUNT; which++) {
        image without = shoot(s, needed_by(which), shot, how);
        made.pictures[which] = shoot(s, parts_of(which), shot, how);
        made.effect[which] = image_rms_difference(made.pictures[which], without);
        if (!(made.effect[which] > 2 / 255.0))
            fail_msg("part %d hardly shows: %g", which, made.effect[which]);
    }
    return made;
}

void stage_compare(stage *s, const album *reference, stage_shot shot, const void *how, double share,
                   double floor, const char *label) {
    image pictures[PART_COUNT + 1];
    double differences[PART_COUNT + 1];
    int wrong = 0;
    for (int which = 0; which <= PART_COUNT; which++) {
        pictures[which] = shoot(s, parts_of(which), shot, how);
        differences[which] = image_rms_difference(pictures[which], reference->pictures[which]);
    }
    for (int which = 0; which <= PART_COUNT; which++) {
        const char *name = which < PART_COUNT ? part_names[which] : "all";
        image picture = pictures[which];
        double difference = differences[which];
        /* A part that shows through relighting is not charged with that part's own difference. */
        double lent = needed_by(which) >> PART_RELIGHT & 1 ? differences[PART_RELIGHT] : 0;
        if (getenv("ELEM_TEST_VERBOSE"))
            print_message("%s: %s differs by %g of %g\n", label, name, difference,
                          reference->effect[which]);
        if (difference <= floor + share * reference->effect[which] + lent)
            continue;
        char path[128];
        snprintf(path, sizeof path, "build/failed-%s-%s.png", label, name);
        image_save(picture, path);
        snprintf(path, sizeof path, "build/wanted-%s-%s.png", label, name);
        image_save(reference->pictures[which], path);
        print_error("%s: %s is off by %.4f of %.4f; see %s\n", label, name, difference,
                    reference->effect[which], path);
        wrong++;
    }
    s->mismatches += wrong;
}
