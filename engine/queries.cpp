#include "parallel/lookups/queries.hpp"

#include <array>
#include <cmath>

#include "core/sort_ids.hpp"
#include "core/sorted_edits.hpp"
#include "spatial/area.hpp"

namespace purview::detail {
namespace {

/// Calls `visit(cell)` for the shelf's cells in `range`, some perhaps twice.
template <class Visit>
void for_each_cell(Pool& pool, const Shelf& shelf, const CellRange& range, Visit visit) {
    std::array<std::byte, 1024> buffer;
    std::pmr::monotonic_buffer_resource memory{buffer.data(), buffer.size(), &pool};
    Vector<const GridCell*> cells{&memory};
    shelf.search(range, cells);
    for (const GridCell* cell : cells) visit(*cell);
}

/// The lanes of the objects that their cell still speaks for.
Mask settled_objects(const World& world, const Page& page, Mask lanes) {
    lanes &= page.occupied & ~page.leaving;
    for_each_lane(lanes & page.kin, [&](unsigned lane) {
        if (world.hierarchy().head(page.slot(lane)) != page.slot(lane)) lanes &= ~bit_of(lane);
    });
    return lanes;
}

bool is_on(const World& world, Slot slot, LayerMask layers) {
    return layers == all_layers || (layers >> world.identity(slot).layer & 1) != 0;
}

/// Calls `visit(head, position)` for the objects in `area_for(extent)`, where `extent` bounds theirs.
/// Some come twice.
template <class AreaFor, class Visit>
void for_each_object(Machine& machine, SpaceId space, AreaFor area_for, Visit visit) {
    for (const ShelfId id : machine.shelves.in_space(space)) {
        const Shelf& shelf = machine.shelves[id];
        if (!shelf.has_cells()) continue;
        const Box area = area_for(shelf.key().extent.high());
        for_each_cell(machine.pool, shelf, shelf.lattice().cells_of(area), [&](const GridCell& cell) {
            for (const PageId page_id : cell.pages) {
                const Page& page = machine.pages[page_id];
                if (!area.meets(page.box)) continue;
                for_each_lane(settled_objects(machine.world, page, lanes_in(page, area)),
                              [&](unsigned lane) { visit(page.slot(lane), page.position(lane)); });
            }
        });
    }
    machine.loose.search(space, area_for, [&](Slot slot) { visit(slot, machine.pages.position(slot)); });
}

/// Objects, perhaps with repeats, until they are turned into an answer.
class Finds {
public:
    explicit Finds(Machine& machine) : world_{machine.world}, memory_{buffer_.data(), buffer_.size(), &machine.pool} {}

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
std::vector<IdentityId> find_passing(Machine& machine, const Box& area, const QueryScope& scope, Passes passes) {
    Finds found{machine};
    for_each_object(
        machine, scope.space, [&](float /*extent*/) { return area; },
        [&](Slot slot, Vec3 position) {
            if (passes(position) && is_on(machine.world, slot, scope.layer_mask)) found.add(slot);
        });
    return std::move(found).ascending_ids();
}

float squared_distance(Vec3 a, Vec3 b) { return squared_length(a.x - b.x, a.y - b.y, a.z - b.z, Axes::xyz); }

/// Keeps the nearest of the objects that it is offered.
class NearestSearch {
public:
    NearestSearch(Machine& machine, Vec3 point, std::size_t count, const QueryScope& scope)
        : machine_{machine}, point_{point}, count_{count}, scope_{scope} {}

    std::vector<IdentityId> run() {
        for (const ShelfId id : machine_.shelves.in_space(scope_.space)) {
            if (machine_.shelves[id].has_cells()) search_outwards(machine_.shelves[id]);
        }
        machine_.loose.search_around(scope_.space, point_, limit_, [&](Slot slot) {
            offer(slot, machine_.pages.position(slot));
            return limit_;
        });
        prune();
        std::vector<IdentityId> ids(best_.size());
        std::ranges::transform(best_, ids.begin(), &Entry::second);
        return ids;
    }

private:
    using Entry = std::pair<float, IdentityId>;

    void search_outwards(const Shelf& shelf) {
        CellRange searched;
        for (float radius = shelf.lattice().cell_size() / 4;; radius *= 2) {
            const CellRange range = shelf.lattice().cells_of(grown(box_at(point_), std::min(radius, farthest_)));
            if (range != searched) {
                for_each_cell(machine_.pool, shelf, range, [&](const GridCell& cell) {
                    if (!searched.contains(cell.cell)) offer(cell);
                });
                prune();
            }
            searched = range;
            if (farthest_ <= radius || range.overlap(shelf.grid().extent()) == shelf.grid().extent()) return;
        }
    }

    void offer(const GridCell& cell) {
        for (const PageId id : cell.pages) {
            const Page& page = machine_.pages[id];
            if (squared_gap(page.box, box_at(point_), Axes::xyz) > limit_) continue;
            for_each_lane(settled_objects(machine_.world, page, ~Mask{0}),
                          [&](unsigned lane) { offer(page.slot(lane), page.position(lane)); });
        }
    }

    void offer(Slot slot, Vec3 position) {
        const float squared = squared_distance(position, point_);
        if (squared > limit_ || !is_on(machine_.world, slot, scope_.layer_mask)) return;
        best_.emplace_back(std::sqrt(squared), machine_.world.identity_ids()[slot]);
        if (best_.size() / 2 > count_) prune();
    }

    void prune() {
        sort_unique(best_);
        if (best_.size() < count_) return;
        best_.resize(count_);
        farthest_ = best_.back().first;
        limit_ = squared_limit(farthest_);
    }

    Machine& machine_;
    Vec3 point_;
    std::size_t count_;
    QueryScope scope_;
    std::vector<Entry> best_;
    /// No object beyond this distance, or this square of one, can be among the best.
    float farthest_ = 4 * world_edge, limit_ = infinity;
};

}  // namespace

std::vector<IdentityId> find_within_sphere(Machine& machine, Vec3 center, float radius, const QueryScope& scope) {
    const float limit = squared_limit(radius);
    return find_passing(machine, grown(box_at(center), radius), scope,
                        [&](Vec3 position) { return squared_distance(position, center) <= limit; });
}

std::vector<IdentityId> find_within_box(Machine& machine, const Box& box, const QueryScope& scope) {
    return find_passing(machine, box, scope, [&](Vec3 position) { return box.contains(position); });
}

std::vector<IdentityId> find_nearest(Machine& machine, Vec3 point, std::size_t count, const QueryScope& scope) {
    return count == 0 ? std::vector<IdentityId>{} : NearestSearch{machine, point, count, scope}.run();
}

std::vector<IdentityId> find_in_reach(Machine& machine, Slot head, const Outline& outline, Plane plane) {
    const World& world = machine.world;
    const Vec3 origin = machine.pages.position(head);
    Finds found{machine};
    Patches patches;
    std::array<Slot, page_lanes> slots{};
    const auto test_patches = [&] {
        for_each_lane(machine.rulebook.outline_kernels().touching(patches, outline, 0),
                      [&](unsigned index) { found.add(slots[index]); });
        patches.count = 0;
    };
    for_each_object(
        machine, world.traits(head).space, [&](float extent) { return area_of(outline, plane, origin, extent); },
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
