// A batch comes in the caller's order, which is random in space. A large one is first sorted into bins of
// neighbouring pages. That gives each page one writer, keeps the later of two entries last, and turns a cache
// miss for each entry into streams.
#include "parallel/index/positions.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "core/refusals.hpp"
#include "parallel/shuffle.hpp"

namespace purview::detail {
namespace {

constexpr std::size_t nanoseconds_an_entry = 5;
/// Pages that fit in a core's own cache together.
constexpr std::size_t pages_a_bin = 256;
constexpr std::size_t most_bins = 512;

struct Write {
    Place place;
    Vec3 position;
};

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

Status check_entry(const World& world, IdentityId id, Vec3 position) {
    return world.identity_ids().find(id) == none ? unknown(id) : check_position(id, position);
}

/// Emits a write for each identity of the object, and tells the owners of its anchors.
template <class Emit>
void expand(Machine& machine, Slot named, Vec3 position, Emit emit) {
    const World& world = machine.world;
    world.hierarchy().for_each_component(world.hierarchy().head(named), [&](Slot slot) {
        emit(Write{machine.pages.place(slot), position});
        if (world.identity(slot).is_anchor()) machine.audience.note_anchor_written(world.identity(slot).owner);
    });
}

/// Emits the writes of a slice of the batch, in order. Returns whether all of its entries were good.
template <class Emit>
bool resolve(Machine& machine, const Batch batch, Slice slice, Emit emit) {
    constexpr std::size_t block = 64;
    const IdTable<IdentityId>& ids = machine.world.identity_ids();
    const Pages& pages = machine.pages;
    bool all_good = true;
    for (std::size_t first = slice.begin; first < slice.end; first += block) {
        const std::size_t count = std::min(block, slice.end - first);
        std::array<Slot, block> slots;  // NOLINT(cppcoreguidelines-pro-type-member-init)
        if (ids.scattered()) {
            for (std::size_t i = first + count; i < std::min(first + (2 * block), slice.end); ++i)
                ids.prefetch(batch.ids[i]);
        }
        for (std::size_t i = 0; i < count; ++i) slots[i] = ids.find(batch.ids[first + i]);
        for (std::size_t i = 0; i < count; ++i) {
            const Vec3 position = batch.position(first + i);
            if (slots[i] == none || !is_legal(position)) [[unlikely]] {
                all_good = false;
            } else if (const Home home = pages.home(slots[i]); home.followed()) [[unlikely]] {
                expand(machine, slots[i], position, emit);
            } else {
                emit(Write{home.place(), position});
            }
        }
    }
    return all_good;
}

void apply(Pages& pages, std::span<const Write> writes) {
    for (const Write& write : writes) prefetch(&pages[page_of(write.place)]);
    for (const Write& write : writes) {
        prefetch_range(pages[page_of(write.place)].octets + (lane_of(write.place) / octet_lanes), sizeof(Octet));
    }
    for (const Write& write : writes) pages.write(write.place, write.position);
}

bool write_directly(Machine& machine, const Batch& batch) {
    std::array<Write, 64> writes;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::size_t count = 0;
    const bool all_good = resolve(machine, batch, {0, batch.ids.size()}, [&](const Write& write) {
        writes[count++] = write;
        if (count == writes.size()) apply(machine.pages, {writes.data(), std::exchange(count, 0)});
    });
    apply(machine.pages, {writes.data(), count});
    return all_good;
}

bool write_through_bins(Machine& machine, const Batch& batch, std::size_t tasks) {
    const std::size_t pages = machine.pages.bound();
    const std::size_t wanted_bins = std::min(std::max(pages / pages_a_bin, tasks), most_bins);
    // At least 64 pages a bin, so that two writers never share a cache line of change marks.
    const auto shift = static_cast<unsigned>(std::bit_width(std::max<std::size_t>(pages / wanted_bins, 32)));
    const std::size_t producers = std::min<std::size_t>(tasks, std::size_t{4} * machine.workers.threads());
    Shuffle<Write> writes{machine.scratch, producers, (pages >> shift) + 1};

    std::atomic<bool> all_good = true;
    const std::size_t nanoseconds = batch.ids.size() * nanoseconds_an_entry;
    machine.workers.run(producers, nanoseconds, [&](std::size_t producer, unsigned /*worker*/) {
        const auto emit = [inlet = writes.inlet(producer), shift](const Write& write) {
            inlet.push(page_of(write.place) >> shift, write);
        };
        if (!resolve(machine, batch, Slice::of(batch.ids.size(), producer, producers), emit)) all_good = false;
    });
    machine.workers.run(writes.bins(), nanoseconds, [&](std::size_t bin, unsigned /*worker*/) {
        writes.drain(bin, [&](std::span<const Write> some) { apply(machine.pages, some); });
    });
    machine.scratch.reset();
    return all_good;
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

Status write_position(Machine& machine, IdentityId id, Vec3 position) {
    const Slot slot = machine.world.identity_ids().find(id);
    if (slot == none || !is_legal(position)) return check_entry(machine.world, id, position);
    if (const Home home = machine.pages.home(slot); home.followed()) {
        machine.audience.note_anchors_changed();
        expand(machine, slot, position, [&](const Write& write) { machine.pages.write(write.place, write.position); });
    } else {
        machine.pages.write(home.place(), position);
    }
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
    const Batch batch{ids, positions};
    const std::size_t tasks = machine.workers.tasks_for(ids.size() * nanoseconds_an_entry);
    const bool shares_lines =
        machine.pages.bound() > 8 * pages_a_bin && ids.size() > std::size_t{8} * machine.pages.bound();
    const bool all_good =
        tasks > 1 || shares_lines ? write_through_bins(machine, batch, tasks) : write_directly(machine, batch);
    return all_good ? BatchStatus{} : describe_faults(machine.world, batch);
}

}  // namespace purview::detail
