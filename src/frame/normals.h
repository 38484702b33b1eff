#pragma once
#include "world/context.h"

/* A normal buffer of the host's. See elem_view. */
typedef struct elem__normals {
    const char *field; /* that named the texture, for messages */
    unsigned texture;
    elem_normal_encoding encoding;
    int in_eye_space;
} elem__normals;

/* Publishes the scene's normals for frame/normals.glsl: `own`, unless that is NULL or has no
 * texture, else the view's, else none. Every pass that reads them calls this before elem__use. */
ELEM__PRIVATE elem_result elem__normals_need(elem_context *el, const elem__normals *own);
