#include "parallel/positions.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <mutex>
#include <string>
#include <vector>

#include "core/refusals.hpp"
#include "core/sanitizers.hpp"
#include "core/shuffle.hpp"

namespace purview::detail {
namespace {

constexpr std::size_t nanoseconds_an_entry = 6;
/// The placements of a smaller batch are still in cache when the pages fetch them.
constexpr std::size_t least_binned = under_thread_sanitizer ? 256 : 16'384;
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

/// Calls `write(index, slot, placement, position)` for the good entries of a slice, in order. Returns whether all were
/// good.
template <class Write>
bool for_each_entry(World& world, const Batch batch, Slice slice, Write write) {
    constexpr std::size_t block = 32;
    const IdTable<IdentityId>& ids = world.identity_ids();
    ChunkedArray<Placement>& placements = world.placements();
    bool all_good = true;
    for (std::size_t first = slice.begin; first < slice.end; first += block) {
        const std::size_t count = std::min(block, slice.end - first);
        // Ids that ascend in small steps read their table in order, which the hardware foresees.
        if (batch.ids[first + count - 1].value - batch.ids[first].value > 8 * block) {
            for (std::size_t index = first + count; index < std::min(first + (2 * block), slice.end); ++index)
                ids.prefetch(batch.ids[index]);
        }
        std::array<Slot, block> slots;
        std::array<Placement*, block> found;
        for (std::size_t i = 0; i < count; ++i) {
            const Slot slot = slots[i] = ids.find(batch.ids[first + i]);
            found[i] = slot == none ? nullptr : &placements[slot];
            prefetch(found[i]);
        }
        for (std::size_t i = 0; i < count; ++i) {
            const Vec3 position = batch.position(first + i);
            if (found[i] != nullptr && has_legal_bits(position)) [[likely]] {
                write(first + i, slots[i], *found[i], position);
            } else {
                all_good = false;
            }
        }
    }
    return all_good;
}

bool write_in_order(World& world, Moves& moves, const Batch& batch) {
    return for_each_entry(world, batch, {0, batch.ids.size()},
                          [&](std::size_t /*index*/, Slot slot, Placement& placement, const Vec3& position) {
                              if (!moves.try_move(placement, position)) moves.move(slot, position);
                          });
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
        const auto write = [&, store](std::size_t entry, Slot slot, Placement& own, Vec3 position) {
            if (own.route.is_direct()) [[likely]] {
                store(own, position);
                return;
            }
            const Slot head = own.route.is_carrier() ? slot : world_.hierarchy().head(slot);
            if (world_.placements()[head].route.is_carrier()) {
                index_.moves.for_each_carried(head, [&](Slot leader) { store(world_.placements()[leader], position); });
            } else if (!world_.hierarchy().options(head).follows_parent) {
                deferred_.inlet(task).push(0, entry);
            }
        };
        if (!for_each_entry(world_, batch_, Slice::of(batch_.ids.size(), task, producers_), write)) all_good_ = false;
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
                    world_.placements()[index_.pages[page_of(move.place)].slot(lane_of(move.place))].position = move.position;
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
    std::string message = "skipped " + std::to_string(bad.size()) + " of " + std::to_string(batch.ids.size()) +
                          " positions; entry " + std::to_string(first) + ": " + std::string{cause.message()};
    return {Status{code, std::move(message)}, std::move(bad)};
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
    const bool is_binned = ids.size() >= std::max<std::size_t>(index.pages.bound(), least_binned);
    const bool all_good = is_binned ? BinnedWrite{runtime, world, index, batch}.run() : write_in_order(world, index.moves, batch);
    if (is_binned) runtime.scratch.reset();
    return all_good ? BatchStatus{} : describe_faults(world, batch);
}

}  // namespace purview::detail
