#include "views/marks.hpp"

#include <utility>

namespace purview::detail {

std::span<const PageId> Marks::place(std::span<const Slot> slots) {
    if (slots.empty()) return {};
    grow_to(ranges_, inputs_.index.pages.bound());
    places_.resize(slots.size());
    const bool all_alive = inputs_.world.despawned().empty();
    for (std::size_t index = 0; index < slots.size(); ++index) {
        const bool is_alive = all_alive || inputs_.world.identity(slots[index]).alive();
        const Place place = places_[index] = is_alive ? inputs_.index.lanes.place_of(slots[index]) : none;
        if (!is_alive) continue;
        inputs_.world.prefetch_traffic(slots[index]);
        Range& range = ranges_[page_of(place)];
        if (range.count++ == 0) pages_.push_back(page_of(place));
        range.lanes |= bit_of(place);
    }
    // Each page is filled from its end.
    std::uint32_t end = 0;
    for (const PageId page : pages_) ranges_[page].first = end += ranges_[page].count;
    marks_.resize(end);
    for (std::size_t index = 0; index < slots.size(); ++index) {
        if (places_[index] == none) continue;
        Mark& mark = marks_[--ranges_[page_of(places_[index])].first];
        mark.slot = slots[index];
        mark.lane = static_cast<std::uint8_t>(lane_of(places_[index]));
    }
    return pages_;
}

void Marks::describe(PageId page) {
    static_assert(limits::weight <= 0xFFFF);
    for (Mark& mark : std::span{marks_}.subspan(ranges_[page].first, ranges_[page].count)) {
        const Traffic traffic = inputs_.world.traffic(mark.slot);
        mark.id = inputs_.world.identity_ids()[mark.slot];
        mark.update_bytes = traffic.update_bytes;
        mark.weight = static_cast<std::uint16_t>(traffic.weight);
        mark.rule_set = inputs_.index.pages[page].rule_set_of(mark.lane);
    }
}

void Marks::end_tick() {
    for (const PageId page : pages_) ranges_[page] = {};
    pages_.clear();
    clear_and_trim(marks_);
    clear_and_trim(places_);
}

}  // namespace purview::detail
