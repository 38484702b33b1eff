/* What the manual's examples take from their host: its own objects, and raylib's and sokol's calls.
 */
#pragma once
#include <glad/gl.h>

#include "elements.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const char *my_vertex_source, *my_fragment_source;
extern elem_outdoors *outdoors;
extern GLuint my_shader, my_program, my_depth_texture;

typedef struct Matrix {
    float rows[16];
} Matrix;
typedef struct Shader {
    unsigned id;
} Shader;
enum { RL_MODELVIEW, RL_PROJECTION };
Shader LoadShaderFromMemory(const char *vertex, const char *fragment);
double GetTime(void);
void rlMatrixMode(int mode), rlLoadIdentity(void), rlMultMatrixf(const float *matrix);
void rlDrawRenderBatchActive(void);
Matrix rlGetMatrixModelview(void), rlGetMatrixProjection(void);
float *MatrixToFloat(Matrix matrix);
void sg_draw(int base, int count, int instances);
void sg_end_pass(void);
