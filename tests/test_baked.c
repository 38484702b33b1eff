#include "support/baked_checks.h"

/* A floor from -4 to 4 at y = 0, with a step of 0.5 up at z = -1. Its normals are smoothed over
 * the step's edges. */
enum { COLUMNS = 7, ROWS = 4, VERTICES = COLUMNS * ROWS, CORNERS = (COLUMNS - 1) * (ROWS - 1) * 6 };
static vertex step[VERTICES];
static uint32_t step_indices[CORNERS];

static void grid_indices(uint32_t *indices, int columns, int rows) {
    const int corners[6] = {0, 1, columns + 1, 0, columns + 1, columns};
    for (int i = 0; i < (columns - 1) * (rows - 1) * 6; i++)
        indices[i] = i / 6 / (columns - 1) * columns + i / 6 % (columns - 1) + corners[i % 6];
}

static elem_mesh step_mesh(void) {
    static const float profile[ROWS][3] = {{0, 4, 0}, {0, -1, 1}, {0.5f, -1, 1}, {0.5f, -4, 0}};
    for (int i = 0; i < VERTICES; i++) {
        const float *row = profile[i / COLUMNS];
        step[i] =
            (vertex){{i % COLUMNS * 8.0f / (COLUMNS - 1) - 4, row[0], row[1]}, {0, 1, row[2]}};
    }
    grid_indices(step_indices, COLUMNS, ROWS);
    return (elem_mesh){.positions = step[0].position,
                       .position_stride = sizeof(vertex),
                       .normals = step[0].normal,
                       .normal_stride = sizeof(vertex),
                       .vertex_count = VERTICES,
                       .indices = step_indices,
                       .index_count = CORNERS};
}

static elem_decal box_at(vec3 center, vec3 half_extents) {
    elem_decal decal = elem_decal_defaults();
    glm_vec3_copy(center, decal.center);
    glm_vec3_copy(half_extents, decal.half_extents);
    return decal;
}

static double area_of(const elem_mesh *source, const elem_decal *decal) {
    elem_bake_params params = baked_params(0);
    elem_baked mark;
    assert_ok(elem_bake(&mark, source, decal, &params));
    double area = baked_area(&mark);
    elem_baked_free(&mark);
    return area;
}

static void area_on_a_plane_is_analytic(void **state) {
    elem_mesh floor = step_mesh();
    for (int i = 0; i < 200; i++) {
        double tilt = test_random(0, 1), heading = test_random(0, 7);
        elem_decal decal = box_at((vec3){test_random(-2, 2), 0, test_random(1.5, 2)},
                                  (vec3){test_random(0.01, 0.7), test_random(0.01, 0.7), 1.6f});
        glm_vec3_copy((vec3){sin(tilt) * sin(heading), -cos(tilt), sin(tilt) * cos(heading)},
                      decal.forward);
        glm_vec3_copy((vec3){test_random(-1, 1), 0, test_random(-1, 1)}, decal.up);
        double expected = 4 * decal.half_extents[0] * decal.half_extents[1] / cos(tilt);
        assert_near(area_of(&floor, &decal) / expected, 1, 2e-5);
    }
    elem_decal overhanging = box_at((vec3){4, 0, 4}, (vec3){1, 2, 1});
    assert_near(area_of(&floor, &overhanging), 2, 1e-6);
}

static void area_on_a_step_leaves_out_the_riser(void **state) {
    elem_mesh stairs = step_mesh();
    elem_decal decal = box_at((vec3){0.3f, 0, -0.75f}, (vec3){1.5f, 1, 1});
    assert_near(area_of(&stairs, &decal), 3 * 2, 1e-5);
    decal.facing_cos = -0.5f;
    assert_near(area_of(&stairs, &decal), 3 * (2 + 0.5), 1e-5);
    decal.half_extents[2] = 0.2f;
    assert_near(area_of(&stairs, &decal), 3 * (1.25 + 0.2), 1e-5);
    decal.facing_cos = 1;
    assert_near(area_of(&stairs, &decal), 3 * 1.25, 1e-5);
    decal.facing_cos = 0.1f;
    decal.forward[1] = 1; /* from below */
    assert_near(area_of(&stairs, &decal), 0, 0);
}

static void vertices_carry_lift_uv_and_colour(void **state) {
    elem_mesh floor = step_mesh();
    floor.normals = NULL;
    elem_decal decal = box_at((vec3){1, 0.75f, 2}, (vec3){0.5f, 0.25f, 1});
    glm_vec3_copy((vec3){0.1f, 0.2f, 0.3f}, decal.color);
    decal.opacity = 0.8f;
    decal.depth_fade = 0.5f;   /* the floor is halfway through it */
    decal.facing_cos = 0.875f; /* and halfway through this fade */
    for (int left_handed = 0; left_handed < 2; left_handed++) {
        elem_bake_params params = elem_bake_defaults();
        params.left_handed = left_handed;
        elem_baked mark;
        assert_ok(elem_bake(&mark, &floor, &decal, left_handed ? &params : NULL));
        assert_above(mark.vertex_count, 6);
        for (elem_baked_vertex *v = mark.vertices; v < mark.vertices + mark.vertex_count; v++) {
            assert_near(v->position[1], 0.002, 1e-9);
            assert_near(v->normal[1], 1, 0);
            assert_near(v->uv[0], 0.5 + (v->position[0] - 1) * (left_handed ? -1 : 1), 1e-6);
            assert_near(v->uv[1], 0.5 - (v->position[2] - 2) * 2, 1e-6);
            assert_memory_equal(v->color, decal.color, sizeof decal.color);
            assert_near(v->color[3], 0.8 * 0.5 * 0.5, 1e-6);
        }
        elem_baked_free(&mark);
        assert_null(mark.vertices);
    }
}

static void assert_same_mark(const elem_mesh *source, const elem_decal *decal,
                             const elem_baked *expected, int compares_normals) {
    elem_bake_params params = baked_params(0);
    elem_baked mark;
    assert_ok(elem_bake(&mark, source, decal, &params));
    assert_int_equal(mark.vertex_count, expected->vertex_count);
    for (elem_baked_vertex *v = mark.vertices; v < mark.vertices + mark.vertex_count; v++) {
        double nearest = 1;
        for (size_t i = 0; i < expected->vertex_count; i++) {
            elem_baked_vertex *e = expected->vertices + i;
            if (e->triangle == v->triangle)
                nearest =
                    fmin(nearest, glm_vec3_distance(v->position, e->position) +
                                      glm_vec2_distance(v->uv, e->uv) +
                                      glm_vec3_distance(v->normal, e->normal) * compares_normals);
        }
        assert_below(nearest, 1e-5);
    }
    for (elem_baked_vertex *v = mark.vertices; v < mark.vertices + mark.vertex_count; v += 3)
        assert_above(baked_cross(v).y * (source->flipped ? -1 : 1), 0);
    elem_baked_free(&mark);
}

static void every_layout_gives_the_same_mark(void **state) {
    const elem_mesh interleaved = step_mesh();
    elem_decal decal = box_at((vec3){0.3f, 0, -0.7f}, (vec3){1.5f, 1, 1});
    decal.up[0] = 0.4f;
    elem_bake_params params = baked_params(0);
    elem_baked expected;
    assert_ok(elem_bake(&expected, &interleaved, &decal, &params));

    float positions[CORNERS][3], normals[CORNERS][3];
    unsigned char odd[1 + VERTICES * 27], narrow[1 + CORNERS * 2];
    for (int i = 0; i < CORNERS; i++) {
        glm_vec3_copy(step[step_indices[i]].position, positions[i]);
        glm_vec3_copy(step[step_indices[i]].normal, normals[i]);
        memcpy(odd + 1 + step_indices[i] * 27, step + step_indices[i], sizeof(vertex));
        memcpy(narrow + 1 + i * 2, &(uint16_t){step_indices[i]}, 2);
    }
    elem_mesh plain = {.positions = positions, .normals = normals, .vertex_count = CORNERS};
    assert_same_mark(&plain, &decal, &expected, 1);
    elem_mesh unaligned = {odd + 1, 27, odd + 13, 27, VERTICES, narrow + 1, 2, CORNERS, {0}, 0};
    assert_same_mark(&unaligned, &decal, &expected, 1);
    plain.normals = NULL;
    assert_same_mark(&plain, &decal, &expected, 0);

    for (int i = 0; i < CORNERS; i += 3) { /* clockwise */
        vec3 swapped;
        glm_vec3_copy(positions[i], swapped);
        glm_vec3_copy(positions[i + 1], positions[i]);
        glm_vec3_copy(swapped, positions[i + 1]);
    }
    plain.flipped = 1;
    assert_same_mark(&plain, &decal, &expected, 0);
    plain.flipped = 0;
    plain.normals = normals;
    assert_near(area_of(&plain, &decal), baked_area(&expected), 1e-5);
    elem_baked_free(&expected);
}

static void random_model(mat4 model) {
    glm_translate_make(model, (vec3){test_random(-2, 2), test_random(-2, 2), test_random(-2, 2)});
    for (int i = 0; i < 3; i++)
        model[i][i] = test_random(0.4, 2.5) * (test_random(0, 1) < 0.5 ? -1 : 1);
    glm_rotate(model, test_random(0, 7), (vec3){test_random(-1, 1), 1, test_random(-1, 1)});
}

/* The step, taken into some model space and brought back by the matrix. */
static void every_model_matrix_gives_the_same_mark(void **state) {
    elem_mesh source = step_mesh();
    elem_decal decal = box_at((vec3){0.3f, 0, -0.7f}, (vec3){1.5f, 1, 1});
    decal.up[0] = 0.4f;
    elem_bake_params params = baked_params(0);
    elem_baked expected;
    assert_ok(elem_bake(&expected, &source, &decal, &params));
    for (int round = 0; round < 40; round++) {
        mat4 model, inverse, transpose;
        random_model(model);
        glm_mat4_inv(model, inverse);
        glm_mat4_transpose_to(model, transpose);
        source = step_mesh();
        for (vertex *v = step; v < step + VERTICES; v++) {
            glm_mat4_mulv3(inverse, v->position, 1, v->position);
            glm_mat4_mulv3(transpose, v->normal, 0, v->normal);
        }
        memcpy(source.model, model, sizeof model);
        source.flipped = glm_mat4_det(model) < 0; /* the inverse has mirrored the triangles */
        source.normals = round % 2 ? source.normals : NULL;
        assert_same_mark(&source, &decal, &expected, round % 2);
    }
    elem_baked_free(&expected);
}

static void random_marks_stay_in_their_box_and_on_their_source(void **state) {
    size_t vertices = 0;
    for (int round = 0; round < 300; round++) {
        vertex soup[150];
        uint32_t indices[600];
        for (int i = 0; i < 150 * 3; i++) {
            /* Every third mesh is on a lattice, which puts corners and edges on the box's faces. */
            double x = test_random(-2, 2);
            soup[i / 3].position[i % 3] = round % 3 ? x : floor(x * 2) / 2;
            soup[i / 3].normal[i % 3] = test_random(-1, 1);
        }
        for (int i = 0; i < 600; i++)
            indices[i] = test_random(0, 150);
        elem_mesh source = {soup[0].position,
                            sizeof(vertex),
                            round % 2 ? soup[0].normal : NULL,
                            sizeof(vertex),
                            150,
                            indices,
                            4,
                            3 * (size_t)test_random(0, 201),
                            {0},
                            0};
        elem_decal decal = box_at((vec3){0, 0, 0}, (vec3){1, 0.5f, 1});
        if (round % 3) {
            mat4 model;
            random_model(model);
            memcpy(source.model, model, sizeof model);
            decal = baked_random_box((vec3){test_random(-1, 1), 0, test_random(-1, 1)}, 2);
        }
        vertices += baked_check(&source, &decal, 0.002f, 1e-5);
    }
    assert_above(vertices, 20000);
}

/* Points scattered over the mesh give the area in the box, with no clipping. */
static void area_on_hills_matches_a_count_of_points(void **state) {
    enum { SIDE = 40, TRIANGLES = (SIDE - 1) * (SIDE - 1) * 2, POINTS = 40 };
    static vec3 points[SIDE * SIDE];
    static uint32_t indices[TRIANGLES * 3];
    for (int i = 0; i < SIDE * SIDE; i++) {
        float x = i % SIDE * 0.1f - 2, z = 2 - floorf((float)i / SIDE) * 0.1f;
        glm_vec3_copy((vec3){x, 0.4f * sinf(3 * x) * cosf(2 * z), z}, points[i]);
    }
    grid_indices(indices, SIDE, SIDE);
    elem_mesh hills = {.positions = points,
                       .vertex_count = SIDE * SIDE,
                       .indices = indices,
                       .index_count = TRIANGLES * 3};
    for (int round = 0; round < 8; round++) {
        elem_decal decal = baked_random_box((vec3){0, 0, 0}, 1);
        glm_vec3_copy((vec3){1.2f, 0.8f, 0.5f}, decal.half_extents);
        decal.forward[1] = -1;
        glm_vec3_normalize(decal.forward);
        decal.facing_cos = 0.5f;
        double area = 0;
        for (uint32_t *corner = indices; corner < indices + TRIANGLES * 3; corner += 3) {
            vec3 edges[2], normal, p;
            glm_vec3_sub(points[corner[1]], points[corner[0]], edges[0]);
            glm_vec3_sub(points[corner[2]], points[corner[0]], edges[1]);
            glm_vec3_cross(edges[0], edges[1], normal);
            float size = glm_vec3_norm(normal);
            for (int i = 0; i < POINTS && -glm_vec3_dot(normal, decal.forward) >= 0.5 * size; i++) {
                float reach = sqrt(test_random(0, 1)), share = test_random(0, 1);
                glm_vec3_copy(points[corner[0]], p);
                glm_vec3_muladds(edges[0], reach * share, p);
                glm_vec3_muladds(edges[1], reach * (1 - share), p);
                area += (baked_distance_outside(&decal, p) <= 0) * size / 2 / POINTS;
            }
        }
        assert_near(area_of(&hills, &decal) / area, 1, 0.01);
        baked_check(&hills, &decal, 0.002f, 1e-5);
    }
}

static void far_from_the_origin_the_cut_is_as_exact(void **state) {
    elem_mesh source = step_mesh();
    elem_decal decal = box_at((vec3){0.25f, 0, -0.75f}, (vec3){0.31f, 0.43f, 1});
    decal.up[0] = 0.4f;
    elem_bake_params params = baked_params(0.002f);
    params.model_space = 1;
    elem_baked here, there;
    assert_ok(elem_bake(&here, &source, &decal, &params));
    mat4 model;
    glm_translate_make(model, (vec3){1e6f, 3e3f, -2e6f});
    memcpy(source.model, model, sizeof model);
    glm_vec3_add(decal.center, model[3], decal.center);
    assert_ok(elem_bake(&there, &source, &decal, &params));
    assert_int_equal(there.vertex_count, here.vertex_count);
    assert_above(here.vertex_count, 9);
    for (size_t i = 0; i < here.vertex_count; i++)
        assert_below(glm_vec3_distance(here.vertices[i].position, there.vertices[i].position),
                     1e-6);
    elem_baked_free(&here);
    elem_baked_free(&there);
}

/* Spoiling vertices after the index is made shows which of them a bake reads. */
static void the_index_reads_only_what_is_near(void **state) {
    enum { SIDE = 300 };
    static vec3 points[SIDE * SIDE];
    static uint32_t indices[(SIDE - 1) * (SIDE - 1) * 6];
    for (int i = 0; i < SIDE * SIDE; i++)
        glm_vec3_copy((vec3){i % SIDE, 0, -floorf((float)i / SIDE)}, points[i]);
    grid_indices(indices, SIDE, SIDE);
    elem_mesh plain = {.positions = points,
                       .vertex_count = SIDE * SIDE,
                       .indices = indices,
                       .index_count = sizeof indices / sizeof *indices};
    elem_bake_params params = baked_params(0);
    elem_mesh_index *index = elem_mesh_index_create(&plain, &params.callbacks);
    elem_decal decal = box_at((vec3){100, 0, -200}, (vec3){3.5f, 2.5f, 1});
    for (int i = 0; i < SIDE * SIDE; i++)
        if (glm_vec3_distance(points[i], decal.center) > 20)
            points[i][1] = NAN;
    elem_baked mark;
    assert_refused(elem_bake(&mark, &plain, &decal, &params), "mesh.positions[0][1] is NaN");
    params.index = index;
    assert_ok(elem_bake(&mark, &plain, &decal, &params));
    assert_near(baked_area(&mark), 35, 1e-4);
    indices[mark.vertices[0].triangle * 3] = SIDE * SIDE;
    elem_baked_free(&mark);
    assert_refused(elem_bake(&mark, &plain, &decal, &params), "only 90000 vertices");
    decal.center[0] = 30;
    assert_refused(elem_bake(&mark, &plain, &decal, &params), "is NaN");
    plain.index_count -= 3;
    assert_refused(elem_bake(&mark, &plain, &decal, &params), "params.index is of another mesh");
    elem_mesh_index_destroy(index);
}

static void refuses_bad_input(void **state) {
    elem_bake_params params = baked_params(0);
    elem_baked mark = {.vertex_count = 77};
#define REFUSES(change, words)                                        \
    do {                                                              \
        elem_mesh m = step_mesh();                                    \
        elem_decal decal = box_at((vec3){0, 0, 0}, (vec3){9, 9, 9});  \
        change;                                                       \
        assert_refused(elem_bake(&mark, &m, &decal, &params), words); \
    } while (0)
    REFUSES(m.positions = NULL, "mesh.positions is NULL");
    REFUSES(m.indices = NULL, "mesh.indices is NULL");
    REFUSES(m.position_stride = 8, "mesh.position_stride is 8");
    REFUSES(m.normal_stride = (size_t)-12, "mesh.normal_stride");
    REFUSES(m.index_size = GL_UNSIGNED_SHORT, "must be 2 or 4");
    REFUSES(m.index_count--, "mesh.index_count is 107");
    REFUSES(m.vertex_count = (size_t)-3, "past the limit");
    REFUSES(step_indices[50] = VERTICES, "mesh.indices[50] is 28");
    REFUSES(step[5].position[2] = -INFINITY, "mesh.positions[5][2] is NaN or infinite");
    REFUSES(step[5].position[0] = 2e9f, "mesh.positions[5][0] is 2e+09");
    REFUSES(step[27].normal[0] = NAN, "mesh.normals[27][0] is NaN");
    REFUSES(m.model[0] = m.model[5] = m.model[15] = 1, "mesh.model is singular");
    REFUSES(m.model[0] = m.model[3] = m.model[5] = m.model[10] = m.model[15] = 1, "row-major");
    REFUSES(m.model[4] = NAN, "mesh.model[4] is NaN");
    REFUSES(decal.half_extents[1] = -1, "decal.half_extents[1]");
    REFUSES(glm_vec3_copy(decal.forward, decal.up), "degenerate");
    REFUSES(params.lift = NAN, "params.lift");
    params.lift = 0;
    elem_mesh source = step_mesh();
    elem_decal decal = elem_decal_defaults();
    assert_refused(elem_bake(NULL, &source, &decal, &params), "baked is NULL");
    assert_refused(elem_bake(&mark, NULL, &decal, &params), "mesh is NULL");
    assert_refused(elem_bake(&mark, &source, NULL, &params), "decal is NULL");
    assert_int_equal(mark.vertex_count, 77);
    step_indices[0] = 0xFFFFFFFF;
    assert_refused(!elem_mesh_index_create(&source, &params.callbacks), "mesh.indices[0]");
    step[3].position[1] = NAN;
    assert_refused(!elem_mesh_index_create(&source, &params.callbacks), "mesh.positions[3][1]");
    assert_int_equal(baked_check(&(elem_mesh){0}, &decal, 0, 0), 0);
}

static void survives_each_failed_allocation(void **state) {
    static vec3 copies[3000][3]; /* of one triangle, which the box cuts into many */
    for (int i = 0; i < 3000; i++)
        memcpy(copies[i], (vec3[]){{-1, 0, 0.6f}, {1, 0, 0.6f}, {0, 0, -1}}, sizeof *copies);
    elem_mesh source = {.positions = copies, .vertex_count = 9000};
    elem_decal decal = elem_decal_defaults();
    elem_bake_params params = baked_params(0);
    elem_mesh_index *index = NULL;
    for (int nth = 1; !index; nth++) {
        faults.allocation = nth;
        if (!(index = elem_mesh_index_create(&source, &params.callbacks)))
            assert_refused(1, "out of memory");
    }
    long before = live_allocations;
    for (int indexed = 0; indexed < 2; indexed++) {
        params.index = indexed ? index : NULL;
        elem_baked mark = {0};
        int nth = 1;
        for (; faults.allocation = nth, elem_bake(&mark, &source, &decal, &params); nth++) {
            assert_refused(!mark.vertices, "out of memory");
            assert_int_equal(live_allocations, before);
        }
        assert_above(nth, 6);
        elem_baked_free(&mark);
    }
    elem_mesh_index_destroy(index);
}

static float extreme(void) {
    static const float values[] = {0, 1, 1e9f, 1e-9f, 1e-30f, 1e-44f, 3e4f, 0.5f};
    return values[(int)test_random(0, 8)] * (test_random(0, 1) < 0.5 ? -1 : 1);
}

static void extreme_values_give_finite_marks(void **state) {
    size_t vertices = 0;
    for (int round = 0; round < 20000; round++) {
        float numbers[2][27];
        for (int i = 0; i < 54; i++)
            numbers[i % 2][i / 2] = extreme();
        elem_mesh source = {.positions = numbers[0], .normals = numbers[1], .vertex_count = 9};
        for (int i = 0; i < 16; i++)
            source.model[i] = i % 4 < 3 ? extreme() : i == 15;
        elem_decal decal = box_at((vec3){extreme(), 0, 0},
                                  (vec3){fabsf(extreme()) + 1e-9f, 1e9f, fabsf(extreme()) + 1e-9f});
        elem_bake_params params = baked_params(fabsf(extreme()));
        params.model_space = round % 2;
        elem_mesh_index *index = round % 16 ? NULL : elem_mesh_index_create(&source, NULL);
        params.index = index;
        elem_baked mark = {0};
        if (elem_bake(&mark, &source, &decal, &params) != ELEM_OK)
            assert_refused(1, "singular");
        for (elem_baked_vertex *v = mark.vertices; mark.vertex_count--; v++, vertices++) {
            assert_true(glm_vec3_isvalid(v->position) && glm_vec3_isvalid(v->weights));
            assert_true(fabsf(glm_vec3_norm(v->normal) - 1) < 1e-5f && v->color[3] >= 0);
        }
        elem_baked_free(&mark);
        elem_mesh_index_destroy(index);
    }
    assert_above(vertices, 5000);
}

/* A ridge of two unindexed slopes, with no normals and with a flat one for each. */
static void creases_are_lifted_without_cracks(void **state) {
    static const vec3 corners[] = {{0, 0.5f, -1},    {-1, 0, 0},   {0, 0.5f, 1},
                                   {-0.0f, 0.5f, 1}, {0.5f, 0, 0}, {0, 0.5f, -1}};
    vec3 normals[6];
    for (int i = 0; i < 6; i++)
        glm_vec3_normalize_to(i < 3 ? (vec3){-1, 2, 0} : (vec3){1, 1, 0}, normals[i]);
    elem_decal decal = elem_decal_defaults();
    decal.half_extents[2] = 1;
    elem_bake_params params = baked_params(0.01f);
    for (int flat = 0; flat < 2; flat++) {
        elem_mesh ridge = {
            .positions = corners, .normals = flat ? normals : NULL, .vertex_count = 6};
        elem_baked mark;
        assert_ok(elem_bake(&mark, &ridge, &decal, &params));
        int shared = 0;
        for (elem_baked_vertex *a = mark.vertices; a < mark.vertices + mark.vertex_count; a++) {
            vec3 above;
            glm_vec3_sub(a->position, (float *)corners[0], above);
            assert_between(glm_vec3_dot(above, normals[3 * a->triangle]), 0.0099, 0.02);
            assert_below(glm_vec3_distance(a->normal, normals[3 * a->triangle]), 1e-6);
            for (elem_baked_vertex *b = mark.vertices; b->triangle < a->triangle; b++)
                if (a->uv[0] == b->uv[0] && a->uv[1] == b->uv[1]) {
                    assert_below(glm_vec3_distance(a->position, b->position), 1e-7);
                    shared++;
                }
        }
        assert_true(shared >= 2);
        elem_baked_free(&mark);
    }
}

RUN_TESTS(TEST(creases_are_lifted_without_cracks), TEST(area_on_a_plane_is_analytic),
          TEST(area_on_a_step_leaves_out_the_riser), TEST(vertices_carry_lift_uv_and_colour),
          TEST(every_layout_gives_the_same_mark), TEST(every_model_matrix_gives_the_same_mark),
          TEST(random_marks_stay_in_their_box_and_on_their_source),
          TEST(area_on_hills_matches_a_count_of_points),
          TEST(far_from_the_origin_the_cut_is_as_exact), TEST(the_index_reads_only_what_is_near),
          TEST(refuses_bad_input), TEST(survives_each_failed_allocation),
          TEST(extreme_values_give_finite_marks))
