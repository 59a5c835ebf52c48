// The objects that the cells cannot find: those that are new or have left their page's box since the last tick,
// and those that no rule measures.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <shared_mutex>
#include <span>

#include "core/world.hpp"
#include "parallel/index/shelves.hpp"
#include "spatial/area.hpp"
#include "spatial/vantage.hpp"

namespace purview::detail {

/// Made by the first query, and dropped when there has been none for a while. An object is added again whenever
/// it changes, so an entry is only a hint, and the caller looks at the object itself.
///
/// Entries are scanned until that has cost as much as sorting them into a tree. Trees of like size merge, so
/// there are few.
class LooseObjects {
public:
    LooseObjects(Pool& pool, const World& world, const Pages& pages, const Shelves& shelves)
        : pool_{pool}, world_{world}, pages_{pages}, shelves_{shelves}, unsorted_{&pool}, trees_{&pool} {}

    // These are for while nobody searches.
    void note_changed(Slot identity) {
        if (kept_) [[unlikely]]
            add(identity);
    }
    /// The caller has moved these, and so all that follow them.
    void note_moved(std::span<const IdentityId> ids) {
        if (kept_) [[unlikely]]
            add_moved(ids);
    }
    void end_tick();

    /// Calls `visit(head)` for at least the loose objects in `area_for(extent)`, where `extent` bounds theirs.
    /// Some come twice. Safe from many threads.
    template <class AreaFor, class Visit>
    void search(SpaceId space, AreaFor area_for, Visit visit) {
        const std::shared_lock lock = ready();
        const Box widest = area_for(greatest_extent_);
        for (const Entry& entry : unsorted_) {
            if (widest.contains(entry.position) && is_object_in(entry.slot, space)) visit(entry.slot);
        }
        for (const Tree& tree : trees_) {
            const AnchorSet* const entries = tree.entries.in(space);
            if (entries == nullptr) continue;
            const Box area = area_for(tree.extent.high());
            entries->search(area, Axes::xyz, 0, [&](std::span<const Anchor> near, const Box& /*bounds*/) {
                for (const Anchor& entry : near) {
                    if (area.contains(entry.position) && is_object_in(entry.slot, space)) visit(entry.slot);
                }
                return 0.0F;
            });
        }
    }

    /// Calls `visit(head)` for at least the loose objects within the squared distance that it last returned.
    template <class Visit>
    void search_around(SpaceId space, Vec3 point, float limit, Visit visit) {
        const std::shared_lock lock = ready();
        const auto offer = [&](Slot slot) { limit = is_object_in(slot, space) ? visit(slot) : limit; };
        for (const Entry& entry : unsorted_) {
            if (squared_gap(box_at(point), box_at(entry.position), Axes::xyz) <= limit) offer(entry.slot);
        }
        for (const Tree& tree : trees_) {
            const AnchorSet* const entries = tree.entries.in(space);
            if (entries == nullptr) continue;
            entries->search(box_at(point), Axes::xyz, limit, [&](std::span<const Anchor> near, const Box& /*bounds*/) {
                for (const Anchor& entry : near) offer(entry.slot);
                return limit;
            });
        }
    }

private:
    struct Entry {
        Vec3 position;
        Slot slot = none;
    };
    struct Tree {
        ExtentClass extent;
        std::size_t size = 0;
        Vantage entries;
    };

    [[nodiscard]] bool is_object(Slot slot) const {
        return world_.identity(slot).alive() && world_.hierarchy().head(slot) == slot;
    }
    [[nodiscard]] bool is_object_in(Slot slot, SpaceId space) const {
        return world_.traits(slot).space == space && is_object(slot);
    }
    [[nodiscard]] bool is_loose(Slot slot) const;
    [[nodiscard]] std::size_t size() const;

    void append(Slot slot, Vec3 position);
    void add(Slot identity);
    void add_moved(std::span<const IdentityId> ids);
    void drop();
    std::shared_lock<std::shared_mutex> ready();
    void collect();
    void sort_into_trees();

    Pool& pool_;
    const World& world_;
    const Pages& pages_;
    const Shelves& shelves_;

    std::shared_mutex mutex_;
    bool kept_ = false;
    Vector<Entry> unsorted_;
    /// Among the unsorted.
    float greatest_extent_ = 0;
    Vector<Tree> trees_;
    /// Entries scanned since the last sort.
    std::atomic<std::size_t> scanned_ = 0;
    std::atomic<unsigned> idle_ticks_ = 0;
};

}  // namespace purview::detail
