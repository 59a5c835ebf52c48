"""Names what the C++ headers make public and tests/every_call does not use, overload by overload.

It reads Clang's index of the program, in which a declaration and its uses share a USR (unified symbol resolution).
"""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADERS = Path("include/purview")
PROGRAM = Path("tests/every_call")
RECORD = re.compile(
    r"\[index(?P<role>Declaration|EntityReference)\]: kind: (?P<kind>\S+) \| name: (?P<name>.*?) \| "
    r"USR: (?P<usr>.*?) \| .*?cursor: (?P<cursor>.*?) \| loc: (?:\./)?(?P<file>[^:|]+):(?P<line>\d+):", re.DOTALL)
# No program can name these.
NAMELESS = re.compile(r"^CXXDestructor=|\(deleted\)")


def index() -> list[re.Match[str]]:
    """Every declaration and use, with all the headers and the whole program as one translation unit."""
    eigen = subprocess.run(["pkg-config", "--cflags", "eigen3"], check=True, capture_output=True, text=True).stdout
    command = ["c-index-test-19", "-index-file", "-std=c++20", "-Iinclude", '-DPURVIEW_VERSION=""', *eigen.split()]
    files = [*sorted((ROOT / HEADERS).glob("*.hpp")), *sorted((ROOT / PROGRAM).glob("*.cpp"))]
    unit = ROOT / "build/lint/every_call.cpp"
    unit.parent.mkdir(parents=True, exist_ok=True)
    unit.write_text("".join(f'#include "{file.relative_to(ROOT)}"\n' for file in files))
    result = subprocess.run([*command, "-I.", str(unit)], cwd=ROOT, capture_output=True, text=True)
    if result.returncode != 0 or "error:" in result.stderr:
        sys.exit(f"{PROGRAM} could not be indexed:\n{result.stderr}")
    # A record with a comment runs over several lines.
    texts = re.split(r"\n(?=\[\w+\]: )", result.stdout)
    return [record for text in texts if "purview" in text and (record := RECORD.match(text))]


def is_private(header: Path, line: int) -> bool:
    """Whether the line is in a `private:` part, which runs to the end of its class."""
    end = None
    for text in (ROOT / header).read_text().splitlines()[:line]:
        if text.strip() == "private:":
            end = text.replace("private:", "};")
        elif text == end:
            end = None
    return end is not None


def is_public(record: re.Match[str]) -> bool:
    file = Path(record["file"])
    return (file.parent == HEADERS and record["kind"] != "namespace" and "@N@detail@" not in record["usr"]
            and not NAMELESS.search(record["cursor"]) and not is_private(file, int(record["line"])))


def main() -> None:
    records = index()
    public = {record["usr"]: record for record in records if record["role"] == "Declaration" and is_public(record)}
    if not public:
        sys.exit(f"The index has no declaration in {HEADERS}")
    used = {record["usr"] for record in records if Path(record["file"]).parent == PROGRAM}
    unused = [record for usr, record in public.items() if usr not in used]
    for record in unused:
        print(f"{record['file']}:{record['line']}: {PROGRAM} does not use the {record['kind']} {record['name']}")
    print(f"{PROGRAM} uses {len(public) - len(unused)} of {len(public)} public names")
    sys.exit(1 if unused else 0)


if __name__ == "__main__":
    main()
