# For test scripts: `check NAME COMMAND...` reports as cmocka does, and $scratch is a folder to use.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset MAKEFLAGS MFLAGS MAKELEVEL SANITIZE

check() {
    name=$1
    shift
    echo "[ RUN      ] $name"
    # Not a condition, so that `set -e` holds inside.
    (set -e; "$@") >"$scratch/output" 2>&1
    if [ $? = 0 ]; then echo "[       OK ] $name"; else cat "$scratch/output"; fi
}
