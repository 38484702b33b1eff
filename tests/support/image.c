#include "support/support.h"
#include "common/output.h"

#include <stb_image_write.h>

static float *kept[8192];
static size_t kept_count;

void release_test_pictures(void) {
    while (kept_count > 0)
        free(kept[--kept_count]);
}

framebuffer target_make(int width, int height, GLenum color_format, GLenum depth_format,
                        int samples) {
    framebuffer target = framebuffer_make(width, height, color_format, depth_format, samples);
    target_clear(0, 0, 0);
    return target;
}

framebuffer target_float(int width, int height) {
    return target_make(width, height, GL_RGBA16F, GL_DEPTH_COMPONENT32F, 0);
}

framebuffer target_bytes(int width, int height) {
    return target_make(width, height, GL_RGBA8, GL_DEPTH24_STENCIL8, 0);
}

void target_clear(float red, float green, float blue) {
    glClearColor(red, green, blue, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

image image_make(int width, int height) {
    assert_true(kept_count < sizeof kept / sizeof kept[0]);
    kept[kept_count] = calloc((size_t)width * height, 4 * sizeof(float));
    return (image){width, height, kept[kept_count++]};
}

image image_read(const framebuffer *target) {
    image picture = image_make(target->width, target->height);
    glBindFramebuffer(GL_FRAMEBUFFER, target->name);
    framebuffer_read(target->width, target->height, GL_FLOAT, picture.rgba);
    return picture;
}

float *pixel(image picture, int x, int y) {
    assert_true(x >= 0 && y >= 0 && x < picture.width && y < picture.height);
    return picture.rgba + ((size_t)y * picture.width + x) * 4;
}

image image_crop(image picture, int x, int y, int width, int height) {
    image part = image_make(width, height);
    for (int i = 0; i < width * height; i++)
        memcpy(part.rgba + i * 4, pixel(picture, x + i % width, y + i / width), 4 * sizeof(float));
    return part;
}

image image_shrink(image picture, int factor) {
    image small = image_make(picture.width / factor, picture.height / factor);
    for (int y = 0; y < small.height * factor; y++)
        for (int x = 0; x < small.width * factor; x++)
            for (int c = 0; c < 4; c++)
                pixel(small, x / factor, y / factor)[c] +=
                    pixel(picture, x, y)[c] / (factor * factor);
    return small;
}

image image_finish(image radiance) {
    image finished = image_make(radiance.width, radiance.height);
    for (int i = 0; i < radiance.width * radiance.height * 4; i++) {
        float c = elem_tonemap(radiance.rgba[i]);
        finished.rgba[i] = c <= 0.0031308f ? c * 12.92f : 1.055f * powf(c, 1 / 2.4f) - 0.055f;
    }
    return finished;
}

void image_save(image finished, const char *path) {
    int count = finished.width * finished.height * 3;
    unsigned char *bytes = malloc(count);
    for (int i = 0; i < count; i++)
        bytes[i] = (unsigned char)lroundf(glm_clamp_zo(finished.rgba[i / 3 * 4 + i % 3]) * 255);
    stbi_flip_vertically_on_write(1);
    int written = output_png(path, finished.width, finished.height, bytes);
    free(bytes);
    assert_true(written);
}

double image_mean(image picture) {
    double sum = 0;
    for (int i = 0; i < picture.width * picture.height * 4; i++)
        sum += i % 4 < 3 ? picture.rgba[i] : 0;
    return sum / (3.0 * picture.width * picture.height);
}

static void compare(image a, image b, double *rms, double *most) {
    assert_true(a.width == b.width && a.height == b.height);
    double sum = 0;
    *most = 0;
    for (int i = 0; i < a.width * a.height * 4; i++) {
        double difference = i % 4 < 3 ? fabs((double)a.rgba[i] - b.rgba[i]) : 0;
        sum += difference * difference;
        *most = isnan(sum) ? sum : fmax(*most, difference);
    }
    *rms = sqrt(sum / (3.0 * a.width * a.height));
}

double image_rms_difference(image a, image b) {
    double rms, most;
    compare(a, b, &rms, &most);
    return rms;
}

double image_max_difference(image a, image b) {
    double rms, most;
    compare(a, b, &rms, &most);
    return most;
}

int image_is_sane(image picture) {
    for (int i = 0; i < picture.width * picture.height * 4; i++)
        if (!isfinite(picture.rgba[i]) || picture.rgba[i] < 0)
            return 0;
    return 1;
}
