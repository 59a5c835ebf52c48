"""Runs clang-tidy on C and C++ sources, those of one CMake target joined so that their headers are checked once.

The sources are pasted together and not #included, because some checks look at the main file alone.
"""

import argparse
import json
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Any #undef makes readability-duplicate-include forget the includes so far.
SEPARATOR = "#undef PURVIEW_NEXT_SOURCE\n"
# A template is read only if it is used, which spares most of the dependencies' headers.
EXTRA_FLAGS = ["-fno-caret-diagnostics", "-fdelayed-template-parsing", "-Wno-delayed-template-parsing-in-cxx20"]


@dataclass
class Batch:
    """Sources that share their flags and their .clang-tidy, and the file that is checked for them."""

    sources: list[Path]
    path: Path
    flags: list[str] | None  # None lets clang-tidy guess them


def compilations(build: Path) -> Iterator[tuple[list[Path], list[str]]]:
    """The sources and flags of each translation unit of a unity build."""
    for entry in json.loads((build / "compile_commands.json").read_text()):
        unit = Path(entry["file"])
        sources = re.findall(r'#include "(.*)"', unit.read_text()) if unit.parent.name == "Unity" else [unit]
        command = shlex.split(entry["command"])
        yield [Path(source).resolve() for source in sources], command[1:command.index("-o")]


def configs_of(source: Path) -> tuple[Path, ...]:
    """The .clang-tidy files that apply, nearest first, relative to the root."""
    candidates = (folder / ".clang-tidy" for folder in source.relative_to(ROOT).parents)
    return tuple(config for config in candidates if (ROOT / config).exists())


def paste(sources: list[Path], scratch: Path, number: int) -> Path:
    """Joins the sources, in a folder where the same .clang-tidy files apply."""
    configs = configs_of(sources[0])
    for config in configs:
        (scratch / config).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / config, scratch / config)
    path = scratch / configs[0].parent / f"batch_{number}{sources[0].suffix}"
    path.write_bytes(b"".join(source.read_bytes() + b"\n" + SEPARATOR.encode() for source in sources))
    return path


def plan(build: Path, wanted: set[Path]) -> list[Batch]:
    scratch = build / "tidy"
    shutil.rmtree(scratch, ignore_errors=True)
    batches: list[Batch] = []
    left = set(wanted)
    for sources, flags in compilations(build):
        groups: dict[tuple[Path, ...], list[Path]] = {}
        for source in sources:
            if source in left:
                left.remove(source)
                groups.setdefault(configs_of(source), []).append(source)
        for group in groups.values():
            path = group[0] if len(group) == 1 else paste(group, scratch, len(batches))
            folders = sorted({f"-iquote{source.parent}" for source in group})
            batches.append(Batch(group, path, flags + folders))
    batches += [Batch([source], source, None) for source in sorted(left)]
    return sorted(batches, key=lambda batch: -batch.path.stat().st_size)


def place_in_source(batch: Batch, line: int) -> str:
    for source in batch.sources:
        lines = source.read_bytes().count(b"\n") + 2
        if line <= lines:
            break
        line -= lines
    return f"{source}:{line}"


def check(batch: Batch, tool: str, build: Path) -> bool:
    flags = ["-p", str(build)] if batch.flags is None else ["--", *batch.flags]
    command = [tool, "--quiet", *(f"--extra-arg={flag}" for flag in EXTRA_FLAGS), str(batch.path), *flags]
    run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    findings = re.sub(rf"{re.escape(str(batch.path))}:(\d+)", lambda at: place_in_source(batch, int(at[1])), run.stdout)
    # The numbers beside quoted lines are those of the joined file.
    print(re.sub(r"(?m)^ *\d* \|", "    |", findings), end="", flush=True)
    return run.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", default="clang-tidy")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("build", type=Path, help="a configured unity build")
    parser.add_argument("sources", type=Path, nargs="+")
    options = parser.parse_args()
    build = options.build.resolve()
    batches = plan(build, {source.resolve() for source in options.sources})
    with ThreadPoolExecutor(options.jobs) as pool:
        passed = list(pool.map(lambda batch: check(batch, options.tool, build), batches))
    print(f"clang-tidy: {len(options.sources)} sources in {len(batches)} batches, {passed.count(False)} with findings")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
