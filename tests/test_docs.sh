#!/bin/sh
# The manual's code compiles, and what it links to and lists is there.
. tests/support/suite.sh
strict="-Wall -Wextra -Werror -Wno-unused -Ibuild/include -isystem build/glad/include"

# Writes each block of a language to a file of its own, named for its page and line.
blocks() {
    awk -v tag="\`\`\`$1" -v into="$scratch/" -v ending=".$1" '
        /^```$/ { out = "" }
        out { print > out }
        $0 == tag { page = FILENAME; sub(/.*\//, "", page); out = into page "-" FNR ending }' \
        README.md docs/*.md
}

# A block without main is the body of a function that has `el` and `view`.
c_compiles() {
    blocks c
    for block in "$scratch"/*.md-*.c; do
        grep -q 'int main' "$block" && continue
        printf 'void block_%s(elem_context *el, elem_view view) {\n#include "%s"\n}\n' \
            "$(basename "$block" | tr .- __)" "$block"
    done >"$scratch/blocks.c"
    cc -std=c99 $strict -include tests/support/docs_host.h -fsyntax-only "$scratch/blocks.c"
}

glsl_compiles() {
    blocks glsl
    for block in "$scratch"/*.glsl; do
        { echo '#version 330'; build/pack --shader shaders_embedded/frame/snippet.glsl; cat "$block"
          grep -q 'void main' "$block" || echo 'void main() {}'; } >"$block.frag"
        glslangValidator "$block.frag"
    done
}

the_minimal_example_is_short_and_portable() {
    test "$(wc -l <examples/minimal.c)" -lt 60
    cc -std=c99 -pedantic $strict -fsyntax-only examples/minimal.c
    c++ -std=c++11 -pedantic $strict -fsyntax-only -xc++ examples/minimal.c
}

links_lead_somewhere() {
    for page in README.md docs/*.md; do
        for link in $(grep -o ']([^)#:]*[)#]' "$page" | tr -d '])(#'); do
            ls "$(dirname "$page")/$link"
        done
    done
}

limits_are_all_in_the_table() {
    sed -n 's/^#define \(ELEM_MAX_[A-Z_]*\) *\([0-9]*\).*/\1 \2/p' build/declarations |
        while read -r name value; do
            echo "$name $value"
            tr -d , <docs/limits.md | grep "\`$name\`" | grep -qw "$value"
        done
}

check c_compiles c_compiles
check glsl_compiles glsl_compiles
check the_minimal_example_is_short_and_portable the_minimal_example_is_short_and_portable
check links_lead_somewhere links_lead_somewhere
check limits_are_all_in_the_table limits_are_all_in_the_table
