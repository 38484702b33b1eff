#!/bin/sh
# The tools and examples: their options, and that none reports success after a short write.
. tests/support/suite.sh
build=${BUILD:-build}
bake="$build/tools/bake --size 16"
example="$build/beds --size 96x54 --samples 0"

# fails STATUS WORDS COMMAND...
fails() {
    wanted=$1 words=$2
    shift 2
    said=$("$@" 2>&1) && status=0 || status=$?
    echo "$*: $status, $said"
    test "$status" = "$wanted"
    echo "$said" | grep -qe "$words"
}

to_a_full_disk() { "$@" >/dev/full; }
in_512_bytes() { (trap '' XFSZ; ulimit -f 1; "$@"); }

# writes FILE COMMAND...: the command takes the file as its last argument.
writes() {
    file=$1
    shift
    "$@" "$scratch/$file"
    test "$(wc -c <"$scratch/$file")" -gt 512
    fails 1 "$file: File too large" in_512_bytes "$@" "$scratch/$file"
    ln -s /dev/full "$scratch/full-$file"
    fails 1 "full-$file: No space left" "$@" "$scratch/full-$file"
    fails 1 "$file: No such file" "$@" "$scratch/nowhere/$file"
}

a_failed_face_fails_the_bake() {
    ln -s /dev/full "$scratch/cube_nz.png"
    fails 1 "cube_nz.png: No space left" $bake --layout faces "$scratch/cube.png"
}

standard_output_is_checked() {
    fails 1 "standard output" to_a_full_disk $bake "$scratch/sky.hdr"
    fails 1 "standard output" to_a_full_disk $example --bench 1
    fails 1 "standard output" to_a_full_disk build/pack
}

bad_options_are_named() {
    for option in "--size 96x54x2" "--time 3s" "--eye 1,2" "--at 1,2,nan" "--bench 0" stray; do
        fails 2 "cannot use $option" $example $option
    done
    fails 2 "--sise" $example --sise 4x4
    fails 1 "with 99 samples" $example --samples 99 --png "$scratch/none.png"
    fails 2 "cannot use --utc 2023-02-29T12:00" $bake "$scratch/none.png" --utc 2023-02-29T12:00
    fails 2 "name one file" $bake "$scratch/none.png" "$scratch/none.hdr"
    $example --help | grep -qe --bench
}

bench_reports_frames_passes_and_memory() {
    env -u DISPLAY $example --bench=2 | tee "$scratch/bench"
    awk '/^frame, until glFinish returns/ && $5 > 0 { n++ } /^beds/ { pass = 1 }
         /^GPU memory/ && $6 > 0 { n++ } END { exit n + pass != 3 }' "$scratch/bench"
}

check bake_png writes sky.png $bake
check bake_hdr writes sky.hdr $bake
check example_png writes frame.png $example --png
for name in a_failed_face_fails_the_bake standard_output_is_checked bad_options_are_named \
    bench_reports_frames_passes_and_memory; do
    check $name $name
done
