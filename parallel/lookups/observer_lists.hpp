// What `Engine::observers` reads: for each identity, the players who see it. It exists only while in use.
#pragma once

#include <mutex>
#include <span>

#include "core/small_list.hpp"
#include "parallel/index/freshness.hpp"
#include "parallel/machine/machine.hpp"
#include "parallel/schedule/list_edits.hpp"

namespace purview::detail {

class ObserverLists {
public:
    explicit ObserverLists(Machine& machine) : machine_{machine}, lists_{&machine.pool} {}

    /// In ascending player id. Safe from many threads.
    std::span<const PlayerSlot> read(Slot identity) {
        freshness_.ensure(machine_.ticks, machine_.world.departed().size(), mutex_,
                          [&](bool is_kept) { refresh(is_kept); });
        return identity < lists_.size() ? std::span<const PlayerSlot>{lists_[identity].data(), lists_[identity].size()}
                                        : std::span<const PlayerSlot>{};
    }

    /// Comes before a tick or an evaluation. Returns whether its events must be logged and applied.
    bool prepare();
    void apply(const ListEdits& edits);
    void end_tick() { departures_applied_ = 0; }

private:
    void refresh(bool is_kept);
    void build();
    void remove_departed();

    Machine& machine_;
    Vector<SmallList> lists_;
    /// How many of `World::departed` are off the lists.
    std::size_t departures_applied_ = 0;
    Freshness freshness_;
    std::mutex mutex_;
};

}  // namespace purview::detail
