// From the caller's 64-bit ids to slots, and back.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/hints.hpp"
#include "core/open_addressing.hpp"
#include "core/pool.hpp"
#include "core/slots.hpp"

namespace purview::detail {

/// An id's low bits index a direct table, so consecutive ids cost one array lookup wherever they start.
/// An id whose entry is taken goes to a hash table. An entry packs the slot with a tag of the id's other
/// bits; a small id's tag is those bits themselves, so it needs no second look.
template <class Id>
class IdTable {
public:
    explicit IdTable(Pool& pool) : ids_{&pool}, free_{&pool}, direct_(1, vacant, &pool), hashed_(2, vacant, &pool) {}

    /// `none` if the id is unknown.
    [[nodiscard]] Slot find(Id id) const {
        const Entry entry = direct_[direct_index(id)];
        const std::uint64_t high = id.value >> direct_bits_;
        if (high < exact_tags && entry >> slot_bits == high) [[likely]]
            return entry & slot_mask;
        if (high >= exact_tags && matches(entry, id)) return entry & slot_mask;
        const Entry hashed = hashed_[probe(id)];
        return hashed == vacant ? none : hashed & slot_mask;
    }

    /// For hot loops, where it stays in registers. Valid until the next `insert`.
    class Shortcut {
    public:
        /// The slot of an id that is below the table's size and so has the tag 0, if it has its direct entry.
        /// Otherwise something that `is_slot` refuses, and `find` must be asked.
        [[nodiscard]] Slot guess(Id id) const { return id.value < size_ ? direct_[id.value] : vacant; }
        static bool is_slot(Slot guess) { return guess <= slot_mask; }

    private:
        friend IdTable;
        Shortcut(const std::uint32_t* direct, std::size_t size) : direct_{direct}, size_{size} {}
        const std::uint32_t* direct_;
        std::size_t size_;
    };
    [[nodiscard]] Shortcut shortcut() const { return {direct_.data(), direct_.size()}; }

    /// Whether many ids miss the shortcut.
    [[nodiscard]] bool is_scattered(Id sample) const {
        return hashed_count_ > size_ / 16 || sample.value >= direct_.size();
    }
    void prefetch(Id id) const {
        detail::prefetch(&direct_[direct_index(id)]);
        if (hashed_count_ > 0) detail::prefetch(&hashed_[hashed_index(id)]);
    }

    /// Gives a slot to an id that `find` does not know.
    Slot insert(Id id) {
        if (size_ == direct_.size()) rebuild(direct_bits_ + 1);
        if (free_.empty()) {
            free_.push_back(static_cast<Slot>(ids_.size()));
            grow_to(ids_, ids_.size() + 1);
        }
        const Slot slot = free_.back();
        free_.pop_back();
        ids_[slot] = id;
        link(slot);
        ++size_;
        return slot;
    }

    /// Frees the id for reuse. The slot stays taken, and still knows the id, until `release`.
    void erase(Slot slot) {
        Entry& entry = direct_[direct_index(ids_[slot])];
        if ((entry & slot_mask) == slot) {
            entry = vacant;
        } else {
            close_gap(std::span{hashed_}, probe(ids_[slot]), vacant,
                      [&](Entry other) { return hashed_index(ids_[other & slot_mask]); });
            --hashed_count_;
        }
        --size_;
    }
    void release(Slot slot) { free_.push_back(slot); }

    /// Calls `visit(slot)` for each id that `find` knows.
    template <class Visit>
    void for_each(Visit visit) const {
        for (Slot slot = 0; slot < ids_.size(); ++slot) {
            if (find(ids_[slot]) == slot) visit(slot);
        }
    }

    const Id& operator[](Slot slot) const { return ids_[slot]; }
    [[nodiscard]] const Id* data() const { return ids_.data(); }
    /// Ids that `find` knows.
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t slots_taken() const { return ids_.size() - free_.size(); }
    /// One more than the greatest slot ever given.
    [[nodiscard]] Slot slot_bound() const { return static_cast<Slot>(ids_.size()); }

private:
    using Entry = std::uint32_t;
    static constexpr unsigned slot_bits = 25;
    static constexpr Entry slot_mask = (Entry{1} << slot_bits) - 1;
    static constexpr Entry vacant = ~Entry{0};
    /// Tags below this are exact, the next 64 are hashes, and the last is that of `vacant`.
    static constexpr Entry exact_tags = 63;

    [[nodiscard]] std::size_t direct_index(Id id) const { return id.value & (direct_.size() - 1); }
    [[nodiscard]] std::size_t hashed_index(Id id) const { return (scramble(id.value) >> 32) & (hashed_.size() - 1); }
    static Entry hashed_tag(Id id) { return exact_tags + static_cast<Entry>(scramble(id.value) >> 58); }
    [[nodiscard]] bool matches(Entry entry, Id id) const {
        return entry >> slot_bits == hashed_tag(id) && ids_[entry & slot_mask] == id;
    }

    /// Where the id is in `hashed_`, or where it would go.
    [[nodiscard]] std::size_t probe(Id id) const {
        std::size_t at = hashed_index(id);
        while (hashed_[at] != vacant && !matches(hashed_[at], id)) at = (at + 1) & (hashed_.size() - 1);
        return at;
    }

    void link(Slot slot) {
        const Id id = ids_[slot];
        if (Entry& entry = direct_[direct_index(id)]; entry == vacant) {
            const std::uint64_t high = id.value >> direct_bits_;
            entry = slot | (high < exact_tags ? static_cast<Entry>(high) : hashed_tag(id)) << slot_bits;
            return;
        }
        if (2 * (hashed_count_ + 1) > hashed_.size()) grow_hashed();
        hashed_[probe(id)] = slot | hashed_tag(id) << slot_bits;
        ++hashed_count_;
    }

    Vector<Entry> replace(Vector<Entry>& table, std::size_t size) {
        Vector<Entry> old(size, vacant, table.get_allocator());
        old.swap(table);
        return old;
    }

    void grow_hashed() {
        for (const Entry entry : replace(hashed_, 2 * hashed_.size())) {
            if (entry != vacant) hashed_[probe(ids_[entry & slot_mask])] = entry;
        }
    }

    void rebuild(unsigned direct_bits) {
        const Vector<Entry> direct = replace(direct_, std::size_t{1} << direct_bits);
        const Vector<Entry> hashed = replace(hashed_, hashed_.size());
        direct_bits_ = direct_bits;
        hashed_count_ = 0;
        for (const Vector<Entry>* table : {&direct, &hashed}) {
            for (const Entry entry : *table) {
                if (entry != vacant) link(entry & slot_mask);
            }
        }
    }

    Vector<Id> ids_;
    Vector<Slot> free_;
    Vector<Entry> direct_, hashed_;
    unsigned direct_bits_ = 0;
    std::size_t size_ = 0, hashed_count_ = 0;
};

}  // namespace purview::detail
