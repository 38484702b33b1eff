#include "support/fire_stage.h"

elem_view fire_view(float side, float y) {
    mat4 view, projection;
    glm_lookat((vec3){0, y, 50}, (vec3){0, y, 0}, GLM_YUP, view);
    glm_ortho(-side / 2, side / 2, -side / 2, side / 2, 0, 100, projection);
    return elem_view_make(view[0], projection[0]);
}

void fire_weather(float wind, float light) {
    elem_light even = {{0, 1, 0}, {0}, {light, light, light}, {light, light, light}};
    assert_ok(elem_set_wind(el, &(elem_wind){{wind, 0, 0}, 0}));
    assert_ok(elem_set_light(el, &even));
}

image fire_at(elem_fire *fire, const framebuffer *target, const elem_view *view, double time) {
    framebuffer_bind(target);
    target_clear(0, 0, 0);
    assert_ok(elem_set_time(el, time));
    assert_ok(elem_fire_draw(fire, view));
    return image_read(target);
}

fire_spread fire_measure(image picture, float side, float y, double least) {
    fire_spread s = {0, 0, 0, INFINITY, -INFINITY, INFINITY, -INFINITY};
    for (int row = 0; row < picture.height; row++)
        for (int column = 0; column < picture.width; column++) {
            double red = pixel(picture, column, row)[0];
            double east = ((column + 0.5) / picture.width - 0.5) * side;
            double up = ((row + 0.5) / picture.height - 0.5) * side + y;
            s.total += red;
            s.x += red * east;
            s.y += red * up;
            if (red > least)
                s = (fire_spread){s.total,
                                  s.x,
                                  s.y,
                                  fmin(s.left, east),
                                  fmax(s.right, east),
                                  fmin(s.bottom, up),
                                  fmax(s.top, up)};
        }
    s.x /= s.total;
    s.y /= s.total;
    return s;
}
