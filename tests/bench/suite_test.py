"""Runs the whole benchmark program on tiny scenes, and writes the report from it. It asserts no time.

usage: suite_test.py PATH/TO/purview_bench
"""

import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = sys.argv.pop(1)


def scene(engine_ms: float, **figures: float) -> dict[str, float]:
    """A small scene in which the hash grid took 12 ms."""
    return {"identities": 1000, "players": 10, "ticks": 20, "engine_ms": engine_ms, "worst_tick": engine_ms,
            "one_thread_ms": 2 * engine_ms, "two_threads_ms": engine_ms, "serial_ms": 0, "other_calls_ms": 0,
            "hash_grid_ms": 12, "hash_grid_ticks": 20} | figures


class Report(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name)
        (self.root / "docs").mkdir()
        self.readme, self.page = (Path(shutil.copy(ROOT / name, self.root / name))
                                  for name in ("README.md", "docs/performance.md"))
        self.results = self.root / "results.json"

    def measure(self, pattern: str) -> None:
        flags = ["--scale=0.005", f"--benchmark_filter={pattern}", f"--benchmark_out={self.results}"]
        subprocess.run([PROGRAM, *flags], check=True)

    def report(self, *flags: str) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, "-B", str(ROOT / "scripts/bench_report"), str(self.results), str(self.root), *flags]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def update(self, pattern: str, *flags: str) -> dict[str, Any]:
        self.measure(pattern)
        self.assertEqual(self.report(*flags).stderr, "")
        return json.loads((self.root / "docs/performance.json").read_text())["benchmarks"]

    def page_from(self, figures: dict[str, dict[str, float]]) -> str:
        """Reports made-up figures, so that the right text is known."""
        context = {"threads": "2", "num_cpus": 2, "cpu_target": "AVX2", "compiler": "GNU", "scale": "1"}
        benchmarks = [{"name": name, **values} for name, values in figures.items()]
        self.results.write_text(json.dumps({"context": context, "benchmarks": benchmarks}))
        self.assertEqual(self.report().stderr, "")
        return self.page.read_text()

    def test_a_full_run_covers_every_scene_and_target(self) -> None:
        self.update(".")
        page, drawing = self.page.read_text(), ElementTree.parse(self.root / "docs/performance.svg")
        for path in (ROOT / "data/scenes").glob("*.json"):
            self.assertEqual(page.count(f"\n| `{path.stem}` |"), 2)
            has_baseline = path.stem not in ("shapes", "arena")
            self.assertEqual(path.stem in drawing.getroot().itertext(), has_baseline)
        for row in ("The first tick of `prefabs`", "`shooter` with a budget", "Bytes an object", "Bytes for each",
                    "`open-world` at ten times", "Memory at ten times", "Two threads against one", "10,000 volumes,",
                    "250 cameras", "`nearest`, after a tick", "`reach` in a world", "A turning cone", "A cap of 50",
                    "Links on a tenth", "Updates with 2,000 seen", "Updates with 200 seen",
                    "Line of sight when all walk", "Line of sight with ten times", "Memory of a level"):
            self.assertIn(f"\n| {row}", page)
        self.assertNotIn("Not measured", page + self.readme.read_text())

    def test_a_partial_run_keeps_the_prose_and_the_other_figures(self) -> None:
        opening = "<!-- bench:calls -->"
        self.page.write_text(self.page.read_text().replace(opening, f"Before.\n{opening}\nstale") + "After.\n")
        first = self.update("call/sees")
        second = self.update("idle", "--keep")
        self.assertEqual(second, first | {"idle": second["idle"]})
        self.assertRegex(self.page.read_text(), r"(?s)An idle tick.*Before\.\n.*\| sees \|.*\nAfter\.\n$")
        self.assertNotIn("stale", self.page.read_text())

    def test_the_readme_leads_with_games_and_shows_the_worst_scene(self) -> None:
        self.page_from({"scene/crowd": scene(24), "scene/open-world": scene(1), "scene/shooter": scene(4),
                        "scene/towns": scene(2)})
        self.assertRegex(self.readme.read_text(), r"--: \|\n\| `shooter`.*3\.0x.*\n\| `open-world`.*12\.0x.*\n"
                                                  r"\| `crowd` \(\*\*the worst of 4\*\*\).*0\.5x.*\n<!--")

    def test_the_ratio_is_against_the_fastest_baseline_that_played_every_tick(self) -> None:
        page = self.page_from({"scene/crowd": scene(2, nanoflann_ms=8, nanoflann_ticks=20, every_pair_ms=4,
                                                    every_pair_ticks=1)})
        self.assertIn("| (4.00) | 8.00 | 12.0 | 2.00 | 2.00 | **4.0x** |", page)

    def test_a_verdict_follows_its_figure(self) -> None:
        page = self.page_from({
            "growth": {"engine_ms": 26, "plain_ms": 2, "bytes": 12_000, "plain_bytes": 1000, "plain_objects": 10},
            "parts": {"engine_ms": 5, "plain_ms": 2, "bytes": 1600, "plain_bytes": 500, "parts": 10},
            "feature/budget": {"engine_ms": 9, "plain_ms": 1},
            "scene/towns": scene(2, identities=1e6, one_thread_ms=3, serial_ms=0.04, other_calls_ms=1),
            "scene/skirmish": scene(2, one_thread_ms=1)})
        for row in ("an object | 2.50x | at most 3x | met", "against none | 9.00x | at most 1.5x | **missed**",
                    "the size | 13.0x | at most 12x | **missed**", "the size | 12.0x | at most 12x | met",
                    "`open-world` | 100 | at most 128 | met", "`prefabs` | 110 | at most 100 | **missed**",
                    "(`towns`) | 1.50x | at least 1.6x | **missed**",
                    "(`skirmish`) | 0.500x | at least 1x | **missed**",
                    "(`towns`) | 4.00% | at most 5% | met"):
            self.assertIn(row, page)

    def test_a_group_change_is_judged_by_the_pair(self) -> None:
        page = self.page_from({
            f"group/{world}-world/{size}": {"identities": 1, "pairs": pairs, "engine_ms": pairs,
                                            "identity_ms": pairs * slowdown}
            for world, slowdown in (("small", 1), ("large", 3)) for size, pairs in (("small", 1), ("large", 10))})
        self.assertIn("in a world ten times the size | 3.00x | at most 2x | **missed** |", page)
        self.assertIn("in a group ten times the size | 1.00x | at most 2x | met |", page)

    def test_a_page_with_an_open_marker_is_left_alone(self) -> None:
        broken, readme = self.page.read_text().replace("<!-- /bench:calls -->", ""), self.readme.read_text()
        self.page.write_text(broken)
        self.measure("call/sees")
        self.assertIn("and then <!-- /bench:calls -->", self.report().stderr)
        self.assertEqual((self.page.read_text(), self.readme.read_text()), (broken, readme))


unittest.main()
