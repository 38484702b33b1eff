#include "beds/colors.h"
#include "core/internal.h"

/* A black body's linear sRGB, up to one factor: Planck's law under the CIE 1931 observer, in bands
 * of 10 nm from 425 nm. Coals give next to nothing below that. */
static elem__vec elem__bed_black_body(double kelvin) {
    static const float observer[][3] = {
        {0.2148f, 0.0073f, 1.039f},   {0.3285f, 0.01684f, 1.623f},  {0.3481f, 0.0298f, 1.783f},
        {0.3187f, 0.048f, 1.744f},    {0.2511f, 0.0739f, 1.528f},   {0.1421f, 0.1126f, 1.042f},
        {0.05795f, 0.1693f, 0.6162f}, {0.0147f, 0.2586f, 0.3533f},  {0.0024f, 0.4073f, 0.2123f},
        {0.0291f, 0.6082f, 0.1117f},  {0.1096f, 0.7932f, 0.05725f}, {0.2257f, 0.9149f, 0.02984f},
        {0.3597f, 0.9803f, 0.0134f},  {0.5121f, 1, 0.00575f},       {0.6784f, 0.9786f, 0.00275f},
        {0.8425f, 0.9154f, 0.0018f},  {0.9786f, 0.8163f, 0.0014f},  {1.057f, 0.6949f, 0.001f},
        {1.046f, 0.5668f, 0.0006f},   {0.9384f, 0.4412f, 0.00024f}, {0.7514f, 0.321f, 0.0001f},
        {0.5419f, 0.217f, 3e-05f},    {0.3608f, 0.1382f, 1e-05f},   {0.2187f, 0.0816f, 0},
        {0.1212f, 0.04458f, 0},       {0.0636f, 0.0232f, 0},        {0.0329f, 0.01192f, 0},
        {0.01584f, 0.005723f, 0},     {0.008111f, 0.002929f, 0},    {0.004109f, 0.001484f, 0},
        {0.002049f, 0.00074f, 0},     {0.0009999f, 0.0003611f, 0},  {0.000476f, 0.0001719f, 0},
        {0.0002348f, 8.48e-05f, 0},   {0.0001174f, 4.24e-05f, 0},   {5.871e-05f, 2.12e-05f, 0}};
    elem__vec xyz = elem__v(0, 0, 0);
    for (size_t i = 0; i < ELEM__COUNT(observer); i++) {
        double microns = 0.425 + 0.01 * (double)i, squared = microns * microns;
        double radiance =
            1 / (squared * squared * microns * (exp(14387.77 / microns / kelvin) - 1));
        xyz = elem__add(xyz, elem__scale(elem__load(observer[i]), radiance));
    }
    return elem__v(fmax(elem__dot(xyz, elem__v(3.2406, -1.5372, -0.4986)), 0),
                   fmax(elem__dot(xyz, elem__v(-0.9689, 1.8758, 0.0415)), 0),
                   fmax(elem__dot(xyz, elem__v(0.0557, -0.2040, 1.0570)), 0));
}

static elem__vec elem__bed_blend(elem__vec a, elem__vec b, double t) {
    return elem__add(elem__scale(a, 1 - t), elem__scale(b, t));
}

ELEM__PRIVATE elem_result elem__bed_colors_make(elem__owner *owner, elem__bed_colors *colors) {
    static const double kelvins[3] = {950, 1020, 1300};
    float texels[ELEM_GPU_BED_HEATS][ELEM_GPU_BED_FIELDS][4];
    double scale = 3.5 / elem__bed_black_body(1300).x;
    for (int row = 0; row < ELEM_GPU_BED_HEATS; row++) {
        double drop = 450 * (1 - row / (ELEM_GPU_BED_HEATS - 1.0));
        elem__vec stops[3];
        for (int i = 0; i < 3; i++)
            stops[i] = elem__scale(elem__bed_black_body(kelvins[i] - drop), scale);
        for (int column = 0; column < ELEM_GPU_BED_FIELDS; column++) {
            double field = column / (ELEM_GPU_BED_FIELDS - 1.0), t = (field - 0.3) / 0.7;
            int upper = t > 0;
            double share = elem__smoothstep(0, 1, upper ? t * t * t : field / 0.3);
            elem__store4(texels[row][column],
                         elem__bed_blend(stops[upper], stops[upper + 1], share), 1);
        }
        colors->hottest[row] = stops[2];
    }
    ELEM__TRY(elem__texture_make(owner, &colors->table,
                                 elem__texture_defaults("coal colours", ELEM__GL_TEXTURE_2D,
                                                        ELEM__GL_RGBA32F, ELEM_GPU_BED_FIELDS,
                                                        ELEM_GPU_BED_HEATS, 1)));
    elem__texture_upload(owner->el, &colors->table, 0, ELEM__GL_RGBA, ELEM__GL_FLOAT, texels);
    return ELEM_OK;
}

ELEM__PRIVATE elem__vec elem__bed_hottest(const elem__bed_colors *colors, double heat) {
    double at = heat * (ELEM_GPU_BED_HEATS - 1);
    int row = (int)fmin(at, ELEM_GPU_BED_HEATS - 2);
    return elem__bed_blend(colors->hottest[row], colors->hottest[row + 1], at - row);
}
