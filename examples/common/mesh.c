#include "common/scene.h"

#include <stdlib.h>
#include <string.h>

mesh mesh_make(const vertex *vertices, int count) {
    mesh m = {0, 0, calloc(count + 1, sizeof(vertex)), count};
    if (vertices)
        memcpy(m.vertices, vertices, count * sizeof(vertex));
    glCreateBuffers(1, &m.buffer);
    glCreateVertexArrays(1, &m.array);
    glVertexArrayVertexBuffer(m.array, 0, m.buffer, 0, sizeof(vertex));
    for (GLuint i = 0; i < 2; i++) {
        glEnableVertexArrayAttrib(m.array, i);
        glVertexArrayAttribFormat(m.array, i, 3, GL_FLOAT, GL_FALSE, i * sizeof(vec3));
        glVertexArrayAttribBinding(m.array, i, 0);
    }
    mesh_update(&m);
    return m;
}

void mesh_update(mesh *m) {
    glNamedBufferData(m->buffer, m->count * sizeof(vertex), m->vertices, GL_STATIC_DRAW);
}

void mesh_free(mesh *m) {
    glDeleteVertexArrays(1, &m->array);
    glDeleteBuffers(1, &m->buffer);
    free(m->vertices);
}

mesh mesh_surface(int columns, int rows, void (*point)(float u, float v, vec3 out)) {
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    mesh m = mesh_make(NULL, columns * rows * 6);
    for (int i = 0; i < m.count; i++) {
        int column = i / 6 % columns + corners[i % 6][0], row = i / 6 / columns + corners[i % 6][1];
        float u = (float)column / columns, v = (float)row / rows;
        float du = 0.25f / columns, dv = 0.25f / rows, inner = glm_clamp(v, dv, 1 - dv);
        vec3 around[4]; /* taken off the first and last row, which may be poles */
        point(u, v, m.vertices[i].position);
        point(u + du, inner, around[0]);
        point(u - du, inner, around[1]);
        point(u, inner + dv, around[2]);
        point(u, inner - dv, around[3]);
        glm_vec3_sub(around[0], around[1], around[0]);
        glm_vec3_sub(around[2], around[3], around[2]);
        glm_vec3_crossn(around[0], around[2], m.vertices[i].normal);
    }
    mesh_update(&m);
    return m;
}
