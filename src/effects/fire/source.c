/* What flames, jets and blasts share when the host gives them. */
#include "effects/fire/internal.h"

ELEM__PRIVATE void elem__fire_set_life(elem__fire_source *source, double birth, double end) {
    int always = birth == 0 && end == 0; /* as in a struct that did not start from the defaults */
    source->birth = always ? ELEM_LONG_AGO : birth;
    source->end = always ? ELEM_NEVER : end;
    source->lasts = ELEM_GPU_FIRE_LIFE * ELEM_GPU_HEARTH_LOOP / source->beats;
    source->reach += source->size + elem__length(source->velocity) * source->lasts;
}

/* A little paler than the flames, as the eye sees it once adapted. */
ELEM__PRIVATE elem__vec elem__fire_light(const float color[3], double area) {
    elem__vec rgb = elem__load(color);
    double grey = 0.18 * elem__luminance(rgb);
    return elem__scale(elem__add(rgb, elem__v(0, grey, 0.6 * grey)), 0.95 * area);
}

ELEM__PRIVATE int elem__fire_keep(void *to, const void *from, size_t bytes) {
    int differs = memcmp(to, from, bytes) != 0;
    if (differs)
        memcpy(to, from, bytes);
    return differs;
}
