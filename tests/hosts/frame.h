/* What each host program draws, with its own GL loader: returns 0 if sky, stone and fire show. */
#pragma once
#define ELEMENTS_IMPLEMENTATION
#include "elements.h"

enum { SIDE = 64 };

static int draw_and_check(elem_get_proc get_proc, const float *camera, const float *projection) {
    elem_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.get_proc = get_proc;
    elem_context *el = elem_create(&desc);
    elem_sky_desc sky = {32, NULL};
    elem_paving_desc paving = {ELEM_QUALITY_LOW, 0};
    elem_patch patch = elem_patch_defaults();
    elem_bed bed = elem_bed_defaults();
    elem_decal hole = elem_decal_defaults();
    bed.diameter = 1.5f;
    hole.center[0] = 1.5f;
    int failed = !elem_sky_create(el, &sky) || !elem_fog_create(el, NULL) ||
                 elem_paving_update(elem_paving_create(el, &paving), &patch, 1) ||
                 elem_beds_update(elem_beds_create(el, NULL), &bed, 1) ||
                 elem_decals_update(elem_decals_create(el, NULL), &hole, 1);
    elem_view view = elem_view_make(camera, projection);
    glViewport(0, 0, SIDE, SIDE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    failed |= elem_draw(el, &view) != ELEM_OK;
    elem_destroy(el);

    static unsigned char rows[SIDE][SIDE][4];
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, rows);
    const unsigned char *above = rows[SIDE - 1][8], *stone = rows[8][8], *mark = rows[32][50];
    int glow = 0;
    for (int i = 0; i < 36; i++)
        glow += rows[30 + i / 6][29 + i % 6][0] - rows[30 + i / 6][29 + i % 6][2];
    printf("%s: sky %d %d %d, stone %d, mark %d, glow %d\n", glGetString(GL_VERSION), above[0],
           above[1], above[2], stone[1], mark[1], glow / 36);
    return failed || glGetError() || above[2] <= above[0] || stone[1] < 80 ||
           mark[1] > stone[1] / 2 || glow / 36 < 20;
}

/* From (0, 2, 4) toward the origin, with a field of view of 1.2. */
static const float camera[16] = {1, 0,          0,         0, 0, 0.894427f, 0.447214f,  0,
                                 0, -0.447214f, 0.894427f, 0, 0, 0,         -4.472136f, 1};
static const float projection[16] = {1.461696f, 0, 0,        0,  0, 1.461696f, 0,         0,
                                     0,         0, -1.0002f, -1, 0, 0,         -0.20002f, 0};
