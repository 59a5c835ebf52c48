"""The tables of docs/performance.md and README.md. Each takes all the figures, and leaves out what was not measured."""

import targets
from figures import (BASELINES, Figures, Run, against_plain, finished, group, is_large, lead, number, query_growth,
                     raced_scenes, serial_share, speed_up)

UNMEASURED = "Not measured yet: run `scripts/bench`."
# The scenes of the README. Those that are built as games build them come first, in every table.
HEADLINES = {
    "shooter": "squads, gear, cars, bullets",
    "prefabs": "components and gear",
    "skirmish": "components, tiers, single moves",
    "login-storm": "budgets and tiers",
    "mmo": "nearly every feature",
    "open-world": "one identity an object",
    "night": "the same, mostly at rest",
}
SHAPES = {
    "volumes": "10,000 volumes",
    "volumes-alone": "The same, with all else hidden and at rest",
    "reach": "A reach polygon on each player",
    "camera": "250 cameras of four players",
}
QUERIES = {name: f"`{name}`" for name in ("reach", "within_sphere", "within_box", "nearest")}
QUERIES["first"] = "The first query"
MOMENTS = {"ticked": "after a tick", "moved": "after all has moved"}


def table(header: list[str], rows: list[list[str]]) -> str:
    """The first column is text, and the rest are aligned as numbers."""
    lines = [header, ["---"] + ["---:"] * (len(header) - 1), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines) if rows else UNMEASURED


def in_order(scenes: Figures) -> Figures:
    return {name: scenes[name] for name in (*HEADLINES, *sorted(scenes)) if name in scenes}


def size(scene: Run) -> list[str]:
    return [f"{scene['identities']:,.0f}", f"{scene['players']:,.0f}"]


def headline(figures: Figures) -> str:
    """The worst scene has a row, whether or not it is a headline."""
    raced = raced_scenes(figures)
    if not raced:
        return UNMEASURED
    worst = min(raced, key=lambda name: lead(raced[name]))
    labels = {name: f"`{name}`: {words}" for name, words in HEADLINES.items() if name in raced}
    labels[worst] = labels.get(worst, f"`{worst}`") + f" (**the worst of {len(raced)}**)"
    return table(["Scene", "Identities", "Players", "Times as fast"], [
        [label, *size(raced[name]), f"**{lead(raced[name]):.1f}x**"] for name, label in labels.items()])


def machine(figures: Figures) -> str:
    machines = sorted({str(run["machine"]) for run in figures.values()})
    return "\n\n".join(f"Measured on: {words}." for words in machines) or UNMEASURED


def baseline_time(scene: Run, baseline: str) -> str:
    if f"{baseline}_ms" not in scene:
        return "–"
    time = number(scene[f"{baseline}_ms"])
    return time if finished(scene, baseline) else f"({time})"


def scenes(figures: Figures) -> str:
    header = ["Scene", "Identities", "Players", "Ticks", *BASELINES.values(), "Purview", "Its worst tick"]
    return table([*header, "Times as fast"], [
        [f"`{name}`", *size(run), f"{run['ticks']:.0f}", *(baseline_time(run, key) for key in BASELINES),
         number(run["engine_ms"]), number(run["worst_tick"]),
         f"**{lead(run):.1f}x**" if name in raced_scenes(figures) else "–"]
        for name, run in in_order(group(figures, "scene")).items()])


def verdicts(figures: Figures) -> str:
    return table(["Target", "Measured", "Limit", "Verdict"], targets.rows(figures))


def threads(figures: Figures) -> str:
    return table(["Scene", "Size", "One thread, ms", "Speed-up with two", "Serial share", "Other calls"], [
        [f"`{name}`", "large" if is_large(run) else "small", number(run["one_thread_ms"]), f"{speed_up(run):.2f}x",
         f"{serial_share(run):.1f}%", f"{100 * run['other_calls_ms'] / run['engine_ms']:.1f}%"]
        for name, run in in_order(group(figures, "scene")).items()])


def shapes(figures: Figures) -> str:
    return table(["Shape", "A tick, ms", "Against distance", "Seen by shape", "Seen by distance"], [
        [SHAPES[name], number(run["engine_ms"]), f"{against_plain(run):.2f}x", number(run["seen"]),
         number(run["plain_seen"])]
        for name, run in group(figures, "shape").items()])


def queries(figures: Figures) -> str:
    times = figures.get("queries", {})
    return table(["Query", "Among 100,000, µs", "Among a million, µs", "Ratio"], [
        [f"{QUERIES[query]}, {words}",
         *(number(1e3 * times[f"{query}_{world}_{moment}_ms"]) for world in ("small", "large")),
         f"{query_growth(times, query, moment):.2f}x"]
        for query in QUERIES for moment, words in MOMENTS.items() if times])


def groups(figures: Figures) -> str:
    return table(["World", "Pairs affected", "A player joins or leaves, µs", "An identity does, µs"], [
        [f"{change['identities']:,.0f} identities", f"{change['pairs']:,.0f}",
         *(number(1e3 * change[key]) for key in ("engine_ms", "identity_ms"))]
        for change in group(figures, "group").values()])


def lookups(figures: Figures) -> str:
    return table(["Lookup", "First walk, ms", "Later walks, ms", "A tick, against one without lookups"], [
        [f"`{name}`", number(walk["first_walk_ms"]), number(walk["engine_ms"]),
         f"{walk['read_tick_ms'] / walk['unread_tick_ms']:.2f}x"]
        for name, walk in group(figures, "lookup").items()])


def calls(figures: Figures) -> str:
    return table(["Burst", "Calls", "Each, ns", "The next tick, ms"], [
        [name.replace("-", " "), f"{burst['calls']:,.0f}", number(1e6 * burst["engine_ms"] / burst["calls"]),
         number(burst["tick_ms"])]
        for name, burst in group(figures, "call").items()])


# By page, and by the name in the markers.
SECTIONS = {
    "README.md": {"headline": headline},
    "docs/performance.md": {"machine": machine, "scenes": scenes, "targets": verdicts, "threads": threads,
                            "groups": groups, "shapes": shapes, "queries": queries, "lookups": lookups, "calls": calls},
}
