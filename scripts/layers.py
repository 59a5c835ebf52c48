"""Fails if a file includes one from a folder that the tables of layers in docs/architecture.md do not allow it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SUFFIXES = {".c", ".cpp", ".h", ".hpp"}


def layers() -> dict[str, list[str]]:
    """Each folder of the two tables, and what it may include besides itself."""
    section = (ROOT / "docs/architecture.md").read_text(encoding="utf-8").partition("## Layers")[2].partition("\n#")[0]
    folders, parts = section.split("| Part |")
    rows = re.findall(r"^\| `([\w/]+)` \|([^|]*)\|", folders, re.M)
    table = {folder: re.findall(r"`([\w/.]+)`", allowed) for folder, allowed in rows}
    below = table["parallel"]
    for part in re.findall(r"^\| `(\w+)` \|", parts, re.M):
        table[f"parallel/{part}"] = below
        below = [*below, f"parallel/{part}"]
    return table


def faults(folder: str, allowed: list[str]) -> Iterator[str]:
    for file in sorted(path for path in (ROOT / folder).rglob("*") if path.suffix in SUFFIXES):
        for name in re.findall(r'^ *# *include ["<](.*?)[">]', file.read_text(encoding="utf-8"), re.M):
            for target in ((base / name).resolve() for base in (ROOT, file.parent)):
                if target.is_file() and not any(target.is_relative_to(ROOT / path) for path in (folder, *allowed)):
                    yield f"{file.relative_to(ROOT)}: {folder} may not include {name}; see docs/architecture.md"


def main() -> None:
    sys.exit("\n".join(fault for folder, allowed in layers().items() for fault in faults(folder, allowed)) or 0)


if __name__ == "__main__":
    main()
