"""Writes docs/api.md from the public headers. With --check, it fails if that page is stale.

It relies on the headers' format: `///` describes the next declaration, `///<` the one before it, and `//` what follows.
"""

import argparse
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADERS = ROOT / "include/purview"
PAGE = ROOT / "docs/api.md"
INTRODUCTION = """# API reference

`scripts/api_reference.py` makes this page from the [headers](../include/purview). [Semantics](semantics.md) defines
what the calls decide.

C++ names are in the namespace `purview`. `<purview/purview.hpp>` includes all but `eigen.hpp`, `exports.hpp`,
`jumps.hpp` and `polygon.hpp`. C has the one header `<purview/purview.h>`; start with [its page](c.md).
"""
# In the order in which a user meets them. The rest follow by name.
FIRST_HEADERS = ("engine.hpp", "options.hpp", "rules.hpp", "report.hpp", "status.hpp")
TYPE = re.compile(r"(?:template <[^>]*> )?(?:typedef )?(?:struct|class|enum class|enum)(?: (\w+))?(?: : [\w: ]+)? \{")
NOISE = re.compile(r"\[\[nodiscard\]\] |PURVIEW_API |template <class OnFailure = detail::OnFailure> |inline |friend ")
# Preprocessor lines but for the constants and PURVIEW_ARG, the braces of namespaces, and forward declarations.
SKIPPED = re.compile(r"#(?!define PURVIEW_(?!API|PURVIEW_H))|namespace |extern |\}(  // namespace.*)?$|public:|"
                     r"(class|struct) \w+;")


@dataclass
class Entry:
    """A declaration, a type with its members, or, with neither text nor members, a remark on what follows."""

    text: str
    comment: list[str]
    name: str = ""
    members: list["Entry"] = field(default_factory=list)


def without_body(text: str) -> str:
    """A function's signature; any other declaration whole."""
    signature = re.match(r"((?:[^{]|\{\})*?\)(?: ?(?:const|noexcept|&))*) (?:: \w+\{|\{)", text)
    return signature[1] if signature else text.removesuffix(";").removesuffix(",").removesuffix(" = default")


def read_declaration(line: str, lines: Iterator[str], in_enum: bool) -> tuple[str, list[str]]:
    """Reads to the end of a declaration, or to the brace that opens a type. Gives its text and trailing comment."""
    text = ""
    while True:
        code, _, comment = line.partition("///<")
        text = NOISE.sub("", f"{text} {code.strip()}".strip())
        whole = text.count("{") == text.count("}") and text.endswith((";", "}"))
        if whole or in_enum or text.startswith("#") or TYPE.fullmatch(text):
            return text, [comment.strip()] if comment else []
        line = next(lines)


def read_type(text: str, comment: list[str], lines: Iterator[str]) -> Entry | None:
    opening = TYPE.match(text)
    if not opening:
        return None
    head, rest = opening[0].removesuffix(" {"), text[opening.end():]
    # Only enumerations stand on one line.
    members = ([Entry(name.strip(), []) for name in rest.removesuffix("};").split(",")] if rest
               else read_entries(lines, in_enum="enum" in head.split()))
    return Entry(head, comment, opening[1] or "", members)


def read_entries(lines: Iterator[str], in_enum: bool = False) -> list[Entry]:
    """Reads to the end of the file, or of the type that is open."""
    entries: list[Entry] = []
    comment: list[str] = []
    remark = None
    for line in map(str.strip, lines):
        if line.startswith("///"):
            comment.append(line[4:])
        elif line.startswith("//"):
            if remark is None:
                entries.append(remark := Entry("", []))
            remark.comment.append(line[3:])
            continue
        elif re.fullmatch(r"\}( \w+)?;", line):
            break
        elif line and not SKIPPED.match(line):
            text, trailing = read_declaration(line, lines, in_enum)
            entries.append(read_type(text, comment, lines) or Entry(without_body(text), comment + trailing))
            comment = []
        remark = None
    return entries


def read_header(name: str) -> list[Entry]:
    text = (HEADERS / name).read_text(encoding="utf-8")
    text = re.sub(r"^namespace detail \{$.*?^\}  // namespace detail$", "", text, flags=re.M | re.S)
    text = re.sub(r"^( *)private:$.*?^\1\};", "};", text, flags=re.M | re.S)
    text = re.sub(r"^template <>\nstruct (std::hash<.*>) :.*", r"struct \1;", text, flags=re.M)
    return join_c_enumerations(read_entries(iter(text.splitlines())))


def join_c_enumerations(entries: list[Entry]) -> list[Entry]:
    """C's enumerations have no names: each belongs to the typedef before it, or else is a list of constants."""
    joined: list[Entry] = []
    for entry in entries:
        if entry.text != "enum":
            joined.append(entry)
        elif joined[-1].text.startswith("typedef"):
            joined[-1].name, joined[-1].members = joined[-1].text.split()[-1], entry.members
        else:
            joined += entry.members
    return joined


def table(entries: list[Entry]) -> str:
    """Short declarations without a comment need no table."""
    if not any(entry.comment or len(entry.text) > 60 for entry in entries):
        return ",\n".join(f"`{entry.text}`" for entry in entries)
    rows = ["| Declaration | Notes |", "|---|---|"]
    for entry in entries:
        words = " ".join(f"`{line.strip()}`" if line.startswith("    ") else line for line in entry.comment if line)
        rows.append("| " + " | ".join(cell.replace("|", r"\|") for cell in (f"`{entry.text}`", words)) + " |")
    return "\n".join(rows)


def render(entries: list[Entry], scope: str = "") -> list[str]:
    """Blocks of Markdown: the remarks and tables of declarations in their order, and then each type."""
    blocks: list[str] = []
    for is_declaration, group in groupby((entry for entry in entries if not entry.members), lambda e: bool(e.text)):
        if is_declaration:
            blocks.append(table(list(group)))
        else:
            remarks = [paragraph for entry in group for paragraph in "\n".join(entry.comment).split("\n\n")]
            blocks += [remark if remark.endswith(".") else f"**{remark}**" for remark in remarks]
    for entry in entries:
        if entry.members:
            is_plain = re.fullmatch(r"(typedef )?(struct|class) \w+", entry.text)
            blocks += [f"#### `{scope}{entry.name}`", "" if is_plain else f"`{entry.text}`", "\n".join(entry.comment)]
            blocks += render(entry.members, f"{scope}{entry.name}::")
    return [block for block in blocks if block]


def as_one_line(entry: Entry) -> Entry:
    """There are dozens of commands, and each is only its fields and its `call`."""
    fields = [member.text for member in entry.members if not member.text.startswith("auto call(")]
    if len(fields) == len(entry.members):
        return entry
    return Entry(f"command::{entry.name}{{{', '.join(text.removesuffix('{}') for text in fields)}}}", entry.comment)


def cpp_sections() -> dict[str, list[Entry]]:
    names = [*FIRST_HEADERS, *sorted({header.name for header in HEADERS.glob("*.hpp")}.difference(FIRST_HEADERS))]
    return {name: list(map(as_one_line, read_header(name))) for name in names if name != "purview.hpp"}


def c_sections() -> dict[str, list[Entry]]:
    """The header's parts, each of which begins with `// ---- Title. More words.`"""
    opening, *entries = read_header("purview.h")
    conventions = [re.sub(r"^(\w+\.) +", r"- **\1** ", line).replace(" " * 10, "  ") for line in opening.comment]
    section = [Entry("", conventions)]
    sections = {"Conventions": section}
    for entry in entries:
        if entry.text or not entry.comment[0].startswith("---- "):
            section.append(entry)
            continue
        words = entry.comment[0].removeprefix("---- ")
        title = re.split(r"[.,:]", words)[0]
        section = sections[title] = [] if title == words else [Entry("", [words.removesuffix(".") + "."])]
    return sections


def link(heading: str) -> str:
    return f"[{heading}](#{re.sub(r'[^a-z0-9_ -]', '', heading.lower()).replace(' ', '-')})"


def page() -> str:
    contents, blocks = [], []
    for language, sections in (("C++", cpp_sections()), ("C99", c_sections())):
        rows = [f"| {link(language)} | Types |", "|---|---|"]
        blocks.append(f"## {language}")
        for title, entries in sections.items():
            rows.append(f"| {link(title)} | {', '.join(link(f'`{e.name}`') for e in entries if e.members)} |")
            blocks += [f"### {title}", *render(entries)]
        contents.append("\n".join(rows))
    return INTRODUCTION + "\n" + "\n\n".join(contents + blocks) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing")
    if not parser.parse_args().check:
        PAGE.write_text(page(), encoding="utf-8")
    elif PAGE.read_text(encoding="utf-8") != page():
        sys.exit("docs/api.md is stale. Run: python3 scripts/api_reference.py")


if __name__ == "__main__":
    main()
