#include "index/point_index.hpp"

#include <algorithm>
#include <functional>
#include <mutex>

namespace purview::detail {

template <class Name>
void PointIndex<Name>::add(SpaceId space, Vec3 position, float extent, Name name) {
    unsorted_.push_back({space, position, name, LengthClass::of(extent)});
    greatest_extent_ = std::max(greatest_extent_, extent);
    ++size_;
}

template <class Name>
void PointIndex<Name>::clear() {
    clear_and_trim(unsorted_);
    trees_.clear();
    greatest_extent_ = 0;
    size_ = 0;
    scanned_ = 0;
}

template <class Name>
std::shared_lock<std::shared_mutex> PointIndex<Name>::ready() const {
    // Sorting an entry into a tree costs about as much as scanning it so many times.
    constexpr std::size_t scans_a_sort = 64;
    const auto is_due = [&] { return scanned_ > scans_a_sort * (unsorted_.size() + scans_a_sort); };
    std::shared_lock reading{mutex_};
    if (!unsorted_.empty()) scanned_ += unsorted_.size();
    if (!is_due()) return reading;
    reading.unlock();
    {
        const std::lock_guard writing{mutex_};
        if (is_due()) sort_into_trees();
    }
    reading.lock();
    return reading;
}

template <class Name>
void PointIndex<Name>::sort_into_trees() const {
    std::ranges::sort(trees_, std::greater{}, &Tree::size);
    for (; !trees_.empty() && trees_.back().size <= 2 * unsorted_.size(); trees_.pop_back()) {
        // Should memory run out below, every entry must still be found among the unsorted.
        greatest_extent_ = std::max(greatest_extent_, trees_.back().extent.high());
        trees_.back().entries.for_each_space([&](SpaceId space, const AnchorSet& entries) {
            for (const Anchor& entry : entries.all())
                unsorted_.push_back({space, entry.position, static_cast<Name>(entry.slot), trees_.back().extent});
        });
    }
    std::ranges::sort(unsorted_, {}, &Entry::extent);
    Vector<PlacedAnchor> entries{&pool_};
    for (auto next = unsorted_.begin(); next != unsorted_.end();) {
        const LengthClass extent = next->extent;
        entries.clear();
        for (; next != unsorted_.end() && next->extent == extent; ++next)
            entries.push_back({next->space, {next->position, all_layers, static_cast<Slot>(next->name)}});
        Tree tree{extent, entries.size(), AnchorsBySpace{pool_}};
        tree.entries.assign(pool_, entries);
        trees_.push_back(std::move(tree));
    }
    unsorted_.clear();
    greatest_extent_ = 0;
    scanned_ = 0;
}

template class PointIndex<Slot>;
template class PointIndex<PlayerSlot>;

}  // namespace purview::detail
