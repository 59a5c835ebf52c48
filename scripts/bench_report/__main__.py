"""Stores a run of purview_bench, and writes the tables and the chart from it."""

import argparse
import json
import platform
import re
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import chart
import tables
from figures import Figures, raced_scenes

FORMAT = {"format": "purview-figures", "version": 2}
# The keys of Google Benchmark's own, beside the figures of a benchmark.
BOOKKEEPING = re.compile(r".*_index|repetitions|threads|iterations|real_time|cpu_time")


def cpu_name() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return named[1] if named else platform.processor() or platform.machine()


def describe_machine(context: dict[str, Any]) -> str:
    words = (f"{cpu_name()}, {context['threads']} threads on {context['num_cpus']} cores, {context['cpu_target']}, "
             f"{context['compiler']}")
    scale = float(context["scale"])
    return words if scale == 1 else f"{words}, scenes at {scale:g} of their size"


def read_run(path: Path) -> Figures:
    """Returns each benchmark's figures, by its name less what Google Benchmark appends."""
    run = json.loads(path.read_text())
    found: dict[str, dict[str, Any]] = {}
    for result in run["benchmarks"]:
        name = re.sub(r"/iterations:.*", "", result["name"])
        if result.get("error_occurred"):
            raise ValueError(f"{name} failed: {result['error_message']}")
        numbers = {key: value for key, value in result.items() if isinstance(value, (int, float))}
        found[name] = {key: float(f"{value:.7g}") for key, value in numbers.items() if not BOOKKEEPING.fullmatch(key)}
        found[name]["machine"] = describe_machine(run["context"])
    return found


def read_stored(path: Path) -> Figures:
    if not path.exists():
        return {}
    stored = json.loads(path.read_text())
    if any(stored.get(key) != value for key, value in FORMAT.items()):
        raise ValueError(f"{path} is not version {FORMAT['version']} of {FORMAT['format']}")
    return stored["benchmarks"]


def stored_text(figures: Figures) -> str:
    """One benchmark a line, so that a rerun makes a small diff."""
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(values)}" for name, values in figures.items())
    return f'{json.dumps(FORMAT)[:-1]}, "benchmarks": {{\n{lines}\n}}}}\n'


def fill(page: Path, figures: Figures, sections: Mapping[str, Callable[[Figures], str]]) -> str:
    """The page's text, with what lies between each pair of marker comments replaced."""
    text = page.read_text(encoding="utf-8")
    for name, write in sections.items():
        opening, closing = f"<!-- bench:{name} -->", f"<!-- /bench:{name} -->"
        before, _, rest = text.partition(opening)
        if closing not in rest:
            raise ValueError(f"{page} needs {opening} and then {closing}")
        text = f"{before}{opening}\n{write(figures)}\n{closing}{rest.partition(closing)[2]}"
    return text


def update(results: Path, root: Path, keep: bool) -> None:
    """Nothing is written until every text is ready."""
    store = root / "docs/performance.json"
    figures = (read_stored(store) if keep else {}) | read_run(results)
    texts = {root / page: fill(root / page, figures, sections) for page, sections in tables.SECTIONS.items()}
    texts[store] = stored_text(figures)
    texts[root / "docs/performance.svg"] = chart.draw(tables.in_order(raced_scenes(figures)))
    for path, text in texts.items():
        path.write_text(text, encoding="utf-8")
    print(tables.headline(figures), tables.verdicts(figures), sep="\n\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="the file that purview_bench --benchmark_out wrote")
    parser.add_argument("root", type=Path, help="the folder that has README.md and docs/performance.md")
    parser.add_argument("--keep", action="store_true", help="keep the stored figures of benchmarks that did not run")
    arguments = parser.parse_args()
    try:
        update(arguments.results, arguments.root, arguments.keep)
    except (OSError, ValueError) as error:
        sys.exit(f"bench_report: {error}")


main()
