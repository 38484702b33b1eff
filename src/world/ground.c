/* The one ground that every effect stands on. */
#include "world/internal.h"
#include "world/land.h"

ELEM__PRIVATE double elem__ground_level(const elem_context *el, double own) {
    if (el->world->ground_set)
        return el->world->ground;
    return el->land && el->land->effect->enabled ? el->land->level : own;
}

static elem_result elem__set_ground(elem_context *el, float height) {
    ELEM__TRY(elem__check_number(&el->env, "height", height, -ELEM__FAR, ELEM__FAR));
    el->world->ground = el->axes.origin.y + height * el->axes.meters;
    el->world->ground_set = 1;
    elem__changed(el);
    return ELEM_OK;
}

ELEM_API elem_result elem_set_ground(elem_context *el, float height) {
    ELEM__REQUIRE(el);
    elem__enter(el, __func__);
    return elem__leave(el, elem__set_ground(el, height));
}

ELEM_API float elem_get_ground(const elem_context *el) {
    if (!el)
        return 0;
    return (float)((elem__ground_level(el, el->axes.origin.y) - el->axes.origin.y) /
                   el->axes.meters);
}
