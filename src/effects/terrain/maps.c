/* The maps that follow from the heights and the light, and the channels LAND and LAND_LIGHT. */
#include "effects/terrain/internal.h"

ELEM__PRIVATE elem_result elem__terrain_maps_init(elem_terrain *terrain) {
    elem__owner *owner = &terrain->effect.owner;
    const int *size = terrain->land.size;
    ELEM__TRY(elem__compute_make(owner, &terrain->maps, "effects/terrain/maps.comp", NULL));
    ELEM__TRY(elem__compute_make(owner, &terrain->shadow, "effects/terrain/shadow.comp", NULL));
    elem__texture_desc desc = elem__terrain_grid(terrain, "terrain wear", ELEM__GL_RG8);
    ELEM__TRY(elem__texture_make(owner, &terrain->wear, desc));
    owner->gpu->gl.ClearTexImage(terrain->wear.name, 0, ELEM__GL_RG, ELEM__GL_FLOAT, NULL);
    desc = elem__terrain_grid(terrain, "terrain cover", ELEM__GL_RGBA16F);
    desc.levels = -1;
    if (!terrain->drawn)
        desc.width = desc.height = 1;
    ELEM__TRY(elem__texture_make(owner, &terrain->cover, desc));
    desc = elem__texture_defaults("terrain openness", ELEM__GL_TEXTURE_2D, ELEM__GL_R8, size[0] / 2,
                                  size[1] / 2, 1);
    return elem__texture_make(owner, &terrain->openness, desc);
}

ELEM__PRIVATE elem_result elem__terrain_maps_tune(elem_terrain *terrain) {
    static const int most[] = {1024, 512, 2048}; /* texels of light, by quality */
    const int *size = terrain->land.size;
    int side = (int)elem__clamp(2 * fmax(size[0], size[1]), 64, most[terrain->effect.quality]) +
               2 * ELEM_GPU_TERRAIN_RIM;
    elem__texture_desc desc = elem__texture_defaults("terrain light", ELEM__GL_TEXTURE_2D,
                                                     ELEM__GL_RGBA16, side, side, 1);
    desc.wrap = ELEM__GL_REPEAT;
    memset(&terrain->lit, 0, sizeof terrain->lit);
    return elem__texture_make(&terrain->effect.owner, &terrain->light, desc);
}

/* Remakes the part of a map that lies within `reach` cells of what has changed. */
static void elem__terrain_map_refresh(elem_terrain *terrain, const elem__texture *map, int reach) {
    const elem__land *land = &terrain->land;
    const elem__region *cells = &land->touched;
    struct elem_gpu_terrain_maps gpu;
    memset(&gpu, 0, sizeof gpu);
    gpu.of_openness = map == &terrain->openness;
    for (int i = 0; i < 2; i++) {
        int texels = i ? map->desc.height : map->desc.width, first = i ? cells->y : cells->x;
        int end = first + (i ? cells->height : cells->width);
        double scale = (double)texels / land->size[i];
        gpu.first[i] = (int)fmax((first - reach) * scale, 0);
        gpu.count[i] = (int)fmin((end + reach) * scale, texels) - gpu.first[i];
        gpu.cell[i] = (float)land->cell[i];
    }
    elem__terrain_dispatch(terrain, &gpu, sizeof gpu, gpu.count);
}

static elem_result elem__terrain_maps_refresh(elem_terrain *terrain) {
    elem_context *el = terrain->effect.el;
    elem__use(el, &terrain->maps);
    ELEM__TRY(el->gpu->late_failure);
    elem__bind_texture(el->gpu, 0, &terrain->land.texture);
    elem__bind_texture(el->gpu, 1, &terrain->wear);
    elem__bind_image(el->gpu, 0, &terrain->cover, 0);
    elem__bind_image(el->gpu, 1, &terrain->openness, 0);
    elem__terrain_map_refresh(terrain, &terrain->openness, ELEM_GPU_TERRAIN_REACH);
    if (terrain->drawn) {
        elem__terrain_map_refresh(terrain, &terrain->cover, 4);
        elem__texture_mipmap(el->gpu, &terrain->cover);
    }
    terrain->land.touched.width = 0;
    return ELEM_OK;
}

/* The light's direction goes in steps of a fiftieth of a degree, so a slow sun seldom costs a pass.
 */
static struct elem_gpu_terrain_shadow elem__terrain_shadow_plan(elem_terrain *terrain) {
    const double edge = 0.012; /* radians from the light's middle; more than the sun's, for haze */
    const elem__land *land = &terrain->land;
    elem__vec to = elem__shared_light(terrain->effect.el)->direction;
    double azimuth = floor(atan2(to.z, to.x) * 3000 + 0.5) / 3000;
    double elevation = floor(atan2(to.y, hypot(to.x, to.z)) * 3000 + 0.5) / 3000;
    double away[2] = {-cos(azimuth) / (land->size[0] * land->cell[0]), /* uv in a metre */
                      -sin(azimuth) / (land->size[1] * land->cell[1])};
    int major = fabs(away[1]) > fabs(away[0]), minor = !major;
    double texel = 1.0 / (terrain->light.desc.width - 2 * ELEM_GPU_TERRAIN_RIM);
    double rim = ELEM_GPU_TERRAIN_RIM * texel, step = texel / fabs(away[major]);
    double margin = 3 * step + 0.05 * (land->high - land->low);
    struct elem_gpu_terrain_shadow gpu;
    memset(&gpu, 0, sizeof gpu);
    gpu.uv_at_start[major] = (float)(away[major] > 0 ? -rim : 1 + rim);
    gpu.uv_at_start[minor] = (float)-rim;
    gpu.uv_per_step[major] = (float)(away[major] * step);
    gpu.uv_per_line[minor] = (float)texel;
    gpu.shear = (float)(away[minor] / fabs(away[major]));
    gpu.step_length = (float)step;
    for (int i = 0; i < 2; i++)
        gpu.drops[i] = (float)(step * tan(elem__clamp(elevation + (i ? -edge : edge), -1.5, 1.5)));
    gpu.bottom = (float)(land->low - margin);
    gpu.range = (float)(land->high - land->low + 2 * margin);
    return gpu;
}

/* Inverts the walk of shadow.comp: from relative space to a line (u) and a step along it (v). */
static void elem__terrain_light_publish(elem_terrain *terrain) {
    elem_context *el = terrain->effect.el;
    const struct elem_gpu_terrain_shadow *lit = &terrain->lit;
    struct elem_gpu_land *gpu = &el->frame.land;
    int major = lit->uv_per_step[1] != 0, minor = !major;
    float side = (float)terrain->light.desc.width;
    float along = 1 / (lit->uv_per_step[major] * side),
          across = 1 / (lit->uv_per_line[minor] * side);
    gpu->light_v[major] = gpu->uv_per_meter[major] * along;
    gpu->light_v[2] = (gpu->uv_at_eye[major] - lit->uv_at_start[major]) * along;
    gpu->light_u[minor] = gpu->uv_per_meter[minor] * across;
    gpu->light_u[major] = -lit->shear * gpu->light_v[major];
    gpu->light_u[2] =
        (gpu->uv_at_eye[minor] - lit->uv_at_start[minor]) * across - lit->shear * gpu->light_v[2];
    gpu->light_bottom = lit->bottom + gpu->datum;
    gpu->light_range = lit->range;
    elem__publish(el, ELEM__CHANNEL_LAND_LIGHT, terrain->light.name, 0);
}

static elem_result elem__terrain_light(elem_terrain *terrain) {
    elem_context *el = terrain->effect.el;
    if (terrain->land.touched.width > 0)
        ELEM__TRY(elem__terrain_maps_refresh(terrain));
    struct elem_gpu_terrain_shadow plan = elem__terrain_shadow_plan(terrain);
    if (terrain->lit_version != terrain->land.version ||
        memcmp(&plan, &terrain->lit, sizeof plan) != 0) { /* NOLINT: same bits */
        elem__use(el, &terrain->shadow);
        ELEM__TRY(el->gpu->late_failure);
        elem__bind_texture(el->gpu, 0, &terrain->land.texture);
        elem__bind_texture(el->gpu, 1, &terrain->openness);
        elem__bind_image(el->gpu, 0, &terrain->light, 0);
        elem__uniforms(el->gpu, &plan, sizeof plan);
        elem__dispatch(el->gpu, elem__groups(terrain->light.desc.width, 32), 1, 1);
        terrain->lit = plan;
        terrain->lit_version = terrain->land.version;
    }
    elem__terrain_light_publish(terrain);
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__terrain_prepare(elem__effect *effect, unsigned wanted) {
    elem_context *el = effect->el;
    elem_terrain *terrain = (elem_terrain *)effect;
    elem__land *land = &terrain->land;
    struct elem_gpu_land *gpu = &el->frame.land;
    elem__vec eye = elem__sub(el->camera.eye, land->corner);
    if (!gpu->present)
        ELEM__TRY(elem__land_poll(land));
    for (int i = 0; i < 2; i++) {
        double extent = land->size[i] * land->cell[i];
        gpu->uv_per_meter[i] = (float)(1 / extent);
        gpu->uv_at_eye[i] = (float)((i ? eye.z : eye.x) / extent);
        gpu->size[i] = (float)land->size[i];
    }
    gpu->datum = (float)-eye.y;
    gpu->present = 1;
    elem__publish(el, ELEM__CHANNEL_LAND, land->texture.name, 0);
    return wanted & ELEM__NEED_LAND_LIGHT ? elem__terrain_light(terrain) : ELEM_OK;
}
