"""Adds a run of purview_bench to the stored figures, and writes the tables and the chart from them."""

import argparse
import json
import platform
import re
import sys
from pathlib import Path

import chart
import tables

FORMAT = {"format": "purview-figures", "version": 1}
# The keys of Google Benchmark's own, beside the figures of a benchmark.
BOOKKEEPING = re.compile(r".*_index|repetitions|threads|iterations|real_time|cpu_time")


def cpu_name():
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return named[1] if named else platform.processor() or platform.machine()


def describe_machine(context):
    words = f"{cpu_name()}, {context['threads']} threads, {context['cpu_target']}, {context['compiler']}"
    scale = float(context["scale"])
    return words if scale == 1 else f"{words}, scenes at {scale:g} of their size"


def read_run(path):
    """Returns each benchmark's figures, by its name less what Google Benchmark appends."""
    run = json.loads(path.read_text())
    found = {}
    for result in run["benchmarks"]:
        name = re.sub(r"/(iterations|min_time):.*", "", result["name"])
        if result.get("error_occurred"):
            raise ValueError(f"{name} failed: {result['error_message']}")
        numbers = {key: value for key, value in result.items() if isinstance(value, (int, float))}
        found[name] = {key: float(f"{value:.7g}") for key, value in numbers.items() if not BOOKKEEPING.fullmatch(key)}
        found[name]["machine"] = describe_machine(run["context"])
    return found


def read_stored(path):
    if not path.exists():
        return {}
    stored = json.loads(path.read_text())
    if any(stored.get(key) != value for key, value in FORMAT.items()):
        raise ValueError(f"{path} is not version {FORMAT['version']} of {FORMAT['format']}")
    return stored["benchmarks"]


def stored_text(figures):
    """One benchmark a line, so that a rerun makes a small diff."""
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(values)}" for name, values in figures.items())
    return f'{json.dumps(FORMAT)[:-1]}, "benchmarks": {{\n{lines}\n}}}}\n'


def fill(page, name, text):
    """Replaces what lies between a pair of marker comments. A pair that the page lacks is added at the end."""
    opening, closing = f"<!-- bench:{name} -->", f"<!-- /bench:{name} -->"
    if opening not in page:
        page += f"\n{opening}\n{closing}\n"
    before, _, rest = page.partition(opening)
    if closing not in rest:
        raise ValueError(f"performance.md has {opening} without {closing}")
    return f"{before}{opening}\n{text}\n{closing}{rest.partition(closing)[2]}"


def update(results, docs):
    store, manual = docs / "performance.json", docs / "performance.md"
    figures = read_stored(store) | read_run(results)
    page = manual.read_text(encoding="utf-8") if manual.exists() else "# Performance\n"
    for name, write in tables.SECTIONS.items():
        page = fill(page, name, write(figures))
    drawing = chart.draw(tables.group(figures, "scene"))

    docs.mkdir(parents=True, exist_ok=True)
    store.write_text(stored_text(figures), encoding="utf-8")
    manual.write_text(page, encoding="utf-8")
    (docs / "performance.svg").write_text(drawing, encoding="utf-8")
    print(tables.targets(figures))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="the file that purview_bench --benchmark_out wrote")
    parser.add_argument("docs", type=Path, help="the folder of performance.md, .json and .svg")
    arguments = parser.parse_args()
    try:
        update(arguments.results, arguments.docs)
    except (OSError, ValueError) as error:
        sys.exit(f"bench_report: {error}")


main()
