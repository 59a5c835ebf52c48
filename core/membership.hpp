// Lists of slots, where each slot is on one list at most. Adding and removing take constant time.
#pragma once

#include <cassert>
#include <cstdint>
#include <span>

#include "core/side_table.hpp"

namespace purview::detail {

template <class List, class Member>
class Membership {
public:
    explicit Membership(Pool& pool) : entries_{pool}, lists_{pool} {}

    /// In no order.
    [[nodiscard]] std::span<const Member> operator[](List list) const { return lists_[list]; }

    [[nodiscard]] bool contains(Member slot) const { return entries_.get(slot).index != none; }

    /// The slot must be on no list.
    void add(List list, Member slot) {
        assert(!contains(slot));
        Vector<Member>& members = lists_.edit(list);
        members.push_back(slot);
        entries_.edit(slot) = {list, static_cast<std::uint32_t>(members.size() - 1)};
    }

    /// The slot must be on one.
    [[nodiscard]] List list_of(Member slot) const { return entries_[slot].list; }

    void remove(Member slot) {
        const Entry entry = entries_.get(slot);
        if (entry.index == none) return;
        Vector<Member>& members = lists_.edit(entry.list);
        members[entry.index] = members.back();
        entries_[members.back()].index = entry.index;
        members.pop_back();
        entries_[slot] = {};
        if (members.empty()) lists_.erase(entry.list);
    }

private:
    struct Entry {
        List list{};
        std::uint32_t index = none;
    };

    ChunkedArray<Entry, Member> entries_;
    SideTable<Vector<Member>, List> lists_;
};

}  // namespace purview::detail
