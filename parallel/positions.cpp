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

constexpr std::size_t nanoseconds_an_entry = 3;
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

/// Calls `write(index, slot, position)` for the good entries of a slice, in order. Returns whether all were good.
template <class Write>
bool for_each_entry(const World& world, const Batch batch, Slice slice, Write write) {
    constexpr std::size_t block = 64;
    const IdTable<IdentityId>& ids = world.identity_ids();
    bool all_good = true;
    const auto take = [&](std::size_t index, Slot slot) {
        const Vec3 position = batch.position(index);
        if (slot != none && has_legal_bits(position)) [[likely]] {
            write(index, slot, position);
        } else {
            all_good = false;
        }
    };
    for (std::size_t first = slice.begin; first < slice.end; first += block) {
        const std::size_t last = std::min(first + block, slice.end);
        // Ids that ascend in small steps read the tables in order, which the hardware foresees.
        if (batch.ids[last - 1].value - batch.ids[first].value <= 8 * block) {
            for (std::size_t index = first; index < last; ++index) take(index, ids.find(batch.ids[index]));
            continue;
        }
        std::array<Slot, block> slots;
        for (std::size_t index = first; index < last; ++index) {
            if (index + block < slice.end) ids.prefetch(batch.ids[index + block]);
            const Slot slot = slots[index - first] = ids.find(batch.ids[index]);
            if (slot != none) prefetch_to_write(&world.placements()[slot]);
        }
        for (std::size_t index = first; index < last; ++index) take(index, slots[index - first]);
    }
    return all_good;
}

bool write_in_order(const World& world, Moves& moves, const Batch& batch) {
    return for_each_entry(world, batch, {0, batch.ids.size()}, [&](std::size_t /*index*/, Slot slot, Vec3 position) {
        if (!moves.try_move(slot, position)) moves.move(slot, position);
    });
}

/// Each worker marks lanes in masks of its own. If any lane is marked twice, two entries named one object, and the
/// batch must be written again in order.
class ParallelWrite {
public:
    ParallelWrite(Runtime& runtime, World& world, Index& index, const Batch& batch, std::size_t tasks)
        : runtime_{runtime},
          world_{world},
          moves_{index.moves},
          batch_{batch},
          pages_{index.pages.bound()},
          masks_{runtime.scratch.array<Mask*>(runtime.workers.threads())},
          deferred_{runtime.scratch, tasks, 1},
          tasks_{tasks} {
        std::ranges::fill(masks_, nullptr);
    }

    bool run() {
        runtime_.workers.run(tasks_, batch_.ids.size() * nanoseconds_an_entry,
                             [&](std::size_t task, unsigned worker) { write(task, worker); });
        const std::size_t nanoseconds = pages_ * masks_.size();
        const std::size_t parts = runtime_.workers.tasks_for(nanoseconds);
        runtime_.workers.run(parts, nanoseconds,
                             [&](std::size_t part, unsigned /*worker*/) { merge(Slice::of(pages_, part, parts)); });
        moves_.list_marked();
        if (has_repeats_) return write_in_order(world_, moves_, batch_);
        deferred_.drain(0, [&](std::span<const std::size_t> some) {
            for (const std::size_t index : some)
                moves_.move(world_.identity_ids().find(batch_.ids[index]), batch_.position(index));
        });
        return all_good_;
    }

private:
    void write(std::size_t task, unsigned worker) {
        if (masks_[worker] == nullptr) {
            const std::span<Mask> own = runtime_.scratch.array<Mask>(pages_);
            std::ranges::fill(own, Mask{0});
            masks_[worker] = own.data();
        }
        Mask* const masks = masks_[worker];
        Mask repeats = 0;
        // Atomic only because another worker may have an entry for the same object.
        const auto store = [&](Placement& placement, Vec3 position) {
            for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z})
                std::atomic_ref{placement.position.*axis}.store(position.*axis, std::memory_order_relaxed);
            const Place place = placement.route.target();
            repeats |= std::exchange(masks[page_of(place)], masks[page_of(place)] | bit_of(place)) & bit_of(place);
        };
        ChunkedArray<Placement>& placements = world_.placements();
        const Slice slice = Slice::of(batch_.ids.size(), task, tasks_);
        const bool all_good = for_each_entry(world_, batch_, slice, [&](std::size_t index, Slot slot, Vec3 position) {
            if (Placement& own = placements[slot]; own.route.is_direct()) [[likely]] {
                store(own, position);
                return;
            }
            const Slot head = world_.hierarchy().head(slot);
            if (placements[head].route.is_carrier()) {
                moves_.for_each_carried(head, [&](Slot leader) { store(placements[leader], position); });
            } else if (!world_.hierarchy().options(head).follows_parent) {
                deferred_.inlet(task).push(0, index);
            }
        });
        if (!all_good) all_good_ = false;
        if (repeats != 0) has_repeats_ = true;
    }

    void merge(Slice pages) {
        Mask repeats = 0;
        for (std::size_t page = pages.begin; page < pages.end; ++page) {
            Mask all = 0;
            for (const Mask* const own : masks_) {
                if (own != nullptr) repeats |= std::exchange(all, all | own[page]) & own[page];
            }
            moves_.mark_unlisted(static_cast<PageId>(page), all);
        }
        if (repeats != 0) has_repeats_ = true;
    }

    Runtime& runtime_;
    World& world_;
    Moves& moves_;
    Batch batch_;
    std::size_t pages_;
    /// By worker.
    std::span<Mask*> masks_;
    /// The entries for objects that were touched or are unplaced, whose moves change more than positions.
    Shuffle<std::size_t> deferred_;
    std::size_t tasks_;
    std::atomic<bool> all_good_ = true, has_repeats_ = false;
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
                              if (strays.empty()) return;
                              const std::lock_guard lock{mutex};
                              index.overlay.add_strays(strays);
                          });
}

BatchStatus write_positions(Runtime& runtime, World& world, Index& index, std::span<const IdentityId> ids,
                            StridedPositions positions) {
    if (ids.empty()) return {};
    if (positions.first == nullptr) return invalid("the pointer to the positions is null");
    if (positions.stride < sizeof(Vec3))
        return invalid("a stride of " + std::to_string(positions.stride) + " bytes is less than a position's 12");

    const Batch batch{ids, positions};
    // A batch for much of the world is likely to be the frame's only one, and the workers are there to finish it.
    const bool is_large = ids.size() >= std::size_t{8} * index.pages.count();
    const std::size_t tasks = is_large ? runtime.workers.tasks_for(ids.size() * nanoseconds_an_entry) : 1;
    const bool all_good = tasks > 1 ? ParallelWrite{runtime, world, index, batch, tasks}.run()
                                    : write_in_order(world, index.moves, batch);
    if (is_large) fetch_moves(runtime, index);
    if (tasks > 1) runtime.scratch.reset();
    return all_good ? BatchStatus{} : describe_faults(world, batch);
}

}  // namespace purview::detail
