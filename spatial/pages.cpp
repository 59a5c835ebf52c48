#include "spatial/pages.hpp"

#include <algorithm>
#include <cstring>
#include <memory>
#include <new>

namespace purview::detail {
namespace {

constexpr std::size_t most_pages = (std::size_t{1} << Home::place_bits) / page_lanes;

constexpr Box everywhere{{-world_edge, -world_edge, -world_edge}, {world_edge, world_edge, world_edge}};

}  // namespace

Pages::Pages(Pool& pool) : pool_{pool}, pages_{&pool}, details_{&pool}, changes_{&pool}, free_{&pool}, homes_{&pool} {}

PageId Pages::create(ShelfId shelf, const Cell& cell, unsigned lanes, bool spatial) {
    if (free_.empty()) {
        const std::size_t count = pages_.size() + 1;
        if (count > most_pages) throw std::bad_alloc{};
        grow_to(pages_, count);
        grow_to(details_, count);
        grow_to(changes_, round_up(count, sizeof(std::uint64_t)));
        free_.reserve(pages_.capacity());
        free_.push_back(static_cast<PageId>(count - 1));
    }
    const PageId id = free_.back();
    free_.pop_back();
    pages_[id].shelf = shelf;
    pages_[id].spatial = spatial;
    if (!spatial) pages_[id].box = everywhere;
    details_[id].cell = cell;
    set_capacity(pages_[id], static_cast<unsigned>(divide_up(lanes, octet_lanes)));
    return id;
}

void Pages::destroy(PageId page) {
    set_capacity(pages_[page], 0);
    details_[page].holders.resize(pool_, 0);
    pages_[page] = {};
    details_[page] = {};
    changes_[page] = Change::unchanged;
    free_.push_back(page);
}

void Pages::set_capacity(Page& page, unsigned capacity) {
    Octet* octets = nullptr;
    if (capacity > 0) {
        octets = static_cast<Octet*>(pool_.allocate(capacity * sizeof(Octet), alignof(Octet)));
        const unsigned kept = std::min<unsigned>(capacity, page.capacity);
        std::uninitialized_value_construct_n(std::uninitialized_copy_n(page.octets, kept, octets), capacity - kept);
    }
    if (page.capacity > 0) pool_.deallocate(page.octets, page.capacity * sizeof(Octet), alignof(Octet));
    page.octets = octets;
    page.capacity = static_cast<std::uint8_t>(capacity);
}

void Pages::add_home(Slot slot) {
    grow_to(homes_, std::size_t{slot} + 1);
    homes_[slot] = {};
}

void Pages::admit(PageId id, Slot slot, Vec3 position, bool kin) {
    Page& page = pages_[id];
    const auto lane = static_cast<unsigned>(std::countr_zero(page.free_lanes()));
    if (lane >= page.capacity * octet_lanes) set_capacity(page, (lane / octet_lanes) + 1);
    store_position(page.x_of(lane), position);
    page.octets[lane / octet_lanes].slot[lane % octet_lanes] = slot;
    page.occupied |= bit_of(lane);
    page.kin |= kin ? bit_of(lane) : 0;
    page.box.extend(position);
    homes_[slot].move_to(place_at(id, lane));
    note(id, Change::admitted);
}

void Pages::trace(std::span<const Write> writes) {
    for (const Write& write : writes) {
        prefetch(pages_[page_of(write.place)].x_of(lane_of(write.place)));
        prefetch(&details_[page_of(write.place)].stirred);
    }
    for (const Write& write : writes) {
        if (!everywhere.contains(write.position)) continue;
        Box& stirred = details_[page_of(write.place)].stirred;
        stirred.extend(pages_[page_of(write.place)].position(lane_of(write.place)));
        stirred.extend(write.position);
    }
}

void Pages::mark_leaving(PageId page, Mask lanes) {
    pages_[page].leaving |= lanes;
    note(page, Change::leaving);
}

void Pages::vacate(Place place) {
    pages_[page_of(place)].occupied &= ~bit_of(place);
    mark_leaving(page_of(place), bit_of(place));
}

void Pages::unsettle(Place place, bool kin) {
    Page& page = pages_[page_of(place)];
    page.kin = kin ? page.kin | bit_of(place) : page.kin & ~bit_of(place);
    page.leaving |= bit_of(place);
    details_[page_of(place)].unsettled |= bit_of(place);
    note(page_of(place), Change::unsettled);
}

std::size_t Pages::count_changed() const {
    std::uint32_t count = 0;
    for (const Change change : changes_) count += static_cast<std::uint32_t>(change) & 1U;
    return count;
}

std::span<const PageId> Pages::list(Change change, Arena& arena) const {
    constexpr PageId stride = sizeof(std::uint64_t);
    const std::uint64_t own_bit_of_each = 0x0101010101010101ULL * std::bit_floor(static_cast<std::uint8_t>(change));
    const std::span<PageId> found = arena.array<PageId>(changes_.size());
    std::size_t count = 0;
    for (PageId first = 0; first < changes_.size(); first += stride) {
        std::uint64_t word = 0;
        std::memcpy(&word, &changes_[first], stride);
        if ((word & own_bit_of_each) == 0) continue;
        for (PageId page = first; page < first + stride; ++page) {
            found[count] = page;
            count += has(page, change) ? 1 : 0;
        }
    }
    return found.first(count);
}

void Pages::release_lanes(PageId id) {
    if (has(id, Change::unsettled)) details_[id].unsettled = 0;
    Page& page = pages_[id];
    page.leaving = 0;
    page.kin &= page.occupied;
    // A spare octet stays, so that a page on the edge is not copied back and forth.
    if (const unsigned needed = octets_for(page.occupied); needed + 2 < page.capacity) set_capacity(page, needed + 1);
}

void Pages::forget_changes() { std::ranges::fill(changes_, Change::unchanged); }

void Pages::end_tick() {
    writes_ = 0;
    most_traced_ = count() / 2;
}

}  // namespace purview::detail
