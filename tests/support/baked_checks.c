#include "support/baked_checks.h"

elem_bake_params baked_params(float lift) {
    elem_bake_params params = elem_bake_defaults();
    params.lift = lift;
    params.callbacks = test_desc().callbacks;
    return params;
}

elem_decal baked_random_box(vec3 center, float most_half_extent) {
    elem_decal decal = elem_decal_defaults();
    for (int i = 0; i < 3; i++) {
        decal.center[i] = center[i];
        decal.half_extents[i] = test_random(0.02, 1) * most_half_extent;
        decal.forward[i] = test_random(-1, 1);
        decal.up[i] = test_random(-1, 1);
    }
    decal.facing_cos = test_random(-1, 0.5);
    return decal;
}

static vec3s vector(const float v[3]) {
    return (vec3s){{v[0], v[1], v[2]}};
}

vec3s baked_cross(const elem_baked_vertex triangle[3]) {
    vec3s first = vector(triangle[0].position);
    return glms_vec3_cross(glms_vec3_sub(vector(triangle[1].position), first),
                           glms_vec3_sub(vector(triangle[2].position), first));
}

double baked_area(const elem_baked *mark) {
    double area = 0;
    for (size_t i = 0; i < mark->vertex_count; i += 3)
        area += glms_vec3_norm(baked_cross(mark->vertices + i)) / 2.0;
    return area;
}

double baked_distance_outside(const elem_decal *decal, vec3 point) {
    mat4s view = glms_look(GLMS_VEC3_ZERO, vector(decal->forward), vector(decal->up));
    vec3s in_box = glms_mat4_mulv3(view, glms_vec3_sub(vector(point), vector(decal->center)), 0);
    glm_vec3_abs(in_box.raw, in_box.raw);
    return glms_vec3_max(glms_vec3_sub(in_box, vector(decal->half_extents)));
}

static vec3s interpolate(const elem_mesh *source, const void *attribute, size_t stride,
                         const elem_baked_vertex *v) {
    vec3s sum = GLMS_VEC3_ZERO;
    for (int i = 0; i < 3; i++) {
        size_t corner = ((const uint32_t *)source->indices)[v->triangle * 3 + i];
        glm_vec3_muladds((float *)attribute + corner * (stride ? stride / 4 : 3), v->weights[i],
                         sum.raw);
    }
    return sum;
}

static void check_vertex(const elem_mesh *source, const elem_decal *decal, mat4s model,
                         const elem_baked_vertex *v, float lift, double tolerance) {
    assert_true(v->triangle < source->index_count / 3);
    assert_true(glms_vec3_min(vector(v->weights)) >= 0);
    assert_true(fabsf(v->weights[0] + v->weights[1] + v->weights[2] - 1) < 1e-6f);
    assert_true(fabsf(glms_vec3_norm(vector(v->normal)) - 1) < 1e-6f);
    vec3s on_source = interpolate(source, source->positions, source->position_stride, v);
    vec3s foot = glms_mat4_mulv3(model, on_source, 1);
    float lifted = glms_vec3_distance(foot, vector(v->position)); /* a crease may double it */
    assert_true(lifted >= lift - tolerance && lifted <= 2 * lift + tolerance);
    assert_true(baked_distance_outside(decal, foot.raw) <= tolerance);
    if (!source->normals)
        return;
    vec3s n = glms_mat4_mulv3(glms_mat4_transpose(glms_mat4_inv(model)),
                              interpolate(source, source->normals, source->normal_stride, v), 0);
    vec3s given = glms_vec3_scale(vector(v->normal), glms_vec3_norm(n));
    assert_true(glms_vec3_distance(given, n) < 1e-5f * (1 + glms_vec3_norm(n)));
}

size_t baked_check(const elem_mesh *source, const elem_decal *decal, float lift, double tolerance) {
    elem_bake_params params = baked_params(lift);
    elem_baked world, indexed, local;
    assert_ok(elem_bake(&world, source, decal, &params));
    elem_mesh_index *index = elem_mesh_index_create(source, &params.callbacks);
    assert_non_null(params.index = index);
    assert_ok(elem_bake(&indexed, source, decal, &params));
    params.model_space = 1;
    assert_ok(elem_bake(&local, source, decal, &params));
    elem_mesh_index_destroy(index);

    size_t count = world.vertex_count;
    assert_true(count % 3 == 0 && indexed.vertex_count == count && local.vertex_count == count);
    assert_memory_equal(indexed.vertices, world.vertices, count * sizeof *world.vertices);
    mat4s model = GLMS_MAT4_IDENTITY;
    if (source->model[15] != 0)
        memcpy(&model, source->model, sizeof model);
    int mirrored = glms_mat4_det(model) < 0;
    for (size_t i = 0; i < count; i++) {
        check_vertex(source, decal, model, world.vertices + i, lift, tolerance);
        size_t twin = mirrored ? i - i % 3 + (3 - i % 3) % 3 : i;
        vec3s moved = glms_mat4_mulv3(model, vector(local.vertices[twin].position), 1);
        assert_true(glms_vec3_distance(moved, vector(world.vertices[i].position)) <= tolerance);
    }
    elem_baked_free(&world);
    elem_baked_free(&indexed);
    elem_baked_free(&local);
    return count;
}
