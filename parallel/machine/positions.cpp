// A batch comes in the caller's order, which is random in space. A large one is first sorted into bins of
// neighbouring pages. That gives each page one writer, keeps the later of two entries last, and turns a cache
// miss for each entry into streams.
#include "parallel/machine/positions.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "core/refusals.hpp"
#include "parallel/machine/ordered_batch.hpp"
#include "parallel/schedule/shuffle.hpp"

namespace purview::detail {
namespace {

constexpr std::size_t writes_a_bin = 16384;
/// From this size on, the bins pay on one thread too.
constexpr std::size_t least_binned = 500'000;
constexpr std::size_t most_bins = 512;

struct Batch {
    std::span<const IdentityId> ids;
    StridedPositions positions;

    [[nodiscard]] const void* address(std::size_t index) const {
        return static_cast<const std::byte*>(positions.first) + (index * positions.stride);
    }
    [[nodiscard]] Vec3 position(std::size_t index) const {
        Vec3 position;
        std::memcpy(&position, address(index), sizeof(Vec3));
        return position;
    }
};

/// Whether it has so many of the identities that the tables are read nearly in order.
bool is_dense(const Machine& machine, const Batch& batch) {
    return 3 * batch.ids.size() > machine.world.identity_ids().size();
}

std::size_t nanoseconds_for(const Machine& machine, const Batch& batch) {
    constexpr std::size_t large_world = 262'144;
    if (is_dense(machine, batch)) return 10 * batch.ids.size();
    return (machine.world.identity_ids().size() >= large_world ? 60 : 30) * batch.ids.size();
}

Status check_entry(const World& world, IdentityId id, Vec3 position) {
    return world.identity_ids().find(id) == none ? unknown(id) : check_position(id, position);
}

/// Emits the write for one identity, and tells its owner if it is an anchor.
template <class Emit>
void emit_one(Machine& machine, Slot slot, Vec3 position, Emit& emit) {
    const Home home = machine.pages.home(slot);
    emit(Write{position, home.place()});
    if (home.is_anchor()) machine.audience.note_anchor_written(machine.world.identity(slot).owner);
}

/// The same for all that the caller's move of `named` takes along, which for a follower is nothing.
template <class Emit>
void expand(Machine& machine, Slot named, Vec3 position, Emit emit) {
    const Hierarchy& hierarchy = machine.world.hierarchy();
    if (!machine.pages.home(named).moves_with_others()) {
        emit_one(machine, named, position, emit);
    } else if (const Slot head = hierarchy.head(named); !hierarchy.options(head).follows_parent) {
        hierarchy.for_each_moving_with(head, [&](Slot slot) { emit_one(machine, slot, position, emit); });
    }
}

/// Turns a slice of the batch into writes, in order, a block at a time.
class Resolver {
public:
    Resolver(Machine& machine, const Batch& batch) : machine_{machine}, batch_{batch} {}

    /// Returns false if it skipped an entry. It leaves most illegal positions to the kernel.
    template <class Consume>
    bool run(Slice slice, Consume consume) {
        const IdTable<IdentityId>& ids = machine_.world.identity_ids();
        const bool in_order = is_dense(machine_, batch_) && !ids.is_scattered(batch_.ids[slice.begin]);
        bool all_known = true;
        for (std::size_t first = slice.begin; first < slice.end; first += block) {
            const std::size_t last = std::min(first + block, slice.end);
            if (!in_order) look_up(first, last);
            std::size_t count = 0;
            for (std::size_t index = first; index < last; ++index) {
                index = in_order ? add_plain<true>(index, last, count) : add_plain<false>(index, last, count);
                if (index < last) all_known &= add_any(index, count, consume);
            }
            const std::span<const Slot> anchors{anchors_.data(), std::exchange(anchors_end_, anchors_.data())};
            for (const Slot slot : anchors) prefetch(&machine_.world.identity(slot));
            consume(std::span<const Write>{writes_.data(), count});
            for (const Slot slot : anchors) machine_.audience.note_anchor_written(machine_.world.identity(slot).owner);
        }
        return all_known;
    }

private:
    static constexpr std::size_t block = 256;

    void look_up(std::size_t first, std::size_t last) {
        constexpr std::size_t ahead = 24;
        const IdTable<IdentityId>& ids = machine_.world.identity_ids();
        const Home* const homes = machine_.pages.homes().data();
        for (std::size_t index = first; index < last; ++index) {
            if (index + ahead < batch_.ids.size()) ids.prefetch(batch_.ids[index + ahead]);
            slots_[index % block] = ids.find(batch_.ids[index]);
            prefetch(homes, slots_[index % block] * sizeof(Home));
        }
    }

    /// The common case, in a loop without calls. Returns the index of the first entry that it cannot take.
    template <bool InOrder>
    std::size_t add_plain(std::size_t index, std::size_t last, std::size_t& count) {
        const auto shortcut = machine_.world.identity_ids().shortcut();
        const Home* const homes = machine_.pages.homes().data();
        const Batch batch = batch_;
        Write* next = &writes_[count];
        Slot* anchor = anchors_end_;
        for (; index < last; ++index) {
            const Slot slot = InOrder ? shortcut.guess(batch.ids[index]) : slots_[index % block];
            if (!shortcut.is_slot(slot)) break;
            const Home home = homes[slot];
            if (!home.is_alone()) [[unlikely]] {
                if (home.moves_with_others()) break;
                *anchor++ = slot;
            }
            next->place = home.place();
            std::memcpy(&next++->position, batch.address(index), sizeof(Vec3));
        }
        count = static_cast<std::size_t>(next - writes_.data());
        anchors_end_ = anchor;
        return index;
    }

    template <class Consume>
    bool add_any(std::size_t index, std::size_t& count, Consume& consume) {
        const Slot slot = machine_.world.identity_ids().find(batch_.ids[index]);
        if (slot == none || !is_legal(batch_.position(index))) return false;
        expand(machine_, slot, batch_.position(index), [&](const Write& write) {
            writes_[count++] = write;
            // The rest of the block must still fit.
            if (count + block >= writes_.size())
                consume(std::span<const Write>{writes_.data(), std::exchange(count, 0)});
        });
        return true;
    }

    Machine& machine_;
    Batch batch_;
    /// Of this block, those whose owners have yet to be told.
    std::array<Slot, block> anchors_;
    Slot* anchors_end_ = anchors_.data();
    std::array<Slot, block> slots_;
    /// In a union, so that no time goes into filling it beforehand.
    union {
        std::array<Write, write_batch> writes_;
    };
};

bool write_directly(Machine& machine, const Batch& batch) {
    bool all_legal = true;
    const auto consume = [&](std::span<const Write> writes) { all_legal &= machine.pages.write(writes); };
    return Resolver{machine, batch}.run({0, batch.ids.size()}, consume) && all_legal;
}

bool write_through_bins(Machine& machine, const Batch& batch, std::size_t tasks) {
    const std::size_t pages = machine.pages.bound();
    const std::size_t producers = std::min<std::size_t>(tasks, std::size_t{2} * machine.workers.threads());
    const std::size_t wanted_bins = std::max(std::min(batch.ids.size() / writes_a_bin, most_bins), producers);
    // At least 64 pages a bin, so that two writers never share a cache line of change marks.
    const auto shift = static_cast<unsigned>(std::bit_width(std::max<std::size_t>(pages / wanted_bins, 64)) - 1);
    const std::size_t nanoseconds = nanoseconds_for(machine, batch);
    static_assert(Shuffle<Write>::largest_block <= write_batch * sizeof(Write));
    Shuffle<Write> bins{machine.scratch, producers, (pages >> shift) + 1};

    std::atomic<bool> all_good = true;
    machine.workers.run(producers, nanoseconds, [&](std::size_t producer, unsigned /*worker*/) {
        const auto consume = [&](std::span<const Write> writes) {
            const Shuffle<Write>::Inlet inlet = bins.inlet(producer);
            const unsigned place_shift = shift + std::countr_zero(page_lanes);
            for (const Write& write : writes) inlet.push(write.place >> place_shift, write);
        };
        if (!Resolver{machine, batch}.run(Slice::of(batch.ids.size(), producer, producers), consume)) all_good = false;
    });
    machine.workers.run(bins.bins(), nanoseconds, [&](std::size_t bin, unsigned /*worker*/) {
        bins.drain(bin, [&](std::span<const Write> writes) {
            if (!machine.pages.write(writes)) all_good = false;
        });
    });
    machine.scratch.reset();
    return all_good;
}

bool write_scattered(Machine& machine, const Batch& batch) {
    const std::size_t tasks = machine.workers.tasks_for(nanoseconds_for(machine, batch));
    return tasks > 1 || batch.ids.size() >= least_binned ? write_through_bins(machine, batch, tasks)
                                                         : write_directly(machine, batch);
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
    const std::size_t first = bad.front().index;
    const Status cause = check_entry(world, batch.ids[first], batch.position(first));
    std::string message = "skipped " + std::to_string(bad.size()) + " of " + std::to_string(batch.ids.size()) +
                          " positions; entry " + std::to_string(first) + ": " + std::string{cause.message()};
    return {Status{cause.code(), std::move(message)}, std::move(bad)};
}

}  // namespace

void move_object(Machine& machine, Slot head, Vec3 position) {
    machine.pages.expect_writes(1);
    const auto emit = [&](const Write& write) { machine.pages.write({&write, 1}); };
    machine.world.hierarchy().for_each_moving_with(head, [&](Slot slot) {
        emit_one(machine, slot, position, emit);
        machine.loose.note_changed(slot);
    });
    machine.audience.note_anchors_changed();
}

Status write_position(Machine& machine, IdentityId id, Vec3 position) {
    const Slot slot = machine.world.identity_ids().find(id);
    if (slot == none || !is_legal(position)) return check_entry(machine.world, id, position);
    machine.pages.expect_writes(1);
    expand(machine, slot, position, [&](const Write& write) { machine.pages.write({&write, 1}); });
    if (const Home home = machine.pages.home(slot); home.is_anchor() || home.moves_with_others())
        machine.audience.note_anchors_changed();
    machine.loose.note_moved({&id, 1});
    return {};
}

BatchStatus write_positions(Machine& machine, std::span<const IdentityId> ids, StridedPositions positions) {
    if (ids.empty()) return {};
    if (positions.first == nullptr) return Status{StatusCode::invalid_argument, "the pointer to the positions is null"};
    if (positions.stride < sizeof(Vec3)) {
        return Status{StatusCode::invalid_argument,
                      "a stride of " + std::to_string(positions.stride) + " bytes is less than a position's 12"};
    }
    machine.audience.note_anchors_changed();
    machine.pages.expect_writes(ids.size());
    const Batch batch{ids, positions};
    const Gathered gathered = gather_ordered_batch(machine, ids, positions);
    const Batch rest{ids.subspan(gathered.entries), {batch.address(gathered.entries), positions.stride}};
    const bool all_good = write_scattered(machine, rest) && gathered.all_legal;
    machine.loose.note_moved(ids);
    return all_good ? BatchStatus{} : describe_faults(machine.world, batch);
}

}  // namespace purview::detail
