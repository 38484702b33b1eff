#include "jam/effects.h"

void effects_open(effects *fx) {
    elem_context *el = fx->el = elem_create(NULL);
    fx->outdoors = elem_outdoors_create(el, NULL);
    fx->fire = elem_fire_create(el, NULL);
    fx->beds = elem_beds_create(el, NULL);
    fx->scorches = elem_decals_create(el, &(elem_decals_desc){.preload = 1});
    elem_glare_create(el, NULL);

    static const int glowing[] = {EYES, PANE, SIGHT};
    elem_relight_params look = elem_relight_defaults();
    look.roughness = 1;
    look.glow_color_count = 3;
    for (int i = 0; i < 9; i++)
        look.glow_colors[i / 3][i % 3] = (float)(glowing[i / 3] >> (16 - i % 3 * 8) & 255) / 255;
    elem_relight_update(elem_get_relight(el), &look);
}

static void start_again(effects *fx) {
    elem_fire_rewind_blasts(fx->fire, -1e30);
    elem_decals_rewind(fx->scorches, -1e30);
    elem_fire_preset(fx->el, ELEM_FIRE_BONFIRE, GLM_VEC3_ZERO, &fx->coals, &fx->bonfire);
    fx->bonfire.smoke = 1; /* it stands between the camera and the game */
    fx->bonfire.height = 2;
    elem_fire_preset(fx->el, ELEM_FIRE_TORCH, GLM_VEC3_ZERO, NULL, &fx->torch);
    fx->torch.diameter = 0.18f;
    fx->torch.height = 0.6f;
    /* Only the two strongest lights cast shadows, which the others must not fill. */
    fx->torch.light.strength /= 3;
    for (int i = 0; i < TROLLS; i++) {
        fx->trolls[i] = elem_flame_defaults();
        fx->trolls[i].seed = (uint32_t)i;
        fx->trolls[i].light.strength = 0.35f;
    }
    fx->booms_shown = 0;
}

static void set_off(effects *fx, const boom *b) {
    elem_blast blast = b->is_barrel ? elem_blast_preset(fx->el, ELEM_BLAST_FUEL, b->at)
                                    : elem_blast_at(fx->el, b->at);
    blast.radius = b->is_barrel ? 2.8f : 0.9f;
    blast.burn_time /= 2; /* the player must soon see again */
    blast.smoke_time /= 3;
    elem_fire_add_blast(fx->fire, &blast);
    elem_blast_scorch(fx->el, fx->scorches, &blast);
}

void effects_follow(effects *fx, const game *g) {
    elem_set_time(fx->el, g->time);
    if (g->time < 1.5f * STEP)
        start_again(fx);
    while (fx->booms_shown < g->boom_count)
        set_off(fx, &g->booms[fx->booms_shown++ % BOOMS]);

    elem_fire_step(fx->el, &fx->coals, &fx->bonfire, g->outcome != LOST, STEP);
    if (g->outcome != LOST)
        fx->bonfire.burn = 0.3f + 0.6f * g->fire;

    vec3 hand;
    game_torch(g, hand);
    elem_flame_move(fx->el, &fx->torch, hand);
    fx->torch.burn = g->outcome == LOST ? 0 : 0.4f + 0.6f * g->torch / FULL_TORCH;

    for (int i = 0; i < g->troll_count; i++) {
        const troll *t = &g->trolls[i];
        elem_flame *flame = &fx->trolls[i];
        if (t->health > 0 || g->time > t->lit + BURNS_FOR)
            continue;
        flame->diameter = 1.2f * t->size;
        flame->height = 2 * t->size;
        flame->birth = t->lit;
        flame->end = t->lit + BURNS_FOR;
        elem_flame_move(fx->el, flame, (vec3){t->body.at[0], 1.1f * t->size, t->body.at[2]});
    }
}

/* The rules move it. Its velocity and acceleration say where it has left its tail. */
static elem_flame fireball(effects *fx, const ball *b) {
    elem_flame flame;
    elem_fire_preset(fx->el, ELEM_FIRE_FIREBALL, b->at, NULL, &flame);
    glm_vec3_copy((float *)b->velocity, flame.velocity);
    flame.acceleration[1] = -GRAVITY;
    flame.birth = b->thrown;
    flame.end = b->lands;
    flame.seed = (uint32_t)(b->thrown / STEP); /* the preset's would change as it flies */
    return flame;
}

static void update_flames(effects *fx, const game *g) {
    static elem_flame flames[2 + TROLLS + BALLS];
    size_t count = 0;
    flames[count++] = fx->bonfire;
    flames[count++] = fx->torch;
    for (int i = 0; i < g->troll_count; i++)
        if (g->trolls[i].health <= 0 && !elem_flame_is_gone(fx->el, &fx->trolls[i]))
            flames[count++] = fx->trolls[i];
    for (int i = 0; i < BALLS && i < g->ball_count; i++) {
        flames[count] = fireball(fx, &g->balls[i]);
        count += !elem_flame_is_gone(fx->el, &flames[count]);
    }
    elem_fire_update(fx->fire, flames, count);
    elem_beds_update(fx->beds, &fx->coals, 1);
}

void effects_draw(effects *fx, const game *g, const float *view, const float *projection,
                  void (*draw_world)(const float *view, const float *projection)) {
    float late = fminf(g->time / NIGHT, g->outcome == LOST ? 0.6f : 1.03f);
    /* The sun rises at 6, and then hurries clear of the clouds, hills and trees that shade the
     * field. */
    float sunrise = glm_smoothstep(0.93f, 1.03f, late);
    double hour = 4.2 + 2.05 * late * late * late + 0.6 * sunrise;
    elem_weather weather = elem_weather_preset(ELEM_WEATHER_CLEAR);
    weather.cloud_cover = 0.2f * (1 - sunrise);
    update_flames(fx, g);
    elem_outdoors_update(fx->outdoors, hour, &weather);
    for (elem_view pass; elem_outdoors_next(fx->outdoors, view, projection, &pass);)
        draw_world(pass.view, pass.projection);
}
