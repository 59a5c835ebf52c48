// Lists of slots, where each slot is on one list at most. Adding and removing take constant time.
#pragma once

#include <cassert>
#include <cstdint>
#include <span>

#include "core/side_table.hpp"

namespace purview::detail {

class Membership {
public:
    explicit Membership(Pool& pool) : entries_{pool}, lists_{pool} {}

    /// In no order.
    [[nodiscard]] std::span<const Slot> operator[](std::uint32_t list) const { return lists_[list]; }

    [[nodiscard]] bool contains(Slot slot) const { return entries_.get(slot).list != none; }

    /// The slot must be on no list.
    void add(std::uint32_t list, Slot slot) {
        assert(!contains(slot));
        Vector<Slot>& members = lists_.edit(list);
        members.push_back(slot);
        entries_.edit(slot) = {list, static_cast<std::uint32_t>(members.size() - 1)};
    }

    /// Returns the list that the slot was on, or `none`.
    std::uint32_t remove(Slot slot) {
        const Entry entry = entries_.get(slot);
        if (entry.list == none) return none;
        Vector<Slot>& members = lists_.edit(entry.list);
        members[entry.index] = members.back();
        entries_[members.back()].index = entry.index;
        members.pop_back();
        entries_[slot] = {};
        if (members.empty()) lists_.erase(entry.list);
        return entry.list;
    }

private:
    struct Entry {
        std::uint32_t list = none, index = 0;
    };

    ChunkedArray<Entry> entries_;
    SideTable<Vector<Slot>> lists_;
};

}  // namespace purview::detail
