#pragma once
#include "effects/marks/decal.h"

/* Projected decals mark whatever the depth buffer holds inside their boxes, every frame, so they
 * suit cloth, terrain being rewritten and crowds. Any number and mix is one instanced draw: the
 * array in its order, then the ring from oldest to newest. Draw them after the opaque scene.
 *
 *   elem_decals *decals = elem_decals_create(el, NULL);
 *   elem_decal stain = elem_decal_at(el, position);
 *   elem_decals_update(decals, &stain, 1);                        the array
 *   elem_decal hole = elem_decal_from_hit(point, normal, 0.2f);
 *   elem_decals_add(decals, &hole);                               the ring
 *   elem_decals_draw(decals, &view);
 */
typedef struct elem_decals elem_decals;

#define ELEM_MAX_DECALS 500000
#define ELEM_MAX_DECAL_RING 250000

typedef struct elem_decals_desc {
    int ring_size;        /* marks in the ring, 1..ELEM_MAX_DECAL_RING; default (0) 1024 */
    elem_quality quality; /* built-in shapes have 256, 512 (the default) or 1024 texels a side */
    int preload;          /* nonzero makes every shape and shader now; default 0: the call that
                             first uses one does, which may cost a frame */
} elem_decals_desc;

/* What all the decals of one effect share. Zero is the default for every field. The textures stay
 * the host's, and their own parameters are neither used nor changed. */
typedef struct elem_decals_params {
    /* A 2D texture with straight alpha, which needs no mipmaps; default: white. If its texels
     * change, distant marks follow within some draws, or at once after elem_decals_set_params. */
    unsigned atlas;
    /* Nonzero if a fixed-point atlas that has no sRGB format holds linear colours; default: they
     * are sRGB, as in a PNG. */
    int atlas_is_linear;
    /* A 2D normal map laid out like the atlas, best with mipmaps. Red and green are the parts
     * across and up, / 2 + 0.5; default: flat. */
    unsigned atlas_normals;

    /* For this effect, a texture here takes the place of the view's normal_texture, and the next
     * two of its fields of the same names; default: the view's. */
    unsigned scene_normals;
    elem_normal_encoding normal_encoding;
    int normals_in_eye_space;

    /* With a mask, it marks only where stencil & mask equals value & mask. */
    int stencil_mask;    /* 0..255; default: no test */
    int stencil_value;   /* 0..255 */
    int stencil_differs; /* nonzero marks only where the two differ */

    /* Nonzero lets smooth water mirror what is on the screen, for a copy of the picture in each
     * draw; default: it mirrors only the sky and the lights. */
    int mirrors_scene;
} elem_decals_params;

ELEM_API elem_decals_params elem_decals_defaults(void);
ELEM_API elem_decals *elem_decals_create(elem_context *el, const elem_decals_desc *desc);
ELEM_API elem_result elem_decals_set_params(elem_decals *decals, const elem_decals_params *params);

/* Copies the array, in place of the earlier one. Only what differs is uploaded. */
ELEM_API elem_result elem_decals_update(elem_decals *decals, const elem_decal *items, size_t count);

/* Replaces `count` of the array's decals from index `first`, and never looks at the others. */
ELEM_API elem_result elem_decals_update_range(elem_decals *decals, size_t first,
                                              const elem_decal *items, size_t count);

/* Adds one to the ring. A mark fades out over the last eighth of the additions that it takes to
 * drop it. An ageless decal is born now. */
ELEM_API elem_result elem_decals_add(elem_decals *decals, const elem_decal *decal);

/* Drops the ring's marks, newest first, until it meets one born by `seconds`. -1e30 drops all. */
ELEM_API elem_result elem_decals_rewind(elem_decals *decals, double seconds);
ELEM_API size_t elem_decals_ring_count(const elem_decals *decals);

/* Moves every decal that names `anchor`, 1..ELEM_MAX_DECAL_ANCHORS, by a model matrix: 16 floats,
 * column-major. Until the first call, and after one with NULL, those decals are not drawn. */
ELEM_API elem_result elem_decals_set_anchor(elem_decals *decals, int anchor, const float *model);

ELEM_API elem_result elem_decals_draw(elem_decals *decals, const elem_view *view);
ELEM_API void elem_decals_destroy(elem_decals *decals);
