#include "support/stage.h"
#include "support/gl_state.h"

#define PART(NAME, name) #name,
const char *const part_names[PART_COUNT] = {
#include "support/parts/list.h"
};
#undef PART

#define PART(NAME, name) &name##_part,
const stage_part *const stage_parts[PART_COUNT] = {
#include "support/parts/list.h"
};
#undef PART

static gl_state before_call;

void stage_before(const stage *s) {
    if (s->hostile) {
        gl_state_scramble();
        gl_state_read(&before_call);
    }
}

void stage_after(stage *s, int failed, const char *call) {
    s->failures += failed;
    if (s->hostile) {
        gl_state_assert_unchanged(&before_call, call);
        gl_state_reset();
    }
}

stage stage_on(elem_context *context) {
    return (stage){.el = context, .to_host = GLM_MAT4_IDENTITY_INIT, .unit = 1};
}

void stage_place(const stage *s, float x, float y, float z, float *out) {
    glm_mat4_mulv3((vec4 *)s->to_host, (vec3){x, y, z}, 1, out);
}

void stage_turn(const stage *s, float x, float y, float z, float *out) {
    glm_mat4_mulv3((vec4 *)s->to_host, (vec3){x, y, z}, 0, out);
}

void stage_extents(const stage *s, float x, float y, float z, float *out) {
    stage_turn(s, x, y, z, out);
    glm_vec3_abs(out, out);
}

void stage_create(stage *s, part which) {
    STAGE_CALL(s, !(s->parts[which] = stage_parts[which]->create(s)));
}

elem_sweep stage_sweep(const stage *s) {
    elem_sweep sweep = elem_sweep_defaults();
    stage_place(s, 1, 1, -6, sweep.mouth);
    sweep.drop = s->unit;
    sweep.reach_near = 2 * s->unit;
    sweep.reach_far = 7 * s->unit;
    return sweep;
}

void stage_update(stage *s, part which) {
    stage_parts[which]->update(s);
}

elem_result stage_draw_part(const stage *s, part which, const elem_view *view) {
    return stage_parts[which]->draw(s->parts[which], view);
}

void stage_fill(stage *s) {
    for (int which = PART_COUNT - 1; which >= 0;
         which--) { /* lightning sets the time for the paving */
        stage_create(s, which);
        stage_update(s, which);
    }
    STAGE_CALL(s, elem_set_time(s->el, s->strike));
    assert_int_equal(s->failures, 0);
}

void stage_enable(stage *s, unsigned parts) {
    for (int which = 0; which < PART_COUNT; which++)
        assert_ok(elem_enable(s->el, s->parts[which], parts >> which & 1));
}

elem_view stage_view(const stage *s) {
    elem_view view = view_look((vec3){0.5f, 2.5f, 7}, (vec3){0, 1.3f, 0}, 1);
    mat4 eye, from_host;
    memcpy(eye, view.view, sizeof eye);
    glm_mat4_inv((vec4 *)s->to_host, from_host);
    glm_mat4_mul(eye, from_host, eye);
    for (int i = 0; i < 16; i++) /* the host's eye space is in its own units too */
        view.view[i] = eye[i / 4][i % 4] * (i % 4 < 3 ? s->unit : 1);
    view.projection[14] *= s->unit;
    return view;
}

void stage_draw_host(const stage *s, const elem_view *view) {
    static const float boxes[3][6] = {
        {0, -1, 0, 30, 1, 30}, {-4, 1.5f, -2, 1, 1.5f, 0.5f}, {3, 1, 0, 0.3f, 1, 0.3f}};
    float grey = s->finished ? 124 / 255.0f : 0.20156f; /* the same light */
    for (int i = 0; i < 3; i++) {
        vec3 center, half;
        stage_place(s, boxes[i][0], boxes[i][1], boxes[i][2], center);
        stage_extents(s, boxes[i][3], boxes[i][4], boxes[i][5], half);
        host_box(view, center, half, (vec3){grey, grey, grey});
    }
}
