// Records that few identities need, kept so that the others pay four bytes.
#pragma once

#include <cstdint>
#include <utility>

#include "core/pool.hpp"
#include "core/slots.hpp"

namespace purview::detail {

template <class Record>
class SideTable {
public:
    explicit SideTable(Pool& pool) : index_{&pool}, records_(1, &pool), free_{&pool} {}

    /// A default record if the slot has none.
    const Record& operator[](Slot slot) const { return records_[slot < index_.size() ? index_[slot] : 0]; }

    /// Makes the record if need be, which may move the other records.
    Record& edit(Slot slot) {
        grow_to(index_, std::size_t{slot} + 1);
        if (index_[slot] != 0) return records_[index_[slot]];
        if (free_.empty()) {
            records_.emplace_back();
            free_.push_back(static_cast<std::uint32_t>(records_.size() - 1));
        }
        index_[slot] = free_.back();
        free_.pop_back();
        return records_[index_[slot]];
    }

    void erase(Slot slot) {
        if (slot >= index_.size() || index_[slot] == 0) return;
        records_[index_[slot]] = records_[0];
        free_.push_back(std::exchange(index_[slot], 0));
    }

private:
    Vector<std::uint32_t> index_;
    /// The first is the default.
    Vector<Record> records_;
    Vector<std::uint32_t> free_;
};

}  // namespace purview::detail
