/* Inlines the includes of embedded GLSL. Drivers disagree on #line, so none is written: an error's
 * line is traced back by walking the files again. */
#include "gl/pass.h"

typedef struct elem__source_walk {
    const elem__shader_text *text;
    const elem__shader_file *visited[64];
    size_t visited_count;
    char *out; /* NULL only measures */
    size_t length;
    int lines, sought_line, found_line;
    const char *found_file;
} elem__source_walk;

static void elem__source_put(elem__source_walk *walk, const char *text, size_t length) {
    if (walk->out)
        memcpy(walk->out + walk->length, text, length);
    walk->length += length;
}

static void elem__source_emit(elem__source_walk *walk, const char *line, size_t length,
                              const char *file, int number) {
    elem__source_put(walk, line, length);
    elem__source_put(walk, "\n", 1);
    if (++walk->lines == walk->sought_line) {
        walk->found_file = file;
        walk->found_line = number;
    }
}

/* A line of embedded GLSL, in which the packer has put these signs for common words. */
static void elem__source_spell(elem__source_walk *walk, const char *line, const char *file,
                               int number) {
    static const char signs[] = "@'$`\f\v\r\n";
    static const char words[][12] = {"elem_frame.", "elem_gpu_", "ELEM_GPU_", "elem_",
                                     "float ",      "vec3",      "return"};
    size_t length;
    while (line[length = strcspn(line, signs)] != '\n') {
        const char *word = words[strchr(signs, line[length]) - signs];
        elem__source_put(walk, line, length);
        elem__source_put(walk, word, strlen(word));
        line += length + 1;
    }
    elem__source_emit(walk, line, length, file, number);
}

static void elem__source_text(elem__source_walk *walk) {
    const char *line = walk->text->text;
    if (!strncmp(line, "\xEF\xBB\xBF", 3))
        line += 3;
    for (int number = 1; *line; number++) {
        size_t length = strcspn(line, "\r\n"), start = walk->length;
        if (strncmp(line + strspn(line, " \t"), "#version", 8) != 0)
            elem__source_emit(walk, line, length,
                              walk->text->label ? walk->text->label : walk->text->name, number);
        /* Some compilers refuse bytes past ASCII even in comments. */
        for (size_t i = start; walk->out && i < walk->length; i++)
            if (walk->out[i] & 0x80)
                walk->out[i] = ' ';
        line += length;
        line += line[0] == '\r' && line[1] == '\n' ? 2 : line[0] != 0;
    }
}

static int elem__names_match(const char *name, const char *other, size_t length) {
    return !strncmp(name, other, length) && name[length] == 0;
}

static void elem__source_file(elem__source_walk *walk, const char *name, size_t length) {
    static const char include[] = "#include \"";
    if (walk->text && elem__names_match(walk->text->name, name, length)) {
        elem__source_text(walk);
        return;
    }
    const elem__shader_file *file = elem__shader_files();
    while (file->name && !elem__names_match(file->name, name, length))
        file++;
    if (!file->name || walk->visited_count == ELEM__COUNT(walk->visited)) {
        elem__source_emit(walk, "#error cannot include", 21, name, 0);
        return;
    }
    for (size_t i = 0; i < walk->visited_count; i++)
        if (walk->visited[i] == file)
            return;
    walk->visited[walk->visited_count++] = file;
    int number = 1;
    for (const char *const *chunk = file->chunks; *chunk; chunk++)
        for (const char *line = *chunk; *line; line = strchr(line, '\n') + 1, number++) {
            if (!strncmp(line, include, sizeof include - 1))
                elem__source_file(walk, line + sizeof include - 1,
                                  strcspn(line + sizeof include - 1, "\""));
            else
                elem__source_spell(walk, line, file->name, number);
        }
}

static elem__source_walk elem__source_run(const char *file, const elem__shader_text *text,
                                          char *out, int sought_line) {
    elem__source_walk walk;
    memset(&walk, 0, sizeof walk);
    walk.text = text;
    walk.out = out;
    walk.sought_line = walk.found_line = sought_line;
    walk.found_file = file;
    elem__source_file(&walk, file, strlen(file));
    return walk;
}

ELEM__PRIVATE char *elem__shader_source(elem__owner *owner, const char *file,
                                        const elem__shader_text *text) {
    char *source = (char *)elem__alloc(owner, elem__source_run(file, text, NULL, 0).length + 1, 1);
    if (source)
        elem__source_run(file, text, source, 0);
    return source;
}

ELEM__PRIVATE const char *elem__shader_origin(const char *file, const elem__shader_text *text,
                                              int *line) {
    elem__source_walk walk = elem__source_run(file, text, NULL, *line);
    *line = walk.found_line;
    return walk.found_file;
}
