/* The packer. Run from the project's root; it writes to standard output.
 *
 *   pack                  elements.h, from the folders that src/modules.txt lists
 *   pack --shader FILE    one shader with its includes inlined, for glslang
 */
#include "pack.h"

#include <getopt.h>

static void print_banner(const char *part, const char *folder) {
    static const char rule[] =
        "================================================================================";
    printf("/* %s\n * %s%s\n * %s */\n\n", rule, part, folder, rule);
}

static void print_as_comment(const char *path) {
    puts("/*");
    for (char **line = read_source(path).lines; *line; line++)
        puts(*line);
    puts("*/");
}

/* Inlines the module's files of src/ whose names end so. */
static void inline_all(const module *it, const char *ending) {
    for (source *file = sources; file < sources + source_count; file++)
        if (!file->is_shader && is_within(file, it->folder) && ends_with(file->name, ending) &&
            !ends_with(file->name, "/internal.h"))
            inline_source(file);
}

/* What is left out keeps its types, which presets may name, and its declarations. Those must not be
 * static, since nothing defines them. */
static void print_if_static_and_left_out(const module *it, const char *lines) {
    if (may_be_left_out(it))
        printf("#if defined(ELEMENTS_STATIC) && defined(ELEM__NO_%s)\n%s\n#endif\n\n", it->macro,
               lines);
}

/* A layer's public header is api.h. All of a family's are, but for internal.h, and the one that
 * bears its name comes first. */
static void print_declarations(void) {
    puts("#ifndef ELEMENTS_H\n#define ELEMENTS_H\n");
    inline_all(&modules[0], "/api.h");
    puts("#ifdef __cplusplus\nextern \"C\" {\n#endif\n");
    for (const module *it = modules + 1; it < modules + module_count; it++) {
        print_banner("", it->folder);
        print_if_static_and_left_out(
            it, "#pragma push_macro(\"ELEM_API\")\n#undef ELEM_API\n#define ELEM_API extern");
        if (it->macro)
            inline_all(it, join(strchr(it->folder, '/'), ".h"));
        inline_all(it, it->macro ? ".h" : "/api.h");
        print_if_static_and_left_out(it, "#pragma pop_macro(\"ELEM_API\")");
    }
    puts("#ifdef __cplusplus\n}\n#endif\n\n#endif /* ELEMENTS_H */\n");
}

/* A header of the layers that a module is the first to include must stay outside its #if. */
static void inline_outside_headers(const module *it, const source *file, char *seen) {
    if (seen[file - sources])
        return;
    seen[file - sources] = 1;
    for (char **line = file->lines; *line; line++) {
        source *included = included_by(file, *line);
        if (included && is_within(included, it->folder))
            inline_outside_headers(it, included, seen);
        else if (included)
            inline_source(included);
    }
}

static void print_module(int m) {
    const module *it = &modules[m];
    char seen[MAX_FILES] = {0};
    print_banner("Implementation: ", it->folder);
    for (const source *file = sources; it->macro && file < sources + source_count; file++)
        if (is_within(file, it->folder) && ends_with(file->name, ".c"))
            inline_outside_headers(it, file, seen);
    int open = print_if_any((uint64_t)1 << m);
    inline_all(it, ".c");
    if (open)
        printf("#endif /* %s */\n\n", it->folder);
}

/* These passes take a sixth of gcc's time, and do little for code that mostly calls GL. Before
 * version 12, the pragma would also undo options from the command line. Clang says that it is 4. */
static void print_for_gcc(const char *pragmas) {
    puts("#if defined(__OPTIMIZE__) && defined(__GNUC__) && __GNUC__ >= 12");
    puts(pragmas);
    puts("#endif\n");
}

static void print_implementation(void) {
    puts("#if defined(ELEMENTS_IMPLEMENTATION) && !defined(ELEM__IMPLEMENTED)");
    puts("#define ELEM__IMPLEMENTED\n");
    print_for_gcc("#pragma GCC push_options\n"
                  "#pragma GCC optimize(\"no-schedule-insns2,no-tree-vectorize,no-tree-pre\")\n"
                  "#pragma GCC optimize(\"no-tree-vrp,no-gcse,no-rerun-cse-after-loop\")\n"
                  "#pragma GCC optimize(\"no-thread-jumps,no-code-hoisting,no-tree-pta\")\n"
                  "#pragma GCC optimize(\"no-expensive-optimizations,no-cse-follow-jumps\")\n"
                  "#pragma GCC optimize(\"no-optimize-strlen,no-ipa-sra,no-ipa-cp,no-dse\")\n"
                  "#pragma GCC optimize(\"no-ipa-vrp,no-ipa-bit-cp,no-ipa-modref\")\n"
                  "#pragma GCC optimize(\"no-partial-inlining,no-tree-dominator-opts\")\n"
                  "#pragma GCC optimize(\"no-tree-sink,no-tree-reassoc,no-tree-slsr\")");
    for (int m = 0; m < module_count; m++)
        print_module(m);
    print_banner("Shaders, without their comments and indentation", "");
    print_shaders();
    print_for_gcc("#pragma GCC pop_options");
    puts("#endif /* ELEMENTS_IMPLEMENTATION */\n");
}

static void print_header(void) {
    read_modules();
    print_as_comment("src/manual.txt");
    puts("\n/* Which families are left out. */");
    print_switches();
    print_declarations();
    print_implementation();
    print_as_comment("LICENSE");
}

static void print_shader(const char *path) {
    source outside = read_source(path), *shader = &outside;
    outside.is_shader = 1;
    join_continued_lines(&outside);
    for (source *file = sources; file < sources + source_count; file++) {
        join_continued_lines(file);
        if (!strcmp(file->path, path))
            shader = file;
    }
    inline_source(shader);
}

int main(int argc, char **argv) {
    static const struct option options[] = {{"shader", required_argument, NULL, 's'}, {0}};
    const char *shader = NULL;
    int option;
    while ((option = getopt_long(argc, argv, "", options, NULL)) == 's')
        shader = optarg;
    if (option != -1 || optind < argc)
        die("usage", "pack [--shader FILE]");
    read_sources();
    if (shader)
        print_shader(shader);
    else
        print_header();
    if (ferror(stdout) || fclose(stdout) != 0)
        die("standard output", "cannot be written");
    return 0;
}
