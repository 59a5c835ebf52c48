"""What the tables and the chart share: the figures of a run, and what is worked out from them."""

import math

# One benchmark's figures by name, and all benchmarks by name.
Run = dict[str, float]
Figures = dict[str, Run]

BASELINES = {"every_pair": "Every pair", "nanoflann": "nanoflann", "hash_grid": "Hash grid"}


def number(value: float) -> str:
    """Three significant digits, but every digit of a whole part."""
    if value == 0:
        return "0"
    return f"{value:,.{max(0, 2 - math.floor(math.log10(abs(value))))}f}"


def group(figures: Figures, prefix: str) -> Figures:
    return {name.partition("/")[2]: run for name, run in figures.items() if name.startswith(prefix + "/")}


def raced_scenes(figures: Figures) -> Figures:
    return {name: run for name, run in group(figures, "scene").items() if "hash_grid_ms" in run}


def finished(scene: Run, baseline: str) -> bool:
    """A slow baseline drops out, and its mean is then of other ticks than the engine's."""
    return scene.get(f"{baseline}_ticks") == scene["ticks"]


def best_baseline(scene: Run) -> float:
    return min(scene[f"{key}_ms"] for key in BASELINES if finished(scene, key))


def lead(scene: Run) -> float:
    """How many times as fast the engine is as the fastest baseline."""
    return best_baseline(scene) / scene["engine_ms"]


def against_plain(run: Run) -> float:
    return run["engine_ms"] / run["plain_ms"]


def is_large(scene: Run) -> bool:
    return scene["identities"] >= 200_000 or scene["players"] >= 10_000


def speed_up(scene: Run) -> float:
    return scene["one_thread_ms"] / scene["two_threads_ms"]


def serial_share(scene: Run) -> float:
    """In percent of set_positions and tick. The other calls are the caller's, one at a time."""
    return 100 * scene["serial_ms"] / (scene["engine_ms"] - scene["other_calls_ms"])


def query_growth(times: Run, query: str, moment: str) -> float:
    return times[f"{query}_large_{moment}_ms"] / times[f"{query}_small_{moment}_ms"]
