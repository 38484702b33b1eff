/* Clips triangles to a decal's box. All of it is in doubles and relative to the box, so a mesh far
 * from the origin is cut as exactly as one beside it. */
#include "effects/marks/internal.h"

typedef struct elem__bake {
    elem__mesh mesh;
    const elem_decal *decal;
    elem_bake_params params;
    elem__vec model[4];   /* the matrix's columns */
    elem__vec inverse[3]; /* the rows of its inverse, which as columns turn normals */
    elem__vec forward;
    elem__mesh_box box;
    int flipped, reverses;
} elem__bake;

/* A source triangle in model space. */
typedef struct elem__bake_source {
    uint32_t number, joints[3];
    float corners[3][3], normals[3][3];
    elem__vec front;
} elem__bake_source;

/* The triangles that get a mark. */
typedef struct elem__bake_sources {
    elem__bake_source *items;
    size_t count, capacity;
    size_t vertex_count; /* of that mark */
    elem__joints joints;
} elem__bake_sources;

/* What is interpolated across a source, at each corner. */
typedef struct elem__bake_corners {
    elem__vec positions[3], normals[3];
    elem__vec lifts[3]; /* directions, which turn as normals do */
    elem__vec stretch;  /* a factor on the lift for each */
    int creased;
} elem__bake_corners;

/* A point of one: where it is in the box, then its weights. */
typedef struct elem__bake_point {
    double v[6];
} elem__bake_point;

/* Six cuts leave a triangle nine corners at most. Rounding can make a sliver concave, and then each
 * cut adds up to half as many again. */
typedef struct elem__bake_polygon {
    elem__bake_point points[28];
    int count;
} elem__bake_polygon;

static elem__vec elem__bake_blend(const elem__vec v[3], double a, double b, double c) {
    return elem__v(v[0].x * a + v[1].x * b + v[2].x * c, v[0].y * a + v[1].y * b + v[2].y * c,
                   v[0].z * a + v[1].z * b + v[2].z * c);
}

static elem__vec elem__bake_dots(const elem__vec rows[3], elem__vec v) {
    return elem__v(elem__dot(rows[0], v), elem__dot(rows[1], v), elem__dot(rows[2], v));
}

static elem__vec elem__bake_world_normal(const elem__bake *bake, elem__vec n) {
    return elem__normalize(elem__bake_blend(bake->inverse, n.x, n.y, n.z));
}

static elem_result elem__bake_model(elem__bake *bake, const elem_mesh *mesh) {
    static const elem__field fields[] = {ELEM__FIELD(elem_mesh, model, -ELEM__FAR, ELEM__FAR)};
    static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    elem__env *env = bake->mesh.env;
    ELEM__TRY(elem__check_fields(env, "mesh", ELEM__ALONE, mesh, fields, ELEM__COUNT(fields)));
    const float *m = identity;
    for (int i = 0; i < 16; i++)
        m = mesh->model[i] != 0 ? mesh->model : m;
    /* An inverted matrix may be off by its rounding. */
    if (fabs(m[3]) + fabs(m[7]) + fabs(m[11]) + fabs(m[15] - 1) > 1e-5)
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT,
                          "mesh.model does not end in the row 0, 0, 0, 1; if it is row-major, "
                          "transpose it");
    for (int i = 0; i < 4; i++)
        bake->model[i] = elem__load(m + 4 * i);
    double volume = elem__dot(bake->model[0], elem__cross(bake->model[1], bake->model[2]));
    double box_volume = 1;
    for (int i = 0; i < 3; i++)
        box_volume *= fmax(elem__length(bake->model[i]), ELEM__TINY);
    if (fabs(volume) <= 1e-7 * box_volume) /* what is left is the rounding of floats */
        return ELEM__FAIL(env, ELEM_ERROR_ARGUMENT, "mesh.model is singular");
    for (int i = 0; i < 3; i++)
        bake->inverse[i] = elem__scale(
            elem__cross(bake->model[(i + 1) % 3], bake->model[(i + 2) % 3]), 1 / volume);
    bake->flipped = mesh->flipped != 0;
    bake->reverses = volume < 0 && !bake->params.model_space;
    return ELEM_OK;
}

static void elem__bake_aim(elem__bake *bake, const elem__projector *box) {
    const elem__vec axes[3] = {
        elem__scale(box->across, (bake->params.left_handed ? -1 : 1) / box->half.x),
        elem__scale(box->up, 1 / box->half.y), elem__scale(box->forward, 1 / box->half.z)};
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 3; i++)
            bake->box.rows[axis][i] = elem__dot(axes[axis], bake->model[i]);
        bake->box.rows[axis][3] = elem__dot(axes[axis], elem__sub(bake->model[3], box->center));
    }
    bake->forward = box->forward;
}

/* Keeps the part where side * v[axis] <= 1 (Sutherland and Hodgman, 1974). An edge is always cut
 * from its inner end, so the triangles that share it get the same point. */
static void elem__bake_cut(elem__bake_polygon *polygon, int axis, double side) {
    elem__bake_point kept[ELEM__COUNT(polygon->points)];
    int count = 0;
    for (int i = 0, before = polygon->count - 1; i < polygon->count; before = i++) {
        const double *a = polygon->points[before].v, *b = polygon->points[i].v;
        int a_inside = side * a[axis] <= 1, b_inside = side * b[axis] <= 1;
        const double *inner = a_inside ? a : b, *outer = a_inside ? b : a;
        if (a_inside != b_inside && inner[axis] != side) {
            double t = (side - inner[axis]) / (outer[axis] - inner[axis]);
            for (int k = 0; k < 6; k++)
                kept[count].v[k] = inner[k] + (outer[k] - inner[k]) * t;
            kept[count++].v[axis] = side;
        }
        if (b_inside)
            kept[count++] = polygon->points[i];
    }
    memcpy(polygon->points, kept, (size_t)count * sizeof *kept);
    polygon->count = count;
}

static void elem__bake_clip(const elem__bake *bake, const elem__bake_source *source,
                            elem__bake_polygon *polygon) {
    unsigned any = 0, all = 63;
    for (int i = 0; i < 3; i++) {
        double *v = polygon->points[i].v;
        for (int axis = 0; axis < 3; axis++) {
            v[axis] = elem__mesh_box_at(&bake->box, axis, source->corners[i]);
            v[3 + axis] = axis == i;
        }
        unsigned beyond = elem__mesh_beyond(v);
        any |= beyond;
        all &= beyond;
    }
    polygon->count = all ? 0 : 3;
    for (int face = 0; any >> face && polygon->count >= 3; face++)
        if (any >> face & 1)
            elem__bake_cut(polygon, face / 2, face % 2 ? 1 : -1);
}

/* The triangle's own plane decides, not its smoothed normals, which lean over a step's edge. */
static int elem__bake_faces(const elem__bake *bake, elem__bake_source *source) {
    elem__vec p[3], normals[3];
    for (int i = 0; i < 3; i++) {
        p[i] = elem__load(source->corners[i]);
        normals[i] = elem__load(source->normals[i]);
    }
    elem__vec front = elem__cross(elem__sub(p[1], p[0]), elem__sub(p[2], p[0]));
    double agreement = elem__dot(front, elem__bake_blend(normals, 1, 1, 1));
    source->front = elem__scale(front, (agreement != 0 ? agreement < 0 : bake->flipped) ? -1 : 1);
    elem__vec n = elem__bake_world_normal(bake, source->front);
    /* The margin lets a facing_cos of 1 or -1 take a plane that floats have tilted. */
    return elem__dot(n, n) > 0 && 1e-9 - elem__dot(n, bake->forward) >= bake->decal->facing_cos;
}

/* Adds a triangle to the sources if it gets a mark. They must have room for it. */
static elem_result elem__bake_take(const elem__bake *bake, uint32_t number, elem__pool *pool,
                                   elem__bake_sources *sources) {
    elem__bake_source *source = sources->items + sources->count;
    elem__bake_polygon polygon;
    uint32_t vertices[3];
    source->number = number;
    ELEM__TRY(elem__mesh_corners(&bake->mesh, number, vertices));
    for (int i = 0; i < 3; i++)
        ELEM__TRY(elem__mesh_position(&bake->mesh, vertices[i], source->corners[i]));
    elem__bake_clip(bake, source, &polygon);
    if (polygon.count < 3)
        return ELEM_OK;
    for (int i = 0; i < 3 && bake->mesh.normals; i++)
        ELEM__TRY(elem__mesh_normal(&bake->mesh, vertices[i], source->normals[i]));
    if (!elem__bake_faces(bake, source))
        return ELEM_OK;
    for (int i = 0; i < 3; i++)
        ELEM__TRY(elem__joints_meet(&sources->joints, pool, source->corners[i], source->normals[i],
                                    source->joints + i));
    sources->count++;
    sources->vertex_count += 3 * (size_t)(polygon.count - 2);
    return ELEM_OK;
}

static elem__vec elem__bake_or_front(const elem__bake_source *source, elem__vec normal) {
    return elem__dot(normal, normal) > 0 ? normal : source->front;
}

/* A corner's normal in the world, times its angle, so that it does not matter how a face is cut
 * into triangles. */
static elem__vec elem__bake_share(const elem__bake_source *source, int i, elem__vec normal) {
    elem__vec at = elem__load(source->corners[i]);
    elem__vec a = elem__sub(elem__load(source->corners[(i + 1) % 3]), at);
    elem__vec b = elem__sub(elem__load(source->corners[(i + 2) % 3]), at);
    return elem__scale(normal, atan2(elem__length(source->front), elem__dot(a, b)));
}

/* At each crease, sums the normals, and then finds the one that leans farthest from that sum. */
static void elem__bake_creases(const elem__bake *bake, elem__bake_sources *sources) {
    for (int summed = 0; summed < 2; summed++)
        for (size_t k = 0; k < 3 * sources->count; k++) {
            const elem__bake_source *source = sources->items + k / 3;
            elem__joint *joint = sources->joints.items + source->joints[k % 3];
            if (!joint->creased)
                continue;
            elem__vec n = elem__bake_world_normal(
                bake, elem__bake_or_front(source, elem__load(source->normals[k % 3])));
            if (summed)
                joint->least_cos =
                    fmin(joint->least_cos, elem__dot(n, elem__normalize(joint->direction)));
            else
                joint->direction =
                    elem__add(joint->direction, elem__bake_share(source, (int)(k % 3), n));
        }
}

/* A crease is lifted like a mitre, up to twice as far, to clear all its faces by the lift. Where no
 * direction clears them all, as at a sheet's two sides, each goes its own way. */
static elem__bake_corners elem__bake_corners_of(const elem__bake *bake,
                                                const elem__bake_source *source,
                                                const elem__joints *joints) {
    elem__bake_corners corners;
    double stretch[3];
    corners.creased = 0;
    for (int i = 0; i < 3; i++) {
        const elem__joint *joint = joints->items + source->joints[i];
        corners.positions[i] = elem__load(source->corners[i]);
        corners.normals[i] = corners.lifts[i] = elem__load(source->normals[i]);
        stretch[i] = 1;
        if (!joint->creased)
            continue;
        corners.creased = 1;
        corners.lifts[i] = elem__normalize(elem__bake_or_front(source, corners.normals[i]));
        if (joint->least_cos < 0.01)
            continue;
        corners.lifts[i] = elem__normalize(elem__bake_dots(bake->model, joint->direction));
        stretch[i] = 1 / fmax(joint->least_cos, 0.5);
    }
    corners.stretch = elem__v(stretch[0], stretch[1], stretch[2]);
    return corners;
}

static double elem__bake_fade(double distance, double width) {
    return width > 0 ? elem__smoothstep(0, width, distance) : 1;
}

static elem_baked_vertex elem__bake_vertex(const elem__bake *bake, const elem__bake_source *source,
                                           const elem__bake_corners *corners, const double v[6]) {
    const elem_decal *decal = bake->decal;
    const double *w = v + 3;
    elem__vec p = elem__bake_blend(corners->positions, w[0], w[1], w[2]);
    elem__vec n = elem__bake_or_front(source, elem__bake_blend(corners->normals, w[0], w[1], w[2]));
    elem__vec world_normal = elem__bake_world_normal(bake, n), lift = world_normal;
    if (corners->creased)
        lift = elem__scale(
            elem__bake_world_normal(bake, elem__bake_blend(corners->lifts, w[0], w[1], w[2])),
            elem__dot(corners->stretch, elem__v(w[0], w[1], w[2])));
    lift = elem__scale(lift, bake->params.lift);
    elem_baked_vertex vertex;
    if (bake->params.model_space) {
        elem__store(vertex.position, elem__add(p, elem__bake_dots(bake->inverse, lift)));
        elem__store(vertex.normal, elem__normalize(n));
    } else {
        p = elem__add(elem__bake_blend(bake->model, p.x, p.y, p.z), bake->model[3]);
        elem__store(vertex.position, elem__add(p, lift));
        elem__store(vertex.normal, world_normal);
    }
    for (int i = 0; i < 2; i++)
        vertex.uv[i] = (float)elem__clamp(v[i] / 2 + 0.5, 0, 1);
    double facing = -elem__dot(world_normal, bake->forward);
    elem__store4(vertex.color, elem__load(decal->color),
                 decal->opacity * elem__bake_fade(facing - decal->facing_cos, decal->facing_fade) *
                     elem__bake_fade(1 - fabs(v[2]), decal->depth_fade));
    vertex.triangle = source->number;
    elem__store(vertex.weights, elem__v(w[0], w[1], w[2]));
    return vertex;
}

/* Appends a source's mark as a fan. */
static void elem__bake_triangle(const elem__bake *bake, const elem__bake_sources *sources,
                                size_t index, elem_baked *baked) {
    const elem__bake_source *source = sources->items + index;
    elem__bake_corners corners = elem__bake_corners_of(bake, source, &sources->joints);
    elem__bake_polygon polygon;
    elem_baked_vertex fan[ELEM__COUNT(polygon.points)];
    elem__bake_clip(bake, source, &polygon);
    for (int i = 0; i < polygon.count; i++)
        fan[i] = elem__bake_vertex(bake, source, &corners, polygon.points[i].v);
    /* A compiler may round this second cut otherwise than the one that was counted. */
    for (int i = 2; i < polygon.count && baked->vertex_count < sources->vertex_count; i++) {
        baked->vertices[baked->vertex_count++] = fan[0];
        baked->vertices[baked->vertex_count++] = fan[i - !bake->reverses];
        baked->vertices[baked->vertex_count++] = fan[i - bake->reverses];
    }
}

/* All but the result is allocated in the pool. */
static elem_result elem__bake_run(const elem__bake *bake, elem__pool *pool, elem_baked *baked) {
    const elem__mesh *mesh = &bake->mesh;
    elem__mesh_list found;
    elem__bake_sources sources;
    memset(&found, 0, sizeof found);
    memset(&sources, 0, sizeof sources);
    found.pool = pool;
    ELEM__TRY(bake->params.index ? elem__mesh_search(mesh, bake->params.index, &bake->box, &found)
                                 : elem__mesh_scan(mesh, &bake->box, &found));
    ELEM__TRY(ELEM__RESERVE(pool, sources.items, sources.capacity, found.count, 0));
    /* A closed mesh has a vertex for two triangles. */
    ELEM__TRY(elem__joints_reserve(&sources.joints, pool, found.count / 2 + 1));
    for (size_t i = 0; i < found.count; i++)
        ELEM__TRY(elem__bake_take(bake, found.items[i], pool, &sources));
    elem__bake_creases(bake, &sources);
    elem_baked_vertex *vertices = NULL;
    if (sources.count > 0) {
        vertices =
            (elem_baked_vertex *)elem__env_alloc(mesh->env, sources.vertex_count, sizeof *vertices);
        if (!vertices)
            return ELEM_ERROR_MEMORY;
    }
    baked->vertices = vertices;
    baked->vertex_count = 0;
    baked->callbacks = mesh->env->callbacks;
    for (size_t i = 0; i < sources.count; i++)
        elem__bake_triangle(bake, &sources, i, baked);
    return ELEM_OK;
}

static const elem__field elem__bake_fields[] = {
    ELEM__PARAM(elem_bake_params, lift, LENGTH, 0, ELEM__FAR, 0.002f)};

ELEM_API elem_bake_params elem_bake_defaults(void) {
    elem_bake_params params;
    elem__fields_default(&params, sizeof params, ELEM__TABLE(elem__bake_fields));
    return params;
}

ELEM_API elem_result elem_bake(elem_baked *baked, const elem_mesh *mesh, const elem_decal *decal,
                               const elem_bake_params *params) {
    elem__env env;
    elem__bake bake;
    elem__projector box;
    memset(&box, 0, sizeof box);
    bake.params = params ? *params : elem_bake_defaults();
    bake.decal = decal;
    ELEM__TRY(elem__env_init(&env, &bake.params.callbacks, __func__));
    if (!baked)
        return ELEM__FAIL(&env, ELEM_ERROR_ARGUMENT, "baked is NULL");
    ELEM__TRY(elem__check_fields(&env, "params", ELEM__ALONE, &bake.params,
                                 ELEM__TABLE(elem__bake_fields)));
    ELEM__TRY(elem__projector_make(&box, &env, "decal", ELEM__ALONE, decal));
    ELEM__TRY(elem__mesh_open(&bake.mesh, &env, mesh));
    ELEM__TRY(elem__bake_model(&bake, mesh));
    elem__bake_aim(&bake, &box);
    elem__pool pool;
    pool.env = &env;
    pool.blocks = NULL;
    elem_result result = elem__bake_run(&bake, &pool, baked);
    elem__pool_clear(&pool);
    return result;
}

ELEM_API void elem_baked_free(elem_baked *baked) {
    elem__env env;
    if (!baked || elem__env_init(&env, &baked->callbacks, __func__) != ELEM_OK)
        return;
    elem__env_free(&env, baked->vertices);
    memset(baked, 0, sizeof *baked);
}
