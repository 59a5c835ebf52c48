// Finds a page in a long list of holdings, so that one change to a large view does not cost a walk over it.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "core/hints.hpp"
#include "core/pool.hpp"
#include "spatial/page.hpp"

namespace purview::detail {

/// A hash table of indices into the list. Nothing is ever removed: an entry counts only if it checks out.
class HoldingTable {
public:
    explicit HoldingTable(Pool& pool) : indices_{&pool} {}

    /// The index of the page's holding, or `none`. Builds the table if need be.
    template <class Holding>
    std::uint32_t find(std::span<const Holding> holdings, PageId page) {
        if (indices_.empty()) {
            indices_.assign(std::bit_ceil(3 * holdings.size()), none);
            used_ = 0;
            for (std::uint32_t index = 0; index < holdings.size(); ++index) note(holdings[index].page, index);
        }
        for (std::size_t at = first_probe(page); indices_[at] != none; at = next_probe(at)) {
            if (indices_[at] < holdings.size() && holdings[indices_[at]].page == page) return indices_[at];
        }
        return none;
    }

    /// A holding was added or moved.
    void note(PageId page, std::uint32_t index) {
        if (2 * ++used_ > indices_.size()) {
            discard();
            return;
        }
        std::size_t at = first_probe(page);
        while (indices_[at] != none) at = next_probe(at);
        indices_[at] = index;
    }

    /// Many were.
    void discard() { indices_.clear(); }

private:
    [[nodiscard]] std::size_t first_probe(PageId page) const { return (scramble(page) >> 32) & (indices_.size() - 1); }
    [[nodiscard]] std::size_t next_probe(std::size_t at) const { return (at + 1) & (indices_.size() - 1); }

    Vector<std::uint32_t> indices_;
    std::size_t used_ = 0;
};

}  // namespace purview::detail
