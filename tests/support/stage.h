/* One small scene with every effect in it, which a host of any convention can draw. */
#pragma once
#include "support/support.h"

#define PART(NAME, name) PART_##NAME,
typedef enum part {
#include "support/parts/list.h"
    PART_COUNT
} part;
#undef PART

enum { ALL_PARTS = (1 << PART_COUNT) - 1, STAGE_WIDTH = 80, STAGE_HEIGHT = 56 };
extern const char *const part_names[PART_COUNT];

typedef struct stage {
    elem_context *el;
    void *parts[PART_COUNT];
    mat4 to_host;   /* from metres in the default axes; identity unless the host says otherwise */
    float unit;     /* the host's units in a metre */
    int hostile;    /* scramble GL's state before each call, and check it after */
    int failures;   /* calls that failed */
    int plain_sky;  /* a gradient, which a software renderer makes far sooner */
    int mismatches; /* pictures that stage_compare found wrong */
    int finished;   /* the host writes sRGB-encoded colours */
    double strike;  /* a time at which a bolt is in view */
} stage;

typedef struct stage_part {
    void *(*create)(const stage *s);
    void (*update)(stage *s); /* makes its calls through STAGE_CALL */
    elem_result (*draw)(void *effect, const elem_view *view);
    unsigned needs; /* a bit for each part without which it does not show */
    int opaque;     /* it writes alpha */
} stage_part;

#define PART(NAME, name) extern const stage_part name##_part;
#include "support/parts/list.h"
#undef PART
extern const stage_part *const stage_parts[PART_COUNT];

/* A point, a vector and a box's half extents, from metres in the default axes to the host's. */
void stage_place(const stage *s, float x, float y, float z, float *out);
void stage_turn(const stage *s, float x, float y, float z, float *out);
void stage_extents(const stage *s, float x, float y, float z, float *out);
elem_sweep stage_sweep(const stage *s); /* of the jet, and of the paving that it scorches */

/* Makes a library call as the stage's host does, and counts a failure. */
#define STAGE_CALL(s, failed) (stage_before(s), stage_after(s, (failed) != 0, #failed))
void stage_before(const stage *s);
void stage_after(stage *s, int failed, const char *call);

stage stage_on(elem_context *context); /* with no effects yet */
void stage_create(stage *s, part which);
void stage_update(stage *s, part which);
elem_result stage_draw_part(const stage *s, part which, const elem_view *view);

/* Creates and updates every part, and sets the clock to the strike. */
void stage_fill(stage *s);
void stage_enable(stage *s, unsigned parts);

/* The usual camera, for the current viewport, and the host's own geometry. */
elem_view stage_view(const stage *s);
void stage_draw_host(const stage *s, const elem_view *view);

/* For each part, a picture of it with no more than it needs, and one of all. `effect` is how much
 * the part changes its picture, as an RMS of finished values. */
typedef struct album {
    image pictures[PART_COUNT + 1];
    double effect[PART_COUNT + 1];
} album;

/* Returns a finished picture of the enabled parts. */
typedef image (*stage_shot)(stage *s, const void *how);
image stage_plain_shot(stage *s, const void *view); /* RGBA16F; NULL for the usual view */

album stage_album(stage *s, stage_shot shot, const void *how);

/* Each picture must differ from the album's, in RMS, by at most `floor` plus this share of its
 * part's effect. */
void stage_compare(stage *s, const album *reference, stage_shot shot, const void *how, double share,
                   double floor, const char *label);
