#include "fields.h"

#include <cstdio>
#include <cstring>

/* Each names a field of the type T in scope, and the slider's range. */
#define FIELD(name, how, low, high)                                      \
    field {                                                              \
#name, offsetof(T, name), sizeof(T().name), kind::how, low, high \
    }
#define LINEAR(name, low, high) FIELD(name, linear, low, high)
#define LOG(name, low, high) FIELD(name, logarithmic, low, high)
#define SHARE(name) LINEAR(name, 0, 1)
#define WHOLE(name, high) FIELD(name, whole, 0, high)
#define PLACE(name) LINEAR(name, 0, 200)
#define AXIS(name) LINEAR(name, -1, 1)
#define CAST_LIGHT                                                                               \
    LOG(light.strength, 0, 100), PLACE(light.box_center), LINEAR(light.box_half_extents, 0, 20), \
        LINEAR(light.box_yaw, -3.2f, 3.2f), WHOLE(seed, 99)

static std::vector<field> sky_fields() {
    using T = elem_sky_params;
    return {WHOLE(model, 1),
            AXIS(sun_direction),
            AXIS(moon_direction),
            LOG(altitude, 0, 1e6f),
            LOG(aerosol_depth, 0, 10),
            LINEAR(aerosol_angstrom, -1, 4),
            SHARE(aerosol_albedo),
            LINEAR(aerosol_g, -0.95f, 0.95f),
            SHARE(aerosol_color),
            LINEAR(ozone, 0, 2000),
            SHARE(ground_albedo),
            LOG(planet_radius, 1e5f, 1e8f),
            LOG(atmosphere_height, 1e3f, 1e6f),
            LOG(air_scattering, 0, 100),
            LOG(air_scale_height, 100, 1e5f),
            LOG(aerosol_scale_height, 100, 1e5f),
            LINEAR(ozone_height, 0, 1e5f),
            LOG(ozone_half_width, 100, 1e5f),
            LINEAR(sun_color, 0, 4),
            LOG(sun_radius, 0, 0.5f),
            LINEAR(moon_color, 0, 4),
            LOG(moon_radius, 0, 0.5f),
            LOG(night_glow, 0, 1),
            LOG(stars, 0, 100),
            AXIS(star_pole),
            LINEAR(star_angle, -7, 7),
            SHARE(sky_color),
            SHARE(horizon_color),
            SHARE(ground_color),
            LINEAR(light_color, 0, 4)};
}

static std::vector<field> fog_fields() {
    using T = elem_fog_params;
    return {LOG(visibility, 1, 1e5f),
            LOG(scale_height, 0.5f, 2000),
            LINEAR(ground_height, -20, 20),
            SHARE(patchiness),
            SHARE(wisps),
            LOG(wisp_size, 0.1f, 100),
            LOG(rain, 0, 100),
            LOG(snow, 0, 10),
            LINEAR(cloud_base, 0, 3000),
            SHARE(albedo),
            LINEAR(anisotropy, -0.9f, 0.9f),
            LINEAR(self_shadow, 0, 4),
            WHOLE(fixed, 1),
            PLACE(center)};
}

static std::vector<field> volume_fields() {
    using T = elem_fog_volume;
    return {WHOLE(shape, ELEM_FOG_ELLIPSOID),
            PLACE(center),
            LINEAR(half_extents, 0.1f, 30),
            LINEAR(yaw, -3.2f, 3.2f),
            SHARE(softness),
            LOG(density, 0, 2),
            SHARE(clear),
            SHARE(shelter),
            SHARE(albedo),
            SHARE(wisps)};
}

static std::vector<field> patch_fields() {
    using T = elem_patch;
    return {PLACE(center),
            LINEAR(size, 1, 100),
            WHOLE(scorch_only, 1),
            LINEAR(tint, 0, 1.5f),
            LOG(heat_tau, 0.1f, 100),
            LOG(soot_tau, 0.1f, 100),
            LINEAR(glow, 0, 4),
            LINEAR(light, 0, 4),
            WHOLE(sweep.enabled, 1),
            PLACE(sweep.mouth),
            LINEAR(sweep.drop, 0, 8),
            LINEAR(sweep.heading, -3.2f, 3.2f),
            LINEAR(sweep.amplitude, 0, 3.14f),
            LOG(sweep.period, 1, 100),
            LINEAR(sweep.flame_width, 0.01f, 1),
            LINEAR(sweep.reach_near, 0, 10),
            LINEAR(sweep.reach_far, 10.1f, 40),
            WHOLE(sweep.use_sync_time, 1),
            FIELD(sweep.sync_time, precise, 0, 30)};
}

static std::vector<field> bed_fields() {
    using T = elem_bed;
    return {PLACE(position),        LOG(diameter, 0.05f, 5), SHARE(heat), AXIS(normal),
            LINEAR(strength, 0, 4), LINEAR(color, 0, 6),     CAST_LIGHT};
}

static std::vector<field> flame_fields() {
    using T = elem_flame;
    return {PLACE(position),
            LOG(diameter, 0.01f, 5),
            LOG(height, 0.02f, 8),
            SHARE(burn),
            SHARE(heat),
            SHARE(turbulence),
            SHARE(lean),
            LINEAR(color, 0, 6),
            LINEAR(sparks, 0, 8),
            LINEAR(smoke, 0, 8),
            SHARE(smoke_color),
            SHARE(roundness),
            CAST_LIGHT};
}

static std::vector<field> jet_fields() {
    using T = elem_jet;
    return {SHARE(burn),        LINEAR(color, 0, 6), LINEAR(sparks, 0, 8),     LINEAR(smoke, 0, 8),
            SHARE(smoke_color), AXIS(direction),     LINEAR(length, 0.5f, 20), CAST_LIGHT};
}

static std::vector<field> decal_fields() {
    using T = elem_decal;
    return {WHOLE(shape, ELEM_DECAL_PUDDLE),
            WHOLE(blend, ELEM_DECAL_WET),
            LOG(half_extents, 0.01f, 8),
            AXIS(forward),
            AXIS(up),
            SHARE(color),
            SHARE(softness),
            AXIS(facing_cos),
            LINEAR(facing_fade, 0, 2),
            SHARE(depth_fade),
            LINEAR(fade_distance, 0, 100),
            SHARE(opacity),
            WHOLE(seed, 99),
            SHARE(roughness),
            LINEAR(bump, 0, 10),
            LINEAR(emission, 0, 10),
            LINEAR(cooling, 0, 30),
            LINEAR(lifetime, 0, 60),
            LINEAR(fade_time, 0, 10)};
}

#define CLOUD_LAYER(i)                                                                 \
    WHOLE(layers[i].kind, ELEM_CLOUD_CIRRUS), SHARE(layers[i].cover),                  \
        LINEAR(layers[i].base_height, 0, 12000), LINEAR(layers[i].thickness, 0, 4000), \
        LOG(layers[i].density, 0, 0.5f)

static std::vector<field> cloud_fields() {
    using T = elem_clouds_params;
    return {SHARE(cover),
            LOG(precipitation, 0, 100),
            LINEAR(ground_height, -500, 500),
            LINEAR(base_height, 0, 5000),
            LOG(thickness, 100, 1e4f),
            LOG(density, 0, 0.5f),
            SHARE(darkness),
            SHARE(stratus),
            SHARE(towering),
            CLOUD_LAYER(0),
            CLOUD_LAYER(1)};
}

static std::vector<field> precipitation_fields() {
    using T = elem_precipitation_params;
    return {LOG(rain, 0, 100),
            LOG(snow, 0, 10),
            SHARE(dust),
            SHARE(dust_color),
            LINEAR(ground_height, -20, 20),
            LINEAR(cloud_base, 0, 3000),
            SHARE(splashes),
            LINEAR(shutter, 0, 0.1f),
            LINEAR(opacity, 0, 4)};
}

static std::vector<field> ground_fields() {
    using T = elem_ground_params;
    return {SHARE(wetness), SHARE(puddles), LOG(rain, 0, 100),
            SHARE(snow),    SHARE(dust),    SHARE(dust_color)};
}

static std::vector<field> lightning_fields() {
    using T = elem_lightning_params;
    return {LINEAR(rate, 0, 30),
            LINEAR(center, -3000, 3000),
            LINEAR(least_distance, 0, 2000),
            LINEAR(most_distance, 2000, 1e4f),
            LINEAR(base_height, 0, 5000),
            SHARE(ground_share),
            LINEAR(flashes, 1, 8),
            LINEAR(brightness, 0, 4),
            SHARE(color)};
}

static std::vector<field> air_fields() {
    using T = elem_air_params;
    return {LOG(distance_scale, 0, 1e4f)};
}

static std::vector<field> wind_fields() {
    using T = elem_wind;
    return {LINEAR(velocity, -30, 30), SHARE(gustiness)};
}

static std::vector<field> glare_fields() {
    using T = elem_glare_params;
    return {SHARE(strength), LOG(threshold, 0, 20), LINEAR(radius, 0.01f, 1),
            LINEAR(shimmer, 0, 4)};
}

static std::vector<field> relight_fields() {
    using T = elem_relight_params;
    return {SHARE(roughness), LINEAR(occlusion, 0, 4), LOG(occlusion_radius, 0.1f, 10),
            SHARE(smoothing), SHARE(reflections),      SHARE(glow_above)};
}

static std::vector<field> blast_fields() {
    using T = elem_blast;
    return {LOG(radius, 0.1f, 20),
            AXIS(direction),
            SHARE(focus),
            LOG(swell_time, 0.01f, 5),
            LINEAR(burn_time, 0, 5),
            LOG(smoke_time, 0.1f, 60),
            LINEAR(pour_time, 0, 20),
            LINEAR(color, 0, 6),
            LINEAR(sparks, 0, 8),
            LINEAR(smoke, 0, 8),
            SHARE(smoke_color),
            LINEAR(dust, 0, 8),
            SHARE(dust_color),
            CAST_LIGHT};
}

/* The island moves it, so its place has no slider. */
static std::vector<field> moving_flame_fields() {
    std::vector<field> fields = flame_fields();
    fields.erase(fields.begin());
    return fields;
}

static std::vector<field> terrain_fields() {
    using T = elem_terrain_params;
    return {SHARE(grass),
            SHARE(dryness),
            LINEAR(grass_line, 0, 1000),
            LINEAR(sand_line, -20, 50),
            SHARE(grass_color),
            SHARE(straw_color),
            SHARE(soil_color),
            SHARE(rock_color),
            SHARE(sand_color)};
}

static std::vector<field> erosion_fields() {
    using T = elem_erosion;
    return {LINEAR(hydraulic, 0, 10),
            LINEAR(deposition, 0, 2),
            SHARE(thermal),
            LINEAR(talus_deg, 5, 45),
            LINEAR(rock_talus_deg, 45, 89),
            LINEAR(uplift, 0, 5),
            FIELD(steps, whole, 1, 300),
            WHOLE(seed, 99)};
}

static std::vector<field> water_fields() {
    using T = elem_water_params;
    return {LINEAR(level, -10, 10),
            SHARE(color),
            LOG(clarity, 0.1f, 50),
            LINEAR(waves, 0, 4),
            LOG(wave_length, 0.5f, 50),
            LINEAR(foam, 0, 4),
            SHARE(ice),
            LOG(rain, 0, 1e4f),
            LINEAR(manning, 0, 0.2f),
            LOG(evaporation, 0, 1e4f),
            LOG(infiltration, 0, 1e4f),
            WHOLE(sea, 1),
            LOG(wear, 0, 100)};
}

template <typename T> static std::vector<char> bytes_of(const T &value) {
    const char *first = reinterpret_cast<const char *>(&value);
    return std::vector<char>(first, first + sizeof value);
}

#define GROUP(variable, type, defaults, value, fields)                              \
    group {                                                                         \
#variable, #type, #defaults, &(value), bytes_of < type>(defaults), fields() \
    }

std::vector<group> make_groups(yard &y, weather_look &look) {
    return {GROUP(sky, elem_sky_params, elem_sky_defaults(), y.air, sky_fields),
            GROUP(air, elem_air_params, elem_air_defaults(), look.distance, air_fields),
            GROUP(fog, elem_fog_params, elem_fog_defaults(), y.mist, fog_fields),
            GROUP(volume, elem_fog_volume, elem_fog_volume_defaults(), y.bank, volume_fields),
            GROUP(patch, elem_patch, elem_patch_defaults(), y.patch, patch_fields),
            GROUP(bed, elem_bed, elem_bed_defaults(), y.coals[0], bed_fields),
            GROUP(flame, elem_flame, elem_flame_defaults(), y.flames[0], flame_fields),
            GROUP(jet, elem_jet, elem_jet_defaults(), y.jet, jet_fields),
            GROUP(decal, elem_decal, elem_decal_defaults(), y.wet, decal_fields),
            GROUP(clouds, elem_clouds_params, elem_clouds_defaults(), look.clouds, cloud_fields),
            GROUP(precipitation, elem_precipitation_params, elem_precipitation_defaults(),
                  look.falling, precipitation_fields),
            GROUP(ground, elem_ground_params, elem_ground_defaults(), look.ground, ground_fields),
            GROUP(lightning, elem_lightning_params, elem_lightning_defaults(), look.lightning,
                  lightning_fields),
            group{"wind", "elem_wind", "{{0, 0, 0}, 0}", &look.wind, bytes_of(elem_wind()),
                  wind_fields()}};
}

std::vector<group> make_groups(island &land) {
    return {
        GROUP(terrain, elem_terrain_params, elem_terrain_defaults(), land.soil, terrain_fields),
        GROUP(erosion, elem_erosion, elem_erosion_defaults(), land.erosion, erosion_fields),
        GROUP(water, elem_water_params, elem_water_defaults(), land.sea, water_fields),
        GROUP(clouds, elem_clouds_params, elem_clouds_defaults(), land.clouds, cloud_fields),
        GROUP(relight, elem_relight_params, elem_relight_defaults(), land.relight, relight_fields),
        GROUP(blast, elem_blast, elem_blast_defaults(), land.blast, blast_fields),
        GROUP(fireball, elem_flame, elem_flame_defaults(), land.fireball, moving_flame_fields),
        GROUP(glare, elem_glare_params, elem_glare_defaults(), land.glare, glare_fields)};
}

static std::string number_as_c(const field &f, const char *bytes) {
    char text[48];
    if (f.how == kind::whole)
        snprintf(text, sizeof text, "%d", *reinterpret_cast<const int *>(bytes));
    else if (f.how == kind::precise)
        snprintf(text, sizeof text, "%.9g", *reinterpret_cast<const double *>(bytes));
    else
        snprintf(text, sizeof text, "%#.6gf", *reinterpret_cast<const float *>(bytes));
    return text;
}

std::string look_as_c(const std::vector<group> &groups) {
    std::string code;
    for (const group &g : groups) {
        code += std::string(g.type) + " " + g.variable + " = " + g.defaults + ";\n";
        for (const field &f : g.fields) {
            size_t step = f.how == kind::precise ? 8 : 4;
            for (size_t at = 0; at < f.bytes; at += step) {
                const char *value = static_cast<const char *>(g.value) + f.offset + at;
                if (memcmp(value, &g.default_value[f.offset + at], step) != 0)
                    code += std::string(g.variable) + "." + f.name +
                            (f.bytes > step ? "[" + std::to_string(at / step) + "]" : "") + " = " +
                            number_as_c(f, value) + ";\n";
            }
        }
    }
    return code;
}
