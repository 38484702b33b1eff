#!/bin/sh
# Each family alone, and each left out, builds without a warning, links, and has the right calls.
. tests/support/suite.sh
strict="-Wall -Wextra -pedantic -Wshadow -Werror -Ibuild/include"
families=$(sed -n 's|^effects/\([a-z_]*\).*|\1|p' src/modules.txt)
printf '#define ELEMENTS_IMPLEMENTATION\n#include "elements.h"\nint main(void) { return 0; }\n' \
    >"$scratch/unit.c"

switch() { echo "-DELEMENTS_$1_$(echo "$2" | tr a-z A-Z)"; }

# A family and, at any remove, those that it needs.
with_needs() {
    echo "$1"
    for need in $(sed -n "s|^effects/$1 ||p" src/modules.txt); do with_needs "$need"; done
}

build() {
    cc -std=c99 -fmax-errors=3 $strict "$@" "$scratch/unit.c" -lm -ldl -o "$scratch/unit"
    nm "$scratch/unit" >"$scratch/symbols"
}

# is FAMILY present|absent, by its public calls and its shaders.
is() {
    cat src/effects/"$1"/*.h | sed -n 's/^ELEM_API [^(]*\b\(elem_[a-z_0-9]*\)(.*/\1/p' >"$scratch/calls"
    found=$(grep -cwFf "$scratch/calls" "$scratch/symbols" || true)
    echo "$1 has $found calls, and should be $2"
    if [ "$2" = present ]; then
        test "$found" -gt 0 && test "$found" = "$(wc -l <"$scratch/calls")"
    else
        test "$found" = 0 && test -z "$(grep "elem__glsl_effects_$1_" "$scratch/symbols")"
    fi
}

alone() {
    build "$(switch ONLY "$1")"
    for other in $families; do
        if with_needs "$1" | grep -qx "$other"; then is "$other" present; else is "$other" absent; fi
    done
    every_shader_that_it_names_is_there "$(switch ONLY "$1")"
}

left_out() {
    build "$(switch NO "$1")"
    for other in $families; do
        if with_needs "$other" | grep -qx "$1"; then is "$other" absent; else is "$other" present; fi
    done
}

# Named by its C, or by an include in a shader.
every_shader_that_it_names_is_there() {
    cc -E -P -Ibuild/include "$1" "$scratch/unit.c" >"$scratch/expanded"
    grep -oE '"[a-z_0-9/]+\.(glsl|h|vert|frag|comp)' "$scratch/expanded" | tr -d '"' | sort -u |
        while read -r name; do
            test ! -f "shaders_embedded/$name" || grep -qF "{\"$name\", elem__glsl" "$scratch/expanded" ||
                { echo "$name is missing"; exit 1; }
        done
}

switches_add_up_and_may_not_clash() {
    build -DELEMENTS_ONLY_SKY -DELEMENTS_ONLY_FOG
    is sky present
    is fog present
    is fire absent
    cc -fsyntax-only -Ibuild/include -DELEMENTS_ONLY_SKY -DELEMENTS_NO_SKY "$scratch/unit.c" 2>&1 |
        grep 'error.*ELEMENTS_ONLY_SKY'
}

a_part_may_be_static_or_cpp() {
    build -DELEMENTS_ONLY_FOG -DELEMENTS_STATIC
    c++ -std=c++11 -xc++ $strict -DELEMENTS_ONLY_FOG -DELEMENTS_STATIC -c "$scratch/unit.c" -o /dev/null
}

the_sky_alone_is_small_and_draws_the_same() {
    cc -O2 $strict -DELEMENTS_ONLY_SKY -c examples/common/elements.c -o "$scratch/sky.o"
    cc build/obj/tools/bake.o "$scratch/sky.o" build/libtools.a build/libcommon.a \
        -lEGL -l:libstb.a -lm -ldl -o "$scratch/bake"
    "$scratch/bake" "$scratch/alone.png" --size 16
    build/tools/bake "$scratch/whole.png" --size 16
    cmp "$scratch/alone.png" "$scratch/whole.png"
    size "$scratch/sky.o" | tee /dev/stderr | awk 'END { exit $4 > 280000 }' # code and data
}

for family in ${FAMILIES:-$families}; do
    check "only_$family" alone "$family"
    check "no_$family" left_out "$family"
done
for name in switches_add_up_and_may_not_clash a_part_may_be_static_or_cpp \
    the_sky_alone_is_small_and_draws_the_same; do
    check $name $name
done
