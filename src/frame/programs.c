/* The composite's programs, each built for the target's samples and the effects that exist. */
#include "frame/internal.h"

enum {
    ELEM__WITH_SAMPLES = ELEM_GPU_WITH_COLOR_SAMPLES | ELEM_GPU_WITH_DEPTH_SAMPLES,
    ELEM__WITH_VEIL = ELEM_GPU_WITH_AIR | ELEM_GPU_WITH_FOG | ELEM_GPU_WITH_CLOUDS
};

/* In the order of elem__composite_program. */
static const struct elem__composite_row {
    const char *vertex, *last;
    unsigned depends_on;
} elem__composite_rows[ELEM__PROGRAMS] = {
    {"frame/screen.vert", "frame/veil.frag", ELEM__WITH_VEIL},
    {NULL, "frame/veil.comp", ELEM__WITH_VEIL},
    {NULL, "frame/open.comp", ELEM__WITH_SAMPLES},
    {"frame/screen.vert", "frame/close.frag", ELEM_GPU_WITH_COLOR_SAMPLES},
    {NULL, "frame/edges.comp", ELEM__WITH_SAMPLES | ELEM__WITH_VEIL},
    {"frame/edges.vert", "frame/edges.frag", 0},
    {"frame/screen.vert", "frame/depth_to_test.frag", 0},
    {"frame/screen.vert", "frame/stencil_to_test.frag", 0}};

static elem_result elem__composite_program_get(elem_context *el, int which, unsigned layer,
                                               elem__program **program) {
    const struct elem__composite_row *row = &elem__composite_rows[which];
    unsigned bits = (layer | elem__veil_variant(el)) & row->depends_on;
    elem__variant *variant = &el->composite->programs[which][bits & ELEM__WITH_SAMPLES];
    *program = &variant->program;
    if (variant->program.name && variant->bits == bits)
        return ELEM_OK;
    char line[48];
    snprintf(line, sizeof line, "#define ELEM_GPU_VARIANT %u", bits);
    elem__shader_text text = {"frame/variant.h", NULL, line};
    ELEM__TRY(elem__program_make(&el->composite->owner, *program, row->vertex, row->last, &text));
    variant->bits = bits;
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__composite_use(elem_context *el, elem__composite_program which) {
    elem__program *program;
    ELEM__TRY(elem__composite_program_get(el, which, elem__layer_variant(el), &program));
    elem__use(el, program);
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__composite_make(elem_context *el, int first, int end,
                                               unsigned layer) {
    if (!(layer & ELEM_GPU_WITH_COLOR_SAMPLES) && end > ELEM__PROGRAM_SHADE_EDGES)
        end = ELEM__PROGRAM_SHADE_EDGES;
    elem__program *program;
    for (int which = first; which < end; which++)
        if (which >= ELEM__PROGRAM_OPEN || elem__veil_variant(el))
            ELEM__TRY(elem__composite_program_get(el, which, layer, &program));
    return ELEM_OK;
}
