#!/bin/sh
# Programs written for release 0.1.0 still work: its examples build against today's header and draw,
# and the code in its manual compiles. They come from git's history.
. tests/support/suite.sh
release=34c4836
if [ "$(git rev-parse --is-shallow-repository 2>/dev/null)" != false ]; then
    echo "Skipped: this copy has no history to take release 0.1.0 from."
    exit 0
fi
git archive $release examples docs README.md tests/support/docs_host.h | tar x -C "$scratch" || exit 1
flags="-std=c99 -Wall -Wextra -Werror -I$PWD/build/include -isystem $PWD/build/glad/include
    -isystem /usr/include/stb -Iexamples"
glad=$PWD/build/obj/glad.o
cd "$scratch" || exit 1

shared_code_builds() {
    cc $flags -c examples/common/*.c
    ar rcs libcommon.a ./*.o "$glad"
}

draws() {
    cc $flags "$1" libcommon.a -lglfw -lEGL -l:libstb.a -lm -ldl -o example
    env -u DISPLAY ./example --png example.png --size 96x54 --time 3 --samples 0 2>errors
    cat errors
    test -z "$(grep elements.h: errors)"
    test "$(wc -c <example.png)" -gt 2000 # a blank one takes a tenth of that
}

# A block without main is the body of a function that has `el` and `view`.
manual_compiles() {
    awk '/^```$/ && inside { if (block !~ /int main/)
             print "void block_" NR "(elem_context *el, elem_view view) {\n" block "}"
             inside = 0 }
         inside { block = block $0 "\n" }
         /^```c$/ { inside = 1; block = "#line " FNR + 1 " \"" FILENAME "\"\n" }' \
        README.md docs/*.md >blocks.c
    test "$(grep -c '^void block_' blocks.c)" -gt 10
    cc $flags -Wno-unused -include tests/support/docs_host.h -fsyntax-only blocks.c
}

check manual_compiles manual_compiles
check shared_code_builds shared_code_builds
for source in examples/capture/minimal.c $(ls examples/*.c | grep -v minimal); do
    check "$source" draws "$source"
done
