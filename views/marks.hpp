// The marks of one tick, packed by page with all that is needed to send them. Many players read each, and those reads
// would otherwise be scattered over the world's tables.
#pragma once

#include <cstdint>
#include <span>

#include "views/sight.hpp"

namespace purview::detail {

struct Mark {
    IdentityId id;
    Slot slot = none;
    std::uint32_t update_bytes = 0;
    std::uint16_t weight = 0;
    RuleSetSlot rule_set = inherited;
    std::uint8_t lane = 0;
};

class Marks {
public:
    Marks(Pool& pool, const ViewInputs& inputs)
        : inputs_{inputs}, marks_{&pool}, places_{&pool}, ranges_{&pool}, pages_{&pool} {}

    /// Comes once the lanes are in their places, and leaves out the despawned. Returns the pages that have any.
    std::span<const PageId> place(std::span<const Slot> slots);
    /// Each of those pages needs this before it is read. Different pages may have it at once.
    void describe(PageId page);
    void end_tick();

    [[nodiscard]] std::size_t size() const { return marks_.size(); }
    [[nodiscard]] Mask lanes_of(PageId page) const { return ranges_[page].lanes; }
    [[nodiscard]] std::span<const Mark> of(PageId page) const {
        return {marks_.data() + ranges_[page].first, ranges_[page].count};
    }

private:
    struct Range {
        Mask lanes = 0;
        std::uint32_t first = 0, count = 0;
    };

    const ViewInputs& inputs_;
    Vector<Mark> marks_;
    Vector<Place> places_;
    /// By page.
    Vector<Range> ranges_;
    Vector<PageId> pages_;
};

}  // namespace purview::detail
