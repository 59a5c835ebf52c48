// What the hash tables with linear probing have in common.
#pragma once

#include <cstddef>
#include <span>

namespace purview::detail {

/// Empties `table[gap]` by shifting later entries back, so that churn leaves no tombstones to slow the probes.
/// The table's size is a power of two, and `hash_of` gives the number whose low bits are an entry's ideal index.
template <class Entry, class HashOf>
void close_gap(std::span<Entry> table, std::size_t gap, const Entry& vacant, HashOf hash_of) {
    const std::size_t mask = table.size() - 1;
    for (std::size_t at = (gap + 1) & mask; table[at] != vacant; at = (at + 1) & mask) {
        if (((at - hash_of(table[at])) & mask) < ((at - gap) & mask)) continue;
        table[gap] = table[at];
        gap = at;
    }
    table[gap] = vacant;
}

}  // namespace purview::detail
