#include "common/output.h"

#include <stb_image_write.h>

void output_append(void *file, void *bytes, int count) {
    fwrite(bytes, 1, (size_t)count, file); /* a failure stays in the stream's error flag */
}

int output_close(FILE *file, const char *name) {
    int failed = !file || ferror(file);
    if (file && fclose(file) != 0)
        failed = 1;
    if (failed)
        perror(name);
    return !failed;
}

int output_png(const char *path, int width, int height, const unsigned char *rgb) {
    FILE *file = fopen(path, "wb");
    int encoded = file && stbi_write_png_to_func(output_append, file, width, height, 3, rgb, 0);
    if (file && !encoded)
        fprintf(stderr, "%s: no memory to encode it\n", path);
    return output_close(file, path) && encoded;
}
