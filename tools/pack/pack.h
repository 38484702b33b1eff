/* What the packer's files share. It runs once and exits, so it frees nothing. */
#pragma once
#define _POSIX_C_SOURCE 200809L
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILES = 1024, MAX_MODULES = 64 };

void die(const char *path, const char *cause);
char *join(const char *a, const char *b);
int starts_with(const char *text, const char *start);
int ends_with(const char *text, const char *end);

/* files.c */

typedef struct source {
    const char *path; /* from the project's root */
    const char *name; /* as an include gives it */
    char **lines;     /* without their endings; the last is NULL */
    int is_shader, is_inlined;
    uint64_t users; /* of a shader: a bit for each module whose programs read it */
} source;

/* Every file of src/ and shaders_embedded/, in the order of their paths. */
extern source sources[MAX_FILES];
extern int source_count;
void read_sources(void);
source read_source(const char *path);
int is_within(const source *file, const char *folder);

/* The file that the line includes with quotes, or NULL. */
source *included_by(const source *file, const char *line);

/* Copies a file, with each quoted include replaced by its file the first time and dropped after. */
void inline_source(source *file);

/* modules.c */

typedef struct module {
    const char *folder;
    char *macro;    /* such as FOG; NULL for a layer, which is always there */
    uint64_t needs; /* a bit for each module, those needed at one remove too */
    uint64_t
        serves; /* it is left out if all of these are, and no family that needs it is asked for */
    int is_family;
} module;

extern module modules[MAX_MODULES];
extern int module_count;
void read_modules(void);
int may_be_left_out(const module *it);
void print_switches(void);

/* Opens an #if that holds where any of these modules is present, and returns 1. If one of them
 * always is, it prints nothing and returns 0. */
int print_if_any(uint64_t wanted);

/* shaders.c */

/* GLSL 330 has no continued lines. The lines that were joined on stay, empty. */
void join_continued_lines(source *shader);
void print_shaders(void);
