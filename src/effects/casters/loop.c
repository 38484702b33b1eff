/* The loop in which the host draws into our maps, and the ways in which it can end. */
#include "effects/casters/internal.h"
#include "world/shadow_maps.h"

static elem_view elem__caster_view(const elem_casters *casters, const elem__caster_box *box) {
    const elem__axes *axes = &casters->effect.el->axes;
    const elem__caster_loop *loop = &casters->loop;
    int lamp = box->half[0] == 0;
    elem_view pass = elem_view_make(NULL, NULL);
    elem__vec eye = elem__point_out(
        axes, elem__add(box->center, elem__scale(box->axes[2], lamp ? 0 : box->half[2])));
    for (int i = 0; i < 3; i++) {
        elem__vec row = elem__direction_out(axes, box->axes[i]);
        pass.view[i] = (float)row.x;
        pass.view[4 + i] = (float)row.y;
        pass.view[8 + i] = (float)row.z;
        pass.view[12 + i] = (float)-elem__dot(row, eye);
    }
    pass.view[15] = 1;
    double least = loop->zero_to_one ? 0 : -1;
    double first = loop->set->reversed ? 1 : least, span = 1 + least - 2 * first; /* of NDC z */
    double nearest = box->half[1] / axes->meters, farthest = box->half[2] / axes->meters;
    float *p = pass.projection;
    if (lamp) {
        double gain = span * farthest / (farthest - nearest);
        p[0] = p[5] = (float)ELEM_GPU_LAMP_FACE;
        p[10] = (float)-(first + gain);
        p[11] = -1;
        p[14] = (float)(-gain * nearest);
    } else {
        p[0] = (float)(axes->meters / box->half[0]);
        p[5] = (float)(axes->meters / box->half[1]);
        p[10] = (float)(-span / (2 * farthest));
        p[14] = (float)first;
        p[15] = 1;
    }
    p[5] = loop->flipped ? -p[5] : p[5];
    pass.reversed_depth = loop->set->reversed;
    return pass;
}

/* Whatever the host did in the last pass, each starts alike. The scissor keeps a glClear of the
 * host's to the tile. */
static void elem__caster_bind(elem_casters *casters, int map) {
    elem__caster_loop *loop = &casters->loop;
    elem__state *held = &loop->held;
    int tile[4], atlas = elem__caster_tile(casters, map, tile), reversed = loop->set->reversed;
    int lamp = atlas == ELEM__LAMP_ATLAS;
    const float empty = reversed ? 0.0f : 1.0f;
    loop->framebuffer = loop->set->atlases[atlas].framebuffer;
    elem__state_doubt(held);
    elem__state_set(held, ELEM__STATE_DRAW_FRAMEBUFFER, loop->framebuffer);
    elem__state_set4(held, ELEM__STATE_VIEWPORT, tile[0], tile[1], tile[2], tile[3]);
    elem__state_set4(held, ELEM__STATE_SCISSOR, tile[0], tile[1], tile[2], tile[3]);
    elem__state_set(held, ELEM__STATE_SCISSOR_TEST, 1);
    elem__state_set(held, ELEM__STATE_DEPTH_TEST, 1);
    elem__state_set(held, ELEM__STATE_DEPTH_MASK, 1);
    elem__state_set(held, ELEM__STATE_DEPTH_FUNC, reversed ? ELEM__GL_GEQUAL : ELEM__GL_LEQUAL);
    elem__state_set4(held, ELEM__STATE_DEPTH_RANGE, 0, 1, 0, 0);
    elem__state_set(held, ELEM__STATE_DEPTH_CLAMP, !lamp);
    elem__state_set(held, ELEM__STATE_DISCARD, 0);
    elem__state_set(held, ELEM__STATE_CULL, 0);
    elem__state_set(held, ELEM__STATE_OFFSET_FILL, lamp);
    if (lamp)
        elem__state_set4(held, ELEM__STATE_OFFSET, reversed ? -1.5 : 1.5, reversed ? -2 : 2, 0, 0);
    if (loop->rewound) {
        int clockwise = elem__state_host(held, ELEM__STATE_FRONT_FACE)->v[0] == (double)ELEM__GL_CW;
        elem__state_set(held, ELEM__STATE_FRONT_FACE, clockwise ? ELEM__GL_CCW : ELEM__GL_CW);
    }
    held->gl->ClearBufferfv(ELEM__GL_DEPTH, 0, &empty);
}

static int elem__caster_is_bound(const elem_casters *casters) {
    return casters->loop.framebuffer ==
           (unsigned)elem__gl_integer(&casters->effect.el->gpu->gl,
                                      ELEM__GL_DRAW_FRAMEBUFFER_BINDING);
}

/* A host that has abandoned the loop has gone on to set state of its own, which stays. */
ELEM__PRIVATE void elem__casters_close(elem_casters *casters, int abandoned) {
    elem_context *el = casters->effect.el;
    elem__caster_loop *loop = &casters->loop;
    if (!loop->set)
        return;
    if (el->env.refusal == ELEM_OK && abandoned) {
        elem__state_release(&loop->held);
    } else if (el->env.refusal == ELEM_OK) {
        elem__state_doubt(&loop->held);
        elem__state_restore(&loop->held);
    }
    casters->effect.provides =
        ELEM__NEED_LAMP_SHADOWS | (loop->set->maps[0].box.half[2] > 0 ? ELEM__NEED_SHADOW : 0) |
        (casters->desc.no_indoors ? 0 : ELEM__NEED_ROOFS | ELEM__NEED_INDOORS);
    loop->set = NULL;
    el->casting = NULL;
    elem__view_forget(el);
}

/* See elem_context.casting. */
static int elem__casters_interrupt(elem_context *el, const elem_view *view, int draws) {
    elem_casters *casters = elem_get_casters(el);
    const elem__caster_loop *loop = &casters->loop;
    if (elem__caster_is_bound(casters)) {
        elem_view pass = elem__caster_view(casters, &loop->set->maps[loop->drawing].box);
        if (!draws || (view && !memcmp(view->view, pass.view, sizeof pass.view))) /* NOLINT */
            return 1;
    }
    (void)ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                     "the casters' loop was left before elem_casters_next returned 0, and has been "
                     "ended now: call elem_casters_end to leave it early");
    elem__casters_close(casters, 1);
    casters->loop.cut = 1;
    return 0;
}

/* The one that has this very camera, else the one that has waited longest. */
static elem__caster_set *elem__casters_choose(elem_casters *casters, const elem_view *view) {
    elem__caster_set *chosen = casters->sets;
    for (elem__caster_set *set = chosen; set < casters->sets + casters->desc.views; set++) {
        if (!memcmp(&set->view, view, sizeof *view)) /* NOLINT: the same bits */
            return set;
        chosen = set->used < chosen->used ? set : chosen;
    }
    return chosen;
}

static elem_result elem__casters_open(elem_casters *casters, const elem_view *view,
                                      const elem_view *pass) {
    elem_context *el = casters->effect.el;
    elem__caster_loop *loop = &casters->loop;
    const elem__gl *gl = &el->gpu->gl;
    float range[2] = {0, 1};
    if (!casters->tuned)
        ELEM__TRY(elem__casters_tune(&casters->effect));
    ELEM__TRY(elem__view_begin(el, view));
    gl->GetFloatv(ELEM__GL_DEPTH_RANGE, range);
    elem__caster_set *set = elem__casters_choose(casters, view);
    casters->epoch += !casters->still;
    casters->still = 0;
    set->used = ++casters->loops;
    elem__casters_place(casters, set, el->camera.reversed != (range[1] < range[0]));
    loop->set = set;
    loop->pass = pass;
    loop->next = 0;
    loop->drawing = -1;
    loop->zero_to_one = elem__gl_integer(gl, ELEM__GL_CLIP_DEPTH_MODE) == ELEM__GL_ZERO_TO_ONE;
    loop->flipped = elem__gl_integer(gl, ELEM__GL_CLIP_ORIGIN) == ELEM__GL_UPPER_LEFT;
    loop->rewound = loop->flipped != el->camera.mirrored;
    el->casting = elem__casters_interrupt;
    return ELEM_OK;
}

/* Hands out the next map that is due, or else ends the loop. */
static elem_result elem__casters_step(elem_casters *casters, elem_view *pass) {
    elem__caster_loop *loop = &casters->loop;
    elem__caster_set *set = loop->set;
    if (loop->drawing >= 0) {
        elem__caster_map *drawn = &set->maps[loop->drawing];
        drawn->due = 0;
        drawn->epoch = casters->epoch;
        drawn->time = set->time;
    }
    while (loop->next < ELEM__CASTER_MAPS && !set->maps[loop->next].due)
        loop->next++;
    if (loop->next == ELEM__CASTER_MAPS) {
        set->version += loop->drawing >= 0;
        elem__casters_close(casters, 0);
        ELEM__TRY(elem__casters_digest(casters, set));
        if (set->copied)
            elem__casters_copy(casters, set);
        return ELEM_OK;
    }
    loop->drawing = loop->next++;
    *pass = elem__caster_view(casters, &set->maps[loop->drawing].box);
    elem__caster_bind(casters, loop->drawing);
    return ELEM_OK;
}

/* A call that does not go on with the open loop is a nested one, or follows one that was left. No
 * such mistake may make the host's `while` endless. */
static elem_result elem__casters_next(elem_casters *casters, const elem_view *view, elem_view *pass,
                                      int *draws) {
    elem_context *el = casters->effect.el;
    elem__caster_loop *loop = &casters->loop;
    if (!view || !pass || view == pass)
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "view and pass must be two different structs, and not NULL");
    int same_frame = loop->set && el->time == loop->set->time, restarted = loop->restarted;
    if (same_frame && pass != loop->pass && elem__caster_is_bound(casters))
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "the casters' loop is under way already, and does not nest");
    loop->restarted =
        loop->cut || (loop->set && !(same_frame && pass == loop->pass &&
                                     !memcmp(view, &loop->set->view, sizeof *view))); /* NOLINT */
    loop->cut = 0;
    if (loop->restarted || !casters->effect.enabled)
        elem__casters_close(casters, 1);
    if (loop->restarted && restarted) {
        loop->restarted = 0;
        return ELEM__FAIL(&el->env, ELEM_ERROR_ARGUMENT,
                          "the casters' loop keeps starting anew: within it, change neither the "
                          "clock nor the view, and do not call elem_draw");
    }
    if (!casters->effect.enabled)
        return ELEM_OK;
    if (!loop->set)
        ELEM__TRY(elem__casters_open(casters, view, pass));
    elem_result result = elem__casters_step(casters, pass);
    *draws = loop->set != NULL;
    return result;
}

ELEM_API int elem_casters_next(elem_casters *casters, const elem_view *view, elem_view *pass) {
    int draws = 0;
    if (!casters) {
        elem__log_null(__func__, "casters");
        return 0;
    }
    elem__enter(casters->effect.el, __func__);
    elem__leave(casters->effect.el, elem__casters_next(casters, view, pass, &draws));
    return draws;
}

static elem_result elem__casters_end(elem_casters *casters) {
    elem__casters_close(casters, 0);
    casters->loop.restarted = casters->loop.cut = 0;
    return ELEM_OK;
}

ELEM_API elem_result elem_casters_end(elem_casters *casters) {
    ELEM__REQUIRE(casters);
    elem__enter(casters->effect.el, __func__);
    return elem__leave(casters->effect.el, elem__casters_end(casters));
}
