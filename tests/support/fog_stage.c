#include "support/fog_stage.h"

double stage_hit(stage boxes, const double origin[3], const double direction[3]) {
    double nearest = INFINITY;
    for (const stage_box *box = boxes.boxes; box < boxes.boxes + boxes.count; box++) {
        double enters = 0, leaves = INFINITY;
        for (int i = 0; i < 3; i++) {
            double rate = direction[i] != 0 ? direction[i] : 1e-30;
            double middle = (box->center[i] - origin[i]) / rate, half = box->half[i] / fabs(rate);
            enters = fmax(enters, middle - half);
            leaves = fmin(leaves, middle + half);
        }
        if (enters < leaves)
            nearest = fmin(nearest, enters);
    }
    return nearest;
}

void stage_draw(stage boxes, const elem_view *view, float grey) {
    for (int i = 0; i < boxes.count; i++) {
        stage_box box = boxes.boxes[i];
        host_box(view, box.center, box.half, (vec3){grey, grey, grey});
    }
}

GLuint stage_depth_texture(GLenum format, int size, int layers) {
    GLuint texture;
    glCreateTextures(layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, 1, &texture);
    if (layers)
        glTextureStorage3D(texture, 1, format, size, size, layers);
    else
        glTextureStorage2D(texture, 1, format, size, size);
    return texture;
}

void stage_cast(stage boxes, const elem_shadow *shadow) {
    GLint size, kind;
    GLuint target;
    glGetTextureLevelParameteriv(shadow->texture, 0, GL_TEXTURE_WIDTH, &size);
    glGetTextureParameteriv(shadow->texture, GL_TEXTURE_TARGET, &kind);
    glClearTexImage(shadow->texture, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                    &(float){shadow->reversed_depth ? 0 : 1});
    glCreateFramebuffers(1, &target);
    glNamedFramebufferDrawBuffer(target, GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glClipControl(shadow->upper_left ? GL_UPPER_LEFT : GL_LOWER_LEFT,
                  shadow->zero_to_one ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    glDepthFunc(shadow->reversed_depth ? GL_GREATER : GL_LESS);
    for (int i = 0; i < shadow->cascade_count; i++) {
        const elem_cascade *cascade = &shadow->cascades[i];
        const float *region = cascade->region;
        if (kind == GL_TEXTURE_2D)
            glNamedFramebufferTexture(target, GL_DEPTH_ATTACHMENT, shadow->texture, 0);
        else
            glNamedFramebufferTextureLayer(target, GL_DEPTH_ATTACHMENT, shadow->texture, 0,
                                           cascade->layer);
        glViewportIndexedf(0, region[0] * size, region[1] * size, region[2] * size,
                           region[3] * size);
        elem_view light = elem_view_make(GLM_MAT4_IDENTITY[0], cascade->matrix);
        stage_draw(boxes, &light, 0);
    }
    glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    glDepthFunc(GL_LESS);
    glDeleteFramebuffers(1, &target);
    assert_ok(elem_set_shadow(el, shadow));
}

image stage_render(stage boxes, const framebuffer *target, const elem_view *view, float grey) {
    framebuffer_bind(target);
    target_clear(grey, grey, grey);
    stage_draw(boxes, view, grey);
    assert_ok(elem_draw(el, view));
    return image_read(target);
}

image stage_transmittance(stage boxes, const framebuffer *target, const elem_view *view) {
    image black = stage_render(boxes, target, view, 0),
          white = stage_render(boxes, target, view, 1);
    for (int i = 0; i < white.width * white.height * 4; i++)
        white.rgba[i] -= black.rgba[i];
    return white;
}

elem_fog *stage_fog(int columns, int rows) {
    elem_fog *fog = elem_fog_create(
        el, &(elem_fog_desc){.grid = {columns, rows}, .density_size = {32, 32, 32}});
    assert_non_null(fog);
    return fog;
}

elem_fog_params stage_even_fog(float visibility) {
    elem_fog_params params = elem_fog_defaults();
    params.visibility = visibility;
    params.scale_height = 1e6f;
    params.patchiness = params.self_shadow = 0;
    return params;
}

void stage_light(vec3 direction, float sun, float ambient) {
    elem_light light;
    glm_vec3_copy(direction, light.direction);
    glm_vec3_fill(light.color, sun);
    glm_vec3_fill(light.ambient_up, ambient);
    glm_vec3_fill(light.ambient_down, ambient);
    assert_ok(elem_set_light(el, &light));
}

void stage_depth_range(elem_view *view, float nearest, float farthest) {
    view->projection[10] = (nearest + farthest) / (nearest - farthest);
    view->projection[14] = 2 * nearest * farthest / (nearest - farthest);
}
