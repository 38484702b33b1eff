#include "effects/fire/internal.h"

/* A black body's linear sRGB, up to one factor. Planck's law is integrated by a four-point Gauss
 * rule for each of the CIE 1931 observer's X, Y and Z: pairs of a wavelength in microns and a
 * weight, derived for the observer times a black body of 900 K. */
static elem__vec elem__bed_black_body(double kelvin) {
    static const double rules[3][4][2] = {
        {{0.711393, 0.0457855}, {0.642756, 2.20899}, {0.588522, 5.86407}, {0.495760, 1.78664}},
        {{0.708979, 0.0200167}, {0.638281, 1.11327}, {0.579877, 5.14582}, {0.520279, 4.24899}},
        {{0.607188, 0.00241127}, {0.535885, 0.166361}, {0.482402, 3.3261}, {0.441109, 6.97544}}};
    double sums[3] = {0, 0, 0};
    for (int i = 0; i < 12; i++) {
        const double *point = rules[i / 4][i % 4];
        sums[i / 4] += point[1] / (pow(point[0], 5) * (exp(14387.77 / (point[0] * kelvin)) - 1));
    }
    elem__vec xyz = elem__v(sums[0], sums[1], sums[2]);
    return elem__v(fmax(elem__dot(xyz, elem__v(3.2406, -1.5372, -0.4986)), 0),
                   fmax(elem__dot(xyz, elem__v(-0.9689, 1.8758, 0.0415)), 0),
                   fmax(elem__dot(xyz, elem__v(0.0557, -0.2040, 1.0570)), 0));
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
            elem__store4(texels[row][column], elem__lerp(stops[upper], stops[upper + 1], share), 1);
        }
        colors->hottest[row] = stops[2];
    }
    ELEM__TRY(elem__texture_make(owner, &colors->table,
                                 elem__texture_defaults("coal colours", ELEM__GL_TEXTURE_2D,
                                                        ELEM__GL_RGBA32F, ELEM_GPU_BED_FIELDS,
                                                        ELEM_GPU_BED_HEATS, 1)));
    elem__texture_upload(owner->gpu, &colors->table, 0, ELEM__GL_RGBA, ELEM__GL_FLOAT, texels);
    return ELEM_OK;
}

ELEM__PRIVATE elem__vec elem__bed_hottest(const elem__bed_colors *colors, double heat) {
    double at = heat * (ELEM_GPU_BED_HEATS - 1);
    int row = (int)fmin(at, ELEM_GPU_BED_HEATS - 2);
    return elem__lerp(colors->hottest[row], colors->hottest[row + 1], at - row);
}
