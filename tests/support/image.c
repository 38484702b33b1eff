#include "support/support.h"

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

/* The exact mean of the stored samples. A driver's resolve of 8 bits can be a code value off. */
static void read_samples(const framebuffer *target, image picture) {
    static const char *const source =
        "#version 450\n"
        "layout(local_size_x = 1) in;\n"
        "layout(binding = 30) uniform sampler2DMS samples;\n"
        "layout(binding = 7, rgba32f) uniform writeonly image2D means;\n"
        "void main() {\n"
        "    vec4 sum = vec4(0.0);\n"
        "    for (int i = 0; i < textureSamples(samples); i++)\n"
        "        sum += texelFetch(samples, ivec2(gl_WorkGroupID), i);\n"
        "    imageStore(means, ivec2(gl_WorkGroupID), sum / float(textureSamples(samples)));\n"
        "}\n";
    int width = target->width, height = target->height;
    GLint program, format;
    GLuint textures[2], copy, resolve = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source);
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glCreateTextures(GL_TEXTURE_2D_MULTISAMPLE, 1, textures);
    glCreateTextures(GL_TEXTURE_2D, 1, textures + 1);
    glGetNamedFramebufferAttachmentParameteriv(target->name, GL_COLOR_ATTACHMENT0,
                                               GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE, &format);
    glTextureStorage2DMultisample(textures[0], target->samples, format == 8 ? GL_RGBA8 : GL_RGBA16F,
                                  width, height, GL_TRUE);
    glTextureStorage2D(textures[1], 1, GL_RGBA32F, width, height);
    glCreateFramebuffers(1, &copy);
    glNamedFramebufferTexture(copy, GL_COLOR_ATTACHMENT0, textures[0], 0);
    glBlitNamedFramebuffer(target->name, copy, 0, 0, width, height, 0, 0, width, height,
                           GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindTextureUnit(30, textures[0]);
    glBindImageTexture(7, textures[1], 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA32F);
    glUseProgram(resolve);
    glDispatchCompute(width, height, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glGetTextureImage(textures[1], 0, GL_RGBA, GL_FLOAT, width * height * 16, picture.rgba);
    glUseProgram(program);
    glDeleteProgram(resolve);
    glDeleteFramebuffers(1, &copy);
    glDeleteTextures(2, textures);
}

image image_read(const framebuffer *target) {
    image picture = image_make(target->width, target->height);
    glBindFramebuffer(GL_FRAMEBUFFER, target->name);
    if (target->samples > 0 && target->name)
        read_samples(target, picture);
    else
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
    stbi_write_png(path, finished.width, finished.height, 3, bytes, 0);
    free(bytes);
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
