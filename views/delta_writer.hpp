// Puts a view's events into the order of the contract.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "core/arena.hpp"
#include "core/world.hpp"
#include "purview/report.hpp"
#include "spatial/kernels.hpp"
#include "views/events.hpp"
#include "views/view.hpp"

namespace purview::detail {

/// Fills in `Events::appeared` and `vanished`. `sees(slot)` answers for the view as the events leave it.
void find_whole_objects(const World& world, Events& events, const std::function<bool(Slot)>& sees);
/// The same for `Events::reparented`. What the player no longer has, or now knows the parent of, leaves `rehung`.
void find_new_parents(const World& world, ViewExtras& extras, Events& events, const std::function<bool(Slot)>& sees);

/// One for each worker.
class DeltaWriter {
public:
    DeltaWriter(Pool& pool, const World& world, const Kernels& kernels)
        : world_{world}, kernels_{kernels}, words_{&pool}, runs_{&pool}, singles_{&pool} {}

    /// The ids of the deltas from here on live in `arena`.
    void begin(Arena& arena) {
        arena_ = &arena;
        room_ = {};
    }

    PlayerDelta write(PlayerSlot player, Events& events, bool whole_objects);
    /// Copies them to the arena, in ascending id.
    std::span<const Update> write_updates(std::span<const Update> updates, bool are_sorted);
    /// The order of some ids, which all differ, as words whose bits in `index_mask` are an index into `ids`. They last
    /// until the next call of any kind.
    std::span<const std::uint64_t> sort_by_id(std::span<const IdentityId> ids, std::uint64_t& index_mask);

private:
    /// Identities of one object that follow each other in a delta.
    struct Run {
        const Member* first = nullptr;
        IdentityId object;
        std::uint16_t size = 0;
        std::uint8_t tier = 0;
    };

    template <class T>
    std::span<T> take_room(std::size_t count);
    std::span<const IdentityId> write_ids(std::span<const IdentityId> first, std::span<const Slot> rest);

    void write_despawns(const Events& events, IdentityId* ids);
    /// Calls `start(count)`, and then `emit(id, tier)` for so many identities, in the order in which they would enter.
    template <class Start, class Emit>
    void emit_in_order(std::span<const Event> events, Start start, Emit emit);
    /// The first `count` of `words_`, which all differ.
    std::span<const std::uint64_t> sort_words(std::size_t count);
    template <class IdOf>
    std::span<const std::uint64_t> sort_indices(std::size_t count, IdOf id_of, std::uint64_t& index_mask);
    /// Fills `runs_`, and returns how many identities they have.
    std::size_t list_runs(std::span<const Event> events);
    /// In order, as words whose bits in `index_mask` are an index into `runs_`.
    std::span<const std::uint64_t> sort_runs(std::uint64_t& index_mask);

    const World& world_;
    const Kernels& kernels_;
    Arena* arena_ = nullptr;
    /// Taken from the arena in pieces, so that the workers seldom meet there.
    std::span<std::byte> room_;
    Vector<std::uint64_t> words_;
    Vector<Run> runs_;
    /// For the runs of events without a bundle.
    Vector<Member> singles_;
};

}  // namespace purview::detail
