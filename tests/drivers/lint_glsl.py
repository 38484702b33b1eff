#!/usr/bin/env python3
"""Rejects valid GLSL that some drivers cannot take, by glslang's syntax tree of each shader named."""
import re
import subprocess
import sys

VERTEX_BLOCKS = 2  # what elem_create asks of a driver
BLOCK_VECTOR = re.compile(r"\(layout\([^)]*std(140|430)[^)]*\)[a-z ]* \d-component vector of \w+\)$")


def faults(source, stage):
    tree = subprocess.run(["glslangValidator", "--stdin", "-S", stage, "-i"], input=source,
                          text=True, stdout=subprocess.PIPE, check=True).stdout
    code = tree.partition("Linker Objects")[0]
    nodes = code.splitlines()
    for node, operand in zip(nodes, nodes[1:]):
        if " indirect index (" in node and BLOCK_VECTOR.search(operand):
            line = source.splitlines()[int(node.split()[0].partition(":")[2]) - 1].strip()
            yield f"a block's vector is indexed by a variable, which AMD miscompiles: {line}"
    blocks = set(re.findall(r"'([\w@]+)' \(layout\([^)]*\)[a-z ]* buffer block", code))
    if stage == "vert" and len(blocks) > VERTEX_BLOCKS:
        yield f"a vertex shader uses {len(blocks)} storage blocks, of {VERTEX_BLOCKS} at most"


def check_the_checks():
    blocks = "".join(f"layout(std430) buffer b{i} {{ vec4 v{i}[]; }};\n" for i in range(3))
    head = f"#version 450\n{blocks}layout(std140) uniform b {{ vec4 u[4]; }};\n"
    for body, count in (("u[i >> 2][i & 3]", 1), ("v0[0][i]", 1), ("v0[i] + v1[i] + v2[i]", 1),
                        ("u[i][2] + v0[i] + v1[i].x", 0)):
        source = f"{head}void main() {{ int i = gl_VertexID; gl_Position = vec4({body}); }}\n"
        assert len(list(faults(source, "vert"))) == count, body


def main():
    check_the_checks()
    found = []
    for path in sys.argv[1:]:
        source = subprocess.check_output(["build/pack", "--shader", path], text=True)
        found += [f"{path}: {fault}" for fault in faults(source, path.rpartition(".")[2])]
    sys.exit("\n".join(found) or None)


main()
