#include "world/clouds.h"

static int elem__has_clouds(const elem_context *el) {
    return el->generated_by && el->generated_by->enabled;
}

ELEM__PRIVATE double elem__cloud_shadow_at(const elem_context *el, elem__vec p) {
    return elem__has_clouds(el) ? el->cloud_hooks->shadow(el->generated_by, p) : 1;
}

ELEM__PRIVATE double elem__clouds_between(const elem_context *el, elem__vec from, elem__vec to) {
    return elem__has_clouds(el) ? el->cloud_hooks->between(el->generated_by, from, to) : 1;
}
