#include "parallel/positions.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <mutex>
#include <string>
#include <vector>

#include "core/refusals.hpp"
#include "core/shuffle.hpp"

namespace purview::detail {
namespace {

constexpr std::size_t nanoseconds_an_entry = 6;
/// The placements of a smaller batch are still in cache when the pages fetch them.
constexpr std::size_t least_binned = 16'384;
constexpr std::size_t nanoseconds_a_page = 120;

struct Batch {
    std::span<const IdentityId> ids;
    StridedPositions positions;

    [[nodiscard]] Vec3 position(std::size_t index) const {
        Vec3 position;
        std::memcpy(&position, static_cast<const std::byte*>(positions.first) + (index * positions.stride),
                    sizeof(Vec3));
        return position;
    }
};

/// The common case, in a loop without calls: `store(placement, position)` for entries from `first` on that move one
/// lane each. Returns the first entry that does not.
template <class SlotOf, class Store>
[[gnu::noinline]] std::size_t store_direct(World& world, const Batch batch, Slice slice, const SlotOf slot_of,
                                           const Store store) {
    const auto placements = world.placements().access();
    std::size_t entry = slice.begin;
    for (; entry < slice.end; ++entry) {
        const Slot slot = slot_of(entry);
        if (!IdTable<IdentityId>::is_slot(slot)) break;
        Placement& placement = placements[slot];
        const Vec3 position = batch.position(entry);
        if (!placement.route.is_direct() || !has_legal_bits(position)) break;
        store(placement, position);
    }
    return entry;
}

/// Whether the entries read the tables nearly in order, which the hardware foresees. A few of them stand for all.
bool is_in_order(const World& world, std::span<const IdentityId> ids) {
    const auto slot_of = world.identity_ids().shortcut();
    const Slot first = slot_of(ids.front());
    const auto is_near = [&](std::size_t index) { return slot_of(ids[index]) - first <= 8 * ids.size(); };
    return IdTable<IdentityId>::is_slot(first) && ids.back().value - ids.front().value <= 8 * ids.size() &&
           is_near(ids.size() / 3) && is_near(ids.size() / 2) && is_near(ids.size() - 1);
}

/// Goes through the good entries of a slice in order, with `store` as above or else `move(entry, slot, position)`.
/// Returns whether all were good.
template <class Store, class Move>
bool for_each_entry(World& world, const Batch batch, Slice slice, Store store, Move move) {
    constexpr std::size_t block = 64;
    const IdTable<IdentityId>& ids = world.identity_ids();
    bool all_good = true;
    const auto take = [&](Slice some, auto slot_of) {
        for (; (some.begin = store_direct(world, batch, some, slot_of, store)) < some.end; ++some.begin) {
            const Slot slot = ids.find(batch.ids[some.begin]);
            const Vec3 position = batch.position(some.begin);
            const bool is_good = slot != none && has_legal_bits(position);
            if (is_good) move(some.begin, slot, position);
            all_good = all_good && is_good;
        }
    };
    for (std::size_t first = slice.begin; first < slice.end; first += block) {
        const Slice some{first, std::min(first + block, slice.end)};
        if (is_in_order(world, some.in(batch.ids))) {
            take(some,
                 [all = batch.ids.data(), slot_of = ids.shortcut()](std::size_t entry) { return slot_of(all[entry]); });
            continue;
        }
        for (const IdentityId id : some.in(batch.ids)) ids.prefetch(id);
        std::array<Slot, block> slots;
        for (std::size_t entry = some.begin; entry < some.end; ++entry) {
            const Slot slot = slots[entry % block] = ids.find(batch.ids[entry]);
            if (slot != none) prefetch(&world.placements()[slot]);
        }
        take(some, [&slots](std::size_t entry) { return slots[entry % block]; });
    }
    return all_good;
}

bool write_in_order(World& world, Moves& moves, const Batch& batch) {
    return for_each_entry(
        world, batch, {0, batch.ids.size()},
        [&moves](Placement& placement, const Vec3& position) { moves.move_direct(placement, position); },
        [&](std::size_t /*entry*/, Slot slot, const Vec3& position) { moves.move(slot, position); });
}

void add_strays(Index& index, std::mutex& mutex, std::span<const Slot> strays) {
    if (strays.empty()) return;
    const std::lock_guard lock{mutex};
    index.overlay.add_strays(strays);
}

/// Sorts a batch into bins of neighbouring pages. That gives each page one writer, and keeps the later of two entries
/// last.
class BinnedWrite {
public:
    BinnedWrite(Runtime& runtime, World& world, Index& index, const Batch& batch)
        : runtime_{runtime},
          world_{world},
          index_{index},
          batch_{batch},
          nanoseconds_{batch.ids.size() * nanoseconds_an_entry},
          producers_{std::min<std::size_t>(runtime.workers.tasks_for(nanoseconds_), 4 * runtime.workers.threads())},
          moves_{runtime.scratch, producers_, divide_up(index.pages.bound(), pages_a_bin)},
          deferred_{runtime.scratch, producers_, 1},
          staged_{runtime.scratch.array<LaneMoves*>(runtime.workers.threads())} {
        std::ranges::fill(staged_, nullptr);
    }

    bool run() {
        runtime_.workers.run(producers_, nanoseconds_, [&](std::size_t task, unsigned /*worker*/) { sort(task); });
        runtime_.workers.run(moves_.bins(), nanoseconds_, [&](std::size_t bin, unsigned worker) { take(bin, worker); });
        index_.moves.note_taken();
        deferred_.drain(0, [&](std::span<const std::size_t> some) {
            for (const std::size_t entry : some)
                index_.moves.move(world_.identity_ids().find(batch_.ids[entry]), batch_.position(entry));
        });
        return all_good_;
    }

private:
    /// Their moves, by lane, fit into a core's own cache. Two bins share no cache line of change marks.
    static constexpr PageId pages_a_bin = 128;

    void sort(std::size_t task) {
        const auto store = [inlet = moves_.inlet(task)](Placement& placement, const Vec3& position) {
            const Place place = placement.route.target();
            // Atomic only because another worker may have an entry for the same object.
            std::atomic_ref{placement.position.x}.store(position.x, std::memory_order_relaxed);
            std::atomic_ref{placement.position.y}.store(position.y, std::memory_order_relaxed);
            std::atomic_ref{placement.position.z}.store(position.z, std::memory_order_relaxed);
            inlet.push(page_of(place) / pages_a_bin, {position, place});
        };
        const auto move = [&](std::size_t entry, Slot slot, const Vec3& position) {
            const Slot head = world_.hierarchy().head(slot);
            if (world_.placements()[head].route.is_carrier()) {
                index_.moves.for_each_carried(head, [&](Slot leader) { store(world_.placements()[leader], position); });
            } else if (!world_.hierarchy().options(head).follows_parent) {
                deferred_.inlet(task).push(0, entry);
            }
        };
        if (!for_each_entry(world_, batch_, Slice::of(batch_.ids.size(), task, producers_), store, move))
            all_good_ = false;
    }

    void take(std::size_t bin, unsigned worker) {
        if (staged_[worker] == nullptr) staged_[worker] = runtime_.scratch.array<LaneMoves>(pages_a_bin).data();
        LaneMoves* const staged = staged_[worker];
        std::array<Mask, pages_a_bin> lanes{};
        moves_.drain(bin, [&](std::span<const LaneMove> some) {
            for (const LaneMove& move : some) {
                const PageId at = page_of(move.place) % pages_a_bin;
                staged[at][lane_of(move.place)] = move;
                // Two entries named one object, and the earlier may have been stored last.
                if (has_lane(lanes[at], lane_of(move.place))) [[unlikely]]
                    world_.placements()[index_.pages[page_of(move.place)].slot(lane_of(move.place))].position =
                        move.position;
                lanes[at] |= bit_of(move.place);
            }
        });
        Vector<Slot> strays{&runtime_.pool};
        index_.moves.take(static_cast<PageId>(bin) * pages_a_bin, lanes, staged, strays);
        add_strays(index_, mutex_, strays);
    }

    Runtime& runtime_;
    World& world_;
    Index& index_;
    Batch batch_;
    std::size_t nanoseconds_, producers_;
    Shuffle<LaneMove> moves_;
    /// The entries for objects that were touched or are unplaced, whose moves change more than positions.
    Shuffle<std::size_t> deferred_;
    /// By worker.
    std::span<LaneMoves*> staged_;
    std::mutex mutex_;
    std::atomic<bool> all_good_ = true;
};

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

void fetch_moves(Runtime& runtime, Index& index) {
    std::mutex mutex;
    runtime.workers.split(index.moves.take_marked(), nanoseconds_a_page,
                          [&](std::span<const PageId> some, unsigned /*worker*/) {
                              Vector<Slot> strays{&runtime.pool};
                              index.moves.fetch(some, strays);
                              add_strays(index, mutex, strays);
                          });
}

BatchStatus write_positions(Runtime& runtime, World& world, Index& index, std::span<const IdentityId> ids,
                            StridedPositions positions) {
    if (ids.empty()) return {};
    if (positions.first == nullptr) return invalid("the pointer to the positions is null");
    if (positions.stride < sizeof(Vec3))
        return invalid("a stride of " + std::to_string(positions.stride) + " bytes is less than a position's 12");

    const Batch batch{ids, positions};
    const bool is_binned =
        ids.size() >= index.pages.bound() &&
        (ids.size() >= least_binned || runtime.workers.tasks_for(ids.size() * nanoseconds_an_entry) > 1);
    const bool all_good =
        is_binned ? BinnedWrite{runtime, world, index, batch}.run() : write_in_order(world, index.moves, batch);
    if (is_binned) runtime.scratch.reset();
    return all_good ? BatchStatus{} : describe_faults(world, batch);
}

}  // namespace purview::detail
