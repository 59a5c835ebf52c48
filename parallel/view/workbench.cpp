#include "parallel/view/workbench.hpp"

#include <algorithm>

#include "parallel/audience/anchors.hpp"

namespace purview::detail {

Workbench::Workbench(Machine& parts)
    : machine{parts},
      viewer{.world = &parts.world, .sight = &sight_},
      tiers{parts.pool},
      nominees{&parts.pool},
      indices{&parts.pool},
      covers{&parts.pool},
      spaces{&parts.pool},
      areas{&parts.pool},
      cells{&parts.pool},
      searches{&parts.pool},
      pool_{parts.pool},
      audience_{parts.audience},
      shared_{&parts.pool},
      shots_{&parts.pool},
      sight_{parts.pool},
      index_{&parts.pool},
      suspects_{&parts.pool} {}

void Workbench::begin(ListEdits::Log holder_log) {
    holder_log_ = holder_log;
    viewer.candidates = 0;
    grow_to(index_, machine.pages.bound());
    sight_.clear();
}

void Workbench::open(PlayerSlot player) {
    player_ = player;
    view_ = &audience_.view(player);
    settings_ = &machine.world.settings(player);
    viewer.player = player;
    viewer.own = &view_->anchors;
    viewer.shared = {};
    if (!machine.world.groups().sharing().empty()) borrow_anchors();
    viewer.shots = {};
    if (!machine.cameras.empty()) gather_shots();
    tiers.open(machine.rulebook.has_had_tiers() ? &extras().tiers : nullptr, machine.pages.bound());
    indexed_ = {};
    events->clear();
}

void Workbench::borrow_anchors() {
    // What was measured for the last team is dropped only now and then, since a second team may span both.
    constexpr std::size_t most_kept = 2048;
    const GroupSlot team = audience_.first_team(player_);
    if (std::exchange(last_team_, team) != team && sight_.size() > most_kept) sight_.clear();
    shared_.clear();
    for_each_team(machine.world, player_, [&](const Tie& tie) {
        shared_.push_back(&machine.teams[tie.target]);
        if (tie.is(Role::lender)) viewer.own = nullptr;
    });
    viewer.shared = shared_;
}

void Workbench::gather_shots() {
    shots_.clear();
    machine.cameras.list_shots(player_, shots_);
    viewer.shots = shots_;
}

std::uint32_t Workbench::look_up(const Vector<Holding>& part, PageId page) {
    constexpr std::size_t long_part = 48;
    // A part that is about to be tidied whole is walked anyway.
    if (part.size() >= long_part && !untidy_[number_of(part)])
        return extras().tables[number_of(part)].find(std::span{part}, page);
    index(part, [](const Holding& /*holding*/, std::uint32_t /*index*/) {});
    return index_[page];
}

void Workbench::note_index(const Vector<Holding>& part, PageId page, std::uint32_t at) {
    index_[page] = at;
    if (view_->extras) view_->extras->tables[number_of(part)].note(page, at);
}

Holding& Workbench::add(PageId page) {
    Vector<Holding>& part = part_for(page);
    suspects_.push_back(page);
    note_index(part, page, static_cast<std::uint32_t>(part.size()));
    return part.emplace_back(Holding{.page = page, .shelf = machine.pages[page].shelf & 0x3FFFFFFF});
}

void Workbench::close() {
    for (const PageId page : suspects_) tidy(page);
    suspects_.clear();
    if (untidy_[0]) tidy(view_->flat);
    if (untidy_[1]) tidy(view_->near);
    untidy_ = {};
    tiers.close();
}

inline bool Workbench::review(Holding& holding) const {
    // Kin are always decided one by one, so their fixed bits only save time, and need not be kept.
    const bool needed = holding.covered != 0 || holding.seen != 0 ||
                        (holding.fixed != 0 && (holding.fixed & ~machine.pages[holding.page].kin) != 0);
    if (needed && holding.registered == 0) holder_log_.add(holding.page, player_);
    if (!needed && holding.registered != 0) holder_log_.remove(holding.page, player_);
    holding.registered = 1;
    return needed;
}

// A small part is tidied whole, which also groups it by shelf again. A large one must not pay for its size.
void Workbench::tidy(PageId page) {
    constexpr std::size_t small = 32;
    Vector<Holding>& part = part_for(page);
    if (part.size() <= small) mark_untidy(part);
    if (untidy_[number_of(part)]) return;
    Holding* const holding = find(page);
    if (holding == nullptr || review(*holding)) return;
    note_index(part, part.back().page, static_cast<std::uint32_t>(holding - part.data()));
    *holding = part.back();
    part.pop_back();
}

void Workbench::tidy(Vector<Holding>& part) {
    if (view_->extras) view_->extras->tables[number_of(part)].discard();
    auto kept = part.begin();
    for (Holding& holding : part) {
        if (review(holding)) *kept++ = holding;
    }
    part.erase(kept, part.end());
    if (part.capacity() > (4 * part.size()) + 32) part.shrink_to_fit();

    const auto shelf = [](const Holding& holding) -> ShelfId { return holding.shelf; };
    if (!std::ranges::is_sorted(part, {}, shelf)) std::ranges::sort(part, {}, shelf);
}

}  // namespace purview::detail
