#!/bin/sh
# The project's own lints find a planted fault of each kind, in a small tree that is otherwise clean.
. tests/support/suite.sh
project=$PWD

write() { mkdir -p "$(dirname "$1")"; echo "$2" >>"$1"; }

clean_tree() {
    rm -rf "$scratch/tree"
    mkdir "$scratch/tree"
    cd "$scratch/tree"
    ln -s "$project/build" build
    write src/base/base.h 'typedef float elem_gpu_vec2[2], elem_gpu_vec3[3];
#define ELEM_GPU_STRUCT struct'
    write shaders_embedded/base/types.glsl '#define elem_gpu_vec2 vec2
#define elem_gpu_vec3 vec3
#define ELEM_GPU_STRUCT'
    write src/frame/internal.h '#include "base/base.h"'
    write src/frame/pass.h '#include "base/base.h"'
    for family in fog sky; do
        write src/effects/$family/$family.h ''
        write src/effects/$family/internal.h '#include "frame/pass.h"'
        write shaders_embedded/effects/$family/draw.frag '#include "base/types.glsl"'
    done
    write src/presets/weather/apply.c '#include "effects/fog/fog.h"'
    write $uniforms 'struct elem_gpu_fog { elem_gpu_vec3 color; float density; };
struct elem_gpu_puff { elem_gpu_vec2 place; };'
    write shaders_embedded/effects/fog/draw.frag 'buffer puff_list { elem_gpu_puff puffs[]; };'
}

# finds LINT WORDS FILE TEXT: with the text added to the file, the lint fails with those words.
finds() {
    clean_tree
    "$project/tools/lint/$1.py"
    write "$3" "$4"
    said=$("$project/tools/lint/$1.py") && return 1
    echo "$said"
    echo "$said" | grep -qe "$2"
}

uniforms=shaders_embedded/effects/fog/uniforms.h
fog=src/effects/fog
check upward_in_c finds includes 'out of reach of base' src/base/maths.c '#include "frame/pass.h"'
check upward_in_glsl finds includes 'out of reach of world' shaders_embedded/world/air.glsl \
    '#include "effects/fog/uniforms.h"'
check another_family finds includes 'another family' $fog/fog.c '#include "effects/sky/sky.h"'
check another_familys_shader finds includes 'another family' $fog/fog.c 'f("effects/sky/draw.frag")'
check relative_path finds includes 'not a path from' $fog/fog.c '#include "../sky/sky.h"'
check whole_context finds includes 'whole context' $fog/fog.c '#include "frame/internal.h"'
check whole_context_at_one_remove finds includes 'whole context' src/frame/pass.h \
    '#include "frame/internal.h"'
check preset_looks_inside finds includes 'not a public header' src/presets/weather/apply.c \
    '#include "effects/fog/internal.h"'
check no_internal_header finds includes 'rain/internal.h: is missing' src/effects/rain/rain.h ''
check second_private_header finds includes 'is private' $fog/law.h 'ELEM__PRIVATE int elem__law();'
check misaligned_vector finds layout 'offset of color is 4 in C and 16' $uniforms \
    'struct elem_gpu_bad { float density; elem_gpu_vec3 color; };'
check short_struct finds layout 'size is 12 in C and 16' $uniforms \
    'struct elem_gpu_bad { elem_gpu_vec3 color; };'
check array_of_floats finds layout 'stride of weights is 4 in C and 16' $uniforms \
    'struct elem_gpu_bad { float weights[4]; };'
check storage_struct_as_uniforms finds layout 'size is 8 in C and 16 in std140' \
    shaders_embedded/effects/fog/draw.frag 'uniform pass { elem_gpu_puff puff; };'
check nested_struct finds layout 'offset of puff.place is 4 in C and 16' $uniforms \
    'struct elem_gpu_bad { float age; ELEM_GPU_STRUCT elem_gpu_puff puff; };'
