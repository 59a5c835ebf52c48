"""Runs the whole benchmark program on tiny scenes, and writes the report from it. It asserts no time.

usage: suite_test.py PATH/TO/purview_bench
"""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = sys.argv.pop(1)


class Report(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.docs = Path(folder.name)
        self.page, self.results = self.docs / "performance.md", self.docs / "results.json"

    def measure(self, pattern):
        flags = ["--scale=0.005", f"--benchmark_filter={pattern}", f"--benchmark_out={self.results}"]
        subprocess.run([PROGRAM, *flags], check=True)

    def report(self):
        command = [sys.executable, "-B", ROOT / "scripts/bench_report", self.results, self.docs]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def update(self, pattern):
        self.measure(pattern)
        self.assertEqual(self.report().stderr, "")
        return json.loads((self.docs / "performance.json").read_text())["benchmarks"]

    def test_a_full_run_covers_every_scene(self):
        self.update(".")
        drawing = ElementTree.parse(self.docs / "performance.svg")
        for scene in (ROOT / "data/scenes").glob("*.json"):
            is_raced = scene.stem != "shapes"  # the baselines have none
            self.assertEqual(self.page.read_text().count(f"\n| `{scene.stem}` |"), 1 + is_raced)
            self.assertEqual(scene.stem in drawing.getroot().itertext(), is_raced)
        for row in "10,000 volumes against distance", "250 cameras", "`nearest`, after a tick", "`reach` in a world":
            self.assertIn(f"\n| {row}", self.page.read_text())

    def test_a_partial_run_keeps_the_prose_and_the_other_figures(self):
        self.page.write_text("Before.\n<!-- bench:calls -->\nstale\n<!-- /bench:calls -->\nAfter.\n")
        first = self.update("call/sees")
        second = self.update("idle")
        self.assertEqual(second, first | {"idle": second["idle"]})
        self.assertRegex(self.page.read_text(), r"(?s)^Before\.\n.*\| sees \|.*\nAfter\.\n.*Idle tick")
        self.assertNotIn("stale", self.page.read_text())

    def test_a_verdict_follows_its_figure(self):
        self.measure("growth")
        run = json.loads(self.results.read_text())
        run["benchmarks"][0].update(engine_ms=2, tenfold_ms=32, bytes=100, tenfold_bytes=1100)
        self.results.write_text(json.dumps(run))
        printed = self.report().stdout
        self.assertIn("| 16.0x | at most 15x | **missed** |", printed)
        self.assertIn("| 11.0x | at most 11x | met |", printed)

    def test_a_group_change_is_judged_by_the_pair(self):
        self.measure("group/")
        run = json.loads(self.results.read_text())
        for result in run["benchmarks"]:
            pairs = 10 if "world/large" in result["name"] else 1
            slowdown = 3 if "large-world" in result["name"] else 1
            result.update(pairs=pairs, engine_ms=pairs, identity_ms=pairs * slowdown)
        self.results.write_text(json.dumps(run))
        printed = self.report().stdout
        self.assertIn("in a world ten times the size | 3.00x | at most 2x | **missed** |", printed)
        self.assertIn("in a group ten times the size | 1.00x | at most 2x | met |", printed)

    def test_a_page_with_an_open_marker_is_left_alone(self):
        broken = "<!-- bench:calls -->\nProse that must not be lost.\n"
        self.page.write_text(broken)
        self.measure("call/sees")
        self.assertIn("without <!-- /bench:calls -->", self.report().stderr)
        self.assertEqual(self.page.read_text(), broken)


unittest.main()
