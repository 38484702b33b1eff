/* Draws the land: the squares of a quadtree that the view holds, nearest first, in one draw. */
#include "effects/terrain/internal.h"

ELEM__PRIVATE elem_result elem__terrain_surface_init(elem_terrain *terrain) {
    static const char *const variants[] = {"const bool BARE = false;", "const bool BARE = true;"};
    elem__owner *owner = &terrain->effect.owner;
    for (int bare = 0; bare < 2; bare++) {
        elem__shader_text text = {"effects/terrain/variant.glsl", NULL, variants[bare]};
        ELEM__TRY(elem__program_make(owner, &terrain->surfaces[bare], "effects/terrain/draw.vert",
                                     "effects/terrain/draw.frag", &text));
    }
    return elem__compute_make(owner, &terrain->bake, "effects/terrain/patterns.comp", NULL);
}

ELEM__PRIVATE elem_result elem__terrain_surface_tune(elem_terrain *terrain) {
    int side = terrain->effect.quality == ELEM_QUALITY_LOW ? 256 : 512;
    if (!terrain->drawn || side == terrain->patterns.desc.width)
        return ELEM_OK;
    elem__texture_desc desc =
        elem__texture_defaults("terrain patterns", ELEM__GL_TEXTURE_2D_ARRAY, ELEM__GL_RGBA8, side,
                               side, ELEM_GPU_TERRAIN_LAYERS);
    desc.levels = -1;
    desc.wrap = ELEM__GL_REPEAT;
    terrain->baked = 0;
    return elem__texture_make(&terrain->effect.owner, &terrain->patterns, desc);
}

/* At the first draw, so that a terrain that is only eroded or asked about never pays for them. */
static elem_result elem__terrain_bake(elem_terrain *terrain) {
    elem_context *el = terrain->effect.el;
    int groups = terrain->patterns.desc.width / 8;
    elem__use(el, &terrain->bake);
    ELEM__TRY(el->gpu->late_failure);
    elem__bind_image(el->gpu, 0, &terrain->patterns, 0);
    elem__dispatch(el->gpu, groups, groups, 1);
    elem__texture_mipmap(el->gpu, &terrain->patterns);
    terrain->baked = 1;
    return ELEM_OK;
}

/* Sets how detail falls with distance, from the size of a pixel. A reach of under six squares would
 * let a square start to sink while a finer one still lies beside it. */
static void elem__terrain_detail(const elem_terrain *terrain, struct elem_gpu_terrain *gpu) {
    /* By quality: the least pixels between vertices, and the reach in cells that a small picture
     * keeps for the sake of its skylines, as long as that leaves them three pixels apart. */
    static const double details[][2] = {{14, 80}, {20, 56}, {4, 96}};
    const double *detail = details[terrain->effect.quality];
    const elem_context *el = terrain->effect.el;
    const elem__land *land = &terrain->land;
    /* In a radian, or in a metre of an orthographic view. Clip space is in the host's units. */
    const double *to_clip = el->camera.to_clip;
    double w = el->camera.orthographic ? to_clip[15] : elem__length(elem__matrix_row(to_clip, 3));
    double pixels = 0.5 * el->target.viewport[3] * elem__length(elem__matrix_row(to_clip, 1)) / w;
    double focal = pixels / detail[0];
    double cells =
        elem__clamp(fmax(focal, fmin(pixels / 3, detail[1])), 6 * ELEM_GPU_TERRAIN_QUADS, 320);
    double ground = elem__land_height(land, (double)gpu->eye_cell[0] + gpu->eye_fraction[0],
                                      (double)gpu->eye_cell[1] + gpu->eye_fraction[1]);
    gpu->reach = (float)(cells * fmax(land->cell[0], land->cell[1]));
    gpu->spread = el->camera.orthographic ? 0.0f : 1.0f;
    gpu->lift =
        (float)(el->camera.orthographic ? cells / focal
                                        : 0.7 * fabs(el->camera.eye.y - land->corner.y - ground));
}

static float elem__terrain_level_of_meter(double texels) {
    return (float)floor(log2(texels) - ELEM_GPU_TERRAIN_LEVEL_SHIFT + 0.5);
}

static void elem__terrain_uniforms(const elem_terrain *terrain, struct elem_gpu_terrain *gpu) {
    /* Metres across a tile, and its turn. No two repeat together. */
    static const double scales[ELEM_GPU_TERRAIN_SCALES][2] = {
        {811, 0.31}, {67.3, 1.34}, {5.3, -0.13}, {1.37, 1.79}};
    const elem__land *land = &terrain->land;
    const elem_terrain_params *params = &terrain->params;
    elem__vec eye = elem__sub(terrain->effect.el->camera.eye, land->corner);
    memset(gpu, 0, sizeof *gpu);
    for (int i = 0; i < ELEM_GPU_TERRAIN_SCALES; i++) {
        struct elem_gpu_terrain_scale *scale = &gpu->scales[i];
        double c = cos(scales[i][1]) / scales[i][0], s = sin(scales[i][1]) / scales[i][0];
        scale->level_of_meter =
            elem__terrain_level_of_meter(terrain->patterns.desc.width / scales[i][0]);
        scale->turn[0] = (float)c;
        scale->turn[1] = (float)s;
        scale->at_eye[0] = (float)elem__wrap(eye.x * c - eye.z * s, 1);
        scale->at_eye[1] = (float)elem__wrap(eye.x * s + eye.z * c, 1);
    }
    for (int i = 0; i < 2; i++) {
        double at = (i ? eye.z : eye.x) / land->cell[i] - 0.5;
        gpu->eye_cell[i] = (float)floor(at);
        gpu->eye_fraction[i] = (float)(at - gpu->eye_cell[i]);
        gpu->cell[i] = (float)land->cell[i];
    }
    gpu->level_of_meter = elem__terrain_level_of_meter(1 / fmin(land->cell[0], land->cell[1]));
    elem__terrain_detail(terrain, gpu);
    memcpy(gpu->grass_color, params->grass_color, sizeof gpu->grass_color);
    memcpy(gpu->straw_color, params->straw_color, sizeof gpu->straw_color);
    memcpy(gpu->soil_color, params->soil_color, sizeof gpu->soil_color);
    memcpy(gpu->rock_color, params->rock_color, sizeof gpu->rock_color);
    memcpy(gpu->sand_color, params->sand_color, sizeof gpu->sand_color);
    gpu->dryness = params->dryness;
    gpu->grass = params->grass;
    gpu->grass_line = (float)(land->level - land->corner.y + params->grass_line - eye.y);
    gpu->sand_line = (float)(fmax(params->sand_line, terrain->beach) - eye.y);
}

/* The lowest and highest ground in a square, whose first vertex is at x, z. */
static void elem__terrain_span(const elem__land *land, double x, double z, double side,
                               double span[2]) {
    /* While the CPU's copy is behind, the ground may be anywhere near the whole range. */
    double slack = land->stale | land->coming ? 10 + 0.25 * (land->high - land->low) : 0;
    span[0] = land->low - slack;
    span[1] = land->high + slack;
    if (slack > 0 || side > 8 * ELEM__LAND_TILE)
        return;
    span[0] = land->high;
    span[1] = land->low;
    int right = (int)fmin(ceil((x + side) / (double)ELEM__LAND_TILE), land->tile_count[0]);
    int bottom = (int)fmin(ceil((z + side) / (double)ELEM__LAND_TILE), land->tile_count[1]);
    for (int row = (int)fmax(z, 0) / ELEM__LAND_TILE; row < bottom || row == 0; row++)
        for (int column = (int)fmax(x, 0) / ELEM__LAND_TILE; column < right || column == 0;
             column++) {
            span[0] = fmin(span[0], land->tiles[row * land->tile_count[0] + column][0]);
            span[1] = fmax(span[1], land->tiles[row * land->tile_count[0] + column][1]);
        }
}

/* Whether a box of relative space lies wholly beyond one side of the view. */
static int elem__terrain_is_aside(const double *to_clip, elem__vec low, elem__vec high) {
    for (int side = 0; side < 4; side++) {
        double sign = side & 1 ? 1 : -1;
        elem__vec n = elem__add(elem__matrix_row(to_clip, 3),
                                elem__scale(elem__matrix_row(to_clip, side / 2), sign));
        elem__vec corner =
            elem__v(n.x > 0 ? high.x : low.x, n.y > 0 ? high.y : low.y, n.z > 0 ? high.z : low.z);
        if (elem__dot(n, corner) + to_clip[15] + sign * to_clip[12 + side / 2] < 0)
            return 1;
    }
    return 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): a dozen levels at most */
static elem_result elem__terrain_choose(elem_terrain *terrain, const struct elem_gpu_terrain *gpu,
                                        double x, double z, double spacing) {
    const elem__land *land = &terrain->land;
    const elem__camera *camera = &terrain->effect.el->camera;
    double side = spacing * ELEM_GPU_TERRAIN_QUADS, span[2];
    if (x >= land->size[0] - 0.5 || z >= land->size[1] - 0.5 || x + side <= -0.5 ||
        z + side <= -0.5)
        return ELEM_OK;
    elem__terrain_span(land, x, z, side, span);
    elem__vec corner = elem__sub(land->corner, camera->eye);
    elem__vec low = elem__add(corner, elem__v(fmax(x + 0.5, 0) * land->cell[0], span[0],
                                              fmax(z + 0.5, 0) * land->cell[1]));
    elem__vec high =
        elem__add(corner, elem__v(fmin(x + side + 0.5, land->size[0]) * land->cell[0], span[1],
                                  fmin(z + side + 0.5, land->size[1]) * land->cell[1]));
    if (elem__terrain_is_aside(camera->to_clip, low, high))
        return ELEM_OK;
    double level = hypot(elem__clamp(0, low.x, high.x), elem__clamp(0, low.z, high.z));
    if (spacing > 0.25 && hypot(level * gpu->spread, gpu->lift) < gpu->reach * spacing / 2) {
        int nearest = (gpu->eye_cell[0] >= x + side / 2) | (gpu->eye_cell[1] >= z + side / 2) << 1;
        for (int i = 0; i < 4; i++)
            ELEM__TRY(elem__terrain_choose(terrain, gpu, x + ((i ^ nearest) & 1) * side / 2,
                                           z + ((i ^ nearest) >> 1) * side / 2, spacing / 2));
        return ELEM_OK;
    }
    size_t count = terrain->square_count;
    ELEM__TRY(ELEM__RESERVE(&terrain->effect.owner.memory, terrain->squares,
                            terrain->square_capacity, count + 1, count));
    elem__set4(terrain->squares[terrain->square_count++], x, z, spacing, 0);
    return ELEM_OK;
}

/* Four roots meet at the first cell's centre, since the land starts half a cell before it. */
static elem_result elem__terrain_choose_all(elem_terrain *terrain,
                                            const struct elem_gpu_terrain *gpu) {
    double side = ELEM_GPU_TERRAIN_QUADS;
    while (side < terrain->land.size[0] || side < terrain->land.size[1])
        side *= 2;
    terrain->square_count = 0;
    for (int i = 0; i < 4; i++)
        ELEM__TRY(elem__terrain_choose(terrain, gpu, -side * (i & 1), -side * (i >> 1),
                                       side / ELEM_GPU_TERRAIN_QUADS));
    return ELEM_OK;
}

ELEM__PRIVATE elem_result elem__terrain_surface_draw(elem__effect *effect) {
    elem_terrain *terrain = (elem_terrain *)effect;
    elem_context *el = effect->el;
    if (!terrain->drawn)
        return elem__land_poll(&terrain->land);
    if (!terrain->baked)
        ELEM__TRY(elem__terrain_bake(terrain));
    elem__need(el, ELEM__NEED_SURFACE | ELEM__NEED_LAND | ELEM__NEED_COVER);
    if (!el->frame.land.present)
        return ELEM_OK; /* its maps failed, and so does the call */
    struct elem_gpu_terrain gpu;
    elem__terrain_uniforms(terrain, &gpu);
    ELEM__TRY(elem__terrain_choose_all(terrain, &gpu));
    size_t bytes = terrain->square_count * sizeof *terrain->squares;
    if (bytes == 0)
        return ELEM_OK;
    ELEM__TRY(elem__buffer_reserve(&effect->owner, &terrain->square_buffer,
                                   bytes > 32768 ? bytes : 32768, 0, "terrain squares"));
    elem__buffer_write(el->gpu, &terrain->square_buffer, 0, terrain->squares, bytes);
    elem__raster raster = elem__raster_defaults(ELEM__BLEND_OPAQUE, ELEM__DEPTH_IN_FRONT);
    raster.writes_depth = raster.clips = 1;
    raster.cull = ELEM__GL_BACK;
    ELEM__TRY(elem__raster_begin(el, &raster));
    int bare = !el->lamp_count && !el->frame.ground.settled && !el->frame.roofs.present &&
               !el->frame.indoors.shelter_count && !el->frame.shadow.cascade_count;
    elem__use(el, &terrain->surfaces[bare]);
    elem__bind_texture(el->gpu, 0, &terrain->cover);
    elem__bind_texture(el->gpu, 1, &terrain->patterns);
    elem__bind_storage(el->gpu, 0, &terrain->square_buffer);
    elem__uniforms(el->gpu, &gpu, sizeof gpu);
    elem__draw_strips(el->gpu, ELEM_GPU_TERRAIN_QUADS * (2 * ELEM_GPU_TERRAIN_QUADS + 4),
                      terrain->square_count);
    return ELEM_OK;
}
