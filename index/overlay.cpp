#include "index/overlay.hpp"

#include <algorithm>

#include "core/sorted_edits.hpp"

namespace purview::detail {

Overlay::Overlay(Pool& pool, World& world, const Rulebook& rulebook, Pages& pages, const Partitions& partitions,
                 const Lanes& lanes, Moves& moves)
    : pool_{pool},
      world_{world},
      rulebook_{rulebook},
      pages_{pages},
      partitions_{partitions},
      lanes_{lanes},
      moves_{moves},

      loose_{pool},
      touched_{.footprint = {}, .by_name = Vector<Slot>{&pool}} {}

void Overlay::catch_up() {
    if (is_current_.load(std::memory_order_acquire)) return;
    const std::lock_guard lock{mutex_};
    if (is_current_.load(std::memory_order_relaxed)) return;

    moves_.settle();
    if (!reads_journal_) {
        world_.keep_journal(true);
        world_.journal().assign(world_.touched().begin(), world_.touched().end());
        reads_journal_ = true;
    }
    Vector<Slot>& journal = world_.journal();
    sort_unique(journal);
    for (const Slot slot : journal) add_touched(slot);
    journal.clear();
    for (const Slot leader : moves_.strays()) {
        if (world_.identity(leader).alive()) add_followers(world_.carrier(leader));
    }
    moves_.strays().clear();
    is_current_.store(true, std::memory_order_release);
}

void Overlay::add_touched(Slot slot) {
    if (const Place place = lanes_.place_of(slot); place != none) pages_[page_of(place)].dissolved |= bit_of(place);
    if (world_.identity(slot).alive() && world_.carrier(slot) == slot) add_followers(slot);
}

void Overlay::add_followers(Slot carrier) {
    const Hierarchy& hierarchy = world_.hierarchy();
    const Vec3 position = world_.position(carrier);
    hierarchy.walk_followers(carrier, [&](Slot head) {
        const Traits& traits = world_.traits(head);
        loose_.add(traits.space, position, traits.extent, head);
        touched_.extent = std::max(touched_.extent, traits.extent);
        hierarchy.for_each_component(head, [&](Slot slot) {
            const Footprint& own = rulebook_[world_.identity(slot).rule_set].footprint();
            if (is_reached_from_parent(own.search) || world_.links().is_needed(slot)) touched_.by_name.push_back(slot);
            touched_.footprint.add_alternative(
                {.search = own.search, .enter = own.enter * world_.traits(slot).range_scale});
        });
        return true;
    });
}

void Overlay::drop_touched() { reads_journal_ = false; }

void Overlay::end_tick() {
    note_stale();

    if (!std::exchange(reads_journal_, false) && loose_.size() == 0) return;
    loose_.clear();
    touched_.footprint = {};
    touched_.extent = 0;
    clear_and_trim(touched_.by_name);
}

}  // namespace purview::detail
