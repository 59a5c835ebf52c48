#include "rules/anchor_sight.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

namespace purview::detail {

AnchorSight::~AnchorSight() {
    for (const Kept& kept : pages_) release(kept);
}

void AnchorSight::move_to(Vec3 position, std::uint64_t moment, Segments& segments) {
    if (const std::optional<Vec3> before = std::exchange(position_, position); before && *before != position) {
        odometer_ += steps_between(*before, position, segments.gauge);
        rests_from_ = moment + least_rest;
    }
    segments.odometer = odometer_;
    segments.do_eyes_rest = moment >= rests_from_;
}

std::span<const Glance> AnchorSight::glances(std::span<const Probe> probes, std::uint64_t moment,
                                             std::span<Glance> room) {
    prefetch_range(pages_.data(), pages_.size() * sizeof(Kept));
    std::array<Kept*, probe_batch> found;
    std::size_t count = 0;
    // A new page moves those that were found before it.
    for (std::size_t before = SIZE_MAX; std::exchange(before, pages_.size()) != pages_.size();) {
        count = 0;
        std::size_t at = 0;
        for (const Probe& probe : probes) {
            if (probe.lanes == 0) continue;
            Kept& kept = pages_[at = find(*probe.page, at)];
            if (const unsigned lanes = octets_for(probe.page->occupied) * octet_lanes; kept.sight.lanes < lanes)
                grow(kept.sight, lanes);
            kept.sight.idle = 0;
            kept.odometers->prefetch();
            const std::size_t ends = kept.sight.checked_at == odometer_ ? 1 : 2;
            prefetch_range(kept.sight.expiries, ends * kept.sight.lanes * sizeof(Odometer));
            found[count] = &kept;
            room[count++] = {probe.page, probe.lanes, &kept.sight};
        }
    }
    for (std::size_t nth = 0; nth < count; ++nth) {
        room[nth].odometers = found[nth]->odometers->read(*room[nth].page, moment, casting_.gauge);
        room[nth].resting = found[nth]->odometers->resting();
    }
    return room.first(count);
}

void AnchorSight::forget() {
    drop_unused();
    for (Kept& kept : pages_) kept.sight.known = 0;
}

std::size_t AnchorSight::find(const Page& page, std::size_t last) {
    for (std::size_t at = last; at < std::min(last + 4, pages_.size()); ++at) {
        if (pages_[at].page == &page && pages_[at].odometers != nullptr) return at;
    }
    auto found = std::ranges::lower_bound(pages_, &page, {}, &Kept::page);
    if (found == pages_.end() || found->page != &page) found = pages_.insert(found, {&page});
    // Apart from the insertion, as memory may run out in between.
    if (found->odometers == nullptr) found->odometers = &casting_.odometers.use(page);
    return static_cast<std::size_t>(found - pages_.begin());
}

std::size_t AnchorSight::bytes_for(std::size_t lanes) const {
    return lanes * ((2 * sizeof(Odometer)) + (casting_.blockers_a_lane * sizeof(Blocker)) + 1);
}

void AnchorSight::free_arrays(const PageSight& sight) {
    if (sight.lanes != 0) casting_.pool.deallocate(sight.expiries, bytes_for(sight.lanes), cache_line);
}

void AnchorSight::grow(PageSight& sight, std::size_t lanes) {
    const PageSight old = sight;
    void* next = casting_.pool.allocate(bytes_for(lanes), cache_line);
    const auto extended = [&]<class Item>(Item* items, std::size_t each) {
        Item* const first = static_cast<Item*>(next);
        Item* const added = std::uninitialized_copy_n(items, old.lanes * each, first);
        next = std::uninitialized_value_construct_n(added, (lanes - old.lanes) * each);
        return first;
    };
    sight.expiries = extended(old.expiries, 1);
    extended(old.anchor_expiries(), 1);
    sight.blockers = extended(old.blockers, casting_.blockers_a_lane);
    sight.clear_rays = extended(old.clear_rays, 1);
    sight.lanes = static_cast<std::uint16_t>(lanes);
    free_arrays(old);
}

void AnchorSight::release(const Kept& kept) {
    if (kept.odometers != nullptr) --kept.odometers->users;
    free_arrays(kept.sight);
}

void AnchorSight::drop_unused() {
    constexpr unsigned most_idle = 2;
    for (Kept& kept : pages_) {
        if (++kept.sight.idle > most_idle) release(kept);
    }
    std::erase_if(pages_, [](const Kept& kept) { return kept.sight.idle > most_idle; });
}

}  // namespace purview::detail
