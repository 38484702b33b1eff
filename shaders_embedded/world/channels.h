#pragma once

/* The textures in which effects meet. A row gives ELEM__CHANNEL_id and ELEM__NEED_id, the sampler's
 * declaration in every shader, its unit and its placeholder. There is room for 27. */
/* clang-format off */
#define ELEM_GPU_CHANNELS(X) \
    X(AMBIENT, sampler2D, elem_ambient_map) \
    X(REFLECTION, samplerCube, elem_reflection_map) \
    X(AIR, sampler3D, elem_air_map) \
    X(FOG, sampler3D, elem_fog_map) \
    X(SHADOW, sampler2DShadow, elem_shadow_map) \
    X(SHADOW_LAYERS, sampler2DArrayShadow, elem_shadow_layers) \
    X(WEATHER, sampler2D, elem_weather_map) \
    X(CLOUDS, sampler2D, elem_clouds_map) \
    X(CLOUDS_AROUND, sampler2D, elem_clouds_around_map) \
    X(CLOUD_SHADOW, sampler2D, elem_cloud_shadow_map) \
    X(GROUND_NOISE, sampler2D, elem_ground_noise_map) \
    X(ROOFS, sampler2D, elem_roofs_map) \
    X(LAND, sampler2D, elem_land_map) \
    X(LAND_LIGHT, sampler2D, elem_land_light_map) \
    X(INDOORS, sampler3D, elem_indoors_map) \
    X(LAMP_SHADOWS, sampler2DShadow, elem_lamp_shadows_map) \
    X(WATER, sampler2D, elem_water_map) \
    X(DEPTH, sampler2D, elem_depth_map) \
    X(SAMPLES, usampler2D, elem_samples_map) \
    X(NORMALS, sampler2D, elem_normals_map) \
    X(NORMAL_SAMPLES, sampler2DMS, elem_normal_samples_map) \
    X(CLAIMS, usampler2D, elem_claims_map) \
    X(PICTURE, sampler2D, elem_picture_map)
/* clang-format on */
