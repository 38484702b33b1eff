#pragma once
#include "gl/host_texture.h"
#include "world/placed.h"
#include "frame/normals.h"
#include "frame/pass.h"
#include "effects/marks/baked.h"
#include "effects/marks/decals.h"
#include "effects/marks/overlay.h"
#include "effects/marks/decals/layout.h"
#include "effects/marks/overlay/layout.h"

/* ---- One decal ---- */

/* A decal's box, in the host's axes and units. The directions are orthonormal, and `across` is
 * forward x up: the right of someone who looks along `forward`, or their left in left-handed axes.
 */
typedef struct elem__projector {
    elem__vec center, across, up, forward;
    elem__vec half; /* along those three */
} elem__projector;

/* Checks every field of a decal, named as by elem__check_fields, and yields its box. */
ELEM__PRIVATE elem_result elem__projector_make(elem__projector *box, elem__env *env,
                                               const char *name, size_t index,
                                               const elem_decal *decal);

/* The box of a decal that has passed that check. */
ELEM__PRIVATE elem__projector elem__projector_of(const elem_decal *decal);

/* ---- Projected decals ---- */

/* What a set of decals needs, and where it lies. Changes to a part of the set only widen it. */
typedef struct elem__decals_summary {
    int program;         /* the least ELEM_GPU_DECAL_ program that can draw them */
    int wet;             /* some are water */
    int anchored;        /* some may be anywhere */
    elem__vec low, high; /* around the rest, in the whole world */
} elem__decals_summary;

/* A decal of the array as the host last gave it. */
typedef struct elem__decals_entry {
    elem_decal decal;
    elem__vec origin; /* the world's at that time */
} elem__decals_entry;

typedef struct elem__decals_mipmaps {
    elem__texture texture; /* from half the atlas's size down */
    elem__program program;
    int filled, next_row;
} elem__decals_mipmaps;

struct elem_decals {
    elem__effect effect;
    elem_decals_params params;
    elem__program place, programs[ELEM_GPU_DECAL_LIT + 1], bakers[ELEM_DECAL_FOOTPRINT + 1];
    elem__buffer records, quads, anchor_buffer; /* the records are the ring's, then the array's */
    unsigned samplers[2];                       /* for a host's texture without and with mipmaps */

    elem__texture shapes;
    int layer_ends[ELEM_DECAL_FOOTPRINT + 1]; /* past a built-in shape's layers; 0 until baked */
    elem__decals_mipmaps mipmaps;

    elem__decals_entry *entries;
    size_t count, capacity;
    double *births; /* of each slot of the ring */
    size_t ring_size, ring_oldest, ring_count;
    elem__decals_summary array_summary, ring_summary;

    struct elem_gpu_decal batch[512]; /* records on their way to the GPU */
    struct elem_gpu_decal_anchor anchors[ELEM_MAX_DECAL_ANCHORS];
};

/* These make a program or a built-in shape, unless it is there already. */
ELEM__PRIVATE elem_result elem__decals_need_program(elem_decals *decals, int program);
ELEM__PRIVATE elem_result elem__decals_need_shape(elem_decals *decals, int shape);

/* Makes room on the GPU for the ring and an array of `count`. */
ELEM__PRIVATE elem_result elem__decals_reserve(elem_decals *decals, size_t count);
ELEM__PRIVATE elem__decals_summary elem__decals_empty_summary(void);

/* Returns the rest of a time, after its era. */
ELEM__PRIVATE float elem__decals_split_time(double seconds, int32_t *era);

/* The host's textures, as they are at one draw. */
typedef struct elem__decals_textures {
    elem__host_texture atlas, atlas_normals;
    int atlas_is_srgb; /* and GL does not decode it */
} elem__decals_textures;

/* Fails if one that the parameters name cannot be read. */
ELEM__PRIVATE elem_result elem__decals_textures_read(elem__decals_textures *textures,
                                                     elem_context *el,
                                                     const elem_decals_params *params);
ELEM__PRIVATE void elem__decals_textures_bind(const elem_decals *decals,
                                              const elem__decals_textures *textures);

ELEM__PRIVATE elem_result elem__decals_mipmaps_compile(elem_decals *decals);
ELEM__PRIVATE elem_result elem__decals_mipmaps_reserve(elem_decals *decals,
                                                       const elem__host_texture *atlas);

/* Fills them if they are not filled, and else brings a part up to date. */
ELEM__PRIVATE elem_result elem__decals_mipmaps_refresh(elem_decals *decals,
                                                       const elem__decals_textures *textures);

ELEM__PRIVATE elem_result elem__decals_draw(elem__effect *effect);

/* ---- Baked decals ---- */

/* A host's mesh whose layout has been checked, with its defaults filled in. Its contents are
 * checked as they are read. */
typedef struct elem__mesh {
    elem__env *env;
    const unsigned char *positions, *normals, *indices;
    size_t position_stride, normal_stride, index_size;
    uint32_t vertex_count, triangle_count;
} elem__mesh;

ELEM__PRIVATE elem_result elem__mesh_open(elem__mesh *mesh, elem__env *env, const elem_mesh *given);
ELEM__INNER elem_result elem__mesh_corners(const elem__mesh *mesh, uint32_t triangle,
                                           uint32_t corners[3]);
ELEM__INNER elem_result elem__mesh_position(const elem__mesh *mesh, uint32_t vertex,
                                            float position[3]);
ELEM__PRIVATE elem_result elem__mesh_normal(const elem__mesh *mesh, uint32_t vertex,
                                            float normal[3]);

/* Model space to a box's own, in which it runs from -1 to 1 across, up and along. */
typedef struct elem__mesh_box {
    double rows[3][4];
} elem__mesh_box;

ELEM__INNER double elem__mesh_box_at(const elem__mesh_box *box, int axis, const float p[3]);

/* A bit for each face that a point in the box's space lies beyond: -x, +x, -y and so on. */
ELEM__INNER unsigned elem__mesh_beyond(const double at[3]);

/* Triangle numbers. */
typedef struct elem__mesh_list {
    elem__pool *pool;
    uint32_t *items;
    size_t count, capacity;
} elem__mesh_list;

ELEM__PRIVATE elem_result elem__mesh_list_add(elem__mesh_list *list, uint32_t item);

/* These two list the triangles that may reach the box, in ascending order. */
ELEM__PRIVATE elem_result elem__mesh_scan(const elem__mesh *mesh, const elem__mesh_box *box,
                                          elem__mesh_list *found);
ELEM__PRIVATE elem_result elem__mesh_search(const elem__mesh *mesh, const elem_mesh_index *index,
                                            const elem__mesh_box *box, elem__mesh_list *found);

/* A place where marked triangles meet. Unless they all have the same normal there, they are lifted
 * together, so that no crack opens between them. */
typedef struct elem__joint {
    float position[3], normal[3]; /* the first corner's, in model space */
    int creased;                  /* the normals differ, or there are none */
    elem__vec direction;          /* of the lift at a crease, in the world */
    double least_cos;             /* between that and a normal */
} elem__joint;

typedef struct elem__joints {
    elem__joint *items;
    size_t count, capacity;
    uint32_t *table; /* a hash table by position, of 1 + an item's index */
    size_t table_size;
} elem__joints;

/* Makes room for `count`, which is more than there are. */
ELEM__PRIVATE elem_result elem__joints_reserve(elem__joints *joints, elem__pool *pool,
                                               size_t count);

/* Finds or adds the joint of a corner, which has `normal` in the mesh. */
ELEM__PRIVATE elem_result elem__joints_meet(elem__joints *joints, elem__pool *pool,
                                            const float position[3], const float normal[3],
                                            uint32_t *index);

/* ---- The overlay ---- */

/* What the texture covers: a box of the whole world, or the unit square of UVs. */
typedef struct elem__overlay_region {
    int width, height, uv_space;
    elem__vec center;
    elem__vec half[3]; /* from the centre to a face: across, up and along */
} elem__overlay_region;

ELEM__PRIVATE elem_result elem__overlay_region_make(elem__overlay_region *region, elem__env *env,
                                                    const elem__axes *axes,
                                                    const elem_overlay_desc *desc);

/* Its dot product with an offset from the centre runs from -1 to 1 along that axis. */
ELEM__PRIVATE elem__vec elem__overlay_gradient(const elem__overlay_region *region, int axis);

/* The bounds on a record's numbers, which keep the stamper's products within 32 bits. */
enum { ELEM__RECORD_MOST_CENTER = 1 << 24, ELEM__RECORD_MOST_AXIS = (1 << 14) - 1 };

/* A mark as the log holds it, with lengths in ELEM_GPU_OVERLAY_STEPS to a texel. It has no padding.
 * From here on all arithmetic is in integers. */
typedef struct elem__record {
    uint32_t tick;
    int32_t center[2];
    int16_t across[2], up[2]; /* from the centre to two sides */
    uint16_t color[3], seed;
    uint8_t opacity, softness, shape, erases;
} elem__record;

/* Checks marks[index] and quantises it, all but the tick. */
ELEM__PRIVATE elem_result elem__record_make(elem__record *record, elem__env *env,
                                            const elem__axes *axes,
                                            const elem__overlay_region *region,
                                            const elem_overlay_mark *marks, size_t index);

/* The work of one dispatch. A work group takes a tile and follows its chain of links in order. */
typedef struct elem__batch {
    struct elem_gpu_overlay_stamp stamps[ELEM_GPU_OVERLAY_STAMPS];
    struct elem_gpu_overlay_chain chains[ELEM_GPU_OVERLAY_LINKS];
    uint32_t links[ELEM_GPU_OVERLAY_LINKS]; /* the first is not used */
    uint32_t stamp_count, chain_count, link_count, save_count;
} elem__batch;

typedef struct elem__canvas_tile {
    uint16_t last_link; /* of its chain in the batch, or 0 */
    uint16_t changed;   /* it is in the list of those */
    uint32_t round;     /* the undo ring's, when it was last saved or restored */
} elem__canvas_tile;

/* A tile as it was before a record. */
typedef struct elem__undo_slot {
    uint32_t tile, record;
} elem__undo_slot;

/* A blend cannot be undone, so each tile is saved before a tick first changes it, in a ring. */
typedef struct elem__undo {
    elem__texture texture;
    elem__undo_slot *slots;
    uint32_t capacity, oldest, count;
    uint32_t round; /* a new one starts with each tick, and with each way back */
    size_t reach;   /* it can go back to any tick that starts at this record or later */
} elem__undo;

/* The texture, and what it takes to make it show the start of a log. All its memory is allocated at
 * creation, so nothing that follows can fail. */
typedef struct elem__canvas {
    elem_context *el;
    elem__texture texture;
    elem__program stamp, reduce;
    elem__buffer stamps_buffer, tiles_buffer, links_buffer;
    int columns, rows; /* of tiles */
    elem__canvas_tile *tiles;
    size_t stamped; /* it shows this many records, in every tile that is not listed as changed */
    uint32_t *changed;
    size_t changed_count;
    elem__batch batch;
    elem__undo undo;
} elem__canvas;

ELEM__PRIVATE elem_result elem__batch_init(elem__canvas *canvas, elem__owner *owner);

/* These add a step to a tile's chain, after a dispatch if the batch is full. `stamp` remembers the
 * record's place in the batch from one tile to the next. */
ELEM__PRIVATE void elem__batch_link(elem__canvas *canvas, uint32_t tile, uint32_t action,
                                    uint32_t operand);
ELEM__PRIVATE void elem__batch_stamp(elem__canvas *canvas, uint32_t tile,
                                     const elem__record *record, int *stamp);
ELEM__PRIVATE void elem__batch_submit(elem__canvas *canvas);

/* Redoes what lies above these tiles in each mipmap level. */
ELEM__PRIVATE void elem__batch_reduce(elem__canvas *canvas, const uint32_t *tiles, int count);

/* The cross product of a record's axes. */
ELEM__PRIVATE int32_t elem__record_area(const elem__record *record);

ELEM__PRIVATE elem_result elem__undo_init(elem__undo *undo, elem__owner *owner, size_t tiles);
ELEM__PRIVATE void elem__undo_forget(elem__undo *undo, size_t reach);

/* Saves a tile that a record is about to change, unless this round has. */
ELEM__PRIVATE void elem__undo_save(elem__canvas *canvas, uint32_t tile, size_t record);

/* Gives every tile its texels from before a record that starts a tick within reach. */
ELEM__PRIVATE void elem__undo_back_to(elem__canvas *canvas, size_t record);

ELEM__PRIVATE elem_result elem__canvas_init(elem__canvas *canvas, elem__effect *effect, int width,
                                            int height);

/* Call this before any record from `count` on is changed or dropped. It touches no GL. */
ELEM__PRIVATE void elem__canvas_retract(elem__canvas *canvas, const elem__record *records,
                                        size_t count);

/* Makes the texture and its mipmaps show exactly these records. */
ELEM__PRIVATE void elem__canvas_show(elem__canvas *canvas, const elem__record *records,
                                     size_t count);

/* A log as bytes. docs/overlay.md describes the format; every release must open every older one. */

ELEM__PRIVATE size_t elem__saved_size(size_t count);
ELEM__PRIVATE void elem__saved_write(unsigned char *bytes, const elem__overlay_region *region,
                                     const elem__record *records, size_t count);

/* Checks every byte, and that the log is of this region. */
ELEM__PRIVATE elem_result elem__saved_check(elem__env *env, const unsigned char *bytes, size_t size,
                                            const elem__overlay_region *region, size_t *count);
ELEM__PRIVATE elem__record elem__saved_record(const unsigned char *bytes, size_t index);

struct elem_overlay {
    elem__effect effect;
    elem__overlay_region region;
    elem_overlay_params params;
    elem__program programs[2]; /* to multiply, and to paint once that is asked for */
    elem__record *records;     /* the log, by tick */
    size_t count, capacity;
    uint32_t shown_tick;
    elem__canvas canvas;
};

/* Brings the texture up to date, and returns how many marks it shows. */
ELEM__PRIVATE size_t elem__overlay_catch_up(elem_overlay *overlay);
