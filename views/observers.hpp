// Who sees an identity. Ticks keep nothing for this: it is read from the views of those who hold the identity's page.
#pragma once

#include <mutex>
#include <span>

#include "views/player_views.hpp"

namespace purview::detail {

class Observers {
public:
    Observers(Pool& pool, const World& world, const Index& index, const PlayerViews& views)
        : world_{world},
          index_{index},
          views_{views},
          paired_{pool},
          paired_slots_{&pool},
          memory_{pool},
          found_{pool},
          holders_{pool} {}

    /// The player has got a pair between ticks, and may not hold the identity's page.
    void note_pair(Slot slot, PlayerSlot player);

    /// Calls `visit(player)` for at least those who see the identity.
    template <class Visit>
    void for_each_candidate(Slot slot, Visit visit) const {
        if (const Place place = index_.lanes.place_of(slot); place != none)
            std::ranges::for_each(index_.pages.details(page_of(place)).holders, visit);
        std::ranges::for_each(paired_[slot], visit);
    }

    /// In ascending id, and valid until `forget`. Safe from many threads.
    std::span<const PlayerId> read(Slot slot);

    /// A view has changed.
    void forget();
    void end_tick();

private:
    /// One who holds a page.
    struct Holder {
        PlayerId id;
        Mask seen = 0, split = 0;
        PlayerSlot player = none;
    };
    /// What has been worked out since the last `forget`.
    template <class Item>
    struct Cached {
        Item* items = nullptr;
        std::uint32_t size = 0, generation = 0;
    };

    /// In ascending id.
    std::span<const Holder> holders_of(PageId page);

    const World& world_;
    const Index& index_;
    const PlayerViews& views_;
    SideTable<Vector<PlayerSlot>, Slot> paired_;
    Vector<Slot> paired_slots_;

    std::mutex mutex_;
    Arena memory_;
    bool is_used_ = false;
    std::uint32_t generation_ = 1;
    /// By slot, and by page.
    ChunkedArray<Cached<PlayerId>, Slot> found_;
    ChunkedArray<Cached<Holder>, PageId> holders_;
};

}  // namespace purview::detail
