/* The packer. Run from the project's root; it writes to standard output.
 *
 *   pack MODULE...        elements.h, from src/MODULE and shaders_embedded/MODULE
 *   pack --shader FILE    one shader with its includes inlined, for glslang
 */
#define _POSIX_C_SOURCE 200809L
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_PATH = 256, MAX_FILES = 512, MAX_LINE = 4000 /* C99 strings may have 4,095 bytes */ };

static const char shader_root[] = "shaders_embedded/";
static char inlined[MAX_FILES][MAX_PATH];
static int inlined_count;

static void die(const char *path, const char *cause) {
    fprintf(stderr, "pack: %s: %s\n", path, cause);
    exit(1);
}

static FILE *open_source(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file)
        die(path, "cannot be read");
    return file;
}

/* Reads one line without its ending, be that LF or CRLF. */
static int read_line(FILE *file, const char *path, char line[MAX_LINE]) {
    if (!fgets(line, MAX_LINE, file))
        return 0;
    if (strlen(line) == MAX_LINE - 1)
        die(path, "has a line too long for a C string");
    line[strcspn(line, "\r\n")] = 0;
    return 1;
}

/* The same with continued lines joined, which GLSL 330 does not do. */
static int read_joined_line(FILE *file, const char *path, char line[MAX_LINE]) {
    char more[MAX_LINE];
    if (!read_line(file, path, line))
        return 0;
    for (size_t end;
         (end = strlen(line)) > 0 && line[end - 1] == '\\' && read_line(file, path, more);)
        snprintf(line + end - 1, MAX_LINE - end, "%s", more);
    return 1;
}

static int joins_lines;

static int first_visit(const char *path) {
    for (int i = 0; i < inlined_count; i++)
        if (!strcmp(inlined[i], path))
            return 0;
    if (inlined_count == MAX_FILES)
        die(path, "is one file too many");
    snprintf(inlined[inlined_count++], MAX_PATH, "%s", path);
    return 1;
}

/* Copies a file, with each quoted include replaced by its file the first time and dropped after. */
static void inline_file(const char *path) {
    if (!first_visit(path))
        return;
    FILE *file = open_source(path);
    char line[MAX_LINE], name[128], target[MAX_PATH];
    int blank = 1;
    while ((joins_lines ? read_joined_line : read_line)(file, path, line)) {
        if (sscanf(line, "#include \"%127[^\"]\"", name) == 1) {
            snprintf(target, sizeof target, "src/%s", name);
            if (access(target, R_OK))
                snprintf(target, sizeof target, "%s%s", shader_root, name);
            inline_file(target);
        } else if (strcmp(line, "#pragma once") != 0 && (line[0] || !blank)) {
            puts(line);
            blank = !line[0];
        }
    }
    if (!blank)
        puts("");
    fclose(file);
}

static void for_each_file(const char *root, const char *module, const char *pattern,
                          void (*visit)(const char *path)) {
    char query[MAX_PATH];
    glob_t found;
    snprintf(query, sizeof query, "%s%s/%s", root, module, pattern);
    if (glob(query, 0, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            visit(found.gl_pathv[i]);
    globfree(&found);
}

static void print_symbol(const char *path) {
    fputs("elem__glsl_", stdout);
    for (const char *c = path + strlen(shader_root); *c; c++)
        putchar(strchr("/.-", *c) ? '_' : *c);
}

static void embed_shader(const char *path) {
    FILE *file = open_source(path);
    char line[MAX_LINE];
    fputs("static const char *const ", stdout);
    print_symbol(path);
    puts("[] = {");
    while (read_joined_line(file, path, line)) {
        fputs("    \"", stdout);
        for (const char *c = line; *c; c++) {
            if (*c == '"' || *c == '\\' || (*c == '?' && c > line && c[-1] == '?'))
                putchar('\\');
            putchar(*c);
        }
        puts("\",");
    }
    puts("    NULL};\n");
    fclose(file);
}

static void list_shader(const char *path) {
    printf("        {\"%s\", ", path + strlen(shader_root));
    print_symbol(path);
    puts("},");
}

static void for_each_shader(char **modules, void (*visit)(const char *path)) {
    for (; *modules; modules++) {
        for_each_file(shader_root, *modules, "*.*", visit);
        for_each_file(shader_root, *modules, "*/*.*", visit);
    }
}

static void print_banner(const char *part, const char *module) {
    static const char rule[] =
        "================================================================================";
    printf("/* %s\n * %s%s\n * %s */\n\n", rule, part, module, rule);
}

/* A layer's public header is api.h. All of a family's are, but for internal.h. */
static void inline_public(const char *path) {
    if (!strstr(path, "/internal.h"))
        inline_file(path);
}

static void pack_declarations(char **modules) {
    puts("#ifndef ELEMENTS_H\n#define ELEMENTS_H\n");
    inline_file("src/base/api.h");
    puts("#ifdef __cplusplus\nextern \"C\" {\n#endif\n");
    for (; *modules; modules++) {
        print_banner("", *modules);
        for_each_file("src/", *modules, strchr(*modules, '/') ? "*.h" : "api.h", inline_public);
    }
    puts("#ifdef __cplusplus\n}\n#endif\n\n#endif /* ELEMENTS_H */\n");
}

static void pack_implementation(char **modules) {
    puts("#if defined(ELEMENTS_IMPLEMENTATION) && !defined(ELEM__IMPLEMENTED)");
    puts("#define ELEM__IMPLEMENTED\n");
    for (char **module = modules; *module; module++) {
        print_banner("Implementation: ", *module);
        for_each_file("src/", *module, "*.c", inline_file);
        for_each_file("src/", *module, "*/*.c", inline_file);
    }
    print_banner("Shaders, a string a line", "");
    for_each_shader(modules, embed_shader);
    puts("ELEM__PRIVATE const elem__shader_file *elem__shader_files(void) {");
    puts("    static const elem__shader_file files[] = {");
    for_each_shader(modules, list_shader);
    puts("        {NULL, NULL}};\n    return files;\n}\n\n#endif /* ELEMENTS_IMPLEMENTATION */\n");
}

int main(int argc, char **argv) {
    if (argc < 2)
        die("usage", "pack MODULE... | pack --shader FILE");
    if (argc == 3 && !strcmp(argv[1], "--shader")) {
        joins_lines = 1;
        inline_file(argv[2]);
    } else {
        puts("/*");
        inline_file("src/manual.txt");
        puts("*/\n");
        pack_declarations(argv + 1);
        pack_implementation(argv + 1);
        puts("/*");
        inline_file("LICENSE");
        puts("*/");
    }
    return fflush(stdout) != 0;
}
