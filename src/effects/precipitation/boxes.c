/* Chooses the boxes of air in which a view's particles lie. */
#include "effects/precipitation/internal.h"

#define ELEM__FALL_SMALLEST 4.8 /* a nested box's width in metres; each next is 3 times wider */
#define ELEM__FALL_LARGEST (9 * ELEM__FALL_SMALLEST) /* where the fitted boxes' ladder starts */
#define ELEM__FALL_FLAT 0.6                          /* a nested box's height over its width */
#define ELEM__FALL_LADDER 1.15                       /* the ratio of neighbouring fitted sizes */
#define ELEM__FALL_DEPTH 30.0                        /* the slab's least, along a ray, in metres */

/* The point at a view depth is origin + depth * direction. */
typedef struct elem__fall_ray {
    elem__vec origin, direction;
} elem__fall_ray;

static elem__fall_ray elem__fall_ray_at(const elem_context *el, double x, double y) {
    const struct elem_gpu_camera *camera = &el->frame.camera;
    elem__vec v = elem__add(elem__add(elem__scale(elem__load(camera->ray_x), x),
                                      elem__scale(elem__load(camera->ray_y), y)),
                            elem__load(camera->ray_z));
    elem__fall_ray ray;
    ray.origin = el->camera.orthographic ? v : elem__v(0, 0, 0);
    ray.direction = el->camera.orthographic ? el->camera.forward : v;
    return ray;
}

static elem__fall_ray elem__fall_corner_ray(const elem_context *el, int corner) {
    return elem__fall_ray_at(el, corner & 1 ? 1 : -1, corner & 2 ? 1 : -1);
}

static elem__vec elem__fall_along(elem__fall_ray ray, double depth) {
    return elem__add(ray.origin, elem__scale(ray.direction, depth));
}

/* The view depths at which rays meet a plane of NDC z: the least of the four corners', and the
 * greatest. They differ if the plane is oblique. */
static void elem__fall_plane_depths(const elem_context *el, double ndc_z, double depths[2]) {
    const double *m = el->camera.to_clip;
    elem__vec normal =
        elem__sub(elem__matrix_row(m, 2), elem__scale(elem__matrix_row(m, 3), ndc_z));
    depths[0] = ELEM__FAR;
    depths[1] = -ELEM__FAR;
    for (int corner = 0; corner < 4; corner++) {
        elem__fall_ray ray = elem__fall_corner_ray(el, corner);
        double gap = ndc_z * m[15] - m[14] - elem__dot(normal, ray.origin);
        double rate = elem__dot(normal, ray.direction);
        double depth = rate != 0 ? elem__clamp(gap / rate, -ELEM__FAR, ELEM__FAR) : 0;
        depths[0] = fmin(depths[0], depth);
        depths[1] = fmax(depths[1], depth);
    }
}

/* Air between two parallel planes, which cut the view's middle ray at these depths. */
typedef struct elem__fall_slab {
    elem__vec normal; /* away from the viewer */
    double start, end;
    double depth; /* end - start, if the near and far planes leave room */
} elem__fall_slab;

/* A slab starts at the near plane. But an orthographic eye may be anywhere on its axis, so if that
 * looks down, the slab lies on the ground. */
static elem__fall_slab elem__fall_slab_of(const elem_context *el, double nearest, double ground) {
    const elem__camera *camera = &el->camera;
    double farthest[2], height = 2 * elem__length(elem__load(el->frame.camera.ray_y));
    elem__fall_slab slab;
    slab.normal = camera->forward;
    slab.depth = fmax(camera->orthographic ? height : height * nearest, ELEM__FALL_DEPTH);
    slab.start = nearest;
    slab.end = nearest + slab.depth;
    if (!camera->orthographic)
        return slab;
    elem__fall_plane_depths(el, el->frame.target.far_ndc, farthest);
    double down = -camera->forward.y, lying = elem__smoothstep(0.03, 0.15, down);
    double to_ground = (elem__fall_ray_at(el, 0, 0).origin.y - ground) / fmax(down, 0.03);
    double start = elem__mix(-0.5 * slab.depth, to_ground - 0.85 * slab.depth, lying);
    slab.normal = elem__lerp(camera->forward, elem__v(0, -1, 0), lying);
    /* It may overhang the clip planes by as much as its faces fade. */
    double fade = 0.1 * slab.depth;
    slab.start = fmax(fmin(start, farthest[1] + fade - slab.depth), nearest - fade);
    slab.end = slab.start + fmin(slab.depth, (farthest[1] - slab.start) / 0.9);
    return slab;
}

/* Sets the slab's uniforms, and finds the box around what the view sees of it. Its width is the
 * same whichever way the view turns about the vertical. */
static elem__vec elem__fall_bound(const elem_context *el, const elem__fall_slab *slab,
                                  struct elem_gpu_fall_fit *fit, double *width, double *height) {
    elem__fall_ray axis = elem__fall_ray_at(el, 0, 0);
    double start = elem__dot(elem__fall_along(axis, slab->start), slab->normal);
    double end = elem__dot(elem__fall_along(axis, slab->end), slab->normal);
    double per_meter = 1 / fmax(end - start, 1e-6);
    elem__store(fit->per_meter, elem__scale(slab->normal, per_meter));
    fit->at_eye = (float)(-start * per_meter);

    elem__vec middle = elem__fall_along(axis, 0.5 * (slab->start + slab->end));
    *width = *height = 0;
    for (int corner = 0; corner < 8; corner++) {
        elem__fall_ray ray = elem__fall_corner_ray(el, corner);
        double depth = ((corner & 4 ? end : start) - elem__dot(ray.origin, slab->normal)) /
                       elem__dot(ray.direction, slab->normal);
        elem__vec away = elem__sub(elem__fall_along(ray, depth), middle);
        *width = fmax(*width, 2 * hypot(away.x, away.z));
        *height = fmax(*height, 2 * fabs(away.y));
    }
    return middle;
}

/* Where on a ladder from `least` both neighbouring sizes hold `size` between their fading faces. */
static double elem__fall_step(double size, double least) {
    double needed = size / (1 - 2 * ELEM_GPU_FALL_FACE);
    return log(fmax(ELEM__FALL_LADDER * needed / least, 1)) / log(ELEM__FALL_LADDER);
}

static void elem__fall_fit(elem__fall_boxes *boxes, const elem_context *el,
                           const elem__fall_slab *slab) {
    const double least_height = ELEM__FALL_LARGEST * ELEM__FALL_FLAT;
    double width, height;
    elem__vec middle = elem__fall_bound(el, slab, &boxes->fit, &width, &height);
    double across = elem__fall_step(width, ELEM__FALL_LARGEST);
    double up = elem__fall_step(height, least_height);
    for (int i = 0; i < 4; i++) {
        int box = ELEM_GPU_FALL_NESTED + i;
        boxes->middles[box] = middle;
        boxes->widths[box] = ELEM__FALL_LARGEST * pow(ELEM__FALL_LADDER, floor(across) + (i & 1));
        boxes->heights[box] = least_height * pow(ELEM__FALL_LADDER, floor(up) + (i >> 1));
    }
    boxes->fit.wider = (float)(across - floor(across));
    boxes->fit.taller = (float)(up - floor(up));
    /* Fewer to a cubic metre, they grow until they cover as much of the picture. */
    double thinning = pow(ELEM__FALL_LADDER, 2 * across + up);
    boxes->fit.zoom = (float)sqrt(thinning * ELEM__FALL_DEPTH / slab->depth);
}

ELEM__PRIVATE void elem__fall_boxes_make(elem__fall_boxes *boxes, const elem_context *el,
                                         double ground) {
    memset(boxes, 0, sizeof *boxes);
    for (int box = 0; box < ELEM_GPU_FALL_BOXES; box++) {
        double width = fmin(ELEM__FALL_SMALLEST * pow(3, box), ELEM__FALL_LARGEST);
        boxes->middles[box] = elem__scale(el->camera.forward, 0.3 * width);
        boxes->widths[box] = width;
        boxes->heights[box] = width * ELEM__FALL_FLAT;
    }
    int from_zero =
        elem__gl_integer(&el->gpu->gl, ELEM__GL_CLIP_DEPTH_MODE) == ELEM__GL_ZERO_TO_ONE;
    double nearest[2];
    elem__fall_plane_depths(el, el->camera.reversed ? 1 : from_zero ? 0 : -1, nearest);
    boxes->fit.share = el->camera.orthographic ? 1 : (float)elem__smoothstep(2, 8, nearest[0]);
    if (boxes->fit.share > 0) {
        elem__fall_slab slab = elem__fall_slab_of(el, nearest[0], ground);
        elem__fall_fit(boxes, el, &slab);
        if (el->camera.orthographic && el->camera.forward.y <= -0.15)
            boxes->lying_top =
                fmax(elem__fall_along(elem__fall_ray_at(el, 0, 0), slab.start).y - ground, 0);
    }
}
