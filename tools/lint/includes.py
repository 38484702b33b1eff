#!/usr/bin/env python3
"""Checks that includes point one way, in C and in GLSL. docs/development.md draws the layers."""
import re
import sys
from pathlib import Path

LAYERS = ["base", "gl", "world", "frame", "effects", "presets"]
ROOTS = [Path("src"), Path("shaders_embedded")]
CONTEXT = "frame/internal.h"

FILES = {str(path.relative_to(root)): path
         for root in ROOTS for path in sorted(root.glob("*/**/*")) if path.is_file()}
TEXTS = {name: re.sub(r"/\*.*?\*/|//[^\n]*", "", path.read_text(), flags=re.S)
         for name, path in FILES.items()}


def layer(name):
    return name.split("/")[0]


def family(name):
    return "/".join(name.split("/")[:2])


def is_public(name):
    return (FILES[name].is_relative_to("src") and name.endswith(".h")
            and not name.endswith("/internal.h") and not re.search("ELEM__(PRIVATE|INNER)", TEXTS[name]))


def included(name):
    return re.findall(r'^\s*#\s*include\s+"([^"]+)"', TEXTS[name], re.M)


def reaches_context(name, seen):
    fresh = [other for other in included(name) if other in FILES and other not in seen]
    seen.update(fresh)
    return name == CONTEXT or any(reaches_context(other, seen) for other in fresh)


def fault_of_use(name, used):
    if used not in FILES:
        return "is not a path from src/ or shaders_embedded/"
    if layer(used) not in LAYERS[:LAYERS.index(layer(name)) + 1]:
        return f"is out of reach of {layer(name)}/"
    if layer(name) == "effects" == layer(used) and family(name) != family(used):
        return "belongs to another family"
    if layer(name) == "presets" and layer(used) == "effects" and not is_public(used):
        return "is not a public header"
    if layer(name) in ("effects", "presets") and reaches_context(used, set()):
        return f"shows the whole context, {CONTEXT}"
    return None


def faults_of_file(name):
    if layer(name) not in LAYERS:
        yield f"{FILES[name]}: is in none of the layers"
        return
    # C uses a shader by naming it in a string.
    named = [text for text in re.findall(r'"([\w/.-]+)"', TEXTS[name]) if text in FILES]
    for used in sorted({*included(name), *named}):
        if fault := fault_of_use(name, used):
            yield f"{FILES[name]}: {used} {fault}"


def faults_of_family(folder):
    internal = folder / "internal.h"
    if not internal.exists():
        yield f"{internal}: is missing"
    for header in sorted(folder.rglob("*.h")):
        if header != internal and not is_public(str(header.relative_to("src"))):
            yield f"{header}: is private, and belongs in {internal}"


def main():
    faults = [fault for name in FILES for fault in faults_of_file(name)]
    for folder in sorted(Path("src/effects").glob("*/")):
        faults += faults_of_family(folder)
    for fault in faults:
        print(fault)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
