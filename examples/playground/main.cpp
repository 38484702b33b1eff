/* The courtyard with sliders. With --png it also prints the look as C. */
#include "fields.h"

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <cstdio>
#include <map>

struct playground {
    yard y;
    weather_look look;
    elem_air *air;
    std::vector<group> groups;
    std::map<std::string, double> milliseconds;
    float hour = (float)YARD_DUSK, stops = YARD_STOPS;
    bool paused = false;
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
    elem_set_exposure(p.y.el, 0, p.stops);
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

static void show_presets(playground &p) {
    static const char *const fires[] = {"candle", "torch", "brazier", "campfire", "bonfire"};
    if (ImGui::SliderFloat("hour", &p.hour, 0, 24))
        yard_set_hour(&p.y, p.hour);
    ImGui::SliderFloat("exposure", &p.stops, -4, 4, "%.1f stops");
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
}

static void show_timings(playground &p) {
    elem_timing timings[48];
    size_t count = elem_get_timings(p.y.el, timings, 48);
    for (auto &pass : p.milliseconds)
        pass.second *= 0.9; /* a running mean, a frame */
    for (size_t i = 0; i < count; i++)
        p.milliseconds[timings[i].pass] += 0.1 * timings[i].milliseconds;
    if (ImGui::CollapsingHeader("GPU time"))
        for (const auto &pass : p.milliseconds)
            ImGui::Text("%7.3f ms  %s", pass.second, pass.first.c_str());
}

static void show_panel(playground &p) {
    ImGui::SetNextWindowPos({8, 8}, ImGuiCond_Once);
    ImGui::SetNextWindowSize({440, 500}, ImGuiCond_Once);
    ImGui::Begin("elements.h");
    if (ImGui::Button("Copy the look as C"))
        ImGui::SetClipboardText(look_as_c(p.groups).c_str());
    ImGui::SameLine();
    ImGui::Checkbox("paused", &p.paused);
    show_presets(p);
    show_timings(p);
    for (const group &g : p.groups) {
        ImGui::PushID(g.variable);
        if (ImGui::CollapsingHeader(g.variable))
            for (const field &f : g.fields)
                slider(f, static_cast<char *>(g.value) + f.offset);
        ImGui::PopID();
    }
    ImGui::TextWrapped("%s", elem_last_error(p.y.el));
    ImGui::End();
}

static void open_playground(playground &p, const app &a) {
    yard_open(&p.y, ELEM_QUALITY_MEDIUM);
    const elem_fog_params mist = p.y.mist;
    choose_weather(p, ELEM_WEATHER_CLEAR);
    p.y.mist = mist;
    p.air = elem_air_create(p.y.el, nullptr);
    p.look.distance = elem_air_defaults();
    p.groups = make_groups(p.y, p.look);
    elem_set_timing(p.y.el, 1);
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
    app_look(&a, yard_eye, yard_at);
    open_playground(p, a);
    while (app_frame(&a)) {
        a.time -= p.paused ? a.step : 0;
        ImGui_ImplOpenGL3_NewFrame();
        if (a.window)
            ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        show_panel(p);
        ImGui::Render();

        apply(p, a.time);
        elem_view view = app_view(&a);
        yard_draw(&p.y, &view);
        elem_draw(p.y.el, &view);
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    }
    if (a.png)
        fputs(look_as_c(p.groups).c_str(), stdout);
    yard_close(&p.y);
    app_close(&a);
    return 0;
}
