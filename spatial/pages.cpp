#include "spatial/pages.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <memory>
#include <new>

#include "core/route.hpp"

namespace purview::detail {
namespace {

constexpr std::size_t most_pages = Route::nowhere / page_lanes;
constexpr unsigned pages_a_mask = 64;
/// Those that have a mask in `Page::traits`.
constexpr Mask masked_traits = bit_of(trait_masks) - 1;

bool is_uniform(const LaneRules& rules, Mask lanes) {
    const unsigned first = first_lane(lanes);
    for (; lanes != 0; lanes &= lanes - 1) {
        const unsigned lane = first_lane(lanes);
        if (rules.rule_set[lane] != rules.rule_set[first] || rules.scale[lane] != rules.scale[first]) return false;
    }
    return true;
}

}  // namespace

Pages::Pages(Pool& pool) : pool_{pool}, pages_{pool}, details_{pool}, changes_{&pool}, free_{pool} {}

PageId Pages::create(unsigned lanes) {
    if (free_.empty()) {
        if (bound_ == most_pages) throw std::bad_alloc{};
        pages_.edit(bound_);
        details_.edit(bound_);
        grow_to(changes_, round_up(std::size_t{bound_} + 1, pages_a_mask));
        free_.push(bound_);
        ++bound_;
    }
    const PageId id = free_.pop();
    set_capacity(pages_[id], static_cast<unsigned>(divide_up(lanes, octet_lanes)));
    return id;
}

void Pages::destroy(PageId id) {
    Page& page = pages_[id];
    assert((page.occupied | page.leaving) == 0 && !page.listed);
    set_capacity(page, 0);
    if (page.mixed) make_uniform(page);
    if (page.bundles != nullptr) std::pmr::polymorphic_allocator<>{&pool_}.delete_object(page.bundles);
    details_[id].holders.resize(pool_, 0);
    page = {};
    details_[id] = {};
    free_.push(id);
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

void Pages::make_mixed(Page& page) {
    page.lane_rules = std::pmr::polymorphic_allocator<>{&pool_}.new_object<LaneRules>();
    page.lane_rules->rule_set.fill(page.rule_set);
    page.lane_rules->scale.fill(page.scale);
    page.mixed = true;
}

void Pages::make_uniform(Page& page) {
    const unsigned lane = first_lane(page.occupied) % page_lanes;
    page.rule_set = page.lane_rules->rule_set[lane];
    page.scale = page.lane_rules->scale[lane];
    std::pmr::polymorphic_allocator<>{&pool_}.delete_object(std::exchange(page.lane_rules, nullptr));
    page.mixed = false;
}

unsigned Pages::admit(PageId id, const Arrival& arrival, Mask& unset) {
    Page& page = pages_[id];
    assert(page.free_lanes() != 0 && page.partition == arrival.partition);
    const unsigned lane = first_lane(page.free_lanes());
    if (lane >= page.capacity * octet_lanes) set_capacity(page, (lane / octet_lanes) + 1);
    page.store(lane, arrival.position);
    page.octets[lane / octet_lanes].slot[lane % octet_lanes] = arrival.leader;
    page.box.extend(arrival.position);

    unset = bit_of(lane);
    if (page.occupied == 0) {
        page.rule_set = arrival.rule_set;
        page.scale = arrival.scale;
    } else if (!page.mixed && (page.rule_set != arrival.rule_set || page.scale != arrival.scale)) {
        make_mixed(page);
        unset |= page.occupied;
    }
    if (page.mixed) {
        page.lane_rules->rule_set[lane] = arrival.rule_set;
        page.lane_rules->scale[lane] = arrival.scale;
    }
    page.occupied |= bit_of(lane);

    if (arrival.traits != 0) {
        page.any_traits |= arrival.traits;
        if ((arrival.traits & set_of(Trait::link)) != 0) details_[id].linked |= bit_of(lane);
        for_each_lane(arrival.traits & masked_traits, [&](unsigned trait) { page.traits[trait] |= bit_of(lane); });
    }
    if (page.has_any(set_of(Trait::bundle))) {
        if (page.bundles == nullptr)
            page.bundles = std::pmr::polymorphic_allocator<>{&pool_}.new_object<std::array<Bundle*, page_lanes>>();
        (*page.bundles)[lane] = arrival.bundle;
    }
    return lane;
}

Arrival Pages::describe(PageId id, unsigned lane) const {
    const Page& page = pages_[id];
    Arrival arrival{page.slot(lane), page.position(lane), page.bundle(lane),
                    page.partition,  page.scale_of(lane), page.rule_set_of(lane)};
    if (page.any_traits == 0) return arrival;
    if (arrival.bundle != nullptr) arrival.traits = set_of(Trait::bundle);
    if (has_lane(linked(id), lane)) arrival.traits |= set_of(Trait::link);
    arrival.traits |= static_cast<TraitSet>(
        those_of(page.any_traits & masked_traits, [&](unsigned trait) { return has_lane(page.traits[trait], lane); }));
    return arrival;
}

void Pages::add_trait(Place place, Trait trait) {
    Page& page = pages_[page_of(place)];
    page.any_traits |= set_of(trait);
    page.traits[static_cast<std::size_t>(trait)] |= bit_of(place);
}

void Pages::mark_leaving(PageId page, Mask lanes) {
    pages_[page].leaving |= lanes;
    note(page, change::leaving);
}

void Pages::dissolve(Place place) {
    Page& page = pages_[page_of(place)];
    assert(has_lane(page.occupied, lane_of(place)));
    page.occupied &= ~bit_of(place);
    page.leaving |= bit_of(place);
    page.dissolved |= bit_of(place);
    note(page_of(place), change::leaving | change::dissolved);
}

void Pages::release_lanes(PageId id) {
    Page& page = pages_[id];
    assert((page.occupied & page.leaving) == 0);
    const Mask vacated = std::exchange(page.leaving, 0);
    if (has(id, change::dissolved)) page.dissolved = 0;
    if (page.any_traits != 0) {
        const bool has_links = linked(id) != 0 && (details_[id].linked &= ~vacated) != 0;
        const Mask kept = those_of(page.any_traits & masked_traits,
                                   [&](unsigned trait) { return (page.traits[trait] &= ~vacated) != 0; });
        page.any_traits &= static_cast<TraitSet>(kept | set_of(Trait::bundle) | (has_links ? set_of(Trait::link) : 0U));
    }
    if (page.mixed && is_uniform(*page.lane_rules, page.occupied)) make_uniform(page);
    // A spare octet stays, so that a page on the edge is not copied back and forth.
    if (const unsigned needed = octets_for(page.occupied); needed + 2 < page.capacity) set_capacity(page, needed + 1);
}

std::span<const PageId> Pages::list(Changes some, Arena& arena) const {
    constexpr std::uint64_t each_byte = 0x0101010101010101;
    static_assert((change::any | change::untraced) < 128);
    const std::span<PageId> found = arena.array<PageId>(changes_.size());
    std::size_t count = 0;
    for (PageId first{}; first < changes_.size(); first = page_after(first, pages_a_mask)) {
        Mask changed = 0;
        for (unsigned at = 0; at < pages_a_mask; at += sizeof(std::uint64_t)) {
            std::uint64_t word = 0;
            std::memcpy(&word, &changes_[first + at], sizeof word);
            // A bit in each byte that is not 0, and then all eight side by side.
            const std::uint64_t flags = ((word & (each_byte * some)) + (each_byte * 127)) >> 7 & each_byte;
            changed |= flags * 0x0102040810204080 >> 56 << at;
        }
        for_each_lane(changed, [&](unsigned at) { found[count++] = page_after(first, at); });
    }
    return found.first(count);
}

void Pages::forget_changes(std::span<const PageId> changed) {
    for (const PageId page : changed) changes_[page] = 0;
}

}  // namespace purview::detail
