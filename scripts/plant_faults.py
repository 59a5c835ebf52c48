"""Plants faults in a copy of the engine, one at a time, and shows which test catches each."""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
# The named tests, less the slow ones on limits, and then the random games.
TESTS = [("engine_tests", "~an engine holds*"), ("sequence_tests", "~[large]")]
ZONE_TESTS = [("zones/zone_tests", "*"), ("zones/zone_process_tests", "*")]


class Fault(NamedTuple):
    name: str
    file: str
    right: str
    wrong: str


FAULTS = [
    Fault("`<` for `<=` at the edge of a range", "spatial/distances-inl.hpp",
          "hn::Le(each, splat(limit))", "hn::Lt(each, splat(limit))"),
    Fault("The dead zone is lost", "rules/distance.cpp",
          "squared_limit((rule_.distance + rule_.dead_zone) * scale", "squared_limit(rule_.distance * scale"),
    Fault("The lists are swapped at spawn", "core/world.cpp",
          "options.whitelist)\n        change_role", "options.blacklist)\n        change_role"),
    Fault("A seen bit does not follow a relocation", "views/follow.cpp",
          "page.seen |= lane;", ""),
    Fault("A list's bit does not follow a relocation", "views/follow.cpp",
          "has_lane(from.columns->any(), lane)", "lane == page_lanes"),
    Fault("A new page wakes no one", "parallel/ticker.cpp", "wake_for_new_pages(players_);", ""),
    Fault("A hidden parent hides nothing", "views/parents.cpp",
          "update.works[child.work].wanted &= ~bit_of(child.lane);", ""),
    Fault("An exception rests although it is within range", "views/sweep.cpp",
          "is_remote = view.covered == 0 && ", "is_remote = "),
    Fault("A part with rules of its own shares its wearer's lane", "index/lane_planner.cpp",
          " || identity.rule_set != world_.identity(wearer).rule_set", ""),
    Fault("An anchor's new layer goes unnoticed", "core/world.cpp",
          "(layer);\n        touch_anchor(slot);", "(layer);\n        touch(slot);"),
    Fault("A box's face is outside it", "core/solid.cpp", "local.abs() <= ", "local.abs() < "),
    Fault("A query misses what has just moved", "index/overlay.cpp",
          "    moves_.settle();\n", ""),
    Fault("A batch moves the lanes that it leaves out", "spatial/moves-inl.hpp",
          "hn::IfThenElse(has_move, values, old)", "hn::IfThenElse(has_move, values, values)"),
    Fault("A sleeper is not told where a move began", "index/moves.cpp", "details.moved_area.extend(from);", ""),
    Fault("A budget counts a lane's gear as nothing", "views/backlog.cpp", "further += page.objects(lane) - 1;", ""),
    Fault("A snapshot forgets a camera's zoom", "views/cameras.cpp", "rigs_.edit(group).zoom = zoom;", ""),
    Fault("A face ends at the wrong edges", "spatial/triangles-inl.hpp", "offset_of(0, per_p)", "offset_of(1, per_p)"),
    Fault("An answer outlasts the rest of its target", "spatial/ray_kernels.cpp",
          "(pivot == Pivot::target ? 0 : lasts)", "lasts"),
    # Against the promises of zones, in their order.
    Fault("What a teleported player saw stays behind", "zones/transfers.cpp",
          "if (!is_mirrored_on(to, id, tiles))", "if (!is_mirrored_on(to, id, tiles) && players.empty())"),
    Fault("What lingers beyond the halo is not mirrored", "zones/mirror.cpp",
          "if (found->second > zone_.ticks)", "if (found->second == 0)"),
    Fault("A far frame is not waited for", "zones/roll_call.cpp",
          "if (frame.to == self_) senders_.push_back(frame.from);", ""),
    Fault("A player stops lending when it is handed over", "zones/trees.cpp",
          "loan == zone.ledger.loans.end() ?",
          "loan == zone.ledger.loans.end() || loan->second.node == zone.config.node ?"),
    Fault("What was handed over goes with the scenery", "zones/ghosts.cpp",
          "std::max(ledger_.entries[slot].orphaned_at, zone_.ticks + grace)", "zone_.ticks + grace"),
    Fault("A link passes to the next life of an id", "zones/trees.cpp",
          "zone.ledger.life_of(needs.id) == needs", "zone.engine.contains(needs.id)"),
    Fault("A node resumes with what it had handed over", "zones/journal.cpp",
          "history.front().sequence + 1}", "*end}"),
    Fault("A node resumes without what came since its checkpoint", "zones/journal.cpp",
          "applied_ = saved.applied;", "applied_ = *end;"),
    Fault("A node resumes with its hand-offs in the stream's order", "zones/journal.cpp",
          "<= entry.transfer.bookmark.applied", "< entry.sequence"),
    Fault("A restart takes a hand-off in place of the node's own identity", "zones/node.cpp",
          " && !transfers.clash_in(journal.next()->transfer)", ""),
    Fault("A replaced node writes past the fence", "zones/journal.cpp",
          "other->header.term > term_", "other->header.term == 0"),
    Fault("A gap in the frames goes unnoticed", "zones/peers.cpp",
          "header.serial == peer.received + 1", "header.serial > peer.received"),
    Fault("A lost node's ghosts stay", "zones/tick.cpp",
          "if (event.kind == EventKind::node_lost) ghosts.lose(event.node);", ""),
    Fault("A frame under an old lease is applied", "zones/peers.cpp",
          "header.term == peers_[header.from.value].term", "header.term <= peers_[header.from.value].term"),
    Fault("An oversized frame is taken", "zones/peers.cpp", "*piece, config_.world.frame_bytes", "*piece, UINT64_MAX"),
]


def planted(fault: Fault) -> str:
    text = (ROOT / fault.file).read_text(encoding="utf-8")
    if text.count(fault.right) != 1:
        sys.exit(f"{fault.file} must have '{fault.right}' exactly once, for the fault: {fault.name}")
    return text.replace(fault.right, fault.wrong)


def tests_for(fault: Fault) -> list[tuple[str, str]]:
    return ZONE_TESTS if fault.file.startswith("zones/") else TESTS


def copy_sources(copy: Path) -> None:
    """Leaves alone what is the same, so that a second run builds little."""
    listed = subprocess.run(["git", "ls-files", "-z"], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    for name in filter(None, listed.split("\0")):
        if not (copy / name).exists() or (copy / name).read_bytes() != (ROOT / name).read_bytes():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)


def first_failure(build: Path, tests: list[tuple[str, str]]) -> str:
    """Builds the tests and runs them, and names the one that failed, if any."""
    for program, *selection in tests:
        target = Path(program).name
        subprocess.run(["cmake", "--build", build, "--target", target], stdout=subprocess.DEVNULL, check=True)
        command = [str(build / "tests" / program), "--abort", *selection]
        run = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if run.returncode != 0:
            named = re.search(r"^-{20,}\n(.*?)\n-{20,}$", run.stdout, re.MULTILINE | re.DOTALL)
            return " ".join(named[1].split()) if named else f"{program} ended with status {run.returncode}"
    return ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only check that each fault still fits the source")
    parser.add_argument("--under", default="", metavar="PATH", help="only the faults in this folder or file")
    parser.add_argument("cmake", nargs="*", help="more arguments for configuring the copy, after --")
    arguments = parser.parse_args()
    sources = {fault: planted(fault) for fault in FAULTS if fault.file.startswith(arguments.under)}
    if not sources:
        sys.exit(f"No fault is under {arguments.under}")
    if arguments.check:
        return

    copy = ROOT / "build/faults"
    build = copy / "build/test"
    copy_sources(copy)
    subprocess.run(["cmake", "--preset", "test", *arguments.cmake], cwd=copy, stdout=subprocess.DEVNULL, check=True)
    needed = dict.fromkeys(test for fault in sources for test in tests_for(fault))
    if failed := first_failure(build, list(needed)):
        sys.exit(f"A test fails without any fault: {failed}")

    print("| Fault | First test to fail |\n| --- | --- |")
    missed = 0
    for fault, source in sources.items():
        (copy / fault.file).write_text(source, encoding="utf-8")
        failed = first_failure(build, tests_for(fault))
        shutil.copy(ROOT / fault.file, copy / fault.file)
        print(f"| {fault.name} | {failed or '**none**'} |", flush=True)
        missed += not failed
    sys.exit(f"{missed} of the faults went unnoticed" if missed else 0)


main()
