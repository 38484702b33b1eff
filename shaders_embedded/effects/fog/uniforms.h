#pragma once

/* The noise repeats after this many cells of its first octave, each of so many texels. */
#define ELEM_GPU_FOG_NOISE_CELLS 4
#define ELEM_GPU_FOG_NOISE_TEXELS 16
#define ELEM_GPU_FOG_NOISE_STRETCH 1.1

/* Wisps are this much flatter than wide, and have a second scale, this much of the first. They fade
 * out between these distances, in their sizes, beyond which slices are too coarse for them. */
#define ELEM_GPU_FOG_WISP_SQUASH 2.0
#define ELEM_GPU_FOG_WISP_BROAD 0.37
#define ELEM_GPU_FOG_WISP_NEAR 4.0
#define ELEM_GPU_FOG_WISP_FAR 16.0

/* The noise fades to its mean over this outer share of the density volume. */
#define ELEM_GPU_FOG_BORDER 0.3

/* A thread lights this many slices of one column. */
#define ELEM_GPU_FOG_RUN 4

/* The table of diffuse light has azimuths from the main light, by elevations, by levels. Those are
 * even in log((KNEE + optical depth above) / (KNEE + optical depth below)). */
#define ELEM_GPU_FOG_GLOW_SECTORS 4
#define ELEM_GPU_FOG_GLOW_RINGS 8
#define ELEM_GPU_FOG_GLOW_LEVELS 16
#define ELEM_GPU_FOG_GLOW_KNEE 0.25
#define ELEM_GPU_FOG_GLOW_ROUNDS 4

/* Volumes are sorted into the lamps' columns, rows and slices: so many masks for each 32. */
#define ELEM_GPU_FOG_MASKS (2 * ELEM_GPU_LAMP_TILES + ELEM_GPU_LAMP_SLICES)

/* The baked noise is read at at_eye + per_meter * p. */
struct elem_gpu_fog_noise {
    elem_gpu_vec3 at_eye;
    float per_meter;
};

/* Lengths are in metres, extinctions in 1/m, and positions and heights in relative space. */
struct elem_gpu_fog {
    float haze; /* extinction at the ground */
    float per_scale_height;
    float ground;
    float patchiness;
    float shafts;      /* extinction */
    float per_nominal; /* 1 / the weather map's green under which shafts are whole */
    float cloud_base;
    float pivot; /* a shaft at p hangs under p.xz + slant * (p.y - pivot) */
    elem_gpu_vec2 slant;
    float wisps;
    float per_wisp_size;
    ELEM_GPU_STRUCT elem_gpu_fog_noise haze_noise;
    ELEM_GPU_STRUCT elem_gpu_fog_noise shaft_noise;
    ELEM_GPU_STRUCT elem_gpu_fog_noise fine_noise; /* these two make the wisps */
    ELEM_GPU_STRUCT elem_gpu_fog_noise broad_noise;

    elem_gpu_vec3 box_low;     /* the density volume's first corner */
    float shading;             /* the share of extinction that shades */
    elem_gpu_vec3 box_scale;   /* 1 / the volume's extent */
    float light_path;          /* toward the main light, a metre of height */
    elem_gpu_vec3 texel;       /* the size of one of the volume's */
    float layer_depth;         /* the whole layer's, as the table of diffuse light has it */
    elem_gpu_vec3 fade_center; /* noise is gone where abs(p - center) * scale reaches 1 */
    float column_width;        /* at a depth of 1 */
    elem_gpu_vec3 fade_scale;
    float airiness; /* the rate, in 1/m, at which far fog takes the sky's colour */
    elem_gpu_vec3 albedo;
    float anisotropy;
    elem_gpu_vec3 beam;    /* the main light, as the fog scatters it */
    int steps;             /* a slice */
    int shadow_taps;       /* a step */
    int volume_words;      /* of 32 bits, that a mask of volumes has */
    float haze_depth;      /* the optical depth over a point is this times the haze there, */
    float shaft_depth;     /* and this times the shafts and the height under the clouds */
    float glow_share;      /* times that is the table's depth */
    float glow_per_octave; /* the share of its levels */
    float beam_path;       /* times that is what the beam goes through */
    float air_share;       /* of a ray from the eye down to the layer, that is in dense air */
};

/* Lights are in output units; see effects/fog/glow.comp. Depths, albedo and anisotropy are those
 * left when the forward peak counts as not scattered. */
struct elem_gpu_fog_glow {
    elem_gpu_vec4 falling[ELEM_GPU_FOG_GLOW_LEVELS];
    elem_gpu_vec4 rising[ELEM_GPU_FOG_GLOW_LEVELS];
    elem_gpu_vec4 depths[ELEM_GPU_FOG_GLOW_LEVELS]; /* in x */
    elem_gpu_vec4 beam;
    elem_gpu_vec4 albedo;
    float sine; /* of the beam's elevation */
    float anisotropy;
    float last_anisotropy; /* of the scattering toward the eye */
    int zero;              /* keeps loops rolled */
};

struct elem_gpu_fog_volume {
    elem_gpu_ivec3 cell;
    int ellipsoid; /* 0 or 1 */
    elem_gpu_vec3 offset;
    float softness;
    elem_gpu_vec3 scale; /* 1 / half extents */
    float density;
    elem_gpu_vec2 turn; /* cosine and sine of the yaw */
    float clear;
    float shelter;
    elem_gpu_vec3 albedo; /* 0 for the fog's */
    float wisps;
};

/* Each is 0 or 1. */
struct elem_gpu_fog_integrate {
    int holds_back;
    int sums;
    elem_gpu_vec2 unused;
};
