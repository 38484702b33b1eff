#include "gl/state.h"

typedef enum elem__state_kind {
    ELEM__KIND_SWITCH,
    ELEM__KIND_FIRST_SWITCH, /* of draw buffer or viewport 0 */
    ELEM__KIND_SCISSOR,
    ELEM__KIND_VIEWPORT,
    ELEM__KIND_DEPTH_RANGE,
    ELEM__KIND_COLOR_MASK,
    ELEM__KIND_BLEND_FUNC,
    ELEM__KIND_BLEND_EQUATION,
    ELEM__KIND_DEPTH_MASK,
    ELEM__KIND_DEPTH_FUNC,
    ELEM__KIND_CULL_MODE,
    ELEM__KIND_FRONT_FACE,
    ELEM__KIND_PROVOKING_VERTEX,
    ELEM__KIND_POLYGON_MODE,
    ELEM__KIND_OFFSET,
    ELEM__KIND_STENCIL_FUNC,
    ELEM__KIND_STENCIL_OP,
    ELEM__KIND_STENCIL_MASK,
    ELEM__KIND_PIXEL_STORE,
    ELEM__KIND_BUFFER,
    ELEM__KIND_PROGRAM,
    ELEM__KIND_VERTEX_ARRAY,
    ELEM__KIND_FRAMEBUFFER,
    ELEM__KIND_ACTIVE_TEXTURE,
    ELEM__KIND_TEXTURE,
    ELEM__KIND_SAMPLER,
    ELEM__KIND_IMAGE,
    ELEM__KIND_RANGE
} elem__state_kind;

typedef struct elem__state_row {
    elem__state_kind kind;
    unsigned slots;
    int group, neutral;
    unsigned target, queries[4];
} elem__state_row;

/* clang-format off */
#define ELEM__STATE_ROW(name, kind, slots, group, neutral, target, a, b, c, d) \
    {ELEM__KIND_##kind, slots, ELEM__##group, neutral, ELEM__GL_##target, \
     {ELEM__GL_##a, ELEM__GL_##b, ELEM__GL_##c, ELEM__GL_##d}},
static const elem__state_row elem__state_rows[] = {ELEM__STATE_TABLE(ELEM__STATE_ROW)};
/* clang-format on */

ELEM__PRIVATE void elem__state_init(elem__state *state, const elem__gl *gl) {
    elem__state_slot *slot = state->slots;
    state->gl = gl;
    for (int name = 0; name < ELEM__STATE_ROWS; name++) {
        state->rows[name] = slot;
        for (unsigned index = 0; index < elem__state_rows[name].slots; index++, slot++) {
            slot->name = (elem__state_name)name;
            slot->index = index;
        }
    }
}

static void elem__state_read(elem__state *state, elem__state_slot *slot) {
    static const unsigned image_queries[6] = {
        ELEM__GL_IMAGE_BINDING_NAME,  ELEM__GL_IMAGE_BINDING_LEVEL,  ELEM__GL_IMAGE_BINDING_LAYERED,
        ELEM__GL_IMAGE_BINDING_LAYER, ELEM__GL_IMAGE_BINDING_ACCESS, ELEM__GL_IMAGE_BINDING_FORMAT};
    const elem__gl *gl = state->gl;
    const elem__state_row *row = &elem__state_rows[slot->name];
    int ints[6] = {0, 0, 0, 0, 0, 0};
    int64_t range[2] = {0, 0};
    float floats[4] = {0, 0, 0, 0};
    if (row->kind == ELEM__KIND_TEXTURE || row->kind == ELEM__KIND_SAMPLER)
        elem__state_set(state, ELEM__STATE_ACTIVE_TEXTURE, ELEM__GL_TEXTURE0 + slot->index);
    switch (row->kind) {
    case ELEM__KIND_SWITCH:
        ints[0] = gl->IsEnabled(row->target + slot->index);
        break;
    case ELEM__KIND_FIRST_SWITCH: /* NVIDIA's plain queries do not answer for index 0 alone */
        ints[0] = gl->IsEnabledi(row->target, 0);
        break;
    case ELEM__KIND_SCISSOR:
    case ELEM__KIND_COLOR_MASK:
    case ELEM__KIND_BLEND_FUNC:
    case ELEM__KIND_BLEND_EQUATION:
        for (int i = 0; i < 4 && row->queries[i]; i++)
            gl->GetIntegeri_v(row->queries[i], 0, &ints[i]);
        break;
    case ELEM__KIND_IMAGE:
        for (int i = 0; i < 6; i++)
            gl->GetIntegeri_v(image_queries[i], slot->index, &ints[i]);
        break;
    case ELEM__KIND_RANGE:
        gl->GetIntegeri_v(row->queries[0], slot->index, ints);
        for (int i = 0; i < 2 && ints[0]; i++)
            gl->GetInteger64i_v(row->queries[i + 1], slot->index, &range[i]);
        break;
    case ELEM__KIND_VIEWPORT:
    case ELEM__KIND_DEPTH_RANGE:
        gl->GetFloatv(row->queries[0], floats);
        break;
    case ELEM__KIND_OFFSET:
        for (int i = 0; i < 2; i++)
            gl->GetFloatv(row->queries[i], &floats[i]);
        break;
    case ELEM__KIND_POLYGON_MODE: /* taken to be ours where it cannot be read, and so left alone */
        ints[0] = ELEM__GL_FILL;
        if (gl->polygon_mode)
            gl->GetIntegerv(row->queries[0], ints);
        if (!gl->compatibility)
            ints[1] = ints[0]; /* a core context may answer with one value */
        break;
    default:
        for (int i = 0; i < 4 && row->queries[i]; i++)
            gl->GetIntegerv(row->queries[i], &ints[i]);
    }
    for (int i = 0; i < 6; i++)
        slot->host.v[i] = ints[i];
    for (int i = 0; i < 4; i++)
        slot->host.v[i] += floats[i];
    for (int i = 0; i < 2; i++)
        slot->host.v[i + 1] += (double)range[i];
}

static void elem__state_write_range(const elem__gl *gl, unsigned target, unsigned index,
                                    const double v[3]) {
    unsigned buffer = (unsigned)v[0];
    ptrdiff_t start = (ptrdiff_t)v[1], size = (ptrdiff_t)v[2];
    if (size > 0) /* the plural calls leave the target's general binding alone */
        gl->BindBuffersRange(target, index, 1, &buffer, &start, &size);
    else
        gl->BindBuffersBase(target, index, 1, &buffer);
}

static void elem__state_write(elem__state *state, const elem__state_slot *slot) {
    const elem__gl *gl = state->gl;
    const elem__state_row *row = &elem__state_rows[slot->name];
    const double *v = slot->now.v;
    unsigned u[6];
    for (int i = 0; i < 6; i++)
        u[i] = row->kind == ELEM__KIND_OFFSET ? 0 : (unsigned)(int64_t)v[i];
    switch (row->kind) {
    case ELEM__KIND_SWITCH:
        (u[0] ? gl->Enable : gl->Disable)(row->target + slot->index);
        break;
    case ELEM__KIND_FIRST_SWITCH:
        (u[0] ? gl->Enablei : gl->Disablei)(row->target, 0);
        break;
    case ELEM__KIND_SCISSOR:
        gl->ScissorIndexed(0, (int)v[0], (int)v[1], (int)v[2], (int)v[3]);
        break;
    case ELEM__KIND_VIEWPORT:
        gl->ViewportIndexedf(0, (float)v[0], (float)v[1], (float)v[2], (float)v[3]);
        break;
    case ELEM__KIND_DEPTH_RANGE:
        gl->DepthRangeIndexed(0, v[0], v[1]);
        break;
    case ELEM__KIND_COLOR_MASK:
        gl->ColorMaski(0, u[0] != 0, u[1] != 0, u[2] != 0, u[3] != 0);
        break;
    case ELEM__KIND_BLEND_FUNC:
        gl->BlendFuncSeparatei(0, u[0], u[1], u[2], u[3]);
        break;
    case ELEM__KIND_BLEND_EQUATION:
        gl->BlendEquationSeparatei(0, u[0], u[1]);
        break;
    case ELEM__KIND_DEPTH_MASK:
        gl->DepthMask(u[0] != 0);
        break;
    case ELEM__KIND_DEPTH_FUNC:
        gl->DepthFunc(u[0]);
        break;
    case ELEM__KIND_CULL_MODE:
        gl->CullFace(u[0]);
        break;
    case ELEM__KIND_FRONT_FACE:
        gl->FrontFace(u[0]);
        break;
    case ELEM__KIND_PROVOKING_VERTEX:
        gl->ProvokingVertex(u[0]);
        break;
    case ELEM__KIND_POLYGON_MODE:
        gl->PolygonMode(ELEM__GL_FRONT_AND_BACK, u[0]);
        if (u[1] != u[0])
            gl->PolygonMode(ELEM__GL_BACK, u[1]);
        break;
    case ELEM__KIND_OFFSET:
        gl->PolygonOffset((float)v[0], (float)v[1]);
        break;
    case ELEM__KIND_STENCIL_FUNC:
        gl->StencilFuncSeparate(row->target, u[0], (int)v[1], u[2]);
        break;
    case ELEM__KIND_STENCIL_OP:
        gl->StencilOpSeparate(row->target, u[0], u[1], u[2]);
        break;
    case ELEM__KIND_STENCIL_MASK:
        gl->StencilMaskSeparate(row->target, u[0]);
        break;
    case ELEM__KIND_PIXEL_STORE:
        gl->PixelStorei(row->target, (int)v[0]);
        break;
    case ELEM__KIND_BUFFER:
        gl->BindBuffer(row->target, u[0]);
        break;
    case ELEM__KIND_PROGRAM: /* one marked for deletion went when ours took its place */
        gl->UseProgram(u[0] && (v[0] != slot->host.v[0] || gl->IsProgram(u[0])) ? u[0] : 0);
        break;
    case ELEM__KIND_VERTEX_ARRAY:
        gl->BindVertexArray(u[0]);
        break;
    case ELEM__KIND_FRAMEBUFFER:
        gl->BindFramebuffer(row->target, u[0]);
        break;
    case ELEM__KIND_ACTIVE_TEXTURE:
        gl->ActiveTexture(u[0]);
        break;
    case ELEM__KIND_TEXTURE:
        elem__state_set(state, ELEM__STATE_ACTIVE_TEXTURE, ELEM__GL_TEXTURE0 + slot->index);
        gl->BindTexture(row->target, u[0]);
        break;
    case ELEM__KIND_SAMPLER:
        gl->BindSampler(slot->index, u[0]);
        break;
    case ELEM__KIND_IMAGE:
        gl->BindImageTexture(slot->index, u[0], (int)v[1], u[2] != 0, (int)v[3], u[4], u[5]);
        break;
    case ELEM__KIND_RANGE:
        elem__state_write_range(gl, row->target, slot->index, v);
        break;
    }
}

static elem__state_slot *elem__state_save(elem__state *state, elem__state_name name,
                                          unsigned index) {
    elem__state_slot *slot = state->rows[name] + index;
    if (!slot->saved) {
        elem__state_read(state, slot);
        slot->now = slot->host;
        slot->saved = 1;
        state->saved[state->saved_count++] = slot;
    }
    return slot;
}

ELEM__PRIVATE const elem__state_value *elem__state_host(elem__state *state, elem__state_name name) {
    return &elem__state_save(state, name, 0)->host;
}

ELEM__PRIVATE void elem__state_put(elem__state *state, elem__state_name name, unsigned index,
                                   const elem__state_value *value) {
    elem__state_slot *slot = elem__state_save(state, name, index);
    int same = 1;
    for (int i = 0; i < 6; i++)
        same &= slot->now.v[i] == value->v[i];
    if (!same) {
        slot->now = *value;
        elem__state_write(state, slot);
    }
}

ELEM__PRIVATE void elem__state_set4(elem__state *state, elem__state_name name, double a, double b,
                                    double c, double d) {
    elem__state_value value = {{a, b, c, d, 0, 0}};
    elem__state_put(state, name, 0, &value);
}

ELEM__PRIVATE void elem__state_set(elem__state *state, elem__state_name name, double a) {
    elem__state_set4(state, name, a, 0, 0, 0);
}

ELEM__PRIVATE void elem__state_neutral(elem__state *state, int group) {
    if (state->neutral_groups & 1u << group)
        return;
    state->neutral_groups |= 1u << group;
    for (int name = 0; name < ELEM__STATE_ROWS; name++) {
        const elem__state_row *row = &elem__state_rows[name];
        elem__state_value value = {{(double)row->neutral, 0, 0, 0, 0, 0}};
        for (unsigned index = 0; row->group == group && index < row->slots; index++)
            elem__state_put(state, (elem__state_name)name, index, &value);
    }
}

ELEM__PRIVATE void elem__state_texture(elem__state *state, unsigned unit, unsigned target,
                                       unsigned texture, unsigned sampler) {
    int name = ELEM__STATE_TEXTURE_2D;
    while (name < ELEM__STATE_TEXTURE_SAMPLES && elem__state_rows[name].target != target)
        name++;
    elem__state_value value = {{(double)texture, 0, 0, 0, 0, 0}};
    elem__state_put(state, (elem__state_name)name, unit, &value);
    value.v[0] = sampler;
    elem__state_put(state, ELEM__STATE_SAMPLER, unit, &value);
}

static unsigned elem__state_object_kind(elem__state_kind kind) {
    switch (kind) {
    case ELEM__KIND_TEXTURE:
    case ELEM__KIND_IMAGE:
        return ELEM__GL_TEXTURE;
    case ELEM__KIND_RANGE:
    case ELEM__KIND_BUFFER:
        return ELEM__GL_BUFFER;
    case ELEM__KIND_SAMPLER:
        return ELEM__GL_SAMPLER;
    case ELEM__KIND_FRAMEBUFFER:
        return ELEM__GL_FRAMEBUFFER;
    case ELEM__KIND_PROGRAM:
        return ELEM__GL_PROGRAM;
    default:
        return ELEM__GL_NONE;
    }
}

ELEM__PRIVATE void elem__state_forget(elem__state *state, unsigned kind, unsigned object) {
    for (int i = 0; i < state->saved_count; i++) {
        elem__state_slot *slot = state->saved[i];
        if (elem__state_object_kind(elem__state_rows[slot->name].kind) != kind)
            continue;
        if (slot->host.v[0] == object)
            slot->host.v[0] = slot->host.v[1] = slot->host.v[2] = 0;
        if (slot->now.v[0] == object)
            slot->now.v[0] = 0;
        for (elem__state_mark *mark = state->mark; mark; mark = mark->earlier)
            if (i < mark->count && mark->values[i].v[0] == object)
                mark->values[i] = slot->now;
    }
}

/* Backward, so that the active unit, saved before any texture, is restored after them all. */
ELEM__PRIVATE void elem__state_restore(elem__state *state) {
    while (state->saved_count > 0) {
        elem__state_slot *slot = state->saved[state->saved_count - 1];
        elem__state_put(state, slot->name, slot->index, &slot->host);
        slot->saved = 0;
        state->saved_count--;
    }
    state->neutral_groups = 0;
}

ELEM__PRIVATE void elem__state_doubt(elem__state *state) {
    for (int i = 0; i < state->saved_count; i++)
        state->saved[i]->now.v[5] = -1; /* which no state has */
}

ELEM__PRIVATE void elem__state_release(elem__state *state) {
    for (int i = 0; i < state->saved_count; i++) {
        elem__state_slot *slot = state->saved[i], found = *slot;
        elem__state_read(state, &found);
        for (int k = 0; k < 4; k++)
            if (found.host.v[k] != slot->now.v[k])
                slot->host = slot->now = found.host;
    }
    elem__state_restore(state);
}

ELEM__PRIVATE void elem__state_push(elem__state *state, elem__state_mark *mark) {
    mark->earlier = state->mark;
    mark->count = state->saved_count;
    for (int i = 0; i < mark->count; i++)
        mark->values[i] = state->saved[i]->now;
    state->mark = mark;
}

ELEM__PRIVATE void elem__state_pop(elem__state *state) {
    const elem__state_mark *mark = state->mark;
    for (int i = mark->count - 1; i >= 0; i--)
        elem__state_put(state, state->saved[i]->name, state->saved[i]->index, &mark->values[i]);
    state->mark = mark->earlier;
}
