#include "jam/rules.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

static const float run_speed = 7, throw_speed = 15, reach = 13, field_radius = 20;
static const float hearth_radius = 1.7f, refill_radius = 3.8f;
static const vec3 fire_place = {0};

float chance(unsigned *seed, float low, float high) {
    *seed = *seed * 1664525 + 1013904223;
    return low + (high - low) * (float)(*seed >> 8) / 16777216;
}

static float distance(const vec3 a, const vec3 b) {
    return hypotf(b[0] - a[0], b[2] - a[2]);
}

static float bearing(const vec3 from, const vec3 to) {
    return atan2f(to[2] - from[2], to[0] - from[0]);
}

static void advance(vec3 point, float yaw, float length) {
    point[0] += length * cosf(yaw);
    point[2] += length * sinf(yaw);
}

static void walk(body *b, float yaw, float speed) {
    b->yaw += 0.3f * remainderf(yaw - b->yaw, 2 * GLM_PIf);
    b->stride += speed * STEP;
    advance(b->at, yaw, speed * STEP);
}

/* Returns whether they touched. */
static int keep_off(body *b, const vec3 other, float gap) {
    float overlap = gap - distance(other, b->at);
    if (overlap > 0)
        advance(b->at, bearing(other, b->at), overlap);
    return overlap > 0;
}

static void slide(body *b) {
    glm_vec3_muladds(b->push, STEP, b->at);
    glm_vec3_scale(b->push, 1 - 2.5f * STEP, b->push);
    keep_off(b, fire_place, hearth_radius);
}

/* Returns whether it was within the radius. */
static int blow_away(body *b, const vec3 from, float radius) {
    float left = radius - distance(from, b->at);
    if (left > 0)
        advance(b->push, bearing(from, b->at), 2.5f * left);
    return left > 0;
}

static void hurt(game *g, troll *t, float harm) {
    if (t->health > 0 && (t->health -= harm) <= 0) {
        t->lit = g->time;
        g->score += (int)(10 * harm); /* so barrels pay best */
    }
}

static void explode(game *g, const vec3 at, int is_barrel) {
    float radius = is_barrel ? 5.0f : 1.7f;
    g->booms[g->boom_count++ % BOOMS] = (boom){{at[0], 0.4f, at[2]}, is_barrel};
    g->shake = fmaxf(g->shake, is_barrel ? 1 : 0.2f);
    blow_away(&g->player, at, radius);
    for (troll *t = g->trolls; t < g->trolls + g->troll_count; t++)
        if (t->health > 0 && blow_away(&t->body, at, radius))
            hurt(g, t, is_barrel ? 5.0f : 1.0f);
    for (barrel *b = g->barrels; b < g->barrels + BARRELS; b++)
        if (g->time >= b->back_at && !b->fuse && blow_away(&b->body, at, radius))
            b->fuse = chance(&g->seed, 0.25f, 0.6f);
}

static void place_barrel(game *g, barrel *b, float back_at) {
    *b = (barrel){.back_at = back_at};
    float yaw = chance(&g->seed, -1.2f, 1.2f);
    advance(b->body.at, yaw, chance(&g->seed, 7, 19));
}

void game_start(game *g) {
    *g = (game){.fire = 1, .torch = FULL_TORCH, .seed = g->seed + 7, .player.at = {1, 0, 3}};
    for (int i = 0; i < BARRELS; i++)
        place_barrel(g, &g->barrels[i], 0);
}

void game_torch(const game *g, vec3 at) {
    glm_vec3_copy((vec3){g->player.at[0], 2.05f, g->player.at[2]}, at);
    advance(at, g->player.yaw + 0.8f, 0.7f);
}

/* The aim locks on to whatever is most nearly ahead. */
static void consider(game *g, const vec3 at, float *best) {
    float away = distance(g->player.at, at);
    float merit = cosf(bearing(g->player.at, at) - g->player.yaw) - 0.01f * away;
    if (away < reach && merit > *best) {
        *best = merit;
        glm_vec3_copy((float *)at, g->aim);
    }
}

static void take_aim(game *g) {
    float best = 0.65f;
    glm_vec3_copy(g->player.at, g->aim);
    advance(g->aim, g->player.yaw, 8);
    for (troll *t = g->trolls; t < g->trolls + g->troll_count; t++)
        if (t->health > 0)
            consider(g, t->body.at, &best);
    for (barrel *b = g->barrels; b < g->barrels + BARRELS; b++)
        if (g->time >= b->back_at)
            consider(g, b->body.at, &best);
}

static void throw_ball(game *g) {
    ball *b = &g->balls[g->ball_count++ % BALLS];
    game_torch(g, b->at);
    float flight = 0.15f + distance(b->at, g->aim) / throw_speed;
    glm_vec3_sub((vec3){g->aim[0], 0.4f, g->aim[2]}, b->at, b->velocity);
    glm_vec3_divs(b->velocity, flight, b->velocity);
    b->velocity[1] += GRAVITY * flight / 2;
    b->thrown = g->time;
    b->lands = g->time + flight;
    g->next_throw = g->time + 0.45f;
    g->torch--;
}

static void step_player(game *g, const char *keys) {
    int ahead = (keys['W'] || keys[GLFW_KEY_UP]) - (keys['S'] || keys[GLFW_KEY_DOWN]);
    int right = (keys['D'] || keys[GLFW_KEY_RIGHT]) - (keys['A'] || keys[GLFW_KEY_LEFT]);
    body *p = &g->player;
    if (ahead || right)
        walk(p, atan2f((float)right, (float)ahead), run_speed);
    else
        p->stride = 0;
    slide(p);
    float away = distance(p->at, fire_place);
    advance(p->at, bearing(p->at, fire_place), fmaxf(away - field_radius, 0));
    if (away < refill_radius)
        g->torch = fminf(g->torch + 6 * STEP, FULL_TORCH);
    take_aim(g);
    if (keys[GLFW_KEY_SPACE] && g->torch >= 1 && g->time >= g->next_throw)
        throw_ball(g);
}

/* Packs grow and come sooner as the night goes on. Every seventh troll is a giant. */
static void send_pack(game *g) {
    float late = g->time / NIGHT, yaw = chance(&g->seed, -0.9f, 0.9f);
    for (int i = 0; i < 3 + (int)(8 * late) && g->troll_count < TROLLS; i++) {
        troll *t = &g->trolls[g->troll_count++];
        *t = g->troll_count % 7 ? (troll){.size = 1, .speed = 2 + 1.5f * late, .health = 1}
                                : (troll){.size = 1.8f, .speed = 1.6f, .health = 3};
        float aside = chance(&g->seed, -0.3f, 0.3f);
        advance(t->body.at, yaw + aside, chance(&g->seed, 26, 32));
    }
    g->next_pack = g->time + 5.5f - 2 * late;
}

/* One that is alight runs away, and lights what it bumps into. */
static void step_troll(game *g, troll *t) {
    body *b = &t->body;
    int alight = t->health <= 0;
    if (alight && g->time > t->lit + BURNS_FOR)
        return;
    walk(b, bearing(b->at, fire_place) + (alight ? GLM_PIf + sinf(b->stride) : 0),
         alight ? 4 : t->speed);
    slide(b);
    if (!alight && distance(b->at, fire_place) < hearth_radius + 0.5f)
        g->fire -= 0.035f * t->size * STEP;
    for (troll *other = g->trolls; other < g->trolls + g->troll_count; other++)
        if (other != t && other->health > 0 &&
            keep_off(b, other->body.at, 0.6f * (t->size + other->size)) && alight)
            hurt(g, other, 1);
    for (barrel *keg = g->barrels; keg < g->barrels + BARRELS; keg++)
        if (g->time >= keg->back_at && keep_off(b, keg->body.at, 1) && alight && !keg->fuse)
            keg->fuse = 0.3f;
    if (!alight && keep_off(&g->player, b->at, 0.4f + 0.5f * t->size))
        blow_away(&g->player, b->at, 3);
}

static void step_barrel(game *g, barrel *b) {
    if (g->time < b->back_at)
        return;
    if (keep_off(&b->body, g->player.at, 0.9f)) {
        glm_vec3_zero(b->body.push);
        advance(b->body.push, g->player.yaw, 16);
    }
    slide(&b->body);
    if (b->fuse && (b->fuse -= STEP) <= 0) {
        body last = b->body;
        place_barrel(g, b, g->time + 15);
        explode(g, last.at, 1);
    }
}

void game_step(game *g, const char *keys) {
    float before = g->time;
    g->time += STEP;
    g->shake *= 1 - 5 * STEP;
    for (ball *b = g->balls; b < g->balls + BALLS; b++) {
        if (before >= b->lands)
            continue;
        b->velocity[1] -= GRAVITY * STEP;
        glm_vec3_muladds(b->velocity, STEP, b->at);
        if (g->time >= b->lands)
            explode(g, b->at, 0);
    }
    for (int i = 0; i < BARRELS; i++)
        step_barrel(g, &g->barrels[i]);
    if (g->outcome != PLAYING)
        return;
    step_player(g, keys);
    if (g->time >= g->next_pack)
        send_pack(g);
    for (int i = 0; i < g->troll_count; i++)
        step_troll(g, &g->trolls[i]);
    g->outcome = g->fire <= 0 ? LOST : g->time >= NIGHT ? WON : PLAYING;
}

void game_press_keys(const game *g, char *keys) {
    const float *me = g->player.at, *goal = NULL;
    for (const troll *t = g->trolls; t < g->trolls + g->troll_count; t++)
        if (t->health > 0 &&
            distance(t->body.at, fire_place) < (goal ? distance(goal, fire_place) : 17))
            goal = t->body.at;
    int at_fire = distance(me, fire_place) < refill_radius - 0.3f;
    if (!goal || g->torch < (at_fire ? FULL_TORCH - 2 : 1))
        goal = fire_place;
    float yaw = bearing(me, goal);
    int ready =
        goal == fire_place ? at_fire : distance(me, goal) < 10 && cosf(yaw - g->player.yaw) > 0.85f;
    keys[GLFW_KEY_SPACE] =
        ready && goal != fire_place &&
        (!g->ball_count || g->time > g->balls[(g->ball_count - 1) % BALLS].lands);
    keys['W'] = !ready && cosf(yaw) > 0.38f;
    keys['S'] = !ready && cosf(yaw) < -0.38f;
    keys['D'] = !ready && sinf(yaw) > 0.38f;
    keys['A'] = !ready && sinf(yaw) < -0.38f;
}
