#include "engine/queries.hpp"

#include <array>
#include <cmath>

#include "core/sort_ids.hpp"
#include "core/sorted_edits.hpp"
#include "spatial/area.hpp"

namespace purview::detail {
namespace {

bool is_on(const World& world, Slot slot, LayerMask layers) {
    return layers == all_layers || (layers >> world.identity(slot).layer & 1) != 0;
}

/// Objects, perhaps with repeats, until they are turned into an answer.
class Finds {
public:
    explicit Finds(const QueryInputs& inputs)
        : world_{inputs.world}, memory_{buffer_.data(), buffer_.size(), &inputs.pool} {}

    void add(Slot slot) { words_.push_back(slot); }

    std::vector<IdentityId> ascending_ids() && {
        // In a loop of their own, these cache misses overlap.
        for (std::uint64_t& word : words_) word = world_.identity_ids()[static_cast<Slot>(word)].value;
        const std::size_t count = words_.size();
        words_.resize(room_to_sort(count));
        std::vector<IdentityId> ids;
        ids.reserve(count);
        for (const std::uint64_t id : sort_ids(words_, count)) {
            if (ids.empty() || ids.back().value != id) ids.push_back({id});
        }
        return ids;
    }

private:
    const World& world_;
    std::array<std::byte, 16'384> buffer_;
    std::pmr::monotonic_buffer_resource memory_;
    Vector<std::uint64_t> words_{&memory_};
};

template <class Passes>
std::vector<IdentityId> find_passing(const QueryInputs& inputs, const Box& area, const QueryScope& scope,
                                     Passes passes) {
    Finds found{inputs};
    inputs.index.overlay.for_each_object(
        scope.space, [&](float /*extent*/) { return area; }, Sought::all,
        [&](Slot slot, Vec3 position) {
            if (passes(position) && is_on(inputs.world, slot, scope.layer_mask)) found.add(slot);
        });
    return std::move(found).ascending_ids();
}

float squared_distance(Vec3 a, Vec3 b) { return squared_length(a.x - b.x, a.y - b.y, a.z - b.z, Axes::xyz); }

/// Keeps the nearest of the objects that it is offered.
class NearestSearch {
public:
    NearestSearch(const QueryInputs& inputs, Vec3 point, std::size_t count, const QueryScope& scope)
        : world_{inputs.world},
          index_{inputs.index},
          cells_{&inputs.pool},
          point_{point},
          count_{count},
          scope_{scope} {}

    std::vector<IdentityId> run() {
        if (!offer_few()) {
            for (const PartitionId id : index_.partitions.in_space(scope_.space))
                search_outwards(index_.partitions[id]);
            index_.overlay.for_each_loose_around(scope_.space, point_, limit_, [&](Slot head) {
                offer(head, world_.position(head));
                return limit_;
            });
        }
        prune();
        std::vector<IdentityId> ids(best_.size());
        std::ranges::transform(best_, ids.begin(), &Entry::second);
        return ids;
    }

private:
    using Entry = std::pair<float, IdentityId>;

    /// If the layers have few objects, offers those and returns true. The cells would have to be searched far for them.
    bool offer_few() {
        std::size_t objects = 0;
        for_each_lane(scope_.layer_mask, [&](unsigned layer) { objects += world_.layers().count(layer); });
        if (objects > Layers::few) return false;
        for_each_lane(scope_.layer_mask, [&](unsigned layer) {
            const auto refill = [&](Vector<Slot>& heads) {
                world_.for_each_identity([&](Slot slot) {
                    if (world_.identity(slot).layer == layer && world_.hierarchy().head(slot) == slot)
                        heads.push_back(slot);
                });
            };
            for (const Slot head : world_.layers().objects(layer, refill)) {
                if (world_.traits(head).space == scope_.space) offer(head, world_.position(head));
            }
        });
        return true;
    }

    void search_outwards(const Partition& partition) {
        CellRange searched;
        for (float radius = partition.lattice().cell_size() / 4;; radius *= 2) {
            const CellRange range =
                Overlay::cells_around(partition, grown(box_at(point_), std::min(radius, farthest_)));
            if (range != searched) {
                cells_.clear();
                partition.search(range, cells_);
                for (const GridCell* cell : cells_) {
                    partition.note_scan(cell->pages.size());
                    if (!searched.contains(cell->cell)) offer(*cell);
                }
                prune();
            }
            searched = range;
            const CellRange& extent = partition.grid().extent();
            if (farthest_ <= radius || range.overlap(extent) == extent) return;
        }
    }

    void offer(const GridCell& cell) {
        for (const PageId id : cell.pages) {
            const Page& page = index_.pages[id];
            if (page.leaving == 0 && squared_gap(page.box, box_at(point_), Axes::xyz) > limit_) continue;
            for_each_lane(Overlay::intact(page), [&](unsigned lane) {
                if (squared_distance(page.position(lane), point_) > limit_) return;
                page.for_each_head(lane, [&](Slot head) { offer(head, page.position(lane)); });
            });
        }
    }

    void offer(Slot slot, Vec3 position) {
        const float squared = squared_distance(position, point_);
        if (squared > limit_ || !is_on(world_, slot, scope_.layer_mask)) return;
        best_.emplace_back(std::sqrt(squared), world_.identity_ids()[slot]);
        if (best_.size() / 2 > count_) prune();
    }

    void prune() {
        sort_unique(best_);
        if (best_.size() < count_) return;
        best_.resize(count_);
        farthest_ = best_.back().first;
        limit_ = squared_limit(farthest_);
    }

    const World& world_;
    const Index& index_;
    Vector<const GridCell*> cells_;
    Vec3 point_;
    std::size_t count_;
    QueryScope scope_;
    std::vector<Entry> best_;
    /// No object beyond this distance, or this square of one, can be among the best.
    float farthest_ = 4 * world_edge, limit_ = infinity;
};

}  // namespace

std::vector<IdentityId> find_within_sphere(const QueryInputs& inputs, Vec3 center, float radius,
                                           const QueryScope& scope) {
    const float limit = squared_limit(radius);
    return find_passing(inputs, grown(box_at(center), radius), scope,
                        [&](Vec3 position) { return squared_distance(position, center) <= limit; });
}

std::vector<IdentityId> find_within_box(const QueryInputs& inputs, const Box& box, const QueryScope& scope) {
    return find_passing(inputs, box, scope, [&](Vec3 position) { return box.contains(position); });
}

std::vector<IdentityId> find_nearest(const QueryInputs& inputs, Vec3 point, std::size_t count,
                                     const QueryScope& scope) {
    return count == 0 ? std::vector<IdentityId>{} : NearestSearch{inputs, point, count, scope}.run();
}

std::vector<IdentityId> find_in_reach(const QueryInputs& inputs, Slot head, const Outline& outline, Plane plane) {
    const World& world = inputs.world;
    const Vec3 origin = world.position(head);
    Finds found{inputs};
    Patches patches;
    std::array<Slot, page_lanes> slots{};
    const auto test_patches = [&] {
        for_each_lane(inputs.rulebook.outline_kernels().touching(patches, outline, 0),
                      [&](unsigned index) { found.add(slots[index]); });
        patches.count = 0;
    };
    inputs.index.overlay.for_each_object(
        world.traits(head).space, [&](float extent) { return area_of(outline, plane, origin, extent); }, Sought::all,
        [&](Slot slot, Vec3 position) {
            if (slot == head) return;
            slots[patches.count] = slot;
            patches.add(project(position, plane), world.shapes().surface(slot).value_or(Surface{}),
                        project(origin, plane), false);
            if (patches.count == page_lanes) test_patches();
        });
    test_patches();
    return std::move(found).ascending_ids();
}

}  // namespace purview::detail
