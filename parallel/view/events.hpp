// The changes to one view, before they are put in order.
#pragma once

#include <cstddef>

#include "core/pool.hpp"
#include "core/slots.hpp"
#include "purview/ids.hpp"

namespace purview::detail {

struct NewTier {
    Slot slot = none;
    unsigned tier = 0;
};

struct Events {
    explicit Events(Pool& pool)
        : entered{&pool},
          exited{&pool},
          despawned{&pool},
          tiers{&pool},
          strangers{&pool},
          appeared{&pool},
          vanished{&pool} {}

    /// In no order.
    Vector<Slot> entered, exited, despawned;
    Vector<NewTier> tiers;
    /// Whether any of those is not plain, so that ids alone do not give their order.
    bool has_kin = false;

    /// In order. See `ViewExtras::strangers`.
    Vector<IdentityId> strangers;
    /// The heads of objects, in order.
    Vector<Slot> appeared, vanished;

    [[nodiscard]] bool empty() const {
        return entered.empty() && exited.empty() && despawned.empty() && tiers.empty() && strangers.empty();
    }
    void clear() {
        entered.clear();
        exited.clear();
        despawned.clear();
        tiers.clear();
        has_kin = false;
        strangers.clear();
        appeared.clear();
        vanished.clear();
    }
};

}  // namespace purview::detail
