"""Fails if a file includes one from a folder that the table below does not allow it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SUFFIXES = {".c", ".cpp", ".h", ".hpp"}

# What each folder may include besides itself and the public headers: other folders, or single files of theirs.
# The tests may include anything.
ALLOWED: dict[str, list[str]] = {
    "include/purview": [],
    "geometry": [],
    "record": [],
    "core": [],
    "spatial": ["core", "geometry/predicates.hpp"],
    "rules": ["core", "spatial", "record/answer_log.hpp"],
    "index": ["core", "spatial", "rules"],
    "views": ["core", "spatial", "rules", "index"],
    "parallel": ["core", "spatial", "rules", "index", "views"],
    "engine": ["core", "spatial", "rules", "index", "views", "parallel", "record"],
    "bindings/c": [],
    "zones": [],
    "bindings/csharp": ["bench/scene"],
    "reference": [],
    "formats": ["record"],
    "bench": ["formats", "reference", "record/path.hpp"],
    "viewer": ["formats", "record/path.hpp", "record/text.hpp"],
    "cli": ["formats", "bench", "viewer", "record/line.hpp", "record/names.hpp", "record/path.hpp"],
    "examples": [],
}


def sources(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in SUFFIXES)


def faults(folder: str, allowed: list[str]) -> Iterator[str]:
    yield from (f"scripts/layers.py names {path}, which does not exist"
                for path in (folder, *allowed) if not (ROOT / path).exists())
    for file in sources(ROOT / folder):
        for name in re.findall(r'^ *# *include ["<](.*?)[">]', file.read_text(encoding="utf-8"), re.M):
            for target in ((base / name).resolve() for base in (ROOT, file.parent)):
                if target.is_file() and not any(target.is_relative_to(ROOT / path) for path in (folder, *allowed)):
                    yield f"{file.relative_to(ROOT)}: {folder} may not include {name}; see scripts/layers.py"


def unlisted_folders() -> Iterator[str]:
    """Without this, a new folder would go unchecked."""
    known = {"build", "tests", *(folder.partition("/")[0] for folder in ALLOWED)}
    for folder in sorted(ROOT.iterdir()):
        if folder.name not in known and not (folder / "CMakeCache.txt").exists() and not folder.name.startswith("."):
            if folder.is_dir() and sources(folder):
                yield f"{folder.name} has sources, but no row in scripts/layers.py"


def main() -> None:
    found = [fault for folder, allowed in ALLOWED.items() for fault in faults(folder, allowed)]
    sys.exit("\n".join([*found, *unlisted_folders()]) or 0)


if __name__ == "__main__":
    main()
