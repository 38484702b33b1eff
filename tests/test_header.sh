#!/bin/sh
# The packed header as a file: what it exports, and the ways to include it.
. tests/support/suite.sh
strict="-Wall -Wextra -pedantic -Werror -Ibuild/include"

exports_only_its_own_names_and_has_no_globals() {
    printf '#define ELEMENTS_IMPLEMENTATION\n#include "elements.h"\n' >"$scratch/unit.c"
    cc -std=c99 -fno-pie $strict -c "$scratch/unit.c" -o "$scratch/unit.o"
    nm -g --defined-only "$scratch/unit.o" | grep -q ' elem_create$'
    test -z "$(nm -g --defined-only "$scratch/unit.o" | grep -v ' T elem_[a-z]' | tee /dev/stderr)"
    test -z "$(nm "$scratch/unit.o" | grep -e ' [bBdD] ' -e ' t ' | grep -v ' t elem__' | tee /dev/stderr)"
    test -z "$(grep '^#define' build/include/elements.h | grep -v -e '^#define ELEM' -e '^#define elem__' | tee /dev/stderr)"
}

may_be_included_twice_and_be_static() {
    printf '#define ELEMENTS_STATIC\n#include "elements.h"\n#define ELEMENTS_IMPLEMENTATION
#include "elements.h"\n#include "elements.h"
int main(void) { return elem_tonemap(9) != 1; }\n' >"$scratch/twice.c"
    for compiler in "cc -std=c99 -xc" "c++ -std=c++11 -xc++"; do
        $compiler $strict "$scratch/twice.c" -lm -o "$scratch/twice"
        "$scratch/twice"
        test -z "$(nm -g "$scratch/twice" | grep elem_)"
    done
}

ends_with_its_licence() {
    tail -n 50 build/include/elements.h | grep -q 'MIT License'
    tail -n 50 build/include/elements.h | grep -q 'public domain'
}

check exports_only_its_own_names_and_has_no_globals exports_only_its_own_names_and_has_no_globals
check may_be_included_twice_and_be_static may_be_included_twice_and_be_static
check ends_with_its_licence ends_with_its_licence
