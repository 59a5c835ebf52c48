#include "parallel/positions.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "core/refusals.hpp"
#include "core/shuffle.hpp"

namespace purview::detail {
namespace {

/// Sorting fewer costs more than it saves.
constexpr std::size_t least_binned = 1024;

/// For each of the two steps. The first move to touch a cache line costs most.
std::size_t nanoseconds_for(const Index& index, std::size_t moves) {
    return (4 * moves) + (12 * std::min(moves, octet_lanes * index.pages.count()));
}

struct Batch {
    std::span<const IdentityId> ids;
    StridedPositions positions;

    [[nodiscard]] const std::byte* bytes(std::size_t index) const {
        return static_cast<const std::byte*>(positions.first) + (index * positions.stride);
    }
    [[nodiscard]] Vec3 position(std::size_t index) const {
        Vec3 position;
        std::memcpy(&position, bytes(index), sizeof(Vec3));
        return position;
    }

    [[nodiscard]] bool is_legal(Slice some, const Kernels& kernels) const {
        if (positions.stride == sizeof(Vec3)) return kernels.are_legal(bytes(some.begin), 3 * (some.end - some.begin));
        bool all = true;
        for (std::size_t entry = some.begin; entry < some.end; ++entry) all &= has_legal_bits(position(entry));
        return all;
    }
};

constexpr std::size_t entries_a_block = 128;

using RouteBlock = std::array<const Route*, entries_a_block>;
/// For an entry that needs a closer look.
constexpr Route no_route{Route::touched};

/// Finds the routes of a block of ids, from the first of `ids`, and starts loading them.
[[gnu::noinline]] void find_routes(const World& world, std::span<const IdentityId> ids, RouteBlock& found) {
    const IdentityIds& table = world.identity_ids();
    const auto slot_of = table.shortcut();
    const auto routes = world.routes().access();
    const std::size_t count = std::min(ids.size(), entries_a_block);
    // Neighbours tend to have close ids, so a sample of the next block loads most of what that needs of the table.
    for (std::size_t index = count; index < std::min(ids.size(), 2 * count); index += 4) {
        prefetch(&ids[index], 2 * entries_a_block * sizeof(IdentityId));
        slot_of.prefetch(ids[index]);
    }
    std::size_t index = 0;
    for (; index < count; ++index) {
        const Slot slot = slot_of(ids[index]);
        if (slot == none) break;
        prefetch(found[index] = &routes[slot]);
    }
    for (const IdentityId id : ids.subspan(index, count - index)) {
        if (slot_of(id) == none) table.prefetch(id);
    }
    for (; index < count; ++index) {
        Slot slot = slot_of(ids[index]);
        if (slot == none) slot = table.search(ids[index]);
        prefetch(found[index] = slot == none ? &no_route : &routes[slot]);
    }
}

/// Copies each move to `room_for(its place)`. Each four's addresses are read before their first store: see "Stores" in
/// docs/architecture.md. Meanwhile it loads as many from `next`.
template <class RoomFor>
void scatter(std::span<const LaneMove> moves, const RoomFor room_for, const LaneMove* next = nullptr) {
    for (std::size_t offset = 0; moves.size() >= 4; moves = moves.subspan(4), offset += 4 * sizeof(LaneMove)) {
        if (next != nullptr) prefetch(next, offset);
        const std::array places{moves[0].place, moves[1].place, moves[2].place, moves[3].place};
        const std::array rooms{room_for(places[0]), room_for(places[1]), room_for(places[2]), room_for(places[3])};
        for (std::size_t i = 0; i < rooms.size(); ++i) *rooms[i] = moves[i];
    }
    for (const LaneMove& move : moves) *room_for(move.place) = move;
}

/// The common case, in a loop of its own. Returns the first entry whose route is not direct.
template <class Reserve>
[[gnu::noinline]] std::size_t copy_direct(const Batch& batch, Slice some, const Route* const* routes,
                                          const Reserve reserve) {
    const std::byte* bytes = batch.bytes(some.begin);
    const std::size_t stride = batch.positions.stride;
    const Route* const* const end = routes + (some.end - some.begin);
    const auto fill = [&](LaneMove* move, Place place) {
        std::memcpy(&move->position, std::exchange(bytes, bytes + stride), sizeof(Vec3));
        move->place = place;
    };
    // By fours, as in `scatter`.
    for (; end - routes >= 4; routes += 4) {
        const std::array bits{routes[0]->bits(), routes[1]->bits(), routes[2]->bits(), routes[3]->bits()};
        if (!Route{bits[0] | bits[1] | bits[2] | bits[3]}.is_direct()) break;
        const std::array places{Place{bits[0]}, Place{bits[1]}, Place{bits[2]}, Place{bits[3]}};
        prefetch(bytes, 2 * entries_a_block * stride);
        const std::array moves{reserve(places[0]), reserve(places[1]), reserve(places[2]), reserve(places[3])};
        fill(moves[0], places[0]);
        fill(moves[1], places[1]);
        fill(moves[2], places[2]);
        fill(moves[3], places[3]);
    }
    for (; routes != end && routes[0]->is_direct(); ++routes) fill(reserve(routes[0]->place()), routes[0]->place());
    return some.end - static_cast<std::size_t>(end - routes);
}

/// Goes through the good entries of a slice in order. One that moves a single lane is written to `reserve(place)`, and
/// the rest go to `move(entry, slot)`, which may not spawn. Returns whether all were good.
template <class Reserve, class Move>
bool for_each_entry(const World& world, const Kernels& kernels, const Batch& batch, Slice slice, Reserve reserve,
                    Move move) {
    bool all_good = true;
    std::array<RouteBlock, 2> blocks;
    RouteBlock *routes = blocks.data(), *next_routes = &blocks.back();
    find_routes(world, slice.in(batch.ids), *routes);
    for (std::size_t first = slice.begin; first < slice.end; first += entries_a_block, std::swap(routes, next_routes)) {
        const Slice some{first, std::min(first + entries_a_block, slice.end)};
        find_routes(world, Slice{some.end, slice.end}.in(batch.ids), *next_routes);
        if (!batch.is_legal(some, kernels)) routes->fill(&no_route);
        for (std::size_t entry = first;
             (entry = copy_direct(batch, {entry, some.end}, routes->data() + (entry - first), reserve)) < some.end;
             ++entry) {
            const Slot slot = world.identity_ids().find(batch.ids[entry]);
            const bool is_good = slot != none && has_legal_bits(batch.position(entry));
            if (is_good) move(entry, slot);
            all_good = all_good && is_good;
        }
    }
    return all_good;
}

/// Sorts moves into bins of neighbouring pages, and stores them. That gives each page one writer, and keeps the later
/// of two moves last.
class MoveBins {
public:
    MoveBins(Runtime& runtime, Index& index, std::size_t moves)
        : runtime_{runtime},
          index_{index},
          count_{moves},
          nanoseconds_{nanoseconds_for(index, moves)},
          tasks_{std::min<std::size_t>(runtime.workers.tasks_for(nanoseconds_),
                                       std::size_t{3} * runtime.workers.threads())},
          bins_{runtime.scratch, tasks_, divide_up(index.pages.bound(), pages_a_bin)},
          staged_{runtime.scratch.array<std::span<StagedMoves>>(runtime.workers.threads())},
          batches_{runtime.scratch.array<LaneMove>(runtime.workers.threads() * move_batch)} {
        std::ranges::uninitialized_value_construct(staged_);
    }

    static bool pay(const Index& index, std::size_t moves) {
        return moves >= least_binned && 2 * moves > index.pages.count() && index.pages.bound() != 0;
    }

    [[nodiscard]] std::size_t tasks() const { return tasks_; }

    /// Calls `sort(task, reserve)` for each task, which writes each of its share of the moves to `reserve(place)`.
    template <class Sort>
    void run(Sort sort) {
        const std::size_t all = index_.pages.bound();
        if (tasks_ == 1 && all <= most_staged && is_worth_staging(count_, all)) {
            // So few pages need no bins.
            const std::span<StagedMoves> staged = make_staging(all);
            prefetch_pages({}, all);
            sort(0, [pages = staged.data()](Place place) { return &pages[page_of(place)][lane_of(place)]; });
            index_.moves.store({}, staged);
        } else {
            runtime_.workers.run(tasks_, nanoseconds_, [&](std::size_t task, unsigned /*worker*/) {
                const auto inlet = bins_.inlet_for(task, count_ / tasks_);
                sort(task, [inlet](Place place) { return inlet.reserve(page_of(place) / pages_a_bin); });
            });
            runtime_.workers.run(bins_.bins(), nanoseconds_,
                                 [&](std::size_t bin, unsigned worker) { store_bin(bin, worker); });
        }
        index_.moves.note_stored();
    }

private:
    /// Two bins share no cache line of change marks.
    static constexpr std::size_t pages_a_bin = 128;
    /// The moves of so many pages, by lane, fit into a core's own cache.
    static constexpr std::size_t most_staged = 320;

    /// Once about one lane in seven moves, it pays to go through all.
    [[nodiscard]] bool is_worth_staging(std::size_t moves, std::size_t pages) const {
        return moves >= 2 * pages && 7 * moves * index_.pages.count() >= pages * index_.lanes.count();
    }

    void store_bin(std::size_t bin, unsigned worker) {
        const auto first = static_cast<PageId>(bin * pages_a_bin);
        const std::size_t pages = std::min<std::size_t>(pages_a_bin, index_.pages.bound() - first);
        if (bins_.size(bin) == 0) return;
        prefetch_pages(first, pages);
        if (!is_worth_staging(bins_.size(bin), pages)) return store_each(bin, worker);
        if (staged_[worker].empty())
            staged_[worker] = make_staging(std::min<std::size_t>(pages_a_bin, index_.pages.bound()));
        store_pages(bin, first, staged_[worker].first(pages));
    }

    void prefetch_pages(PageId first, std::size_t count) const {
        for (PageId page = first; page < first + count; ++page) prefetch(&index_.pages[page]);
    }

    void store_each(std::size_t bin, unsigned worker) {
        const std::span<LaneMove> moves = batches_.subspan(worker * move_batch, move_batch);
        std::size_t count = 0;
        bins_.drain(bin, [&](std::span<const LaneMove> some) {
            static_assert(Shuffle<LaneMove>::longest_piece <= move_batch);
            if (count + some.size() > moves.size()) index_.moves.store({moves.data(), std::exchange(count, 0)});
            std::ranges::uninitialized_copy(some, moves.subspan(count));
            count += some.size();
        });
        index_.moves.store({moves.data(), count});
    }

    std::span<StagedMoves> make_staging(std::size_t pages) {
        const std::span<StagedMoves> staged = runtime_.scratch.array<StagedMoves>(pages);
        std::memset(static_cast<void*>(staged.data()), 0xFF, staged.size_bytes());
        return staged;
    }

    void store_pages(std::size_t bin, PageId first, std::span<StagedMoves> staged) {
        const auto entry_at = [pages = staged.data()](Place place) {
            return &pages[page_of(place) % pages_a_bin][lane_of(place)];
        };
        bins_.drain(bin, [&](std::span<const LaneMove> some) { scatter(some, entry_at); });
        index_.moves.store(first, staged);
    }

    Runtime& runtime_;
    Index& index_;
    std::size_t count_, nanoseconds_, tasks_;
    Shuffle<LaneMove> bins_;
    /// By worker.
    std::span<std::span<StagedMoves>> staged_;
    std::span<LaneMove> batches_;
};

bool write_binned(Runtime& runtime, World& world, Index& index, const Batch& batch) {
    apply_moves(runtime, index);
    MoveBins bins{runtime, index, batch.ids.size()};
    // The entries for objects that were touched or are unplaced, whose moves change more than positions.
    struct Deferred {
        Vec3 position;
        Slot slot;
    };
    Shuffle<Deferred> deferred{runtime.scratch, bins.tasks(), 1};
    std::atomic<bool> all_good = true;
    bins.run([&](std::size_t task, auto reserve) {
        const auto move = [&](std::size_t entry, Slot slot) {
            const Route route = world.routes()[slot];
            const Slot head = route.is_carrier() || route.has(Route::touched) ? slot : world.hierarchy().head(slot);
            if (world.routes()[head].is_carrier()) {
                index.moves.for_each_carried(head,
                                             [&](Place place) { *reserve(place) = {batch.position(entry), place}; });
            } else if (route.has(Route::touched) || !world.hierarchy().options(head).follows_parent) {
                deferred.inlet(task).push(0, {batch.position(entry), slot});
            }
        };
        if (!for_each_entry(world, index.moves.kernels(), batch, Slice::of(batch.ids.size(), task, bins.tasks()),
                            reserve, move))
            all_good = false;
    });
    deferred.drain(0, [&](std::span<const Deferred> some) {
        for (const Deferred& move : some) {
            world.hierarchy().prefetch(move.slot);
            world.prefetch_kept_position(move.slot);
        }
        for (const Deferred& move : some) index.moves.move(move.slot, move.position);
    });
    runtime.scratch.reset();
    return all_good;
}

bool write_to_log(const World& world, Moves& moves, const Batch& batch) {
    moves.limit_log();
    return for_each_entry(
        world, moves.kernels(), batch, {0, batch.ids.size()}, [&moves](Place /*place*/) { return moves.reserve(); },
        [&](std::size_t entry, Slot slot) { moves.move(slot, batch.position(entry)); });
}

BatchStatus describe_faults(const World& world, const Batch& batch) {
    std::vector<BadEntry> bad;
    for (std::size_t index = 0; index < batch.ids.size(); ++index) {
        if (world.identity_ids().find(batch.ids[index]) == none) {
            bad.push_back({index, StatusCode::unknown_identity});
        } else if (!is_legal(batch.position(index))) {
            bad.push_back({index, StatusCode::invalid_argument});
        }
    }
    const auto [first, code] = bad.front();
    const IdentityId id = batch.ids[first];
    const Status cause = code == StatusCode::unknown_identity ? unknown(id) : check_position(id, batch.position(first));
    return skipped(std::move(bad), batch.ids.size(), "positions", cause);
}

}  // namespace

void apply_moves(Runtime& runtime, Index& index) {
    const MoveLog& log = index.moves.logged();
    if (!MoveBins::pay(index, log.size())) {
        index.moves.settle();
        return;
    }
    MoveBins bins{runtime, index, log.size()};
    bins.run([&](std::size_t task, const auto reserve) {
        const Slice blocks = Slice::of(log.blocks(), task, bins.tasks());
        for (std::size_t block = blocks.begin; block < blocks.end; ++block)
            scatter(log.block(block), reserve, log.block(std::min(block + 1, blocks.end - 1)).data());
    });
}

BatchStatus write_positions(Runtime& runtime, World& world, Index& index, std::span<const IdentityId> ids,
                            StridedPositions positions) {
    if (ids.empty()) return {};
    if (positions.first == nullptr) return invalid("the pointer to the positions is null");
    if (positions.stride < sizeof(Vec3))
        return invalid("a stride of " + std::to_string(positions.stride) + " bytes is less than a position's 12");

    const Batch batch{ids, positions};
    const bool all_good = MoveBins::pay(index, ids.size()) ? write_binned(runtime, world, index, batch)
                                                           : write_to_log(world, index.moves, batch);
    return all_good ? BatchStatus{} : describe_faults(world, batch);
}

}  // namespace purview::detail
