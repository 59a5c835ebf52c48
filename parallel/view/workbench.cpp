#include "parallel/view/workbench.hpp"

#include <algorithm>

namespace purview::detail {

Workbench::Workbench(Machine& parts)
    : machine{parts},
      events{parts.pool},
      nominees{&parts.pool},
      indices{&parts.pool},
      covers{&parts.pool},
      cells{&parts.pool},
      tallies{&parts.pool},
      audience_{parts.audience},
      index_{&parts.pool} {}

void Workbench::begin(ListEdits::Log holder_log) {
    holder_log_ = holder_log;
    viewer.candidates = 0;
    grow_to(index_, machine.pages.bound());
    grow_to(tallies, machine.shelves.bound());
}

void Workbench::open(PlayerSlot player) {
    player_ = player;
    view_ = &audience_.view(player);
    viewer.anchors = &view_->anchors;
    indexed_ = {};
    events.entered.clear();
    events.exited.clear();
    events.despawned.clear();
    events.has_kin = false;
}

Holding& Workbench::add(PageId page) {
    Vector<Holding>& part = part_for(page);
    mark_untidy(part);
    index_[page] = static_cast<std::uint32_t>(part.size());
    return part.emplace_back(Holding{.page = page, .shelf = machine.pages[page].shelf & 0x3FFFFFFF});
}

void Workbench::close() {
    if (untidy_[0]) tidy(view_->flat);
    if (untidy_[1]) tidy(view_->near);
    untidy_ = {};
}

void Workbench::tidy(Vector<Holding>& part) {
    auto kept = part.begin();
    for (Holding& holding : part) {
        // Kin are always decided one by one, so their fixed bits only save time, and need not be kept.
        const bool needed = holding.covered != 0 || holding.seen != 0 ||
                            (holding.fixed != 0 && (holding.fixed & ~machine.pages[holding.page].kin) != 0);
        if (needed && holding.registered == 0) holder_log_.add(holding.page, player_);
        if (!needed && holding.registered != 0) holder_log_.remove(holding.page, player_);
        holding.registered = 1;
        if (needed) *kept++ = holding;
    }
    part.erase(kept, part.end());
    if (part.capacity() > (4 * part.size()) + 32) part.shrink_to_fit();

    const auto shelf = [](const Holding& holding) -> ShelfId { return holding.shelf; };
    if (!std::ranges::is_sorted(part, {}, shelf)) std::ranges::sort(part, {}, shelf);
}

}  // namespace purview::detail
