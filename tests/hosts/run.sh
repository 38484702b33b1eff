#!/bin/sh
# Other people's loaders, windows and compilers. Run by `make test-hosts`, under a display.
. tests/support/suite.sh
strict="-Wall -Wextra -pedantic -Werror -Ibuild/include -isystem build/glad/include"

# Builds a host, and runs it with its own loader and with none given.
host() {
    "$@" $strict -lm -o "$scratch/host"
    "$scratch/host"
    "$scratch/host" none
}

under_wine() {
    x86_64-w64-mingw32-gcc -std=c99 -O1 $strict tests/hosts/win32_wgl.c -lopengl32 -lgdi32 \
        -o "$scratch/host.exe"
    export WINEPREFIX="$PWD/build/wine" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
    wine "$scratch/host.exe"
    wineserver -k || true
}

# Compiles the implementation alone, then before and after each header.
beside() {
    compiler=$1
    shift
    ours='#define ELEMENTS_IMPLEMENTATION\n#include <elements.h>\n'
    printf "$ours" | $compiler $strict -c - -o "$scratch/alone.o"
    for header in "$@"; do
        printf "#include <$header>\n$ours" | $compiler $strict -fsyntax-only -
        printf "$ours#include <$header>\n" | $compiler $strict -fsyntax-only -
    done
}

# The look that the playground copies must be valid C.
playground() {
    { echo '#include "elements.h"'; echo 'void look(void) {'
      build/playground --png "$scratch/playground.png" --size 96x54 --samples 0; echo '}'; } >"$scratch/look.c"
    grep -q 'fog.visibility = ' "$scratch/look.c"
    gcc -std=c99 $strict -Wno-unused -fsyntax-only "$scratch/look.c"
}

examples_with_cmake() {
    cmake -S examples -B "$scratch/cmake"
    cmake --build "$scratch/cmake" -j 2
    "$scratch/cmake/firelight" --png "$scratch/cmake.png" --size 96x54
}

loaders="glad/gl.h GL/glew.h epoxy/gl.h"
check glfw_with_glad host gcc -std=c99 tests/hosts/glfw_glad.c build/glad/src/gl.c -lglfw
check sdl2_with_glew host clang -std=c11 tests/hosts/sdl_glew.c -lSDL2 -lGLEW -lGL
check cpp_with_epoxy_and_glm host g++ -std=c++11 tests/hosts/epoxy_glm.cpp -lepoxy -lglfw
check built_by_tcc host tcc tests/hosts/glfw_glad.c build/glad/src/gl.c -lglfw
check built_with_fast_math host gcc -O2 -ffast-math tests/hosts/glfw_glad.c build/glad/src/gl.c -lglfw
check gcc beside "gcc -std=c99 -xc" $loaders
check clang beside "clang -std=c99 -xc" $loaders
check g++ beside "g++ -std=c++11 -xc++" $loaders
check clang++ beside "clang++ -std=c++20 -xc++" $loaders
check mingw beside "x86_64-w64-mingw32-gcc -std=c99 -xc" windows.h
check mingw++ beside "x86_64-w64-mingw32-g++ -std=c++11 -xc++" windows.h
check windows_build_under_wine under_wine
check playground playground
check examples_with_cmake examples_with_cmake
