"""The targets, as rows: what is compared, the figure, its limit and the verdict. What was not measured is left out."""

from collections.abc import Iterator

from figures import (Figures, against_plain, group, is_large, lead, number, query_growth, raced_scenes, serial_share,
                     speed_up)

Rows = Iterator[list[str]]

# Two runs of the same work differ by about this much.
NOISE = 0.03
MOST_BYTES_AN_OBJECT = 128
# By benchmark: what it compares, and the limit on the ratio of the two times.
COMPARISONS = {
    "parts": ("The first tick of `prefabs`, against one identity an object", 3),
    "feature/budget": ("`shooter` with a budget of 20, against none", 1.5),
    "growth": ("`open-world` at ten times the size", 12),
    "ids/open-world": ("`open-world` with random ids, against dense ones", 2),
    "ids/features": ("A fifth of `features` with random ids, against dense ones", 2),
    "feature/spaces": ("Spaces of 500 identities, against one space", 1.5),
    "feature/tiers": ("Three tiers, against none", 1.5),
    "feature/range-scale": ("One identity with a range scale of 100, against none", 1.1),
    "feature/team-of-5": ("Teams of 5, against one player with the same anchors", 1.1),
    "feature/team-of-20": ("Teams of 20, against one player with the same anchors", 1.1),
    "feature/cone": ("A turning cone on each player, against the distance rule of its range", 1.5),
    "feature/cap": ("A cap of 50 in a crowd of 2,000, against none", 1),
    "feature/links": ("Links on a tenth of the objects, against none", 1.3),
    "shape/volumes": ("10,000 volumes, against distance", 2),
    "shape/reach": ("A reach polygon on each player, against distance", 2),
    "sight/detail": ("Line of sight with ten times the triangles", 2),
    "lookup/visible": ("Walking `visible`, against plain vectors", 3),
    "lookup/observers": ("Walking `observers`, against plain vectors", 6),
    "zones/mirroring": ("A node with a tenth of its objects in the halo, against a plain engine", 1.3),
}


def at_most(what: str, figure: float, limit: float, unit: str = "x") -> list[str]:
    return [what, number(figure) + unit, f"at most {limit:.3g}{unit}", "met" if figure <= limit else "**missed**"]


def at_least(what: str, figure: float, limit: float, noise: float = 0) -> list[str]:
    near = "within noise" if figure >= limit * (1 - noise) else "**missed**"
    return [what, number(figure) + "x", f"at least {limit:g}x", "met" if figure >= limit else near]


def comparisons(figures: Figures) -> Rows:
    for name, (words, limit) in COMPARISONS.items():
        if name in figures:
            yield at_most(words, against_plain(figures[name]), limit)


def memory(figures: Figures) -> Rows:
    if growth := figures.get("growth"):
        an_object = growth["plain_bytes"] / growth["plain_objects"]
        yield at_most("Bytes an object in `open-world`", an_object, MOST_BYTES_AN_OBJECT, "")
        if parts := figures.get("parts"):
            a_part = (parts["bytes"] - parts["plain_bytes"]) / parts["parts"]
            yield at_most("Bytes for each further part in `prefabs`", a_part, min(an_object, MOST_BYTES_AN_OBJECT), "")
        yield at_most("Memory at ten times the size", growth["bytes"] / growth["plain_bytes"], 12)


def threads(figures: Figures) -> Rows:
    scenes = group(figures, "scene")
    large = [name for name, run in scenes.items() if is_large(run)]
    for words, names, limit, noise in ("large scene", large, 1.6, 0), ("of all", list(scenes), 1, NOISE):
        if names:
            worst = min(names, key=lambda name: speed_up(scenes[name]))
            yield at_least(f"Two threads against one, worst {words} (`{worst}`)", speed_up(scenes[worst]), limit, noise)
    if large:
        worst = max(large, key=lambda name: serial_share(scenes[name]))
        yield at_most(f"Serial share, worst large scene (`{worst}`)", serial_share(scenes[worst]), 5, "%")


def ticks(figures: Figures) -> Rows:
    if features := raced_scenes(figures).get("features"):
        yield at_least("`features`, against the best baseline", lead(features), 2)
    if idle := figures.get("idle"):
        for key, words in ("idle_ms", ""), ("idle_with_always_ms", ", with 10,000 identities that all see"):
            yield at_most(f"An idle tick of `open-world`{words}", 100 * idle[key] / idle["engine_ms"], 1, "%")
    if steady := figures.get("steady"):
        yield at_most("The 99th percentile of 500 ticks, against the median", steady["p99"] / steady["median"], 2)
    if times := figures.get("queries"):
        growth = max(query_growth(times, "reach", moment) for moment in ("ticked", "moved"))
        yield at_most("`reach` in a world ten times the size", growth, 2)


def group_changes(figures: Figures) -> Rows:
    """Each ratio is the worst over a player's change and an identity's, and over both sizes of the other thing."""
    changes, sizes = group(figures, "group"), ("small", "large")

    def worst(pairs: Iterator[tuple[str, str]]) -> float:
        return max((changes[large][key] / changes[large]["pairs"]) / (changes[small][key] / changes[small]["pairs"])
                   for large, small in pairs for key in ("engine_ms", "identity_ms"))

    if len(changes) == len(sizes) ** 2:
        yield at_most("A group change in a world ten times the size",
                      worst((f"large-world/{size}", f"small-world/{size}") for size in sizes), 2)
        yield at_most("A group change for each pair, in a group ten times the size",
                      worst((f"{size}-world/large", f"{size}-world/small") for size in sizes), 2)


def operations(figures: Figures) -> Rows:
    if snapshot := figures.get("snapshot"):
        yield at_most("Saving `open-world`", snapshot["engine_ms"] / 1000, 1, " s")
        yield at_most("Loading it", snapshot["load_ms"] / 1000, 2, " s")
    if small := figures.get("small-engines"):
        yield at_most("Memory of 500 engines of 200 identities, against one with them all",
                      small["bytes"] / small["plain_bytes"], 2)


def updates(figures: Figures) -> Rows:
    for seen, limit in (2000, 3), (200, 1):
        if run := figures.get(f"updates/{seen}"):
            yield at_least(f"Updates with {seen:,} seen, against a scan", 1 / against_plain(run), limit, NOISE)
    if run := figures.get("updates/2000"):
        yield at_most("Bytes for each seen pair, with updates", run["bytes"] / run["pairs"], 16, "")


def sight(figures: Figures) -> Rows:
    for name, words, limit in ("all", "all walk", 3), ("tenth", "a tenth walks", 20):
        for suffix, rays in ("", "nine rays"), ("_one_ray", "one ray"):
            if run := figures.get(f"sight/{name}{suffix}"):
                what = f"Line of sight when {words}, with {rays} a pair, against Embree"
                yield at_least(what, 1 / against_plain(run), limit)
    if run := figures.get("sight/spaces"):
        yield at_most("Memory of a level in each of 2,000 further spaces, against the first",
                      100 * run["further_bytes"] / run["first_bytes"], 1, "%")


def zones(figures: Figures) -> Rows:
    if (few := figures.get("zones/nodes/9")) and (many := figures.get("zones/nodes/36")):
        for key, words in ("busiest_ms", "The busiest node's time"), ("bytes", "A node's traffic"):
            yield at_most(f"{words} among 36 nodes, against 9", many[key] / few[key], 1.5)


def rows(figures: Figures) -> list[list[str]]:
    return [row for kind in (comparisons, memory, threads, ticks, group_changes, operations, updates, sight, zones)
            for row in kind(figures)]
