/* The tracks are a list on the CPU. Those near the eye are pressed into a map for the shaders. */
#include "effects/ground/internal.h"

static elem__track *elem__track_of(const elem__tracks *tracks, size_t age) {
    return &tracks->ring[(tracks->first + age) % ELEM_MAX_TRACKS];
}

ELEM__PRIVATE elem_result elem__tracks_compile(elem_ground *ground) {
    return elem__compute_need(&ground->effect.owner, &ground->tracks.press,
                              "effects/ground/tracks.comp");
}

/* A part that was made before a failure is kept for the next try. */
static elem_result elem__tracks_reserve(elem_ground *ground) {
    elem__owner *owner = &ground->effect.owner;
    elem__tracks *tracks = &ground->tracks;
    if (tracks->ring)
        return ELEM_OK;
    ELEM__TRY(elem__tracks_compile(ground));
    elem__effect_bake(&ground->effect);
    elem__texture_desc desc = ground->noise.desc;
    desc.label = "ground tracks";
    desc.width = desc.height = ELEM_GPU_TRACKS_SIDE;
    desc.levels = -1;
    ELEM__TRY(elem__texture_make(owner, &tracks->map, desc));
    for (int level = 0, side = ELEM_GPU_GROUND_NOISE; side > 0; level++, side /= 2)
        owner->gpu->gl.CopyImageSubData(ground->noise.name, desc.target, level, 0, 0, 0,
                                        tracks->map.name, desc.target, level + 2, 0, 0, 0, side,
                                        side, 1);
    ELEM__TRY(elem__buffer_reserve(owner, &tracks->buffer, ELEM_MAX_TRACKS * sizeof *tracks->staged,
                                   0, "tracks"));
    tracks->ring = (elem__track *)elem__alloc(owner, ELEM_MAX_TRACKS,
                                              sizeof *tracks->ring + sizeof *tracks->staged);
    if (!tracks->ring)
        return ELEM_ERROR_MEMORY;
    tracks->staged = (struct elem_gpu_track *)(void *)(tracks->ring + ELEM_MAX_TRACKS);
    tracks->stale = 1;
    return ELEM_OK;
}

static elem_result elem__tracks_add(elem_ground *ground, const elem_track *given, size_t count,
                                    int replace) {
    elem_context *el = ground->effect.el;
    elem__tracks *tracks = &ground->tracks;
    const double meters = el->axes.meters;
    const elem__field fields[] = {
        ELEM__FIELD(elem_track, from, -ELEM__FAR, ELEM__FAR),
        ELEM__FIELD(elem_track, to, -ELEM__FAR, ELEM__FAR),
        ELEM__FIELD(elem_track, width, 0, 4 / meters),
        ELEM__FIELD(elem_track, depth, 0, 0.5 / meters),
        ELEM__PARAM(elem_track, kind, INTEGER, ELEM_TRACK_FOOT, ELEM_TRACK_WHEEL, 0)};
    ELEM__TRY(elem__check_array(&el->env, "tracks", given, count, ELEM_MAX_TRACKS));
    for (size_t i = 0; i < count; i++)
        ELEM__TRY(elem__check_fields(&el->env, "tracks", i, &given[i], ELEM__TABLE(fields)));
    if (count > 0)
        ELEM__TRY(elem__tracks_reserve(ground));
    if (replace)
        tracks->count = 0;
    tracks->stale |= replace;
    for (size_t i = 0; i < count; i++) {
        elem__track *track = elem__track_of(tracks, tracks->count);
        if (tracks->count < ELEM_MAX_TRACKS) {
            tracks->count++;
        } else {
            tracks->first++;
            tracks->stale |= elem__length(elem__sub(track->to, tracks->center)) < 30;
        }
        track->from = elem__point_in(&el->axes, elem__load(given[i].from));
        track->to = elem__point_in(&el->axes, elem__load(given[i].to));
        track->width = given[i].width > 0 ? given[i].width * meters : 0.12;
        track->depth = given[i].depth > 0 ? given[i].depth * meters : 0.05;
        track->kind = given[i].kind;
        track->soft = given[i].soft != 0;
    }
    tracks->fresh += count;
    elem__changed(el);
    return ELEM_OK;
}

/* New snow is ten times as deep as its water. Wind moves snow and sand from about 5 m/s on, by the
 * cube of the excess (Bagnold 1941). */
static elem_result elem__tracks_age(elem_ground *ground, double seconds) {
    elem_context *el = ground->effect.el;
    elem__tracks *tracks = &ground->tracks;
    ELEM__TRY(elem__check_number(&el->env, "seconds", seconds, 0, 1e12));
    double blown = fmax(elem__length(el->wind.velocity) - 5, 0);
    double mm_an_hour = 10 * ground->params.snowfall + ground->params.rain + 0.2 * pow(blown, 3);
    double fill = mm_an_hour * seconds / 3.6e6;
    size_t kept = 0;
    if (fill == 0 || tracks->count == 0)
        return ELEM_OK;
    for (size_t i = 0; i < tracks->count; i++) {
        elem__track track = *elem__track_of(tracks, i);
        track.depth -= fill;
        if (track.depth > 0)
            *elem__track_of(tracks, kept++) = track;
    }
    tracks->filled += fill;
    if (tracks->filled > 1e-3 || kept == 0) { /* less would not show */
        tracks->stale = 1;
        elem__changed(el);
    }
    tracks->count = kept;
    return ELEM_OK;
}

/* Lists the tracks that touch the map, and gives the tiles that the fresh ones do: the first and
 * last column, then row. */
static int elem__tracks_stage(elem__tracks *tracks, int tiles[2][2]) {
    const double tile = ELEM_GPU_TRACKS_TILE * ELEM_GPU_TRACKS_TEXEL;
    const int side = ELEM_GPU_TRACKS_SIDE / ELEM_GPU_TRACKS_TILE;
    int count = 0;
    for (int k = 0; k < 2; k++) {
        tiles[k][0] = tracks->stale ? 0 : side;
        tiles[k][1] = tracks->stale ? side - 1 : -1;
    }
    for (size_t i = 0; i < tracks->count; i++) {
        const elem__track *track = elem__track_of(tracks, i);
        struct elem_gpu_track *gpu = &tracks->staged[count];
        elem__vec line = elem__sub(track->to, track->from);
        double length = fmax(hypot(line.x, line.z), 1e-9), box[2][2];
        /* A foot's ends are those of its outline. */
        double in = track->kind == ELEM_TRACK_FOOT ? fmin(0.5 * track->width / length, 0.5) : 0;
        elem__store(gpu->from,
                    elem__add(elem__sub(track->from, tracks->center), elem__scale(line, in)));
        elem__store(gpu->to,
                    elem__sub(elem__sub(track->to, tracks->center), elem__scale(line, in)));
        gpu->radius = (float)(track->width / 2);
        gpu->depth = (float)track->depth;
        gpu->wheel = track->kind == ELEM_TRACK_WHEEL;
        gpu->soft = track->soft;
        gpu->tread = (float)elem__wrap((track->from.x * line.x + track->from.z * line.z) / length,
                                       ELEM_GPU_TRACK_LUG);
        int touches = fmax(fabs(gpu->from[1]), fabs(gpu->to[1])) < 0.49 * ELEM_GPU_TRACKS_HEIGHTS;
        for (int k = 0; k < 2; k++) {
            double a = gpu->from[k ? 2 : 0], b = gpu->to[k ? 2 : 0];
            box[k][0] =
                fmax((fmin(a, b) - ELEM_GPU_TRACK_MARGIN(gpu->radius)) / tile + side / 2.0, 0);
            box[k][1] = fmin((fmax(a, b) + ELEM_GPU_TRACK_MARGIN(gpu->radius)) / tile + side / 2.0,
                             side - 0.5);
            touches &= box[k][0] <= box[k][1];
        }
        for (int k = 0; k < 2 && touches && i + tracks->fresh >= tracks->count; k++) {
            tiles[k][0] = (int)fmin(tiles[k][0], box[k][0]);
            tiles[k][1] = (int)fmax(tiles[k][1], box[k][1]);
        }
        count += touches;
    }
    return count;
}

static elem_result elem__tracks_press(elem_context *el, elem__tracks *tracks) {
    struct elem_gpu_tracks_pass pass;
    int tiles[2][2];
    memset(&pass, 0, sizeof pass);
    pass.count = elem__tracks_stage(tracks, tiles);
    if (tiles[0][0] <= tiles[0][1]) {
        elem__use(el, &tracks->press);
        ELEM__TRY(el->gpu->late_failure);
        if (pass.count > 0)
            elem__buffer_write(el->gpu, &tracks->buffer, 0, tracks->staged,
                               (size_t)pass.count * sizeof *tracks->staged);
        for (int k = 0; k < 2; k++)
            pass.first_tile[k] = tiles[k][0];
        elem__bind_storage(el->gpu, 0, &tracks->buffer);
        elem__bind_image(el->gpu, 0, &tracks->map, 0);
        elem__uniforms(el->gpu, &pass, sizeof pass);
        elem__dispatch(el->gpu, tiles[0][1] - tiles[0][0] + 1, tiles[1][1] - tiles[1][0] + 1, 1);
    }
    if (tracks->stale)
        tracks->filled = 0;
    tracks->fresh = 0;
    tracks->stale = 0;
    return ELEM_OK;
}

/* The map moves by whole texels, so nothing in it swims. */
ELEM__PRIVATE elem_result elem__tracks_prepare(elem_ground *ground) {
    const double texel = ELEM_GPU_TRACKS_TEXEL;
    elem_context *el = ground->effect.el;
    elem__tracks *tracks = &ground->tracks;
    elem__vec eye = el->camera.eye, off = elem__sub(eye, tracks->center);
    if (tracks->stale || fmax(fabs(off.x), fabs(off.z)) > 2 || fabs(off.y) > 4) {
        tracks->center = elem__v(floor(eye.x / texel) * texel, eye.y, floor(eye.z / texel) * texel);
        tracks->stale = 1;
    }
    if (tracks->stale || tracks->fresh > 0)
        ELEM__TRY(elem__tracks_press(el, tracks));
    el->frame.ground.noise_level = 2;
    elem__store(el->frame.ground.tracks_center, elem__sub(tracks->center, eye));
    elem__publish(el, ELEM__CHANNEL_GROUND_NOISE, tracks->map.name, 0);
    return ELEM_OK;
}

ELEM_API elem_result elem_ground_press(elem_ground *ground, const elem_track *tracks,
                                       size_t count) {
    ELEM__REQUIRE(ground);
    elem__enter(ground->effect.el, __func__);
    return elem__leave(ground->effect.el, elem__tracks_add(ground, tracks, count, 0));
}

ELEM_API elem_result elem_ground_set_tracks(elem_ground *ground, const elem_track *tracks,
                                            size_t count) {
    ELEM__REQUIRE(ground);
    elem__enter(ground->effect.el, __func__);
    return elem__leave(ground->effect.el, elem__tracks_add(ground, tracks, count, 1));
}

ELEM_API elem_result elem_ground_age_tracks(elem_ground *ground, double seconds) {
    ELEM__REQUIRE(ground);
    elem__enter(ground->effect.el, __func__);
    return elem__leave(ground->effect.el, elem__tracks_age(ground, seconds));
}

ELEM_API size_t elem_ground_get_tracks(const elem_ground *ground, elem_track *tracks,
                                       size_t capacity) {
    if (!ground)
        return 0;
    const elem__axes *axes = &ground->effect.el->axes;
    for (size_t i = 0; tracks && i < capacity && i < ground->tracks.count; i++) {
        const elem__track *track = elem__track_of(&ground->tracks, i);
        elem__store(tracks[i].from, elem__point_out(axes, track->from));
        elem__store(tracks[i].to, elem__point_out(axes, track->to));
        tracks[i].width = (float)(track->width / axes->meters);
        tracks[i].depth = (float)(track->depth / axes->meters);
        tracks[i].kind = track->kind;
        tracks[i].soft = track->soft;
    }
    return ground->tracks.count;
}
