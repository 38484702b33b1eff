/* Writing files so that a full disk is noticed, which stb's own file functions do not. */
#pragma once
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The callback of stbi_write_*_to_func, for a FILE. */
void output_append(void *file, void *bytes, int count);

/* These return 0, with the cause on stderr, unless every byte was written. `file` may be NULL, from
 * a failed fopen, or stdout. */
int output_close(FILE *file, const char *name);
int output_png(const char *path, int width, int height, const unsigned char *rgb);

#ifdef __cplusplus
}
#endif
