#include "parallel/index/loose_objects.hpp"

#include "core/sorted_edits.hpp"
#include "parallel/index/freshness.hpp"

namespace purview::detail {
namespace {

/// Sorting an entry into a tree costs about as much as scanning it so many times.
constexpr std::size_t scans_a_sort = 64;

}  // namespace

bool LooseObjects::is_loose(Slot slot) const {
    const Place place = pages_.place(slot);
    const Page& page = pages_[page_of(place)];
    return is_object(slot) && ((page.leaving & bit_of(place)) != 0 || !shelves_[page.shelf].has_cells());
}

std::size_t LooseObjects::size() const {
    std::size_t size = unsorted_.size();
    for (const Tree& tree : trees_) size += tree.size;
    return size;
}

void LooseObjects::append(Slot slot, Vec3 position) {
    unsorted_.push_back({position, slot});
    greatest_extent_ = std::max(greatest_extent_, world_.traits(slot).extent);
}

void LooseObjects::add(Slot identity) {
    if (is_loose(identity)) append(identity, pages_.position(identity));
    if (unsorted_.size() > 2 * world_.identity_ids().slots_taken()) drop();
}

void LooseObjects::add_moved(std::span<const IdentityId> ids) {
    // Starting over is cheaper than looking at a batch that is much larger than all there is.
    constexpr std::size_t much = 16;
    if (ids.size() > much * (size() + much)) drop();
    for (const IdentityId id : ids) {
        if (!kept_) return;
        if (const Slot head = world_.find_object(id); head != none)
            world_.hierarchy().for_each_moving_with(head, [&](Slot moved) { note_changed(moved); });
    }
}

void LooseObjects::end_tick() {
    if (kept_ && ++idle_ticks_ > Freshness::ticks_kept) drop();
}

void LooseObjects::drop() {
    kept_ = false;
    unsorted_ = Vector<Entry>{&pool_};
    greatest_extent_ = 0;
    trees_.clear();
    scanned_ = 0;
}

std::shared_lock<std::shared_mutex> LooseObjects::ready() {
    const auto is_due = [&] { return scanned_ > scans_a_sort * (unsorted_.size() + scans_a_sort); };
    std::shared_lock reading{mutex_};
    if (idle_ticks_ != 0) idle_ticks_ = 0;
    if (!unsorted_.empty()) scanned_ += unsorted_.size();
    if (kept_ && !is_due()) return reading;
    reading.unlock();
    {
        const std::lock_guard writing{mutex_};
        if (!kept_) collect();
        if (is_due()) sort_into_trees();
    }
    reading.lock();
    return reading;
}

void LooseObjects::collect() {
    for (PageId id = 0; id < pages_.bound(); ++id) {
        const Page& page = pages_[id];
        if (page.shelf == none) continue;
        const Mask lanes = page.occupied & (shelves_[page.shelf].has_cells() ? page.leaving : ~Mask{0});
        for_each_lane(lanes, [&](unsigned lane) { append(page.slot(lane), page.position(lane)); });
    }
    kept_ = true;
}

void LooseObjects::sort_into_trees() {
    Vector<Slot> slots{&pool_};
    for (const Entry& entry : unsorted_) slots.push_back(entry.slot);
    std::ranges::sort(trees_, std::greater{}, &Tree::size);
    for (; !trees_.empty() && trees_.back().size <= 2 * slots.size(); trees_.pop_back()) {
        trees_.back().entries.for_each_space([&](SpaceId /*space*/, const AnchorSet& entries) {
            for (const Anchor& entry : entries.all()) slots.push_back(entry.slot);
        });
    }
    std::erase_if(slots, [&](Slot slot) { return !is_loose(slot); });
    const auto extent_of = [&](Slot slot) { return ExtentClass::of(world_.traits(slot).extent); };
    sort_unique(slots, [&](Slot slot) { return std::pair{extent_of(slot).exponent, slot}; });

    Vector<PlacedAnchor> entries{&pool_};
    for (auto next = slots.begin(); next != slots.end();) {
        const ExtentClass extent = extent_of(*next);
        entries.clear();
        for (; next != slots.end() && extent_of(*next) == extent; ++next)
            entries.push_back({world_.traits(*next).space, {pages_.position(*next), all_layers, *next}});
        trees_.push_back({extent, entries.size(), Vantage{pool_}});
        trees_.back().entries.assign(pool_, entries);
    }
    unsorted_.clear();
    greatest_extent_ = 0;
    scanned_ = 0;
}

}  // namespace purview::detail
