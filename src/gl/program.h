#pragma once
#include "gl/resources.h"

/* A file of shaders_embedded. The packer writes the list, which ends with a NULL name. */
typedef struct elem__shader_file {
    const char *name;
    const char *const *chunks; /* each of whole lines; the last is NULL */
} elem__shader_file;

ELEM__PRIVATE const elem__shader_file *elem__shader_files(void);

/* Text that stands in for the included file `name`. It may have a byte order mark, any line ending
 * and a #version line. A user's GLSL has a `label` for its errors; a variant's constants have none.
 */
typedef struct elem__shader_text {
    const char *name, *label, *text;
} elem__shader_text;

enum { ELEM__LINKED = 1 << 30 };

typedef struct elem__program {
    unsigned name;
    unsigned known; /* ELEM__LINKED once it is; the lower bits are its user's */
} elem__program;

/* These replace *program on success only. Files are named like "effects/sky/draw.frag". `text` may
 * be NULL. */
ELEM__PRIVATE elem_result elem__program_make(elem__owner *owner, elem__program *program,
                                             const char *vertex, const char *fragment,
                                             const elem__shader_text *text);
ELEM__PRIVATE elem_result elem__compute_make(elem__owner *owner, elem__program *program,
                                             const char *file, const elem__shader_text *text);

/* Drivers can compile and link several programs at once. So the library's own are waited for only
 * here, at their first use. */
ELEM__PRIVATE elem_result elem__program_await(elem__device *gpu, elem__program *program);

/* Makes a compute program, unless it is there already. */
ELEM__PRIVATE elem_result elem__compute_need(elem__owner *owner, elem__program *program,
                                             const char *file);

/* A file with its includes inlined, in memory of the owner's. NULL, logged, on failure. */
ELEM__PRIVATE char *elem__shader_source(elem__owner *owner, const char *file,
                                        const elem__shader_text *text);

/* The file and line that a line of that source came from. Lines count from 1. */
ELEM__PRIVATE const char *elem__shader_origin(const char *file, const elem__shader_text *text,
                                              int *line);
