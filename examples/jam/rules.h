/* The game's state and rules, in metres and seconds. The fire is at 0, and the trolls come from +x.
 */
#pragma once
#include <cglm/cglm.h>

#define STEP (1 / 60.0f)
#define NIGHT 75.0f
#define GRAVITY 14.0f
#define BURNS_FOR 1.8f /* how long a troll runs about alight */
enum { TROLLS = 128, BARRELS = 12, BALLS = 24, BOOMS = 64, FULL_TORCH = 6 };

typedef struct body {
    vec3 at, push;     /* `push` is the velocity of a kick or a blast */
    float yaw, stride; /* where it faces, from +x toward +z; how far it has walked */
} body;

typedef struct troll {
    body body;
    float size, speed, health;
    float lit; /* when its health ran out */
} troll;

typedef struct barrel {
    body body;
    float fuse;    /* seconds left; 0 while it is not lit */
    float back_at; /* it is away until then */
} barrel;

typedef struct ball {
    vec3 at, velocity;
    float thrown, lands;
} ball;

typedef struct boom {
    vec3 at;
    int is_barrel;
} boom;

typedef struct game {
    enum { PLAYING, WON, LOST } outcome;
    float time, fire; /* the fire's health, 0..1 */
    float torch;      /* the fireballs left in it */
    float next_throw, next_pack, shake;
    unsigned seed;
    int score;
    body player;
    vec3 aim;
    troll trolls[TROLLS];
    barrel barrels[BARRELS];
    ball balls[BALLS]; /* these two are rings */
    boom booms[BOOMS];
    int troll_count, ball_count, boom_count;
} game;

void game_start(game *g);

/* Plays for STEP seconds. keys[GLFW_KEY_...] is nonzero for a key that is down. */
void game_step(game *g, const char *keys);

/* Presses what a fair player would. */
void game_press_keys(const game *g, char *keys);

/* Where the player's torch burns. */
void game_torch(const game *g, vec3 at);

float chance(unsigned *seed, float low, float high);
