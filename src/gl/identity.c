/* Tells the device's GL context from any other. A window system's handle cannot: a new context
 * often gets that of the one just destroyed. But no two contexts share a vertex array, so ours
 * carries a label with the device's address. */
#include "gl/identity.h"

ELEM__PRIVATE void elem__identity_mark(elem__device *gpu) {
    snprintf(gpu->identity, sizeof gpu->identity, "elements.h context %p", (void *)gpu);
    gpu->gl.ObjectLabel(ELEM__GL_VERTEX_ARRAY, gpu->vertex_array, -1, gpu->identity);
}

ELEM__PRIVATE const char *elem__identity_fault(const elem__device *gpu) {
    const elem__gl *gl = &gpu->gl;
    char label[sizeof gpu->identity];
    if (!gpu->identity[0])
        return NULL;
    /* On Windows, only the functions of GL 1.1 are safe to call without a context. */
    if (!gl->GetString(ELEM__GL_VERSION))
        return "no OpenGL context is current";
    label[0] = 0;
    if (gl->IsVertexArray(gpu->vertex_array))
        gl->GetObjectLabel(ELEM__GL_VERTEX_ARRAY, gpu->vertex_array, (int)sizeof label, NULL,
                           label);
    return strcmp(label, gpu->identity) != 0 ? "another OpenGL context is current" : NULL;
}
