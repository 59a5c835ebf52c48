// From the caller's 64-bit ids to slots, and back.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "core/chunked_array.hpp"
#include "core/hints.hpp"
#include "core/open_addressing.hpp"
#include "core/slots.hpp"
#include "purview/ids.hpp"

namespace purview::detail {

/// An id's low bits index a direct table, so consecutive ids seldom collide, wherever they start. The table
/// grows by linear hashing, two entries for each insertion, so no call pays for a rehash. An id whose entry is taken
/// goes to one of many small hash tables.
///
/// An entry is the slot plus what its index leaves out of the id, so that one load finds an id and proves it. For an
/// id from 2^31 on, or a slot that is large for the table, it is *tagged* instead: the slot and a hash of the id, which
/// a second load must confirm.
template <class Id, class IdSlot>
class IdTable {
public:
    explicit IdTable(Pool& pool) : ids_{pool}, free_{pool}, direct_{pool}, overflow_{&pool} {
        direct_.edit(0) = vacant;
    }

    /// `none` if the id is unknown.
    [[nodiscard, gnu::always_inline]] IdSlot find(Id id) const {
        if (id.value < direct_size_ && direct_[id.value] < round_) [[likely]]
            return IdSlot{direct_[id.value]};
        return find_large(id);
    }

    /// A quicker `find` for a hot loop. It gives `none` for ids that are tagged or have overflowed, too.
    struct Shortcut {
        ChunkedArray<std::uint32_t>::Access<const std::uint32_t> direct;
        std::size_t size = 0, round = 0;

        [[nodiscard]] std::size_t index_of(Id id) const {
            const std::size_t index = id.value & ((2 * round) - 1);
            return index < size ? index : index - round;
        }
        [[gnu::always_inline]] IdSlot operator()(Id id) const {
            if (id.value < size) [[likely]]
                return direct[id.value] < round ? IdSlot{direct[id.value]} : none;
            if (id.value >= tagged) return none;
            // The entry of another id differs by a multiple of `round`.
            const std::size_t index = index_of(id);
            const auto slot = static_cast<std::uint32_t>(direct[index] - (id.value - index));
            return slot < round ? IdSlot{slot} : none;
        }
        void prefetch(Id id) const { detail::prefetch(&direct[index_of(id)]); }
    };
    [[nodiscard]] Shortcut shortcut() const { return {direct_.access(), direct_size_, round_}; }

    /// Finds the ids that the shortcut does not.
    [[nodiscard, gnu::noinline]] IdSlot search(Id id) const {
        if (const Entry entry = direct_[direct_index(id)]; matches(entry, id)) return IdSlot{entry & slot_mask};
        if (overflow_.empty()) return none;
        const Shard& shard = overflow_[shard_index(id)];
        const Entry entry = shard.entries[probe(shard, id)];
        return entry == vacant ? none : IdSlot{entry & slot_mask};
    }

    void prefetch(Id id) const {
        shortcut().prefetch(id);
        if (overflow_.empty()) return;
        const Shard& shard = overflow_[shard_index(id)];
        detail::prefetch(&shard.entries[hash(id) & (shard.entries.size() - 1)]);
    }

    /// Gives a slot to an id that `find` does not know.
    IdSlot insert(Id id) {
        while (direct_size_ < 2 * (size_ + 1)) split();
        if (free_.empty()) ids_.edit(slot_bound_);
        const IdSlot slot = free_.empty() ? std::exchange(slot_bound_, IdSlot{slot_bound_ + 1}) : free_.pop();
        ids_[slot] = id;
        if (const std::size_t index = direct_index(id); direct_[index] == vacant) {
            direct_[index] = entry_at(index, slot);
        } else {
            add_to_overflow(slot);
        }
        ++size_;
        return slot;
    }

    /// The slot that `insert` will give after so many others, or `none` if that is a new one.
    [[nodiscard]] IdSlot free_after(std::size_t others) const {
        return others < free_.size() ? free_.below_top(others) : none;
    }

    /// Frees the id for reuse. The slot stays taken, and still knows the id, until `release`.
    void erase(IdSlot slot) {
        const Id id = ids_[slot];
        if (Entry& entry = direct_[direct_index(id)]; slot_in(entry) == slot) {
            entry = vacant;
        } else {
            Shard& shard = overflow_[shard_index(id)];
            close_gap(std::span{shard.entries}, probe(shard, id), vacant,
                      [&](Entry other) { return hash(ids_[slot_in(other)]); });
            --shard.count;
        }
        --size_;
    }

    void release(IdSlot slot) { free_.push(slot); }
    /// Has a slot that was erased know another id.
    void relabel(IdSlot slot, Id id) { ids_[slot] = id; }

    /// Calls `visit(slot)` for each id that `find` knows.
    template <class Visit>
    void for_each(Visit visit) const {
        for (IdSlot slot{}; slot < slot_bound_; ++slot) {
            if (find(ids_[slot]) == slot) visit(slot);
        }
    }

    const Id& operator[](IdSlot slot) const { return ids_[slot]; }

    /// Ids that `find` knows.
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t slots_taken() const { return slot_bound_ - free_.size(); }
    /// No slot has ever been as great.
    [[nodiscard]] IdSlot slot_bound() const { return slot_bound_; }

private:
    using Entry = std::uint32_t;
    struct Shard {
        Vector<Entry> entries;
        std::size_t count = 0;
    };

    static constexpr unsigned slot_bits = 25, shard_bits = 6;
    static constexpr Entry slot_mask = (Entry{1} << slot_bits) - 1, tagged = Entry{1} << 31U, vacant = ~Entry{0};

    static std::size_t hash(Id id) { return scramble(id.value) >> 28; }
    static std::size_t shard_index(Id id) { return scramble(id.value) >> (64 - shard_bits); }
    /// The top bits of a tagged entry, which are never those of a vacant one.
    static Entry tag(Id id) { return tagged | std::min<Entry>(scramble(id.value) >> 52 & 63, 62) << slot_bits; }

    [[nodiscard]] std::size_t direct_index(Id id) const { return shortcut().index_of(id); }
    [[nodiscard]] IdSlot slot_in(Entry entry) const {
        return IdSlot{entry & (entry >= tagged ? slot_mask : static_cast<Entry>(round_ - 1))};
    }
    [[nodiscard]] Entry entry_at(std::size_t index, IdSlot slot) const {
        const Id id = ids_[slot];
        return id.value < tagged && slot < round_ ? static_cast<Entry>(id.value - index + slot) : slot | tag(id);
    }
    [[nodiscard]] bool matches(Entry entry, Id id) const {
        return (entry & ~slot_mask) == tag(id) && ids_[IdSlot{entry & slot_mask}] == id;
    }

    [[nodiscard, gnu::noinline]] IdSlot find_large(Id id) const {
        const IdSlot slot = shortcut()(id);
        return slot != none ? slot : search(id);
    }

    /// Where the id is in the shard, or where it would go.
    [[nodiscard]] std::size_t probe(const Shard& shard, Id id) const {
        const std::size_t mask = shard.entries.size() - 1;
        std::size_t at = hash(id) & mask;
        while (shard.entries[at] != vacant && !matches(shard.entries[at], id)) at = (at + 1) & mask;
        return at;
    }

    /// Adds one entry, which takes over half of the ids that lead to an older one.
    void split() {
        const std::size_t added = direct_size_;
        direct_.edit(added) = vacant;
        Entry& old = direct_[added - round_];
        if (old != vacant && ((old >= tagged ? ids_[slot_in(old)].value : old) & round_) != 0)
            direct_[added] = entry_at(added, slot_in(std::exchange(old, vacant)));
        if (++direct_size_ == 2 * round_) round_ *= 2;
    }

    void add_to_overflow(IdSlot slot) {
        while (overflow_.size() < std::size_t{1} << shard_bits)
            overflow_.push_back({Vector<Entry>(4, vacant, overflow_.get_allocator())});
        Shard& shard = overflow_[shard_index(ids_[slot])];
        if (2 * (shard.count + 1) > shard.entries.size()) {
            Vector<Entry> old(2 * shard.entries.size(), vacant, overflow_.get_allocator());
            old.swap(shard.entries);
            for (const Entry entry : old) {
                if (entry != vacant) shard.entries[probe(shard, ids_[slot_in(entry)])] = entry;
            }
        }
        shard.entries[probe(shard, ids_[slot])] = slot | tag(ids_[slot]);
        ++shard.count;
    }

    ChunkedArray<Id, IdSlot> ids_;
    ChunkedStack<IdSlot> free_;
    ChunkedArray<Entry> direct_;
    Vector<Shard> overflow_;
    /// `round_` is the greatest power of two that is not above `direct_size_`.
    std::size_t direct_size_ = 1, round_ = 1;
    std::size_t size_ = 0;
    IdSlot slot_bound_{};
};

using IdentityIds = IdTable<IdentityId, Slot>;
using PlayerIds = IdTable<PlayerId, PlayerSlot>;

}  // namespace purview::detail
