/* From the roof map and the side maps to the roofs, and to the grid of how open the air is. */
#include "effects/casters/internal.h"

static elem_result elem__casters_roofs(elem_casters *casters, elem__caster_set *set) {
    const elem__caster_box *box = &set->maps[ELEM__ROOF_MAP].box;
    elem__roofs_source source;
    memset(&source, 0, sizeof source);
    source.depth_texture = set->atlases[ELEM__ROOF_ATLAS].texture.name;
    source.reversed = set->reversed;
    source.drawn = 1;
    source.corner = elem__sub(box->center, elem__v(box->half[0], box->half[2], box->half[1]));
    source.high = 2 * box->half[2];
    for (int i = 0; i < 2; i++) {
        source.size[i] = casters->tiles[ELEM__ROOF_ATLAS][i];
        source.extent[i] = 2 * box->half[i];
    }
    return elem__roofs_set(&casters->effect, &set->roofs, &source);
}

static void elem__grid_dispatch(elem__device *gpu, const elem__texture *to) {
    elem__bind_image(gpu, 0, to, 0);
    elem__dispatch(gpu, ELEM_GPU_GRID_SIDE / 8, ELEM_GPU_GRID_LAYERS, ELEM_GPU_GRID_SIDE / 8);
}

static void elem__casters_grid(elem_casters *casters, const elem__caster_set *set) {
    static const int axes[7] = {ELEM_GPU_GRID_START, 0, 2, 0, 2, 1, ELEM_GPU_GRID_FINISH};
    elem_context *el = casters->effect.el;
    struct elem_gpu_casters_see see;
    struct elem_gpu_casters_spread spread;
    memset(&see, 0, sizeof see);
    memset(&spread, 0, sizeof spread);
    for (int i = 0; i <= ELEM_GPU_CASTER_SIDES; i++) {
        const elem__caster_box *box = &set->maps[ELEM__ROOF_MAP + i].box;
        elem__caster_rows(box, set->corner, 0, see.maps[i].rows);
        elem__store(see.maps[i].back, box->axes[2]);
        see.maps[i].depth = (float)(2 * box->half[2]);
    }
    see.reversed = set->reversed;
    elem__use(el, &casters->see);
    elem__uniforms(el->gpu, &see, sizeof see);
    for (unsigned i = 0; i < 2; i++)
        elem__state_texture(&el->gpu->state, i, ELEM__GL_TEXTURE_2D,
                            set->atlases[ELEM__ROOF_ATLAS + i].texture.name,
                            el->gpu->nearest_sampler);
    elem__grid_dispatch(el->gpu, &casters->spare_grid);
    elem__use(el, &casters->spread);
    for (int i = 0; i < 7; i++) {
        spread.axis = axes[i];
        elem__uniforms(el->gpu, &spread, sizeof spread);
        elem__bind_texture(el->gpu, 0, i & 1 ? &set->grid : &casters->spare_grid);
        elem__grid_dispatch(el->gpu, i & 1 ? &casters->spare_grid : &set->grid);
    }
}

ELEM__PRIVATE elem_result elem__casters_digest(elem_casters *casters, elem__caster_set *set) {
    elem__device *gpu = casters->effect.el->gpu;
    if (set->roofs_due) {
        elem__pass_push(gpu, "casters roofs");
        elem_result result = elem__casters_roofs(casters, set);
        elem__pass_pop(gpu);
        ELEM__TRY(result);
        set->has_roofs = 1;
        set->roofs_due = 0;
    }
    if (set->grid_due) {
        elem__pass_push(gpu, "casters indoors");
        elem__casters_grid(casters, set);
        elem__pass_pop(gpu);
        ELEM__TRY(gpu->late_failure);
        set->has_grid = 1;
        set->grid_due = 0;
    }
    return ELEM_OK;
}
