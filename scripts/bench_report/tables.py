"""The tables of docs/performance.md. Each takes all the figures, by benchmark, and leaves out what was not measured."""

import math
from collections.abc import Iterator

CONTENDERS = {"every_pair": "Every pair", "nanoflann": "nanoflann", "hash_grid": "Hash grid", "engine": "Purview"}
# Two runs of the same work differ by about this much.
NOISE = 0.03
# What each is compared with, and the limit on the ratio of their times.
FEATURES = {
    "spaces": ("2,000 spaces of 500 identities against one of a million", 1.5),
    "tiers": ("Three tiers against none", 1.5),
    "range-scale": ("One identity with a range scale of 100 against none", 1.1),
}
SIZES = ("small", "large")
# Each is compared with a distance rule of the same bounding size. Those without a limit are no targets.
SHAPES = {
    "volumes": ("10,000 volumes", 2),
    "volumes-alone": ("The same, with all else hidden and at rest", None),
    "reach": ("A 32-vertex reach polygon on each of 1,000 players", 2),
    "camera": ("250 cameras of four players", None),
}
QUERIES = {name: f"`{name}`" for name in ("reach", "within_sphere", "within_box", "nearest")}
QUERIES["first"] = "The first query"
MOMENTS = {"ticked": "after a tick", "moved": "after all has moved"}


def number(value):
    """Three significant digits, but every digit of a whole part."""
    if value == 0:
        return "0"
    return f"{value:,.{max(0, 2 - math.floor(math.log10(abs(value))))}f}"


def group(figures, prefix):
    return {name.partition("/")[2]: values for name, values in figures.items() if name.startswith(prefix + "/")}


def table(header, rows):
    """The first column is text, and the rest are aligned as numbers."""
    lines = [header, ["---"] + ["---:"] * (len(header) - 1), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def is_large(scene):
    return scene["identities"] >= 200_000 or scene["players"] >= 10_000


def speed_up(threaded):
    return threaded["one_thread_ms"] / threaded["engine_ms"]


def serial_share(threaded):
    """In percent of set_positions and tick. The other calls are the caller's, one at a time."""
    return 100 * threaded["serial_ms"] / (threaded["engine_ms"] - threaded["other_calls_ms"])


def at_most(what, figure, limit, unit="x"):
    return [what, number(figure) + unit, f"at most {limit:g}{unit}", "met" if figure <= limit else "**missed**"]


def at_least(what, figure, limit, noise=0.0):
    near = "within noise" if figure >= limit * (1 - noise) else "**missed**"
    return [what, number(figure) + "x", f"at least {limit:g}x", "met" if figure >= limit else near]


def cost_targets(figures):
    if idle := figures.get("idle"):
        for key, words in ("idle_ms", ""), ("idle_with_always_ms", ", with 10,000 identities always visible"):
            yield at_most(f"Idle tick against an open-world tick{words}", 100 * idle[key] / idle["engine_ms"], 1, "%")
    if features := figures.get("scene/features"):
        yield at_most("`features` against the hash grid", features["engine_ms"] / features["hash_grid_ms"], 0.5)
    for name, ids in group(figures, "ids").items():
        yield at_most(f"Random against dense ids, `{name}`", ids["random_ids_ms"] / ids["engine_ms"], 2)
    for name, limit in ("visible", 3), ("observers", 6):
        if walk := figures.get(f"lookup/{name}"):
            yield at_most(f"Walking `{name}` against plain vectors", walk["engine_ms"] / walk["plain_ms"], limit)
    if steady := figures.get("steady"):
        yield at_most("p99 against the median of 1,000 open-world ticks", steady["p99"] / steady["median"], 2)
        yield at_most("Calls of `operator new` in those ticks", steady["allocations"], 0, "")
    if growth := figures.get("growth"):
        yield at_most("Time at ten times the size", growth["tenfold_ms"] / growth["engine_ms"], 15)
        yield at_most("Memory at ten times the size", growth["tenfold_bytes"] / growth["bytes"], 11)
        yield at_most("Bytes an identity in open-world", growth["bytes"] / growth["identities"], 128, "")


def against_plain(run):
    return run["engine_ms"] / run["plain_ms"]


def group_targets(changes):
    """Each ratio is the worst over a player's change and an identity's, and over both sizes of the other thing."""
    def worst(pairs):
        return max((changes[large][key] / changes[large]["pairs"]) / (changes[small][key] / changes[small]["pairs"])
                   for large, small in pairs for key in ("engine_ms", "identity_ms"))

    if len(changes) == len(SIZES) ** 2:
        yield at_most("A group change in a world ten times the size",
                      worst((f"large-world/{size}", f"small-world/{size}") for size in SIZES), 2)
        yield at_most("A group change for each pair, in a group ten times the size",
                      worst((f"{size}-world/large", f"{size}-world/small") for size in SIZES), 2)


def feature_targets(figures):
    for name, run in group(figures, "feature").items():
        words, limit = FEATURES[name]
        yield at_most(words, against_plain(run), limit)
    yield from group_targets(group(figures, "group"))
    for members, run in group(figures, "vision").items():
        yield at_most(f"Distances measured for a team of {members} against a team of 1",
                      run["candidates"] / run["plain_candidates"], 1.1)


def query_growth(times: dict[str, float], query: str, moment: str) -> float:
    return times[f"{query}_large_{moment}_ms"] / times[f"{query}_small_{moment}_ms"]


def shape_targets(figures: dict[str, dict]) -> Iterator[list[str]]:
    for name, run in group(figures, "shape").items():
        words, limit = SHAPES[name]
        if limit:
            yield at_most(f"{words} against distance", against_plain(run), limit)
    if times := figures.get("queries"):
        yield at_most("`reach` in a world ten times the size",
                      max(query_growth(times, "reach", moment) for moment in MOMENTS), 2)


def thread_targets(figures):
    runs = group(figures, "threads")
    large = {name: run for name, run in runs.items() if is_large(run)}
    small = {name: run for name, run in runs.items() if not is_large(run)}
    for size, scenes, limit, noise in ("large", large, 1.6, 0), ("small", small, 1, NOISE):
        if scenes:
            worst = min(scenes, key=lambda name: speed_up(runs[name]))
            title = f"Two threads against one, worst {size} scene (`{worst}`)"
            yield at_least(title, speed_up(runs[worst]), limit, noise)
    if large:
        worst = max(large, key=lambda name: serial_share(runs[name]))
        yield at_most(f"Serial share of a tick, worst large scene (`{worst}`)", serial_share(runs[worst]), 5, "%")


def targets(figures):
    return table(["Target", "Measured", "Limit", "Verdict"],
                 [*cost_targets(figures), *feature_targets(figures), *shape_targets(figures), *thread_targets(figures)])


def machine(figures):
    return "\n\n".join(f"Measured on: {words}." for words in sorted({values["machine"] for values in figures.values()}))


def scenes(figures):
    header = ["Scene", "Identities", "Players", *(f"{label}, ms" for label in CONTENDERS.values()), "Against the grid"]
    return table(header, [
        [f"`{name}`", f"{run['identities']:,.0f}", f"{run['players']:,.0f}",
         *(number(run[f"{key}_ms"]) for key in CONTENDERS), f"**{run['hash_grid_ms'] / run['engine_ms']:.1f}x**"]
        for name, run in group(figures, "scene").items()])


def threads(figures):
    header = ["Scene", "Size", "1 thread, ms", "2 threads, ms", "Speed-up", "Serial share", "Other calls, ms"]
    return table(header, [
        [f"`{name}`", "large" if is_large(run) else "small", number(run["one_thread_ms"]), number(run["engine_ms"]),
         f"{speed_up(run):.2f}x", f"{serial_share(run):.1f}%", f"{run['other_calls_ms']:.3f}"]
        for name, run in group(figures, "threads").items()])


def features(figures):
    runs = {FEATURES[name][0]: run for name, run in group(figures, "feature").items()}
    runs |= {f"A team of {members} against a team of 1, with the same 5 anchors": run
             for members, run in group(figures, "vision").items()}
    return table(["Comparison", "With, ms", "Without, ms", "Ratio", "Distances with", "Distances without"], [
        [words, number(run["engine_ms"]), number(run["plain_ms"]), f"{against_plain(run):.2f}x",
         f"{run['candidates']:,.0f}", f"{run['plain_candidates']:,.0f}"]
        for words, run in runs.items()])


def shapes(figures: dict[str, dict]) -> str:
    return table(["Shape", "Shape, ms", "Distance, ms", "Ratio", "Seen by shape", "Seen by distance"], [
        [SHAPES[name][0], number(run["engine_ms"]), number(run["plain_ms"]), f"{against_plain(run):.2f}x",
         number(run["seen"]), number(run["plain_seen"])]
        for name, run in group(figures, "shape").items()])


def queries(figures: dict[str, dict]) -> str:
    times = figures.get("queries", {})
    return table(["Query", "Among 100,000, µs", "Among a million, µs", "Ratio"], [
        [f"{QUERIES[query]}, {words}", *(number(1e3 * times[f"{query}_{size}_{moment}_ms"]) for size in SIZES),
         f"{query_growth(times, query, moment):.2f}x"]
        for query in QUERIES for moment, words in MOMENTS.items() if times])


def groups(figures):
    return table(["World", "Pairs affected", "A player joins or leaves, µs", "An identity does, µs"], [
        [f"{change['identities']:,.0f} identities", f"{change['pairs']:,.0f}",
         *(number(1e3 * change[key]) for key in ("engine_ms", "identity_ms"))]
        for change in group(figures, "group").values()])


def lookups(figures):
    header = ["Lookup", "Walk, ms", "Plain vectors, ms", "First walk, ms", "Tick if unread, ms", "Upkeep a tick, ms"]
    return table(header, [
        [f"`{name}`", *(number(walk[key]) for key in ("engine_ms", "plain_ms", "first_walk_ms", "unread_tick_ms")),
         number(walk["read_tick_ms"] - walk["unread_tick_ms"])]
        for name, walk in group(figures, "lookup").items()])


def calls(figures):
    return table(["Burst", "Calls", "Each, ns", "The next tick, ms"], [
        [name.replace("-", " "), f"{burst['calls']:,.0f}", number(1e6 * burst["engine_ms"] / burst["calls"]),
         number(burst["tick_ms"])]
        for name, burst in group(figures, "call").items()])


def kernels(figures):
    return table(["Instruction set", "Anchors", "Distances a nanosecond"], [
        [*name.split("/"), number(kernel["distances_per_second"] / 1e9)]
        for name, kernel in group(figures, "kernel").items()])


def picture(_figures):
    return "![Milliseconds a tick on each scene, for Purview and the three baselines](performance.svg)"


SECTIONS = {"machine": machine, "chart": picture, "scenes": scenes, "targets": targets, "threads": threads,
            "features": features, "groups": groups, "shapes": shapes, "queries": queries,
            "lookups": lookups, "calls": calls, "kernels": kernels}
