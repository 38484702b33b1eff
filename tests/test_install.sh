#!/bin/sh
# Builds and runs a program outside the checkout: from the installed tarball, and from a git URL.
. tests/support/suite.sh
cp -r Makefile LICENSE README.md elements.h src shaders_embedded tools .ci .clang-format .clang-tidy \
    "$scratch" || exit 1
cd "$scratch" && mkdir game
cat >game/game.c <<'EOF'
#define ELEMENTS_IMPLEMENTATION
#include <elements.h>
int main(void) {
    elem_sky_params noon = elem_sky_defaults();
    return elem_sky_at_hour(&noon, 12) != ELEM_OK || noon.sun_direction[1] < 0.5f;
}
EOF

with_cmake() {
    printf 'cmake_minimum_required(VERSION 3.18)\nproject(game C)\n%s
add_executable(game game.c)\ntarget_link_libraries(game elements::elements)\n' "$1" >game/CMakeLists.txt
    rm -rf out
    cmake -S game -B out -DCMAKE_PREFIX_PATH="$scratch/staged/opt/elements"
    cmake --build out
    out/game
}

from_the_tarball() {
    make dist
    mkdir unpacked
    tar xzf build/elements-*.tar.gz -C unpacked --strip-components 1
    make -C unpacked install PREFIX=/opt/elements DESTDIR="$scratch/staged"
    export PKG_CONFIG_PATH="$scratch/staged/opt/elements/share/pkgconfig"
    cc game/game.c $(PKG_CONFIG_SYSROOT_DIR="$scratch/staged" pkg-config --cflags --libs elements) -o run
    ./run
    with_cmake 'find_package(elements 0.1 REQUIRED)'
}

from_a_git_url() {
    git init -q repository
    cp -r elements.h tools repository
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@example.com commit -qm test
    with_cmake "include(FetchContent)
FetchContent_Declare(elements GIT_REPOSITORY file://$scratch/repository
  GIT_TAG $(git -C repository rev-parse HEAD) SOURCE_SUBDIR tools/cmake)
FetchContent_MakeAvailable(elements)"
}

check from_the_tarball from_the_tarball
check from_a_git_url from_a_git_url
