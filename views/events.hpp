// The changes to one view, before they are put in order.
#pragma once

#include <cstdint>
#include <span>

#include "purview/report.hpp"
#include "spatial/bundle.hpp"

namespace purview::detail {

/// About a whole lane, or about one identity.
struct Event {
    /// Null for one identity.
    const Bundle* bundle = nullptr;
    Slot slot = none;
    std::uint8_t tier = 0;
    /// Whether it is the head of a root, so that its id alone gives its place in a delta.
    bool is_plain = true;
    /// Whether it is about all identities of its objects.
    bool is_whole = false;

    template <class Visit>
    void for_each_slot(Visit visit) const {
        if (bundle == nullptr) {
            visit(slot);
            return;
        }
        for (const Member& member : bundle->members()) visit(member.slot);
    }
};

struct Events {
    explicit Events(Pool& pool)
        : entered{&pool},
          exited{&pool},
          tiers{&pool},
          despawned{&pool},
          unknown_ids{&pool},
          appeared{&pool},
          vanished{&pool},
          reparented{&pool} {}

    /// In no order.
    Vector<Event> entered, exited, tiers;
    Vector<Slot> despawned;
    /// In order. See `ViewExtras::unknown_ids`.
    Vector<IdentityId> unknown_ids;
    /// The heads of objects, in order.
    Vector<Slot> appeared, vanished;
    /// In order.
    Vector<ParentChange> reparented;
    /// In order, and in the report's memory.
    std::span<const Update> updates;

    [[nodiscard]] bool has_more_than_updates() const {
        return !(entered.empty() && exited.empty() && despawned.empty() && tiers.empty() && unknown_ids.empty() &&
                 reparented.empty());
    }
    [[nodiscard]] bool empty() const { return !has_more_than_updates() && updates.empty(); }

    void clear() {
        entered.clear();
        exited.clear();
        tiers.clear();
        despawned.clear();
        unknown_ids.clear();
        appeared.clear();
        vanished.clear();
        reparented.clear();
        updates = {};
    }

    /// Adds what the player must be told of one identity. `has_tiers` is about its rule set.
    template <class State>
    void add_change(Slot slot, const State& before, const State& now, bool has_tiers) {
        const Event event{nullptr, slot, now.tier, false};
        if (before.seen != now.seen) (now.seen ? entered : exited).push_back(event);
        if (now.seen && (before.seen ? before.tier != now.tier : has_tiers)) tiers.push_back(event);
    }

    /// Calls `visit(slot, entered)` for each identity that entered or exited.
    template <class Visit>
    void for_each_flip(Visit visit) const {
        for (const Slot slot : despawned) visit(slot, false);
        for (const Event& event : exited) event.for_each_slot([&](Slot slot) { visit(slot, false); });
        for (const Event& event : entered) event.for_each_slot([&](Slot slot) { visit(slot, true); });
    }
};

}  // namespace purview::detail
