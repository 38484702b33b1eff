/* Reading the sources, and copying them with their includes inlined. */
#include "pack.h"

#include <glob.h>

source sources[MAX_FILES];
int source_count;

void die(const char *path, const char *cause) {
    fprintf(stderr, "pack: %s: %s\n", path, cause);
    exit(1);
}

static void *resize(void *memory, size_t bytes) {
    void *moved = realloc(memory, bytes);
    if (!moved)
        die("memory", "there is no more");
    return moved;
}

char *join(const char *a, const char *b) {
    size_t bytes = strlen(a) + strlen(b) + 1;
    char *joined = resize(NULL, bytes);
    snprintf(joined, bytes, "%s%s", a, b);
    return joined;
}

int starts_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

int ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && !strcmp(text + strlen(text) - strlen(end), end);
}

source read_source(const char *path) {
    source file = {.path = path, .name = path};
    FILE *stream = fopen(path, "r");
    if (!stream)
        die(path, "cannot be read");
    char *line = NULL;
    size_t room = 0, count = 0;
    for (;; count++) {
        file.lines = resize(file.lines, (count + 1) * sizeof *file.lines);
        if (getline(&line, &room, stream) < 0)
            break;
        line[strcspn(line, "\r\n")] = 0;
        file.lines[count] = join(line, "");
    }
    if (ferror(stream))
        die(path, "cannot be read");
    file.lines[count] = NULL;
    free(line);
    fclose(stream);
    return file;
}

static void read_folder(const char *folder) {
    glob_t found;
    if (glob(join(folder, "*"), GLOB_MARK, NULL, &found) != 0)
        return;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        if (ends_with(path, "/")) {
            read_folder(path);
            continue;
        }
        if (source_count == MAX_FILES)
            die(path, "is one file too many");
        source *file = &sources[source_count++];
        *file = read_source(path);
        file->name = strchr(path, '/') + 1;
        file->is_shader = !starts_with(path, "src/");
    }
}

void read_sources(void) {
    read_folder("src/");
    read_folder("shaders_embedded/");
}

static source *find_source(const char *name, const source *asker) {
    for (source *file = sources; file < sources + source_count; file++)
        if (!strcmp(file->name, name) && (file->is_shader || !asker->is_shader))
            return file;
    die(asker->path, join(name, " is not there"));
    return NULL;
}

int is_within(const source *file, const char *folder) {
    return starts_with(file->name, folder) && file->name[strlen(folder)] == '/';
}

source *included_by(const source *file, const char *line) {
    char name[256];
    return sscanf(line, "#include \"%255[^\"]\"", name) == 1 ? find_source(name, file) : NULL;
}

void inline_source(source *file) {
    if (file->is_inlined)
        return;
    file->is_inlined = 1;
    int blank = 1;
    for (char **line = file->lines; *line; line++) {
        source *included = included_by(file, *line);
        if (included) {
            inline_source(included);
        } else if (strcmp(*line, "#pragma once") != 0 && (**line || !blank)) {
            puts(*line);
            blank = !**line;
        }
    }
    if (!blank)
        puts("");
}
