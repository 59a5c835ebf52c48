#include "parallel/machine/ordered_batch.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <utility>

namespace purview::detail {
namespace {

/// Every thread reads the positions in no order, which pays only while they stay in its cache.
constexpr std::size_t most_position_bytes = 1 << 20;
constexpr std::size_t nanoseconds_an_id = 2;
constexpr std::size_t nanoseconds_a_lane = 4;

bool is_worth_gathering(const Machine& machine, std::size_t entries, std::size_t stride) {
    constexpr std::size_t least_entries_a_page = 4;
    return stride == sizeof(Vec3) && entries * stride <= most_position_bytes &&
           2 * entries > machine.world.identity_ids().size() && entries > least_entries_a_page * machine.pages.bound();
}

/// Tells the owners of the anchors among these slots. Returns false if any slot moves with others.
bool note_anchors(Machine& machine, Slot first, std::size_t count) {
    constexpr std::size_t block = 32;
    for (std::span<const Home> homes = machine.pages.homes().subspan(first, count); !homes.empty();) {
        const std::span<const Home> some = homes.first(std::min(block, homes.size()));
        homes = homes.subspan(some.size());
        if (Home::are_alone(some)) continue;
        for (const Home& home : some) {
            if (home.moves_with_others()) return false;
            const auto slot = static_cast<Slot>(&home - machine.pages.homes().data());
            if (home.is_anchor()) machine.audience.note_anchor_written(machine.world.identity(slot).owner);
        }
    }
    return true;
}

/// The slot of the first id, if the rest follow it one by one and each moves alone. Otherwise `none`.
Slot match_slots(Machine& machine, std::span<const IdentityId> ids) {
    const IdTable<IdentityId>& table = machine.world.identity_ids();
    // A free slot would match the id that it last had.
    if (table.size() != table.slot_bound()) return none;
    const Slot first = table.find(ids.front());
    if (first == none || ids.size() > table.size() - first || table[first + 1] != ids[1]) return none;

    std::atomic<bool> matches = true;
    machine.workers.split(ids, nanoseconds_an_id, [&](std::span<const IdentityId> some, unsigned /*worker*/) {
        const Slot slot = first + static_cast<Slot>(some.data() - ids.data());
        if (std::memcmp(some.data(), &table[slot], some.size_bytes()) != 0 || !note_anchors(machine, slot, some.size()))
            matches = false;
    });
    return matches ? first : none;
}

}  // namespace

Gathered gather_ordered_batch(Machine& machine, std::span<const IdentityId> ids, StridedPositions positions) {
    if (!is_worth_gathering(machine, ids.size(), positions.stride)) return {};
    const Slot first = match_slots(machine, ids);
    if (first == none) return {};

    // The kernel reads past each position, so the last is left out.
    const PositionRun run{static_cast<const std::byte*>(positions.first), first, static_cast<Slot>(ids.size() - 1)};
    const std::size_t nanoseconds = ids.size() * nanoseconds_a_lane;
    const std::size_t tasks = machine.workers.tasks_for(nanoseconds);
    const std::span<bool> fetched = machine.scratch.array<bool>(machine.workers.threads());
    std::ranges::fill(fetched, false);
    std::atomic<bool> all_legal = true;
    machine.workers.run(tasks, nanoseconds, [&](std::size_t task, unsigned worker) {
        if (!std::exchange(fetched[worker], true)) load_range(run.positions, run.count * sizeof(Vec3));
        const Slice pages = Slice::of(machine.pages.bound(), task, tasks);
        if (!machine.pages.gather(pages.begin, pages.end, run)) all_legal = false;
    });
    machine.scratch.reset();
    return {run.count, all_legal};
}

}  // namespace purview::detail
