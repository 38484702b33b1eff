/* Reads src/modules.txt, and writes the switches that leave families out.
 *
 * A line is a folder of src/, then the modules above it that it needs, such as
 * "effects/water terrain". A module is left out with any that it needs, and a family that is asked
 * for brings them in. */
#include "pack.h"

#include <ctype.h>

module modules[MAX_MODULES];
int module_count;

static const char list[] = "src/modules.txt";

static int index_of(const char *word) {
    for (int m = 0; m < module_count; m++)
        if (modules[m].macro && !strcmp(strchr(modules[m].folder, '/') + 1, word))
            return m;
    die(list, join(word, " is needed before it is listed"));
    return 0;
}

static void read_module(char *line) {
    module read = {.folder = strtok(line, " \t")};
    if (!read.folder || read.folder[0] == '#')
        return;
    if (module_count == MAX_MODULES)
        die(list, "has too many modules");
    const char *slash = strchr(read.folder, '/');
    read.is_family = starts_with(read.folder, "effects/");
    read.macro = slash ? join(slash + 1, "") : NULL;
    for (char *c = read.macro; c && *c; c++)
        *c = (char)toupper((unsigned char)*c);
    for (const char *word; (word = strtok(NULL, " \t"));)
        if (!strcmp(word, "(optional)"))
            read.is_family = 1;
        else if (word[0] == '?')
            read.serves |= (uint64_t)1 << index_of(word + 1);
        else
            read.needs |= (uint64_t)1 << index_of(word) | modules[index_of(word)].needs;
    modules[module_count++] = read;
}

void read_modules(void) {
    for (char **line = read_source(list).lines; *line; line++)
        read_module(*line);
    for (const source *file = sources; file < sources + source_count; file++) {
        int listed = !strchr(file->name, '/');
        for (int m = 0; m < module_count; m++)
            listed |= is_within(file, modules[m].folder);
        if (!listed)
            die(file->path, "is in no folder that src/modules.txt lists");
    }
}

/* Prints a term, which holds one %s, for each of these modules, with `between` between them. */
static void print_terms(uint64_t chosen, const char *term, const char *between) {
    for (int m = 0; m < module_count; m++)
        if (chosen >> m & 1) {
            printf(term, modules[m].macro);
            if (chosen >> m > 1)
                printf(" %s \\\n    ", between);
        }
}

static uint64_t families(void) {
    uint64_t found = 0;
    for (int m = 0; m < module_count; m++)
        found |= (uint64_t)modules[m].is_family << m;
    return found;
}

static uint64_t families_that_need(int needed) {
    uint64_t found = (uint64_t)1 << needed;
    for (int m = 0; m < module_count; m++)
        found |= (modules[m].needs >> needed & 1) << m;
    return found & families();
}

int may_be_left_out(const module *it) {
    return it->is_family || it->needs || it->serves;
}

static void print_switch(int m) {
    const module *it = &modules[m];
    fputs("#if ", stdout);
    print_terms(it->needs, "defined(ELEM__NO_%s)", "||");
    if (it->serves) {
        fputs(it->needs ? " || (" : "(", stdout);
        print_terms(it->serves, "defined(ELEM__NO_%s)", "&&");
        fputs(" && ", stdout);
        print_terms(families_that_need(m), "!defined(ELEMENTS_ONLY_%s)", "&&");
        fputs(")", stdout);
    }
    if (it->is_family) {
        printf("%sdefined(ELEMENTS_NO_%s) || (defined(ELEM__ONLY) && ", it->needs ? " || " : "",
               it->macro);
        print_terms(families_that_need(m), "!defined(ELEMENTS_ONLY_%s)", "&&");
        fputs(")", stdout);
    }
    printf("\n#define ELEM__NO_%s\n", it->macro);
    if (it->is_family)
        printf("#ifdef ELEMENTS_ONLY_%s\n#error \"ELEMENTS_ONLY_%s asks for what an ELEMENTS_NO_ "
               "switch leaves out\"\n#endif\n",
               it->macro, it->macro);
    puts("#endif");
}

void print_switches(void) {
    fputs("#if ", stdout);
    print_terms(families(), "defined(ELEMENTS_ONLY_%s)", "||");
    puts("\n#define ELEM__ONLY\n#endif");
    for (int m = 0; m < module_count; m++)
        if (may_be_left_out(&modules[m]))
            print_switch(m);
    puts("");
}

int print_if_any(uint64_t wanted) {
    for (int m = 0; m < module_count; m++)
        if (wanted >> m & 1 && !may_be_left_out(&modules[m]))
            return 0;
    fputs("#if ", stdout);
    print_terms(wanted, "!defined(ELEM__NO_%s)", "||");
    puts("");
    return 1;
}
