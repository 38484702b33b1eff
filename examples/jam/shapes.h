/* A renderer that knows nothing of light: triangles and text, each of one colour, 0xRRGGBB. */
#pragma once
#include <cglm/cglm.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct batch {
    struct corner {
        vec3 position;
        unsigned char color[4];
    } corners[200000];
    int count;
    unsigned array, buffer;
} batch;

void shapes_open(void);

/* Empties a batch. The shapes up to shapes_end go into it. */
void shapes_begin(batch *b);
void shapes_end(void);
void shapes_draw(const batch *b, const float *view, const float *projection);

/* Where the next solids stand: their +x is turned toward +z by `yaw`, and tips down by `lean`. */
void shapes_place(const vec3 at, float yaw, float lean, float scale);

/* A prism that stands on `foot`, and whose top is `taper` times as wide. A box has 4 sides. */
void solid(vec3 foot, vec3 size, int sides, float taper, int rgb);

/* For the HUD, with y down. A line of text is 12 * scale high; `align` is 0 left to 1 right. */
void rectangle(float x, float y, float width, float height, int rgb);
void text(float x, float y, float scale, float align, int rgb, const char *words);

#ifdef __cplusplus
}
#endif
