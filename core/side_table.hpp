// Records that few identities need, kept so that the others pay four bytes at most.
#pragma once

#include <cstdint>
#include <utility>

#include "core/chunked_array.hpp"
#include "core/slots.hpp"

namespace purview::detail {

template <class Record, class Key>
class SideTable {
public:
    explicit SideTable(Pool& pool) : index_{pool}, records_{pool}, free_{pool} {}

    /// A default record if the slot has none.
    const Record& operator[](Key slot) const {
        const std::uint32_t at = index_.get(slot);
        return at == 0 ? blank_ : records_[at - 1];
    }

    void prefetch(Key slot) const { index_.prefetch(slot); }

    /// Makes the record if need be, which may move the other records.
    Record& edit(Key slot) {
        std::uint32_t& at = index_.edit(slot);
        if (at != 0) return records_[at - 1];
        if (!free_.empty()) return records_[(at = free_.pop()) - 1];
        Record& added = records_.edit(made_);
        at = ++made_;
        return added;
    }

    void erase(Key slot) {
        if (index_.get(slot) == 0) return;
        records_[index_[slot] - 1] = blank_;
        free_.push(std::exchange(index_[slot], 0));
    }

private:
    /// By slot, one more than the index of its record.
    ChunkedArray<std::uint32_t, Key> index_;
    ChunkedArray<Record> records_;
    ChunkedStack<std::uint32_t> free_;
    std::uint32_t made_ = 0;
    Record blank_{};
};

}  // namespace purview::detail
