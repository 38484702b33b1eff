/* Embeds the GLSL without its comments and indentation. Every line keeps its number, so that an
 * error names the line of the source. */
#include "pack.h"

#include <ctype.h>

enum { MAX_CHUNK = 4095 /* the longest string that C99 promises */ };

/* Whether two characters would run into one token with no space between them. A parenthesis
 * may end a macro's call, and Mesa joins what that expands to with the next word. */
static int would_join(char left, char right) {
    const char *operators = "+-*/%&|^<>=!";
    if (strchr(operators, left) || strchr(operators, right))
        return strchr(operators, left) && strchr(operators, right);
    return !strchr("({}[],;?:", left) && !strchr("(){}[],;?:", right);
}

/* A comment or a run of spaces becomes one space, in a directive or where it is needed, and else
 * nothing. */
static char *stripped(const char *line, int *in_comment) {
    char *result = join(line, ""), *out = result;
    int gap = 0;
    for (const char *c = line; *c && (*in_comment || !starts_with(c, "//")); c++) {
        if (starts_with(c, *in_comment ? "*/" : "/*")) {
            *in_comment = !*in_comment;
            gap = 1;
            c++;
        } else if (*in_comment || isspace((unsigned char)*c)) {
            gap = 1;
        } else {
            if (gap && out > result && (*result == '#' || would_join(out[-1], *c)))
                *out++ = ' ';
            *out++ = *c;
            gap = 0;
        }
    }
    *out = 0;
    return result;
}

static void add_users(source *shader, uint64_t users) {
    if ((shader->users & users) == users)
        return;
    shader->users |= users;
    for (char **line = shader->lines; *line; line++) {
        source *included = included_by(shader, *line);
        if (included)
            add_users(included, users);
    }
}

/* The C of a module without its comments and includes. */
static char *code_of(const module *it) {
    char *code;
    size_t length;
    int in_comment = 0;
    FILE *out = open_memstream(&code, &length);
    for (const source *file = sources; out && file < sources + source_count; file++)
        for (char **line = file->lines; !file->is_shader && is_within(file, it->folder) && *line;
             line++)
            if (!starts_with(*line, "#include"))
                fputs(stripped(*line, &in_comment), out);
    if (!out || fclose(out) != 0)
        die("memory", "there is no more");
    return code;
}

/* A module uses the shaders that its C names, and a family all of its own. A shader of a layer that
 * is left with no user may be named in pieces, so it goes with its layer. */
static void find_users(void) {
    source *end = sources + source_count;
    for (int m = 0; m < module_count; m++) {
        const char *code = code_of(&modules[m]);
        for (source *shader = sources; shader < end; shader++)
            if (shader->is_shader && ((modules[m].macro && is_within(shader, modules[m].folder)) ||
                                      strstr(code, join(join("\"", shader->name), "\""))))
                add_users(shader, (uint64_t)1 << m);
    }
    for (source *shader = sources; shader < end; shader++)
        for (int m = 0; m < module_count; m++)
            if (shader->is_shader && !shader->users && is_within(shader, modules[m].folder))
                add_users(shader, (uint64_t)1 << m);
}

void join_continued_lines(source *shader) {
    for (char **line = shader->lines; *line; line++)
        for (char **next = line + 1; *next && ends_with(*line, "\\"); next++) {
            (*line)[strlen(*line) - 1] = 0;
            *line = join(*line, *next);
            **next = 0;
        }
}

static void print_symbol(const source *shader) {
    fputs("elem__glsl_", stdout);
    for (const char *c = shader->name; *c; c++)
        putchar(isalnum((unsigned char)*c) ? *c : '_');
}

/* A few prefixes and words make up a sixth of the text, so each is written as a sign that stripped
 * GLSL has no use for. src/gl/source.c spells them out again. The line shrinks in place. */
static void abbreviate(const source *shader, char *line) {
    static const char *const signs[] = {"@elem_frame.", "'elem_gpu_", "$ELEM_GPU_", "`elem_",
                                        "\ffloat ",     "\vvec3",     "\rreturn"};
    if (starts_with(line, "#include"))
        return;
    if (strpbrk(line, "@'$`"))
        die(shader->path, "has one of @ ' $ ` outside a comment");
    for (char *c = line; *c; c++)
        for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
            if (starts_with(c, signs[i] + 1)) {
                const char *rest = c + strlen(signs[i] + 1);
                memmove(c + 1, rest, strlen(rest) + 1);
                *c = signs[i][0];
            }
}

static int in_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '.';
}

/* 1.0 becomes 1. and 0.5 becomes .5, in place. */
static void drop_zeros(char *line) {
    for (char *c = line; *c; c++) {
        int last = c - line > 1 && isdigit((unsigned char)c[-2]) && c[-1] == '.' && !in_word(c[1]);
        int first = (c == line || !in_word(c[-1])) && c[1] == '.' && c[2] > '0' && c[2] <= '9';
        if (*c == '0' && (last || first))
            memmove(c, c + 1, strlen(c));
        if (!*c)
            return;
    }
}

static void print_escaped(const char *line) {
    static const char controls[] = "\f\v\r", letters[] = "fvr";
    for (const char *c = line; *c; c++) {
        const char *control = strchr(controls, *c);
        if (control || *c == '"' || *c == '\\' || (*c == '?' && c > line && c[-1] == '?'))
            putchar('\\');
        putchar(control ? letters[control - controls] : *c);
    }
    fputs("\\n", stdout);
}

/* The parentheses tell clang that no comma is missing. */
static void print_chunks(const source *shader) {
    size_t length = 0;
    int in_comment = 0;
    fputs("static const char *const ", stdout);
    print_symbol(shader);
    fputs("[] = {\n   (\"", stdout);
    for (char **raw = shader->lines; *raw; raw++) {
        char *line = stripped(strcmp(*raw, "#pragma once") ? *raw : "", &in_comment);
        drop_zeros(line);
        abbreviate(shader, line);
        size_t bytes = strlen(line) + 1;
        if (bytes > MAX_CHUNK)
            die(shader->path, "has a line too long for a C string");
        if (length + bytes > MAX_CHUNK) {
            fputs("\"),\n   (\"", stdout);
            length = 0;
        } else if (length > 0 && *line) {
            fputs("\"\n    \"", stdout);
        }
        print_escaped(line);
        length += bytes;
        free(line);
    }
    puts("\"),\n    NULL};");
}

static void print_row(const source *shader) {
    printf("        {\"%s\", ", shader->name);
    print_symbol(shader);
    puts("},");
}

/* Neighbours with the same users share one #if. */
static void print_each(void (*print)(const source *shader)) {
    uint64_t users = 0;
    int open = 0;
    for (const source *shader = sources; shader < sources + source_count; shader++) {
        if (!shader->users)
            continue;
        if (shader->users != users) {
            fputs(open ? "#endif\n" : "", stdout);
            users = shader->users;
            open = print_if_any(users);
        }
        print(shader);
    }
    fputs(open ? "#endif\n" : "", stdout);
}

void print_shaders(void) {
    for (source *file = sources; file < sources + source_count; file++)
        join_continued_lines(file);
    find_users();
    print_each(print_chunks);
    puts("\nELEM__PRIVATE const elem__shader_file *elem__shader_files(void) {");
    puts("    static const elem__shader_file files[] = {");
    print_each(print_row);
    puts("        {NULL, NULL}};\n    return files;\n}\n");
}
