/* Bakes into the models of Debian's assimp-testmodels, as assimp hands them to a host. */
#include "support/baked_checks.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

static double triangle_area(const elem_mesh *source, mat4 model, const uint32_t corners[3]) {
    elem_baked_vertex triangle[3];
    for (int i = 0; i < 3; i++)
        glm_mat4_mulv3(model, (float *)source->positions + 3 * corners[i], 1, triangle[i].position);
    return glms_vec3_norm(baked_cross(triangle)) / 2.0;
}

/* Eight boxes that tile the space around the mesh must between them give back all its area. */
static void check_whole_area(const elem_mesh *source, mat4 model, vec3 middle, float size) {
    double expected = 0, area = 0;
    for (size_t i = 0; i < source->index_count; i += 3)
        expected += triangle_area(source, model, (const uint32_t *)source->indices + i);
    elem_decal decal = baked_random_box(middle, 1);
    mat4s axes = GLMS_MAT4_IDENTITY;
    glm_look(GLM_VEC3_ZERO, decal.forward, decal.up, axes.raw);
    glm_vec3_fill(decal.half_extents, size);
    decal.facing_cos = -1;
    elem_bake_params params = baked_params(0);
    for (int i = 0; i < 8; i++) {
        vec3s corner = {{i & 1 ? size : -size, i & 2 ? size : -size, i & 4 ? size : -size}};
        glm_vec3_add(middle, glms_mat4_mulv3(glms_mat4_transpose(axes), corner, 0).raw,
                     decal.center);
        elem_baked mark;
        assert_ok(elem_bake(&mark, source, &decal, &params));
        area += baked_area(&mark);
        elem_baked_free(&mark);
    }
    assert_true(fabs(area - expected) <= 1e-4 * expected);
}

static size_t check_mesh(const struct aiMesh *given, mat4 model) {
    uint32_t *indices = malloc(given->mNumFaces * 3 * sizeof *indices);
    elem_mesh source = {.positions = given->mVertices,
                        .normals = given->mNormals,
                        .vertex_count = given->mNumVertices,
                        .indices = indices};
    memcpy(source.model, model, sizeof source.model);
    for (const struct aiFace *face = given->mFaces; face < given->mFaces + given->mNumFaces; face++)
        for (int i = 0; i < 3 && face->mNumIndices == 3; i++)
            indices[source.index_count++] = face->mIndices[i];
    vec3 bounds[2], p;
    memcpy(bounds, &given->mAABB, sizeof bounds);
    glm_aabb_transform(bounds, model, bounds);
    glm_aabb_center(bounds, p);
    float size = glm_aabb_size(bounds), reach = glm_vec3_norm(p) + size;
    check_whole_area(&source, model, p, size);
    size_t vertices = 0;
    for (int round = 0; round < 6; round++) {
        memcpy(p, given->mVertices + (int)test_random(0, given->mNumVertices), sizeof p);
        glm_mat4_mulv3(model, p, 1, p);
        elem_decal decal = baked_random_box(p, size / 4);
        vertices += baked_check(&source, &decal, size / 1000, reach * 2e-6);
    }
    free(indices);
    return vertices;
}

static size_t check_node(const struct aiScene *file, const struct aiNode *node, mat4 parent) {
    mat4 model;
    memcpy(model, &node->mTransformation, sizeof model);
    glm_mat4_transpose(model);
    glm_mat4_mul(parent, model, model);
    size_t vertices = 0;
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        vertices += check_mesh(file->mMeshes[node->mMeshes[i]], model);
    for (unsigned i = 0; i < node->mNumChildren; i++)
        vertices += check_node(file, node->mChildren[i], model);
    return vertices;
}

static void marks_on_real_models_are_exact(void **state) {
    static const char *const names[] = {
        "OBJ/spider.obj",         "OBJ/WusonOBJ.obj",
        "Collada/duck.dae",       "Collada/teapots.DAE",
        "MD2/sydney.md2",         "FBX/spider.fbx",
        "3DS/fels.3ds",           "PLY/Wuson.ply",
        "STL/sphereWithHole.stl", "glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char path[256];
        snprintf(path, sizeof path, "/usr/share/assimp/models/%s", names[i]);
        const struct aiScene *file =
            aiImportFile(path, aiProcess_Triangulate | aiProcess_JoinIdenticalVertices |
                                   aiProcess_GenBoundingBoxes);
        if (!file)
            fail_msg("%s (`make setup` installs assimp-testmodels)", aiGetErrorString());
        else
            assert_above(check_node(file, file->mRootNode, GLM_MAT4_IDENTITY), 100);
        aiReleaseImport(file);
    }
}

RUN_TESTS(TEST(marks_on_real_models_are_exact))
