// Lists of slots, where each slot is on one list at most. Adding and removing take constant time.
#pragma once

#include <cassert>
#include <cstdint>
#include <span>

#include "core/side_table.hpp"
#include "core/small_list.hpp"

namespace purview::detail {

template <class List, class Member>
class Membership {
public:
    explicit Membership(Pool& pool) : pool_{pool}, entries_{pool}, lists_{pool} {}

    /// In no order. A change to any list ends its life.
    [[nodiscard]] std::span<const Member> operator[](List list) const { return lists_[list]; }

    [[nodiscard]] bool contains(Member slot) const { return entries_.get(slot).index != none; }

    /// The slot must be on no list.
    void add(List list, Member slot) {
        assert(!contains(slot));
        SmallList<Member>& members = lists_.edit(list);
        members.push_back(pool_, slot);
        entries_.edit(slot) = {list, static_cast<std::uint32_t>(members.size() - 1)};
    }

    /// The slot must be on one.
    [[nodiscard]] List list_of(Member slot) const { return entries_[slot].list; }

    void remove(Member slot) {
        const Entry entry = entries_.get(slot);
        if (entry.index == none) return;
        SmallList<Member>& members = lists_.edit(entry.list);
        entries_[members.erase_unordered(pool_, entry.index)].index = entry.index;
        entries_[slot] = {};
        if (members.empty()) lists_.erase(entry.list);
    }

private:
    struct Entry {
        List list{};
        std::uint32_t index = none;
    };

    Pool& pool_;
    ChunkedArray<Entry, Member> entries_;
    SideTable<SmallList<Member>, List> lists_;
};

}  // namespace purview::detail
