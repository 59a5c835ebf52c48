// What a tick and an evaluation share: workbenches, and turning their events into deltas and index updates.
#pragma once

#include <memory>
#include <optional>

#include "parallel/list_edits.hpp"
#include "parallel/lookups/observer_lists.hpp"
#include "parallel/lookups/visible_lists.hpp"
#include "parallel/view/delta_writer.hpp"
#include "parallel/view/workbench.hpp"
#include "purview/stats.hpp"

namespace purview::detail {

class Reporter {
public:
    explicit Reporter(Machine& machine)
        : visible{machine}, observers{machine}, machine_{machine}, desks_{&machine.pool} {}

    /// Must come before anything is put in the scratch arena.
    void prepare() { logs_observers_ = observers.prepare(); }
    /// Starts a report whose ids live in `ids`, to be made in about so many tasks.
    void begin(Arena& ids, std::size_t tasks);

    /// Opens the player's view, lets `change` work on it, and returns what the player must be told.
    template <class ChangeView>
    PlayerDelta update(unsigned worker, PlayerSlot player, ChangeView change) {
        Desk& desk = *desks_[worker];
        desk.bench.open(player);
        change(desk.bench);
        desk.bench.close();
        return desk.bench.events.size() == 0 ? PlayerDelta{} : write_delta(desk);
    }

    /// Brings the indexes from pages and identities to players up to date, and adds the counts to `stats`.
    void finish(Stats& stats);

    /// Tells each shelf what was searched on it, for the choice of its broadphase.
    void record_searches();

    VisibleLists visible;
    ObserverLists observers;

private:
    /// What belongs to one worker.
    struct Desk {
        explicit Desk(Machine& machine) : bench{machine}, writer{machine.pool, machine.world}, spare{&machine.pool} {}
        Workbench bench;
        DeltaWriter writer;
        ListEdits::Log observer_log;
        Vector<IdentityId> spare;
        std::uint64_t entered = 0, exited = 0;
    };

    PlayerDelta write_delta(Desk& desk);

    Machine& machine_;
    Vector<std::unique_ptr<Desk>> desks_;
    unsigned desks_in_use_ = 0;
    bool logs_observers_ = false;
    std::optional<ListEdits> holder_edits_, observer_edits_;
};

[[nodiscard]] inline bool is_empty(const PlayerDelta& delta) { return delta.exited.empty() && delta.entered.empty(); }

}  // namespace purview::detail
