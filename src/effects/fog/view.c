/* A view's work: the density, the light in the grid, its sum, and the pass over the picture. */
#include "effects/fog/internal.h"

#define ELEM__FOG_AIR_DISTANCE 8000.0 /* metres of air that leave 1/e of far fog's own colour */

static int elem__fog_is_clear(const elem_fog *fog) {
    int clear = fog->haze == 0;
    for (size_t i = 0; i < fog->volume_count && clear; i++)
        clear = fog->volumes[i].density == 0;
    return clear;
}

/* See elem_fog_slice. An orthographic view that climbs could not put such slices in order. */
static void elem__fog_publish(const elem_fog *fog) {
    elem_context *el = fog->effect.el;
    struct elem_gpu_fog_channel *gpu = &el->frame.fog;
    const int *grid = fog->size;
    double scale_height = fog->params.scale_height;
    double height = (el->camera.eye.y - elem__fog_ground(fog)) / scale_height;
    double u = (height - 1) / 2.5;
    double share =
        0.4 * elem__smoothstep(2, 8, height) * elem__smoothstep(0, 0.1, fog->haze * scale_height);
    if (el->camera.orthographic && el->camera.forward.y > -0.01)
        share = 0;
    double depth_span = 1 - pow(1 + ELEM_GPU_FOG_REACH / ELEM_GPU_FOG_KNEE, -0.25);
    double level = u / sqrt(1 + u * u);
    for (int i = 0; i < 2; i++)
        gpu->uv_per_ndc[i] = (float)(0.5 - 0.5 / grid[i]);
    gpu->per_slice = (float)(1.0 / grid[2]);
    gpu->present = 1;
    gpu->depth_slices = (float)((grid[2] - 1) * (1 - share) / depth_span);
    gpu->layer_slices = (float)(share > 0 ? (grid[2] - 1) * share / (level + 1) : 0);
    gpu->eye_level = (float)level;
    gpu->extinction = (float)(fog->haze + fog->shafts);
    gpu->layer_per_meter = (float)(1 / (2.5 * scale_height));
    gpu->layer_at_eye = (float)u;
    elem__light light = elem__clear_light_at(el, el->camera.eye.y);
    gpu->horizon = (float)light.horizon;
    if (light.horizon < 0 && !el->camera.orthographic)
        gpu->aloft = (float)(elem__smoothstep(4, 8, height) *
                             elem__smoothstep(2e3, 6e3, height * scale_height));
    elem__publish(el, ELEM__CHANNEL_FOG, fog->grid.name, 0);
}

/* 1/m; 0 where the near fog hides the far, so that the sky need not be asked for its colour. */
static double elem__fog_airiness(const elem_fog *fog) {
    elem_context *el = fog->effect.el;
    double height = fmax(el->camera.eye.y - elem__fog_ground(fog), 0) / fog->params.scale_height;
    double seen = 1 - elem__smoothstep(0.004, 0.01, fog->haze * exp(-height));
    return elem__shared_light(el)->from_sky ? seen / ELEM__FOG_AIR_DISTANCE : 0;
}

static void elem__fog_fill_glow(elem_fog *fog, struct elem_gpu_fog *law) {
    elem_context *el = fog->effect.el;
    struct elem_gpu_fog_glow input;
    elem__fog_glow_plan(fog, &input, law);
    if (!memcmp(&input, &fog->glow_input, sizeof input)) /* NOLINT: same bits */
        return;
    fog->glow_input = input;
    elem__pass_push(el->gpu, "fog glow");
    elem__use(el, &fog->glow_program);
    elem__uniforms(el->gpu, &input, sizeof input);
    elem__bind_image(el->gpu, 0, &fog->glow, 0);
    elem__dispatch(el->gpu, 1, 1, 1);
    elem__pass_pop(el->gpu);
}

static void elem__fog_lighting(const elem_fog *fog, struct elem_gpu_fog *law) {
    elem_context *el = fog->effect.el;
    const struct elem_gpu_camera *camera = &el->frame.camera;
    const elem__light *light = elem__open_light(el);
    double column = 2 * fmax(elem__length(elem__load(camera->ray_x)) / (fog->size[0] - 1),
                             elem__length(elem__load(camera->ray_y)) / (fog->size[1] - 1));
    memcpy(law->albedo, fog->params.albedo, sizeof law->albedo);
    law->anisotropy = fog->params.anisotropy;
    elem__store(law->beam, elem__fog_beam(light));
    law->airiness = (float)elem__fog_airiness(fog);
    law->shading = (float)elem__fog_shading(fog);
    law->light_path = (float)elem__fog_light_path(light);
    law->air_share = (float)(1 / hypot(1, fmax(-law->ground, 0) / ELEM__FOG_AIR_DISTANCE));
    law->column_width = (float)column;
}

static void elem__fog_fill_density(elem_fog *fog) {
    elem_context *el = fog->effect.el;
    const int *size = fog->desc.density_size;
    fog->density_low = elem__fog_density_low(fog, el->camera.eye);
    elem__pass_push(el->gpu, "fog density");
    elem__use(el, &fog->density_program);
    elem__bind_texture(el->gpu, 0, &fog->noise);
    elem__bind_image(el->gpu, 0, &fog->density, 0);
    elem__dispatch(el->gpu, elem__groups(size[0], 32), size[1], elem__groups(size[2], 8));
    elem__pass_pop(el->gpu);
}

static void elem__fog_light_slices(const elem_fog *fog, const elem__program *program,
                                   const char *pass) {
    elem_context *el = fog->effect.el;
    const int *grid = fog->size;
    elem__pass_push(el->gpu, pass);
    elem__use(el, program);
    elem__dispatch(el->gpu, elem__groups(grid[0], 16), elem__groups(grid[1], 8),
                   elem__groups(grid[2] - 1, ELEM_GPU_FOG_RUN));
    elem__pass_pop(el->gpu);
}

static void elem__fog_integrate(const elem_fog *fog, int holds_back, int sums) {
    elem_context *el = fog->effect.el;
    struct elem_gpu_fog_integrate uniforms;
    memset(&uniforms, 0, sizeof uniforms);
    uniforms.holds_back = holds_back;
    uniforms.sums = sums;
    elem__pass_push(el->gpu, "fog integrate");
    elem__use(el, &fog->integrate_program);
    elem__uniforms(el->gpu, &uniforms, sizeof uniforms);
    elem__dispatch(el->gpu, elem__groups(fog->size[0], 16), elem__groups(fog->size[1], 4), 1);
    elem__pass_pop(el->gpu);
}

/* Lamps go in after the holding back, which would put out the halo of a torch on a wall. */
static void elem__fog_fill_grid(const elem_fog *fog, const struct elem_gpu_fog *law) {
    elem_context *el = fog->effect.el;
    elem__bind_image(el->gpu, 0, &fog->grid, 0);
    elem__bind_image(el->gpu, 1, &fog->lying, 0);
    elem__bind_texture(el->gpu, 1, &fog->density);
    elem__bind_texture(el->gpu, 2, &fog->glow);
    elem__bind_storage(el->gpu, 0, &fog->volume_buffer);
    elem__bind_storage(el->gpu, 1, &fog->mask_buffer);
    elem__fog_light_slices(fog, &fog->light_program, "fog light");
    elem__fog_integrate(fog, 1, el->lamp_count == 0);
    if (el->lamp_count == 0)
        return;
    elem__uniforms(el->gpu, law, sizeof *law);
    elem__fog_light_slices(fog, &fog->lamps_program, "fog lamps");
    elem__fog_integrate(fog, 0, 1);
}

ELEM__PRIVATE elem_result elem__fog_prepare(elem__effect *effect, unsigned wanted) {
    static const int steps[3][2] = {{2, 3}, {1, 4}, {2, 4}}; /* a slice, and shadow lookups each */
    elem_fog *fog = (elem_fog *)effect;
    elem_context *el = effect->el;
    int clear = elem__fog_is_clear(fog);
    struct elem_gpu_fog law;
    (void)wanted;
    elem__fog_law(fog, el->camera.eye, &law);
    if (!clear) {
        unsigned for_horizon = ELEM__NEED_REFLECTION | ELEM__NEED_CLOUDS_AROUND;
        elem__need(el, ELEM__NEED_SURFACE | ELEM__NEED_SHADOW | ELEM__NEED_CLOUD_SHADOW |
                           ELEM__NEED_ROOFS | ELEM__NEED_INDOORS | ELEM__NEED_LAMP_SHADOWS |
                           ELEM__NEED_LAND_LIGHT | (elem__fog_airiness(fog) > 0 ? for_horizon : 0));
        elem__fog_publish(fog);
        elem__fog_lighting(fog, &law);
        elem__fog_fill_glow(fog, &law);
        law.steps = steps[fog->effect.quality][0];
        law.shadow_taps = steps[fog->effect.quality][1];
        elem__fog_volumes_upload(fog);
        law.volume_words = elem__fog_volumes_sort(fog);
    }
    elem__uniforms(el->gpu, &law, sizeof law);
    elem__fog_fill_density(fog);
    if (!clear)
        elem__fog_fill_grid(fog, &law);
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__fog_draw(elem__effect *effect) {
    elem_context *el = effect->el;
    elem__need(el, ELEM__NEED_FOG);
    if (el->frame.fog.present != 0)
        elem__veil_add(el, ELEM__NEED_FOG);
    return ELEM_OK;
}
