#include "jam/look.h"
#include "jam/shapes.h"

#include <glad/gl.h>
#include <stdio.h>

enum { GRASS = 0x74904c, PINE = 0x3c6a48, EARTH = 0x9a8462, STONE = 0xaaa69e, WOOD = 0x6a4a32 };
enum { HIDE = 0x6f9a94, SOOT = 0x2c2826, CLOAK = 0x4c78d8, SKIN = 0xf0c098, RED = 0xd0402c };
enum { WHITE = 0xf4f0e6, GOLD = 0xffb040, SLATE = 0x343848 };

static batch scenery, actors, hud;
static unsigned seed = 5;

/* Places the next solids at random in a ring around the fire. */
static void scatter(float nearest, float farthest, float least_scale, float most_scale) {
    float turn = chance(&seed, -2.2f, 2.2f), share = chance(&seed, 0, 1);
    float away = nearest + (farthest - nearest) * share * share;
    float scale = chance(&seed, least_scale, most_scale);
    if (fabsf(turn) < 0.3f && nearest > 20) /* a gap for the sunrise */
        scale *= 0.35f;
    shapes_place((vec3){away * cosf(turn), 0, away * sinf(turn)}, 99 * share, 0, scale);
}

static void hut(float x, float z, float yaw) {
    shapes_place((vec3){x, 0, z}, yaw, 0, 1);
    solid((vec3){0, 0, 0}, (vec3){4, 2.4f, 5}, 4, 1, WHITE);
    solid((vec3){0, 2.3f, 0}, (vec3){5, 2.4f, 6}, 4, 0.1f, 0xb89850);
    solid((vec3){-2, 0, 0}, (vec3){0.2f, 1.9f, 1}, 4, 1, WOOD);
    for (int i = 0; i < 4; i++)
        solid((vec3){-2, 1.1f, (i & 1 ? 1.3f : -1.7f) + (i & 2 ? 0.4f : 0)},
              (vec3){0.1f, 0.7f, 0.32f}, 4, 1, PANE);
}

void look_open(void) {
    shapes_open();
    shapes_begin(&scenery);
    solid((vec3){0, -1, 0}, (vec3){3000, 1, 3000}, 4, 1, GRASS);
    solid((vec3){0, -0.1f, 0}, (vec3){7.6f, 0.11f, 7.6f}, 14, 1,
          EARTH); /* where the torch refills */
    for (int i = 0; i < 16; i++) {
        shapes_place(GLM_VEC3_ZERO, (float)i * GLM_PIf / 8, 0, 1);
        solid((vec3){1.4f, 0, 0}, (vec3){0.45f, chance(&seed, 0.2f, 0.35f), 0.5f}, 5, 0.6f, STONE);
    }
    hut(7, -22.5f, -1.0f);
    hut(-1, 23.5f, 1.3f);
    hut(9, 22, 0.9f);
    for (int i = 0; i < 420; i++) {
        scatter(27, 110, 0.7f, 1.4f);
        solid((vec3){0, 0, 0}, (vec3){0.4f, 1.5f, 0.4f}, 4, 1, WOOD);
        for (int tier = 0; tier < 3; tier++)
            solid((vec3){0, 1.2f + 1.4f * tier, 0}, (vec3){3 - 0.7f * tier, 2.6f, 3 - 0.7f * tier},
                  6, 0, PINE);
    }
    for (int i = 0; i < 900; i++) { /* tufts, and a few stones */
        scatter(4, 34, 0.5f, 1.3f);
        if (i % 15 == 0)
            solid((vec3){0, 0, 0}, (vec3){0.7f, 0.25f, 0.5f}, 5, 0.6f, STONE);
        for (int blade = 0; blade < 3; blade++)
            solid((vec3){0.09f * blade, 0, blade & 1 ? 0.1f : 0},
                  (vec3){0.08f, 0.2f + 0.06f * blade, 0.08f}, 3, 0, 0x8aa850);
    }
    for (int i = 0; i < 50; i++) { /* hills */
        scatter(500, 1200, 0.6f, 1.5f);
        solid((vec3){0, 0, 0}, (vec3){300, 30, 220}, 5, 0, PINE);
    }
    shapes_end();
}

static void legs(const body *b, float apart, float thick, int rgb) {
    for (int side = -1; side <= 1; side += 2)
        solid((vec3){0.25f * side * sinf(2.5f * b->stride), 0, side * apart},
              (vec3){thick, 0.6f, thick}, 4, 1, rgb);
}

static void add_player(const game *g) {
    shapes_place(g->player.at, g->player.yaw, 0, 1);
    legs(&g->player, 0.13f, 0.17f, WOOD);
    solid((vec3){0, 0.4f, 0}, (vec3){0.7f, 0.95f, 0.75f}, 8, 0.5f, CLOAK);
    solid((vec3){0, 1.35f, 0}, (vec3){0.32f, 0.3f, 0.32f}, 8, 1, SKIN);
    solid((vec3){0, 1.6f, 0}, (vec3){0.75f, 0.08f, 0.75f}, 8, 0.5f, RED);
    solid((vec3){0, 1.65f, 0}, (vec3){0.38f, 0.5f, 0.38f}, 8, 0, RED);
    shapes_place(g->player.at, g->player.yaw + 0.8f, 0, 1); /* the arm and the torch */
    solid((vec3){0.42f, 1.12f, 0}, (vec3){0.62f, 0.13f, 0.13f}, 4, 1, CLOAK);
    solid((vec3){0.7f, 0.9f, 0}, (vec3){0.05f, 1.15f, 0.05f}, 6, 1.5f, WOOD);
    for (int i = 0; i < 8 && g->outcome == PLAYING; i++) {
        shapes_place(g->aim, g->time + (float)i * GLM_PI_4f, 0, 1);
        solid((vec3){0.9f, 0, 0}, (vec3){0.06f, 0.03f, 0.35f}, 4, 1, SIGHT);
    }
}

static void add_troll(const game *g, const troll *t) {
    /* Once burnt, it falls on its face and sinks. */
    float down = t->health > 0 ? 0 : fmaxf(g->time - t->lit - BURNS_FOR, 0);
    int hide = t->health <= 0 ? SOOT : g->outcome == WON ? STONE : HIDE;
    const body *b = &t->body;
    if (down > 6)
        return;
    shapes_place((vec3){b->at[0], -0.12f * down * t->size, b->at[2]}, b->yaw,
                 fminf(0.12f + 4 * down, 1.5f), t->size);
    legs(b, 0.24f, 0.3f, hide);
    solid((vec3){0, 0.5f, 0}, (vec3){0.62f, 0.25f, 0.82f}, 6, 0.9f, hide == HIDE ? WOOD : hide);
    solid((vec3){0, 0.7f, 0}, (vec3){0.55f, 0.8f, 0.7f}, 6, 1.45f, hide);
    solid((vec3){0.3f, 1.35f, 0}, (vec3){0.5f, 0.48f, 0.52f}, 4, 0.8f, hide);
    for (int side = -1; side <= 1; side += 2) {
        float swing = -0.18f * side * sinf(2.5f * b->stride);
        solid((vec3){0.1f + swing, 0.4f, side * 0.6f}, (vec3){0.32f, 1.05f, 0.3f}, 5, 0.7f, hide);
        solid((vec3){0.3f, 1.75f, side * 0.2f}, (vec3){0.12f, 0.32f, 0.12f}, 4, 0,
              hide == HIDE ? WHITE : hide);
        solid((vec3){0.52f, 1.6f, side * 0.11f}, (vec3){0.06f, 0.08f, 0.12f}, 4, 1,
              hide == HIDE ? EYES : hide);
    }
}

static void add_barrel(const game *g, const barrel *b) {
    float grown = b->back_at ? glm_clamp(4 * (g->time - b->back_at), 0, 1) : 1;
    shapes_place(b->body.at, 0, 0, grown);
    solid((vec3){0, 0, 0}, (vec3){0.68f, 0.45f, 0.68f}, 10, 1.2f, RED);
    solid((vec3){0, 0.45f, 0}, (vec3){0.84f, 0.2f, 0.84f}, 10, 1, b->fuse ? PANE : WHITE);
    solid((vec3){0, 0.65f, 0}, (vec3){0.82f, 0.45f, 0.82f}, 10, 0.83f, RED);
}

static void gauge(float x, float y, const char *name, float share, int rgb) {
    text(x, y, 1, 0, WHITE, name);
    rectangle(x + 36, y - 1, 92, 9, SLATE);
    rectangle(x + 37, y, 90 * glm_clamp_zo(share), 7, rgb);
}

static void banner(float middle, const char *title, const char *words, const char *more) {
    rectangle(middle - 160, 90, 320, 30, SLATE);
    text(middle, 50, 4, 0.5f, GOLD, title);
    text(middle, 94, 1, 0.5f, WHITE, words);
    text(middle, 108, 1, 0.5f, WHITE, more);
}

/* On a screen 270 high. */
static void add_hud(const game *g, float width, int shows_title) {
    char line[64];
    gauge(8, 8, "FIRE", g->fire, g->fire < 0.35f ? RED : GOLD);
    gauge(8, 21, "DAWN", g->time / NIGHT, SIGHT);
    text(8, 34, 1, 0, WHITE, "TORCH");
    for (int i = 0; i < FULL_TORCH; i++)
        rectangle(45 + 10.0f * i, 34, 7, 7, g->torch >= (float)(i + 1) ? GOLD : SLATE);
    snprintf(line, sizeof line, "%d", g->score);
    text(width - 8, 8, 2, 1, WHITE, line);
    if (shows_title)
        banner(width / 2, "UNTIL DAWN", "Keep the trolls from the fire until the sun is up.",
               "WASD runs and kicks barrels. Space throws. Enter starts.");
    else if (g->outcome == WON)
        banner(width / 2, "DAWN!", "The trolls are stone. You win.", "Enter plays again.");
    else if (g->outcome == LOST)
        banner(width / 2, "THE FIRE IS OUT", "The night is theirs.", "Enter tries again.");
    else if (g->torch < 1)
        text(width / 2, 250, 1, 0.5f, GOLD, "Run back to the fire for more!");
}

static void draw_world(const float *view, const float *projection) {
    shapes_draw(&scenery, view, projection);
    shapes_draw(&actors, view, projection);
}

void look_draw(const game *g, effects *fx, int width, int height, int shows_title) {
    shapes_begin(&actors);
    add_player(g);
    for (int i = 0; i < g->troll_count; i++)
        add_troll(g, &g->trolls[i]);
    for (int i = 0; i < BARRELS; i++)
        add_barrel(g, &g->barrels[i]);
    shapes_end();

    mat4 view, projection;
    float aspect = (float)width / fmaxf((float)height, 1),
          jolt = 0.15f * g->shake * sinf(50 * g->time);
    float x = g->player.at[0], z = 0.8f * g->player.at[2];
    glm_lookat((vec3){x - 9.5f, 5.6f + jolt, z}, (vec3){x + 7, jolt + 1.2f, z}, GLM_YUP, view);
    glm_perspective(0.95f, aspect, 0.5f, 3000, projection);
    glEnable(GL_DEPTH_TEST);
    draw_world(view[0], projection[0]);
    effects_draw(fx, g, view[0], projection[0], draw_world);

    shapes_begin(&hud);
    add_hud(g, 270 * aspect, shows_title);
    shapes_end();
    glDisable(GL_DEPTH_TEST);
    glm_ortho(0, 270 * aspect, 270, 0, -1, 1, projection);
    shapes_draw(&hud, GLM_MAT4_IDENTITY[0], projection[0]);
}
