/* The sky's compute passes. Each runs only when its input has changed and its output is read. */
#include "effects/sky/internal.h"

static elem_result elem__sky_programs_make(elem_sky *sky) {
    elem__owner *owner = &sky->effect.owner;
    const struct {
        elem__program *program;
        const char *file;
    } passes[] = {{&sky->programs.transmittance, "effects/sky/transmittance.comp"},
                  {&sky->programs.scatter, "effects/sky/scatter.comp"},
                  {&sky->programs.view, "effects/sky/view.comp"},
                  {&sky->programs.cubemap, "effects/sky/cubemap.comp"},
                  {&sky->programs.shrink, "effects/sky/shrink.comp"},
                  {&sky->programs.harmonics, "effects/sky/harmonics.comp"},
                  {&sky->programs.prefilter, "effects/sky/prefilter.comp"},
                  {&sky->programs.ambient, "effects/sky/ambient.comp"},
                  {&sky->programs.galaxy, "effects/sky/galaxy.comp"}};
    for (size_t i = 0; i < ELEM__COUNT(passes); i++)
        ELEM__TRY(elem__compute_make(owner, passes[i].program, passes[i].file, NULL));
    ELEM__TRY(elem__program_make(owner, &sky->programs.stars, "effects/sky/stars.vert",
                                 "effects/sky/stars.frag", NULL));
    return elem__program_make(owner, &sky->programs.draw, "effects/sky/draw.vert",
                              "effects/sky/draw.frag", NULL);
}

static elem_result elem__sky_filtered_make(elem_sky *sky, elem__texture *texture, const char *label,
                                           int size, int levels) {
    elem__texture_desc desc =
        elem__texture_defaults(label, ELEM__GL_TEXTURE_CUBE_MAP, ELEM__GL_RGBA16F, size, size, 1);
    desc.levels = levels;
    return elem__texture_make(&sky->effect.owner, texture, desc);
}

ELEM__PRIVATE elem_result elem__sky_gpu_init(elem_sky *sky) {
    elem__owner *owner = &sky->effect.owner;
    ELEM__TRY(elem__texture_make(owner, &sky->transmittance,
                                 elem__texture_defaults("sky transmittance", ELEM__GL_TEXTURE_2D,
                                                        ELEM__GL_RGBA32F, ELEM_GPU_SKY_SLANTS,
                                                        ELEM_GPU_SKY_LEVELS, 1)));
    for (int i = 0; i < 2; i++)
        ELEM__TRY(elem__texture_make(
            owner, &sky->scatter[i],
            elem__texture_defaults("sky scattering", ELEM__GL_TEXTURE_3D, ELEM__GL_RGBA16,
                                   ELEM_GPU_SKY_AZIMUTHS, ELEM_GPU_SKY_RINGS + 1,
                                   ELEM_GPU_SKY_HEIGHTS * ELEM_GPU_SKY_SUNS)));
    ELEM__TRY(elem__texture_make(owner, &sky->view,
                                 elem__texture_defaults("sky view", ELEM__GL_TEXTURE_2D_ARRAY,
                                                        ELEM__GL_RGBA16F, ELEM_GPU_SKY_COLUMNS,
                                                        ELEM_GPU_SKY_ROWS, 2)));
    ELEM__TRY(elem__texture_make(owner, &sky->aloft.view, sky->view.desc));
    ELEM__TRY(
        elem__sky_filtered_make(sky, &sky->small_cubemap, "small sky", ELEM_GPU_SKY_SMALL, 4));
    ELEM__TRY(elem__sky_filtered_make(sky, &sky->reflection, "sky reflection", ELEM_GPU_SKY_MIRROR,
                                      ELEM_GPU_REFLECTION_LEVELS));
    ELEM__TRY(elem__texture_make(owner, &sky->ambient,
                                 elem__texture_defaults("sky ambient", ELEM__GL_TEXTURE_2D,
                                                        ELEM__GL_RGBA16F, ELEM_GPU_AMBIENT_SIDE,
                                                        ELEM_GPU_AMBIENT_SIDE, 1)));
    ELEM__TRY(elem__buffer_reserve(owner, &sky->harmonics, 9 * sizeof(elem_gpu_vec4), 0,
                                   "sky harmonics"));
    ELEM__TRY(elem__sky_programs_make(sky));
    return elem__sky_stars_make(sky);
}

/* The last round of multiple scattering writes scatter[0]. */
ELEM__PRIVATE void elem__sky_use(elem_sky *sky, const elem__program *program) {
    elem_context *el = sky->effect.el;
    elem__use(el, program);
    elem__bind_texture(el->gpu, ELEM_GPU_SKY_UNIT_TRANSMITTANCE, &sky->transmittance);
    elem__bind_texture(el->gpu, ELEM_GPU_SKY_UNIT_SCATTER, &sky->scatter[0]);
}

/* Thick air takes more rounds to settle. The last one may count only in part, so that nothing jumps
 * as the haze thickens. */
static double elem__sky_rounds(const struct elem_gpu_atmosphere *air) {
    double depth =
        air->gas[2] / air->gas_falloff + air->aerosol_scattering[2] / air->aerosol_falloff;
    return ELEM_GPU_SKY_ROUNDS + elem__clamp(8 * (depth - 0.4), 0, 9);
}

static void elem__sky_fill_tables(elem_sky *sky) {
    elem_context *el = sky->effect.el;
    elem__sky_use(sky, &sky->programs.transmittance);
    elem__bind_image(el->gpu, 0, &sky->transmittance, 0);
    elem__dispatch(el->gpu, ELEM_GPU_SKY_SLANTS / 16, ELEM_GPU_SKY_LEVELS / 16, 1);
    elem__use(el, &sky->programs.scatter);
    double rounds = elem__sky_rounds(&sky->gpu.air);
    for (int round = 0; round < rounds; round++) {
        int output = ((int)ceil(rounds) - 1 - round) % 2;
        elem__bind_texture(el->gpu, ELEM_GPU_SKY_UNIT_SCATTER, &sky->scatter[!output]);
        elem__bind_image(el->gpu, 0, &sky->scatter[output], 0);
        if (round > 0) {
            struct elem_gpu_sky later = sky->gpu;
            later.scatter_round = round;
            later.round_left_out = (float)fmax(round + 1 - rounds, 0);
            elem__uniforms(el->gpu, &later, sizeof later);
        }
        elem__dispatch(el->gpu, ELEM_GPU_SKY_HEIGHTS, ELEM_GPU_SKY_SUNS, 1);
    }
}

ELEM__PRIVATE void elem__sky_view_into(elem_sky *sky, const elem__texture *view, int bodies) {
    elem_context *el = sky->effect.el;
    elem__sky_use(sky, &sky->programs.view);
    elem__bind_image(el->gpu, 0, view, 0);
    elem__dispatch(el->gpu, ELEM_GPU_SKY_COLUMNS / ELEM_GPU_SKY_GROUP_RAYS, ELEM_GPU_SKY_ROWS,
                   bodies);
}

static void elem__sky_fill_view(elem_sky *sky) {
    elem__sky_view_into(sky, &sky->view, sky->gpu.body_count);
}

ELEM__PRIVATE void elem__sky_cubemap_into(elem_sky *sky, const elem__texture *cubemap,
                                          const elem__texture *view) {
    elem_context *el = sky->effect.el;
    int groups = elem__groups(sky->cubemap.desc.width, 16);
    elem__sky_use(sky, sky->params.model == ELEM_SKY_GLSL ? &sky->programs.user
                                                          : &sky->programs.cubemap);
    elem__bind_texture(el->gpu, ELEM_GPU_SKY_UNIT_SOURCE, view);
    elem__bind_image(el->gpu, 0, cubemap, 0);
    elem__dispatch(el->gpu, groups, groups, 1);
}

static void elem__sky_fill_cubemap(elem_sky *sky) {
    elem__sky_cubemap_into(sky, &sky->cubemap, &sky->view);
}

static void elem__sky_fill_small(elem_sky *sky) {
    elem_context *el = sky->effect.el;
    elem__use(el, &sky->programs.shrink);
    elem__bind_texture(el->gpu, ELEM_GPU_SKY_UNIT_CUBEMAP, &sky->cubemap);
    for (int level = 0; level < sky->small_cubemap.desc.levels; level++)
        elem__bind_image(el->gpu, (unsigned)level, &sky->small_cubemap, level);
    elem__dispatch(el->gpu, ELEM_GPU_SKY_SMALL / 16, ELEM_GPU_SKY_SMALL / 16, 6);
}

/* One group sums the small cubemap. */
static void elem__sky_sum(elem_sky *sky, const elem__program *program) {
    elem_context *el = sky->effect.el;
    elem__use(el, program);
    elem__bind_texture(el->gpu, ELEM_GPU_SKY_UNIT_CUBEMAP, &sky->small_cubemap);
    elem__dispatch(el->gpu, 1, 1, 1);
}

static void elem__sky_fill_harmonics(elem_sky *sky) {
    elem__bind_storage(sky->effect.el->gpu, 0, &sky->harmonics);
    elem__sky_sum(sky, &sky->programs.harmonics);
}

static void elem__sky_fill_ambient(elem_sky *sky) {
    elem__bind_image(sky->effect.el->gpu, 0, &sky->ambient, 0);
    elem__sky_sum(sky, &sky->programs.ambient);
}

static void elem__sky_fill_reflection(elem_sky *sky) {
    elem_context *el = sky->effect.el;
    elem__use(el, &sky->programs.prefilter);
    for (int rough = 0; rough < 2; rough++) {
        int groups = (ELEM_GPU_SKY_MIRROR >> rough) / 16, levels = ELEM_GPU_REFLECTION_LEVELS - 1;
        elem__bind_texture(el->gpu, ELEM_GPU_SKY_UNIT_CUBEMAP,
                           rough ? &sky->small_cubemap : &sky->cubemap);
        for (int i = 0; i < levels; i++)
            elem__bind_image(el->gpu, (unsigned)i, &sky->reflection, i + rough);
        elem__dispatch(el->gpu, groups, groups, rough ? 6 * levels : 6);
    }
}

ELEM__PRIVATE void elem__sky_spoil(elem_sky *sky, unsigned first) {
    sky->stale |= ELEM__SKY_ALL & ~(first - 1);
    sky->version = elem__unique(sky->effect.el); /* so a later sky never repeats one */
}

ELEM__PRIVATE unsigned elem__sky_version(elem_sky *sky) {
    const struct elem_gpu_sky *now = &sky->gpu, *drawn = &sky->drawn;
    if (memcmp(&now->air, &drawn->air, sizeof now->air) != 0) /* NOLINT: same bits */
        elem__sky_spoil(sky, ELEM__SKY_TABLES);
    else if (memcmp(now, drawn, offsetof(struct elem_gpu_sky, sky_color)) != 0) /* NOLINT */
        elem__sky_spoil(sky, ELEM__SKY_VIEW);
    else if (memcmp(now, drawn, sizeof *now) != 0) /* NOLINT: same bits */
        elem__sky_spoil(sky, ELEM__SKY_CUBEMAP);
    sky->drawn = *now;
    sky->drawn_model = sky->params.model;
    return sky->version;
}

ELEM__PRIVATE void elem__sky_refresh(elem_sky *sky, unsigned wanted) {
    static const struct {
        const char *name;
        unsigned input;
        void (*fill)(elem_sky *);
    } passes[] = {{"sky tables", 0, elem__sky_fill_tables},
                  {"sky view", ELEM__SKY_TABLES, elem__sky_fill_view},
                  {"sky cubemap", ELEM__SKY_VIEW, elem__sky_fill_cubemap},
                  {"sky shrink", ELEM__SKY_CUBEMAP, elem__sky_fill_small},
                  {"sky harmonics", ELEM__SKY_SMALL, elem__sky_fill_harmonics},
                  {"sky prefilter", ELEM__SKY_SMALL, elem__sky_fill_reflection},
                  {"sky ambient", ELEM__SKY_SMALL, elem__sky_fill_ambient}};
    elem_context *el = sky->effect.el;
    elem__sky_version(sky);
    for (size_t i = ELEM__COUNT(passes); i-- > 0;)
        if (wanted & 1u << i)
            wanted |= passes[i].input;
    if (sky->params.model == ELEM_SKY_GRADIENT)
        wanted &= ~(unsigned)(ELEM__SKY_TABLES | ELEM__SKY_VIEW);
    if (wanted & sky->stale & (ELEM__SKY_TABLES | ELEM__SKY_VIEW | ELEM__SKY_CUBEMAP))
        elem__uniforms(el->gpu, &sky->gpu, sizeof sky->gpu);
    for (size_t i = 0; i < ELEM__COUNT(passes); i++)
        if (wanted & sky->stale & 1u << i) {
            elem__pass_push(el->gpu, passes[i].name);
            passes[i].fill(sky);
            elem__pass_pop(el->gpu);
        }
    sky->stale &= ~wanted;
}
