"""Prints the lines of C and C++ files that use a compiler's or a system's extension outside any #if.

Extended syntax is left to the compilers' -Wpedantic, which lets these through.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

EXTENSION = re.compile(r"\b(__(?!VA_|FILE__|LINE__|func__)\w+|asm|_mm\w+|ssize_t|M_PI\w*)\b|#\s*pragma (?!once)")
C_HEADER = re.compile(r"#\s*include <(.*\.h)>")
PORTABLE_HEADER = re.compile(r"(hwy|tbb|purview)/.*|std(bool|def|int)\.h")
INCLUDE_GUARD = re.compile(r"#ifndef \w+_H\b")


def is_extension(code: str) -> bool:
    header = C_HEADER.match(code)
    return not PORTABLE_HEADER.fullmatch(header[1]) if header else bool(EXTENSION.search(code))


def unguarded_lines(path: Path) -> Iterator[str]:
    guards: list[bool] = []
    for number, line in enumerate(path.read_text().splitlines(), 1):
        code = line.partition("//")[0].strip()
        if re.match(r"#\s*if", code):
            guards.append(not INCLUDE_GUARD.match(code))
        elif re.match(r"#\s*endif", code):
            guards.pop()
        elif not any(guards) and is_extension(code):
            yield f"{path}:{number}: not standard C++, and not behind a guard: {code}"


if __name__ == "__main__":
    findings = [finding for name in sys.argv[1:] for finding in unguarded_lines(Path(name))]
    sys.exit("\n".join(findings) or None)
