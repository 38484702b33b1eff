/* Two scenes with sliders: the courtyard, whose shader calls the library's, and an island, whose
 * flat colours are relit (--scene island). With --png it also prints the look as C. */
#include "fields.h"

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <cstdio>
#include <ctime>
#include <map>

struct playground {
    yard y;
    weather_look look;
    elem_air *air;
    island land;               /* opened when it is first chosen */
    std::vector<group> groups; /* of the scene that shows */
    bool on_island = false;
    int quality = ELEM_QUALITY_MEDIUM;
    std::map<std::string, double> milliseconds;
    float hour = (float)YARD_DUSK, stops = YARD_STOPS;
    bool paused = false, mud = true;
    float track_depth = 0.05f;
};

static void choose_weather(playground &p, int kind) {
    elem_weather weather = elem_weather_preset((elem_weather_kind)kind);
    yard_set_weather(&p.y, &weather);
    p.look.clouds = elem_clouds_get_params(p.y.clouds);
    p.look.falling = elem_precipitation_get_params(p.y.precipitation);
    p.look.ground = elem_ground_get_params(p.y.ground);
    p.look.lightning = elem_lightning_get_params(p.y.lightning);
    p.look.wind = elem_get_wind(p.y.el);
}

static void apply(playground &p, double time) {
    yard_update(&p.y, time);
    elem_clouds_update(p.y.clouds, &p.look.clouds);
    elem_precipitation_update(p.y.precipitation, &p.look.falling);
    elem_ground_update(p.y.ground, &p.look.ground);
    elem_lightning_update(p.y.lightning, &p.look.lightning);
    elem_air_update(p.air, &p.look.distance);
    elem_set_wind(p.y.el, &p.look.wind);
}

static void slider(const field &f, void *value) {
    const double range[2] = {f.low, f.high};
    if (f.how == kind::whole)
        ImGui::SliderInt(f.name, static_cast<int *>(value), (int)f.low, (int)f.high);
    else if (f.how == kind::precise)
        ImGui::SliderScalar(f.name, ImGuiDataType_Double, value, range, range + 1);
    else
        ImGui::SliderScalarN(f.name, ImGuiDataType_Float, value, (int)f.bytes / 4, &f.low, &f.high,
                             f.high > 999 ? "%.1f" : "%.4f",
                             f.how == kind::logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
}

static elem_context *context(const playground &p) {
    return p.on_island ? p.land.el : p.y.el;
}

static std::string code(const playground &p) {
    return look_as_c(p.groups) + (p.on_island ? "" : "jet.sweep = patch.sweep;\n");
}

static void show_climate(island &land) {
    bool changed = false;
    if (ImGui::BeginCombo("climate", elem_climate_name(land.climate))) {
        for (int kind = 0; kind < ELEM_CLIMATE_KINDS; kind++)
            if (ImGui::Selectable(elem_climate_name((elem_climate_kind)kind))) {
                land.climate = (elem_climate_kind)kind;
                changed = true;
            }
        ImGui::EndCombo();
    }
    char date[32];
    const time_t now = (time_t)island_date(land);
    strftime(date, sizeof date, "%B %d", gmtime(&now));
    changed |= ImGui::SliderInt("date", &land.day, 0, 364, date);
    changed |= ImGui::SliderFloat("hour", &land.hour, 0, 24, "%.1f");
    if (changed)
        island_follow_climate(land);
    const elem_weather &w = land.weather;
    ImGui::Text("%.0f C, wind %.0f m/s, rain %.1f and snow %.1f mm/h", w.temperature, w.wind_speed,
                w.rain, w.snow);
}

static void show_island(island &land) {
    static const char *const blasts[] = {"muzzle flash", "impact", "grenade", "fuel",
                                         "smoke grenade"};
    show_climate(land);
    int blast = -1;
    bool chosen = ImGui::Combo("blast preset", &blast, blasts, IM_ARRAYSIZE(blasts));
    if (chosen)
        land.blast = elem_blast_preset(land.el, (elem_blast_kind)blast, land.camp);
    if (ImGui::Button("Set off the blast") || chosen)
        island_set_off(land);
    ImGui::SameLine();
    if (ImGui::Button("Erode"))
        island_erode(land);
    ImGui::SameLine();
    ImGui::ProgressBar(land.eroded);
    ImGui::Checkbox("relight", &land.relit);
    ImGui::SameLine();
    ImGui::Checkbox("casters", &land.casts);
    ImGui::SameLine();
    ImGui::Checkbox("glare", &land.glares);
    ImGui::SliderFloat("fireball's speed", &land.speed, 0, 20, "%.1f m/s");
}

/* A barrow and its pusher cross the floor, away from the camera. */
static void press_tracks(const playground &p, const app &a) {
    const float heading = atan2f(a.at[2] - a.eye[2], a.at[0] - a.eye[0]);
    auto place = [&](float ahead, float aside, float *out) {
        aside += 0.8f * sinf(ahead / 2);
        out[0] = a.eye[0] + ahead * cosf(heading) - aside * sinf(heading);
        out[2] = a.eye[2] + ahead * sinf(heading) + aside * cosf(heading);
    };
    for (int i = 0; i < 22; i++) {
        elem_track tracks[2] = {{{}, {}, 0.2f, p.track_depth, ELEM_TRACK_WHEEL, p.mud},
                                {{}, {}, 0.12f, p.track_depth, ELEM_TRACK_FOOT, p.mud}};
        const float ahead = 1 + 0.5f * (float)i, aside = i % 2 ? 0.8f : 0.55f;
        place(ahead, 0, tracks[0].from);
        place(ahead + 0.5f, 0, tracks[0].to);
        place(ahead, aside, tracks[1].from);
        place(ahead + 0.3f, aside, tracks[1].to);
        elem_ground_press(p.y.ground, tracks, 2);
    }
}

static void show_tracks(playground &p, const app &a) {
    if (ImGui::Button("Press tracks"))
        press_tracks(p, a);
    ImGui::SameLine();
    if (ImGui::Button("Age 10 minutes"))
        elem_ground_age_tracks(p.y.ground, 600);
    ImGui::SameLine();
    if (ImGui::Button("Clear"))
        elem_ground_set_tracks(p.y.ground, nullptr, 0);
    ImGui::SameLine();
    ImGui::Checkbox("as in mud", &p.mud);
    ImGui::SliderFloat("tracks' depth", &p.track_depth, 0.01f, 0.2f, "%.2f m");
}

static void show_courtyard(playground &p, const app &a) {
    static const char *const fires[] = {"candle", "torch", "brazier", "campfire", "bonfire"};
    if (ImGui::SliderFloat("hour", &p.hour, 0, 24))
        yard_set_hour(&p.y, p.hour);
    if (ImGui::BeginCombo("weather", "choose a preset")) {
        for (int kind = 0; kind < ELEM_WEATHER_KINDS; kind++)
            if (ImGui::Selectable(elem_weather_name((elem_weather_kind)kind)))
                choose_weather(p, kind);
        ImGui::EndCombo();
    }
    int fire = -1;
    if (ImGui::Combo("nearest fire", &fire, fires, IM_ARRAYSIZE(fires))) {
        const elem_bed old = p.y.coals[0];
        elem_fire_preset(p.y.el, (elem_fire_kind)fire, old.position, p.y.coals, p.y.flames);
    }
    show_tracks(p, a);
}

static void show_timings(playground &p) {
    elem_timing timings[96];
    size_t count = elem_get_timings(context(p), timings, 96);
    for (auto &pass : p.milliseconds)
        pass.second *= 0.9; /* a running mean, a frame */
    for (size_t i = 0; i < count; i++)
        p.milliseconds[timings[i].pass] += 0.1 * timings[i].milliseconds;
    if (ImGui::CollapsingHeader("GPU time"))
        for (const auto &pass : p.milliseconds)
            ImGui::Text("%7.3f ms  %s", pass.second, pass.first.c_str());
}

static void choose_scene(playground &p, app &a, bool on_island) {
    if (on_island && !p.land.el)
        island_open(p.land);
    p.on_island = on_island;
    p.groups = on_island ? make_groups(p.land) : make_groups(p.y, p.look);
    p.stops = on_island ? 0 : YARD_STOPS;
    p.milliseconds.clear();
    app_look(&a, on_island ? p.land.eye : yard_eye, on_island ? p.land.at : yard_at);
    a.placed = 0; /* the command line's camera was for the first scene */
    elem_set_timing(context(p), 1);
    elem_set_quality(context(p), (elem_quality)p.quality);
}

static void show_choices(playground &p, app &a) {
    if (ImGui::RadioButton("courtyard", !p.on_island))
        choose_scene(p, a, false);
    ImGui::SameLine();
    if (ImGui::RadioButton("island", p.on_island))
        choose_scene(p, a, true);
    bool changed = ImGui::RadioButton("low", &p.quality, ELEM_QUALITY_LOW);
    ImGui::SameLine();
    changed |= ImGui::RadioButton("medium", &p.quality, ELEM_QUALITY_MEDIUM);
    ImGui::SameLine();
    changed |= ImGui::RadioButton("high quality", &p.quality, ELEM_QUALITY_HIGH);
    if (changed)
        elem_set_quality(context(p), (elem_quality)p.quality);
    ImGui::SliderFloat("exposure", &p.stops, -4, 4, "%.1f stops");
}

static void show_panel(playground &p, app &a) {
    ImGui::SetNextWindowPos({8, 8}, ImGuiCond_Once);
    ImGui::SetNextWindowSize({440, 500}, ImGuiCond_Once);
    ImGui::Begin("elements.h");
    if (ImGui::Button("Copy the look as C"))
        ImGui::SetClipboardText(code(p).c_str());
    ImGui::SameLine();
    ImGui::Checkbox("paused", &p.paused);
    show_choices(p, a);
    if (p.on_island)
        show_island(p.land);
    else
        show_courtyard(p, a);
    show_timings(p);
    for (const group &g : p.groups) {
        ImGui::PushID(g.variable);
        if (ImGui::CollapsingHeader(g.variable))
            for (const field &f : g.fields)
                slider(f, static_cast<char *>(g.value) + f.offset);
        ImGui::PopID();
    }
    ImGui::TextWrapped("%s", elem_last_error(context(p)));
    ImGui::End();
}

static void open_playground(playground &p, app &a) {
    yard_open(&p.y, ELEM_QUALITY_MEDIUM);
    const elem_fog_params mist = p.y.mist;
    choose_weather(p, ELEM_WEATHER_CLEAR);
    p.y.mist = mist;
    p.air = elem_air_create(p.y.el, nullptr);
    p.look.distance = elem_air_defaults();
    choose_scene(p, a, app_scene_is(&a, "island"));
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().DisplaySize = {(float)a.screen.width, (float)a.screen.height};
    if (a.window)
        ImGui_ImplGlfw_InitForOpenGL(a.window, true);
    ImGui_ImplOpenGL3_Init("#version 330");
}

int main(int argc, char **argv) {
    app a;
    static playground p;
    app_open(&a, "playground", argc, argv);
    open_playground(p, a);
    while (app_frame(&a)) {
        a.time -= p.paused ? a.step : 0;
        ImGui_ImplOpenGL3_NewFrame();
        if (a.window)
            ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        show_panel(p, a);
        ImGui::Render();

        elem_view view = app_view(&a);
        elem_set_exposure(context(p), 0, p.stops);
        if (p.on_island) {
            island_update(p.land, a.time);
            island_draw(p.land, view);
        } else {
            apply(p, a.time);
            yard_draw(&p.y, &view);
            elem_draw(p.y.el, &view);
        }
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    }
    if (a.png)
        fputs(code(p).c_str(), stdout);
    elem_destroy(p.land.el);
    yard_close(&p.y);
    app_close(&a);
    return 0;
}
