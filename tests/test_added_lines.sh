#!/bin/sh
# A plain program needs at most eight added lines, and none changed.
. tests/support/suite.sh

# The code of the manual's first block.
manual() {
    awk '/^```$/ { exit } block && !/^(\/\*|$)/; /^```C$/ { block = 1 }' "${1:-docs/relight.md}"
}

calls() {
    grep -o 'elem_[a-z_]*(\|draw_world('
}

the_manual_adds_eight_lines_at_most() {
    test "$(manual | wc -l)" -le 8
    test -z "$(manual | grep -v '^for' | grep ';.*;')"
}

the_manuals_lines_compile() {
    { manual | grep '^#'
      echo 'void draw_world(const float *view, const float *projection);'
      echo 'void frame(double seconds, double hour, float *view, float *projection) {'
      manual | grep -v '^#'
      echo '}'; } >"$scratch/lines.c"
    cc -std=c99 -Wall -Werror -Ibuild/include -fsyntax-only "$scratch/lines.c"
}

the_readme_shows_the_same() {
    test "$(manual README.md)" = "$(manual)"
}

the_example_adds_the_same() {
    manual | calls >"$scratch/manual"
    grep -F '/* + */' examples/plain.c | calls | cmp - "$scratch/manual"
}

the_example_stands_without_them() {
    grep -vF '/* + */' examples/plain.c | sed '/^ *\/\* Extras/,/^$/d' |
        sed -n '/^int main/,$p' >"$scratch/main"
    grep -q 'draw_world(' "$scratch/main"
    test -z "$(grep 'elem_\|outdoors' "$scratch/main")"
    test "$(grep -c '#include' examples/plain.c)" = 1
}

check the_manual_adds_eight_lines_at_most the_manual_adds_eight_lines_at_most
check the_manuals_lines_compile the_manuals_lines_compile
check the_readme_shows_the_same the_readme_shows_the_same
check the_example_adds_the_same the_example_adds_the_same
check the_example_stands_without_them the_example_stands_without_them
