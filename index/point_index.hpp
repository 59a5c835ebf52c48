// Points that are added one by one and searched in between. An entry is only a hint: what it names may have moved on.
#pragma once

#include <atomic>
#include <cstddef>
#include <shared_mutex>
#include <span>

#include "index/layout.hpp"
#include "spatial/anchors_by_space.hpp"

namespace purview::detail {

/// Entries are scanned until that has cost as much as sorting them into a tree. Trees of like size merge, so there are
/// few. Many threads may search at once, while none adds.
template <class Name>
class PointIndex {
public:
    explicit PointIndex(Pool& pool) : pool_{pool}, unsorted_{&pool}, trees_{&pool} {}

    [[nodiscard]] std::size_t size() const { return size_; }
    void add(SpaceId space, Vec3 position, float extent, Name name);
    void clear();

    /// Calls `visit(name)` for at least the entries in `area_for(extent)`, where `extent` bounds theirs.
    template <class AreaFor, class Visit>
    void search(SpaceId space, AreaFor area_for, Visit visit) const {
        if (size_ == 0) return;
        const std::shared_lock lock = ready();
        const Box widest = area_for(greatest_extent_);
        for (const Entry& entry : unsorted_) {
            if (widest.contains(entry.position) && entry.space == space) visit(entry.name);
        }
        for (const Tree& tree : trees_) {
            const AnchorSet* const entries = tree.entries.in(space);
            if (entries == nullptr) continue;
            const Box area = area_for(tree.extent.high());
            entries->search(area, Axes::xyz, 0, [&](std::span<const Anchor> near, const Box& /*bounds*/) {
                for (const Anchor& entry : near) {
                    if (area.contains(entry.position)) visit(static_cast<Name>(entry.slot));
                }
                return 0.0F;
            });
        }
    }

    /// Calls `visit(name)` for at least the entries within the squared distance that it last returned.
    template <class Visit>
    void search_around(SpaceId space, Vec3 point, float limit, Visit visit) const {
        if (size_ == 0) return;
        const std::shared_lock lock = ready();
        const auto offer = [&](Vec3 position, Name name) {
            if (squared_gap(box_at(point), box_at(position), Axes::xyz) <= limit) limit = visit(name);
        };
        for (const Entry& entry : unsorted_) {
            if (entry.space == space) offer(entry.position, entry.name);
        }
        for (const Tree& tree : trees_) {
            const AnchorSet* const entries = tree.entries.in(space);
            if (entries == nullptr) continue;
            entries->search(box_at(point), Axes::xyz, limit, [&](std::span<const Anchor> near, const Box& /*bounds*/) {
                for (const Anchor& entry : near) offer(entry.position, static_cast<Name>(entry.slot));
                return limit;
            });
        }
    }

private:
    struct Entry {
        SpaceId space;
        Vec3 position;
        Name name = none;
        LengthClass extent;
    };
    struct Tree {
        LengthClass extent;
        std::size_t size = 0;
        AnchorsBySpace entries;
    };

    std::shared_lock<std::shared_mutex> ready() const;
    void sort_into_trees() const;

    Pool& pool_;
    std::size_t size_ = 0;
    mutable std::shared_mutex mutex_;
    mutable Vector<Entry> unsorted_;
    /// Among the unsorted.
    mutable float greatest_extent_ = 0;
    mutable Vector<Tree> trees_;
    /// Entries scanned since the last sort.
    mutable std::atomic<std::size_t> scanned_ = 0;
};

}  // namespace purview::detail
