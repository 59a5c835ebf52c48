// What a tick and an evaluation share: workbenches, and turning their events into deltas and index updates.
#pragma once

#include <memory>
#include <optional>

#include "parallel/lookups/observer_lists.hpp"
#include "parallel/lookups/visible_lists.hpp"
#include "parallel/lookups/waking.hpp"
#include "parallel/schedule/list_edits.hpp"
#include "parallel/view/delta_writer.hpp"
#include "parallel/view/lookahead.hpp"
#include "parallel/view/workbench.hpp"
#include "purview/stats.hpp"

namespace purview::detail {

/// What belongs to one worker.
struct Desk {
    explicit Desk(Machine& machine)
        : bench{machine},
          lookahead{machine},
          writer{machine.pool, machine.world},
          events{Events{machine.pool}, Events{machine.pool}},
          spare{&machine.pool},
          crossed{&machine.pool},
          restless{&machine.pool} {
        bench.events = &events.back();
    }

    Workbench bench;
    Lookahead lookahead;
    DeltaWriter writer;
    ListEdits::Log observer_log;
    /// A delta is written one player late, by when the ids that it needs have reached the cache.
    std::array<Events, 2> events;
    Events* unwritten = events.data();
    PlayerSlot unwritten_player = none;
    PlayerDelta* unwritten_delta = nullptr;
    Vector<IdentityId> spare;
    /// See `Waking::count`.
    Vector<Slot> crossed;
    /// The players who must be awake on the next tick, whatever happens.
    Vector<PlayerSlot> restless;
    std::uint64_t woken = 0, entered = 0, exited = 0;
};

class Reporter {
public:
    explicit Reporter(Machine& machine)
        : visible{machine}, observers{machine}, waking{machine}, machine_{machine}, desks_{&machine.pool} {}

    /// Must come before anything is put in the scratch arena.
    void prepare() { logs_observers_ = observers.prepare(); }
    /// Starts a report whose ids live in `ids`, to be made in about so many tasks.
    void begin(Arena& ids, std::size_t tasks);

    Desk& desk(unsigned worker) { return *desks_[worker]; }
    /// Closes the desk's view, and returns whether it changed. If so, `deliver` must follow.
    bool close(Desk& desk) const;
    /// The view's delta is at `delta` after the next `deliver` or `flush`.
    void deliver(Desk& desk, PlayerDelta* delta);
    void flush(Desk& desk);

    /// Brings the indexes from pages and identities to players up to date, and adds the counts to `stats`.
    void finish(Stats& stats);

    /// Comes after `finish`.
    Report report(std::span<const PlayerDelta> deltas, Arena& output);
    /// Comes after the players have been put to sleep.
    void wake_the_restless();
    /// Tells each shelf what was searched on it, for the choice of its broadphase.
    void record_searches();

    VisibleLists visible;
    ObserverLists observers;
    Waking waking;

private:
    Machine& machine_;
    Vector<std::unique_ptr<Desk>> desks_;
    unsigned desks_in_use_ = 0;
    bool logs_observers_ = false;
    /// The first of a custom rule since the last report.
    Status failure_;
    std::optional<ListEdits> holder_edits_, observer_edits_;
};

}  // namespace purview::detail
