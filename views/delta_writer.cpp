#include "views/delta_writer.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <numeric>
#include <tuple>
#include <utility>

#include "core/sort_ids.hpp"

namespace purview::detail {

template <class T>
std::span<T> DeltaWriter::take_room(std::size_t count) {
    // A small engine would leave most of a large piece unused.
    const std::size_t piece = world_.player_ids().size() < 64 ? 512 : 4096;
    const std::size_t bytes = count * sizeof(T);
    if (bytes > piece / 4) return arena_->array<T>(count);
    if (bytes > room_.size()) room_ = arena_->array<std::byte>(piece);
    return {reinterpret_cast<T*>(std::exchange(room_, room_.subspan(bytes)).data()), count};
}

std::span<const IdentityId> DeltaWriter::write_ids(std::span<const IdentityId> first, std::span<const Slot> rest) {
    const std::span<IdentityId> ids = take_room<IdentityId>(first.size() + rest.size());
    std::ranges::transform(rest, std::ranges::copy(first, ids.begin()).out,
                           [&](Slot slot) { return world_.identity_ids()[slot]; });
    return ids;
}

std::span<const std::uint64_t> DeltaWriter::sort_words(std::size_t count) {
    if (count <= 4) return sort_ids(words_, count);
    for (std::size_t first = 0; first < count; first += few_words)
        kernels_.sort_few({&words_[first], std::min(few_words, count - first)}, &words_[count + first]);
    return merge_runs(&words_[count], words_.data(), count, few_words);
}

std::size_t DeltaWriter::list_runs(std::span<const Event> events) {
    runs_.clear();
    singles_.clear();
    singles_.reserve(events.size());
    std::size_t count = 0;
    for (const Event& event : events) {
        if (event.bundle == nullptr) {
            const IdentityId id = world_.identity_ids()[event.slot];
            const SortKey key = event.is_plain ? SortKey{0, id, 0} : world_.sort_key(event.slot);
            runs_.push_back(
                {&singles_.emplace_back(Member{id, event.slot, key.depth, key.order}), key.object, 1, event.tier});
            ++count;
            continue;
        }
        // A gap in an object is a component in another lane, which may have to come in between.
        IdentityId object;
        unsigned next_order = none;
        for (const Member& member : event.bundle->members()) {
            object = member.order == 0 ? member.id : object;
            if (member.order != next_order) runs_.push_back({&member, object, 0, event.tier});
            ++runs_.back().size;
            next_order = member.order + 1U;
        }
        count += event.bundle->members().size();
    }
    return count;
}

std::span<const std::uint64_t> DeltaWriter::sort_runs(std::uint64_t& index_mask) {
    std::uint64_t depths = 0;
    std::uint64_t orders = 0;
    std::uint64_t differing = 0;
    for (const Run& run : runs_) {
        depths |= run.first->depth;
        orders |= run.first->order;
        differing |= run.object.value ^ runs_.front().object.value;
    }
    const auto index_bits = static_cast<unsigned>(std::bit_width(runs_.size()));
    const auto order_end = index_bits + static_cast<unsigned>(std::bit_width(orders));
    const auto object_end = order_end + static_cast<unsigned>(std::bit_width(differing));
    index_mask = (std::uint64_t{1} << index_bits) - 1;
    grow_to(words_, room_to_sort(runs_.size()));
    const std::span<std::uint64_t> words{words_.data(), runs_.size()};

    if (object_end + static_cast<unsigned>(std::bit_width(depths)) >= 64) {
        std::iota(words.begin(), words.end(), std::uint64_t{0});
        std::ranges::sort(words, {}, [&](std::uint64_t index) {
            return std::tuple{runs_[index].first->depth, runs_[index].object, runs_[index].first->order};
        });
        return words;
    }
    // The bits that all objects' ids share are left out, and then a whole key fits into a word.
    const std::uint64_t object_mask = (std::uint64_t{1} << (object_end - order_end)) - 1;
    for (std::size_t index = 0; index < runs_.size(); ++index) {
        const Run& run = runs_[index];
        words[index] = std::uint64_t{run.first->depth} << object_end | (run.object.value & object_mask) << order_end |
                       std::uint64_t{run.first->order} << index_bits | index;
    }
    return sort_words(words.size());
}

template <class Start, class Emit>
void DeltaWriter::emit_in_order(std::span<const Event> events, Start start, Emit emit) {
    constexpr unsigned tier_bits = 3;
    if (events.empty()) {
        start(0);
        return;
    }
    if (events.front().bundle == nullptr) {
        // Where the ids leave room for it, the tier rides along in the word that is sorted.
        grow_to(words_, room_to_sort(events.size()));
        std::uint64_t obstacles = 0;
        std::ranges::transform(events, words_.begin(), [&](const Event& event) {
            const std::uint64_t id = world_.identity_ids()[event.slot].value;
            obstacles |=
                id >> (64 - tier_bits) | std::uint64_t{!event.is_plain} | std::uint64_t{event.bundle != nullptr};
            return id << tier_bits | event.tier;
        });
        if (obstacles == 0) {
            start(events.size());
            for (const std::uint64_t word : sort_words(events.size()))
                emit(IdentityId{word >> tier_bits}, static_cast<unsigned>(word % (1U << tier_bits)));
            return;
        }
    }
    start(list_runs(events));
    std::uint64_t index_mask = 0;
    for (const std::uint64_t word : sort_runs(index_mask)) {
        const Run run = runs_[word & index_mask];
        for (const Member& member : std::span{run.first, run.size}) emit(member.id, run.tier);
    }
}

void DeltaWriter::write_despawns(const Events& events, IdentityId* ids) {
    ids = std::ranges::copy(events.unknown_ids, ids).out;
    grow_to(words_, room_to_sort(events.despawned.size()));
    std::ranges::transform(events.despawned, words_.begin(),
                           [&](Slot slot) { return world_.identity(slot).despawn_rank; });
    for (const std::uint64_t rank : sort_words(events.despawned.size()))
        *ids++ = world_.identity_ids()[world_.despawned()[rank]];
}

template <class IdOf>
std::span<const std::uint64_t> DeltaWriter::sort_indices(std::size_t count, IdOf id_of, std::uint64_t& index_mask) {
    const auto index_bits = static_cast<unsigned>(std::bit_width(count));
    index_mask = (std::uint64_t{1} << index_bits) - 1;
    grow_to(words_, room_to_sort(count));
    const std::span<std::uint64_t> words{words_.data(), count};
    std::uint64_t differing = 0;
    for (std::size_t index = 0; index < count; ++index) {
        differing |= id_of(index).value ^ id_of(0).value;
        words[index] = (id_of(index).value << index_bits | index) & (~std::uint64_t{0} >> 1U);
    }
    // The bits that were shifted out are the same in all.
    if (differing >> (63 - index_bits) == 0) return sort_words(count);
    std::ranges::sort(words, {}, [&](std::uint64_t word) { return id_of(word & index_mask); });
    return words;
}

std::span<const std::uint64_t> DeltaWriter::sort_by_id(std::span<const IdentityId> ids, std::uint64_t& index_mask) {
    return sort_indices(ids.size(), [&](std::size_t index) { return ids[index]; }, index_mask);
}

std::span<const Update> DeltaWriter::write_updates(std::span<const Update> updates) {
    if (updates.empty()) return {};
    const std::span<Update> written = take_room<Update>(updates.size());
    if (updates.size() <= few_words) {
        kernels_.sort_few_updates(updates, written.data());
        return written;
    }
    std::uint64_t index_mask = 0;
    Update* next = written.data();
    const auto id_of = [&](std::size_t index) { return updates[index].id; };
    for (const std::uint64_t word : sort_indices(updates.size(), id_of, index_mask))
        std::construct_at(next++, updates[word & index_mask]);
    return written;
}

PlayerDelta DeltaWriter::write(PlayerSlot player, Events& events, bool whole_objects) {
    PlayerDelta delta{world_.player_ids()[player], {}, {}, events.unknown_ids.size() + events.despawned.size()};
    delta.updates = events.updates;
    if (!events.has_more_than_updates()) return delta;
    IdentityId* next = nullptr;
    const auto start_exited = [&](std::size_t count) {
        const std::span<IdentityId> ids = take_room<IdentityId>(delta.despawned_count + count);
        delta.exited = ids;
        next = ids.data() + ids.size();
    };
    emit_in_order(events.exited, start_exited, [&](IdentityId id, unsigned /*tier*/) { *--next = id; });
    if (delta.despawned_count > 0) write_despawns(events, next - delta.despawned_count);
    emit_in_order(
        events.entered, [&](std::size_t count) { delta.entered = {next = take_room<IdentityId>(count).data(), count}; },
        [&](IdentityId id, unsigned /*tier*/) { *next++ = id; });
    TierChange* change = nullptr;
    emit_in_order(
        events.tiers, [&](std::size_t count) { delta.tiers = {change = take_room<TierChange>(count).data(), count}; },
        [&](IdentityId id, unsigned tier) { *change++ = {id, tier}; });
    if (!events.reparented.empty()) {
        const std::span<ParentChange> changes = take_room<ParentChange>(events.reparented.size());
        std::ranges::uninitialized_copy(events.reparented, changes);
        delta.reparented = changes;
    }
    if (whole_objects) {
        delta.appeared = write_ids({}, events.appeared);
        delta.vanished = write_ids(events.unknown_ids, events.vanished);
    }
    return delta;
}

}  // namespace purview::detail
