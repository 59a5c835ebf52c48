// The kernels take many pages at once, if those have the same rules.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "spatial/kernels.hpp"

namespace purview::detail {

/// What the pages of one batch have in common: the same rules, or that they are mixed pages of one partition.
class BatchKey {
public:
    explicit BatchKey(const Page& page) {
        static_assert(offsetof(Page, scale) == offsetof(Page, partition) + sizeof(PartitionId) &&
                      offsetof(Page, mixed) == offsetof(Page, rule_set) + sizeof(RuleSetSlot));
        const auto* const bytes = reinterpret_cast<const std::byte*>(&page);
        std::memcpy(&partition_and_scale_, bytes + offsetof(Page, partition), sizeof partition_and_scale_);
        std::memcpy(&rules_, bytes + offsetof(Page, rule_set), sizeof rules_);
    }
    /// 0 if they are equal.
    [[nodiscard]] std::uint64_t difference(const BatchKey& other) const {
        return (partition_and_scale_ ^ other.partition_and_scale_) | ((rules_ ^ other.rules_) << 8);
    }

private:
    std::uint64_t partition_and_scale_;
    /// The low three bytes are `rule_set` and `mixed`.
    std::uint32_t rules_;
};

/// Calls `add(item, page)` for the first of `items` and those whose pages share its key, and returns the others.
template <class PageOf, class Add>
Mask take_batch(Mask items, PageOf page_of_item, Add add) {
    static_assert(probe_batch >= page_lanes);
    const BatchKey key{page_of_item(first_lane(items))};
    Mask others = 0;
    for_each_lane(items, [&](unsigned item) {
        if (const Page& page = page_of_item(item); key.difference(BatchKey{page}) == 0) {
            add(item, page);
        } else {
            others |= Mask{1} << item;
        }
    });
    return others;
}

}  // namespace purview::detail
