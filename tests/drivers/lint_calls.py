#!/usr/bin/env python3
"""Rejects a public call that would do its work under a wrong GL context.

After an elem__enter whose result is not looked at, the next statement must be elem__leave, which
then skips its argument, or a check of the arguments, which then fails.
"""
import re
import sys
from pathlib import Path

found = []
for path in sorted(Path("src").rglob("*.c")):
    text = path.read_text()
    for call in re.finditer(r"^ +elem__enter\(([^;]*)\);\s*([^;]*);", text, re.M):
        lives_without = re.search(r'"elem_create"|_destroy"', call[1])
        if not lives_without and not re.search("elem__leave|check", call[2], re.I):
            line = text.count("\n", 0, call.start()) + 1
            found.append(f"{path}:{line}: test the result of this elem__enter")
sys.exit("\n".join(found) or None)
