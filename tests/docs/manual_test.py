"""manual_test.py PURVIEW: checks that what the manual links to and names exists, and that it names every flag."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^```.*?^```$", re.M | re.S)
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
SOURCE_PATH = re.compile(r"(?<![\w/.-])(?:bench|bindings|cli|cmake|core|data|docs|engine|examples|formats|geometry|"
                         r"include|index|parallel|record|reference|rules|scripts|spatial|tests|viewer|"
                         r"views)/[\w./-]*\w")


def prose(page: Path) -> str:
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def code(page: Path) -> list[str]:
    """Its indented lines and what it has in backquotes."""
    text = prose(page)
    return re.findall(r"^    +(\S.*)", text, re.M) + re.findall(r"`([^`]+)`", text)


@cache
def anchors(page: Path) -> set[str]:
    """As GitHub makes them from headings."""
    found: set[str] = set()
    for heading in re.findall(r"^#+ (.*)", prose(page), re.M):
        words = re.sub(r"\]\([^)]*\)", "", heading).lower()
        anchor = base = re.sub(r"[^\w -]", "", words).replace(" ", "-")
        repeats = 0
        while anchor in found:
            repeats += 1
            anchor = f"{base}-{repeats}"
        found.add(anchor)
    return found


def links(page: Path) -> Iterator[tuple[Path, str]]:
    for path, anchor in re.findall(r"\]\((?!\w+://)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`]+`", "", prose(page))):
        yield (page.parent / path).resolve() if path else page, anchor


def broken_links(page: Path) -> Iterator[str]:
    for target, anchor in links(page):
        if not target.exists():
            yield f"there is no {target}"
        elif anchor and anchor not in anchors(target):
            yield f"{target.name} has no heading #{anchor}"


def missing_paths_and_presets(page: Path) -> Iterator[str]:
    presets = [preset["name"] for preset in json.loads((ROOT / "CMakePresets.json").read_text())["configurePresets"]]
    for text in code(page):
        yield from (f"there is no {path}" for path in SOURCE_PATH.findall(text) if not (ROOT / path).exists())
        named = re.findall(r"(?:--preset |PURVIEW_PRESET=)([a-z][\w-]*)", text)
        yield from (f"there is no preset {name}" for name in named if name not in presets)


def flags_by_command(purview: str) -> dict[str, set[str]]:
    """From --help. The flags of `purview` itself are under the empty name."""
    def help_of(*command: str) -> str:
        return subprocess.run([purview, *command, "--help"], check=True, capture_output=True, text=True).stdout

    overview = help_of()
    commands = re.findall(r"^  ([a-z]+) ", overview.lower().partition("subcommands:")[2], re.M)
    options = re.compile(r"^ +(?:-\w, *)?(--[a-z-]+)", re.M)
    return {"": set(options.findall(overview))} | {name: set(options.findall(help_of(name))) for name in commands}


def unknown_commands(page: Path, flags: dict[str, set[str]]) -> Iterator[str]:
    for text in code(page):
        if FLAG.match(text):
            yield from (f"no command has {flag}" for flag in set(FLAG.findall(text)).difference(*flags.values()))
        for command, rest in re.findall(r"(?:^|\| |release/)purview (?=[a-z-])([a-z]*)([^|#]*)", text):
            if command not in flags:
                yield f"there is no command purview {command}"
            else:
                yield from (f"purview {command} has no {flag}" for flag in set(FLAG.findall(rest)) - flags[command])


def omissions(flags: dict[str, set[str]]) -> Iterator[str]:
    listed = {target for target, _ in links(README)} | {README}
    yield from (f"README.md does not link to {page.name}" for page in PAGES if page not in listed)
    named = {flag for page in PAGES for text in code(page) for flag in FLAG.findall(text)}
    for command, known in flags.items():
        yield from (f"no page names {flag} of purview {command}" for flag in known - named)


def main() -> None:
    flags = flags_by_command(sys.argv[1])
    faults = [f"{page.relative_to(ROOT)}: {fault}" for page in PAGES
              for fault in (*broken_links(page), *missing_paths_and_presets(page), *unknown_commands(page, flags))]
    sys.exit("\n".join([*faults, *omissions(flags)]) or 0)


if __name__ == "__main__":
    main()
