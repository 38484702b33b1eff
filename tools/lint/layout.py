#!/usr/bin/env python3
"""Checks that each struct elem_gpu_* is laid out in C as it is in GLSL.

glslang gives the layout of GLSL, and the C compiler its own. A struct is held to std430 where a
storage block names it, and to std140 where a uniform block does, or where nothing does.
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

SHADERS = Path("shaders_embedded")
STRUCT = re.compile(r"\bstruct\s+(elem_gpu_\w+)\s*\{([^}]*)\}")
BLOCK = re.compile(r"\b(buffer|uniform|ELEM_GPU_BLOCK\([^)]*\))\s+\w+\s*\{([^}]*)\}")
MEMBER = re.compile(r"^b(\d+)\.(\S+): offset (\d+),.*?(?:\barrayStride (\d+)|$)", re.M)


def run(*command, text=None):
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"layout: {command[0]} failed\n{done.stdout}{done.stderr}")
    return done.stdout


def find_structs():
    """Returns the file of each struct, and the pairs of struct and rule to check."""
    homes, nested, uses = {}, set(), set()
    for path in sorted(path for path in SHADERS.rglob("*") if path.is_file()):
        text = re.sub(r"/\*.*?\*/|//[^\n]*", "", path.read_text(), flags=re.S)
        for name, body in STRUCT.findall(text) if path.suffix == ".h" else []:
            homes[name] = path
            nested.update(re.findall(r"\w+", body))
        for kind, body in BLOCK.findall(text):
            rule = "std430" if kind == "buffer" else "std140"
            uses.update((word, rule) for word in re.findall(r"\w+", body))
    placed = nested | {name for name, _ in uses}
    uses.update((name, "std140") for name in homes if name not in placed)
    return homes, sorted(use for use in uses if use[0] in homes)


def glsl_facts(includes, uses, scratch):
    """Yields a struct, its rule, what is measured, the C that measures it, and GLSL's value."""
    blocks = "".join(
        f"layout({rule}) buffer b{i} {{ {name} it; float end; }} v{i};\n"
        for i, (name, rule) in enumerate(uses))
    touches = "".join(f"v{i}.end = 0;\n" for i in range(len(uses)))
    shader = scratch / "layout.comp"
    shader.write_text(f'#version 450\n#include "base/types.glsl"\n{includes}{blocks}'
                      f"layout(local_size_x = 1) in;\nvoid main() {{\n{touches}}}\n")
    reflection = run("glslangValidator", "--stdin", "-S", "comp", "-l", "-q",
                     "--reflect-all-block-variables",
                     text=run("build/pack", "--shader", str(shader)))
    for index, member, offset, stride in MEMBER.findall(reflection):
        name, rule = uses[int(index)]
        if member == "end":
            yield name, rule, "its size", f"sizeof(struct {name})", int(offset)
            continue
        member = member.removeprefix("it.")
        yield name, rule, f"the offset of {member}", f"offsetof(struct {name}, {member})", int(offset)
        if stride:
            element = f"sizeof(((struct {name} *)0)->{member}[0])"
            yield name, rule, f"the stride of {member}", element, int(stride)


def c_values(includes, expressions, scratch):
    run("cc", "-std=c99", "-xc", "-", "-Isrc", f"-I{SHADERS}", "-o", str(scratch / "layout"),
        text=f'#include "base/base.h"\n#include <stddef.h>\n#include <stdio.h>\n{includes}'
        f"static const size_t values[] = {{{', '.join(expressions)}}};\n"
        "int main(void) { for (size_t i = 0; i < sizeof values / sizeof *values; i++) "
        'printf("%zu\\n", values[i]); }\n')
    return [int(line) for line in run(str(scratch / "layout")).split()]


def main():
    homes, uses = find_structs()
    includes = "".join(f'#include "{path.relative_to(SHADERS)}"\n'
                       for path in sorted(set(homes.values())))
    with tempfile.TemporaryDirectory() as scratch:
        facts = list(glsl_facts(includes, uses, Path(scratch)))
        if {fact[:2] for fact in facts} != set(uses):
            sys.exit("layout: glslang did not describe every struct")
        values = c_values(includes, [fact[3] for fact in facts], Path(scratch))
    wrong = {}  # the first difference in a struct is the cause of the rest
    for (name, rule, what, _, wanted), value in sorted(zip(facts, values), key=lambda f: f[0][4]):
        if value != wanted:
            wrong.setdefault((name, rule), f"{what} is {value} in C and {wanted} in {rule}")
    for (name, _), difference in sorted(wrong.items()):
        print(f"{homes[name]}: struct {name}: {difference}")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
