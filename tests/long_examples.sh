#!/bin/sh
# Every example writes a picture with no display, and logs no problem.
. tests/support/suite.sh

writes_a_picture() {
    env -u DISPLAY "${BUILD:-build}/$1" --png "$scratch/$1.png" --size 96x54 --time 3 --samples 0 \
        2>"$scratch/errors"
    cat "$scratch/errors"
    test -z "$(grep elements.h: "$scratch/errors")"
    test "$(wc -c <"$scratch/$1.png")" -gt 2000 # a blank one takes a tenth of that
}

for source in examples/*.c; do
    check "$source" writes_a_picture "$(basename "$source" .c)"
done
