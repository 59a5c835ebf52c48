"""The scenes as a dot plot. The times span several powers of ten, and bars would mislead on a logarithmic axis."""

import math
from collections.abc import Iterator
from html import escape

from figures import BASELINES, Figures, lead

WIDTH, LEFT, RIGHT, TOP, ROW = 860, 130, 740, 86, 30
# Each contender has a shape as well as a colour, and the colours suit colour-blind readers.
MARKS = {
    "engine": '<circle r="6.5" fill="#0072b2"/>',
    "hash_grid": '<rect x="-5" y="-5" width="10" height="10" fill="#d55e00"/>',
    "nanoflann": '<path d="M0 -7L7 0L0 7L-7 0Z" fill="#009e73"/>',
    "every_pair": '<path d="M0 -6L6.5 5L-6.5 5Z" fill="#777"/>',
}


def text(x: float, y: int, words: str, anchor: str = "start", weight: str = "normal") -> str:
    return f'<text x="{x:.0f}" y="{y + 4}" text-anchor="{anchor}" font-weight="{weight}">{escape(words)}</text>'


def mark(key: str, x: float, y: int) -> str:
    return f'<g transform="translate({x:.1f} {y})">{MARKS[key]}</g>'


def line(x1: float, y1: int, x2: float, y2: int, colour: str) -> str:
    return f'<path d="M{x1:.1f} {y1}L{x2:.1f} {y2}" stroke="{colour}"/>'


def heading() -> Iterator[str]:
    yield text(16, 20, "Milliseconds a tick (logarithmic; left is faster)", weight="bold")
    for place, key in enumerate(MARKS):
        yield mark(key, LEFT + 120 * place, 50)
        yield text(LEFT + 120 * place + 14, 50, BASELINES.get(key, "Purview"))
    yield text(WIDTH - 16, 50, "Times as fast", "end")


def plot(scenes: Figures) -> Iterator[str]:
    times = [run[f"{key}_ms"] for run in scenes.values() for key in MARKS if f"{key}_ms" in run]
    low, high = math.floor(math.log10(min(times))), math.floor(math.log10(max(times))) + 1
    bottom = TOP + ROW * len(scenes)

    def across(time: float) -> float:
        return LEFT + (RIGHT - LEFT) * (math.log10(time) - low) / (high - low)

    for time in (10.0**power for power in range(low, high + 1)):
        yield line(across(time), TOP - ROW // 2, across(time), bottom - ROW // 2, "#e4e4e4")
        yield text(across(time), bottom, f"{time:,g}", "middle")
    for row, (name, run) in enumerate(scenes.items()):
        y = TOP + ROW * row
        places = {key: across(run[f"{key}_ms"]) for key in reversed(MARKS) if f"{key}_ms" in run}
        yield text(LEFT - 16, y, name, "end")
        yield line(min(places.values()), y, max(places.values()), y, "#bbb")
        yield from (mark(key, x, y) for key, x in places.items())
        yield text(WIDTH - 16, y, f"{lead(run):.1f}x", "end", "bold")


def draw(scenes: Figures) -> str:
    height = TOP + ROW * len(scenes) + 24
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}"'
        ' font-family="sans-serif" font-size="13" fill="#222">',
        '<rect width="100%" height="100%" fill="white"/>',
        *heading(),
        *(plot(scenes) if scenes else []),
        "</svg>\n",
    ]
    return "\n".join(parts)
