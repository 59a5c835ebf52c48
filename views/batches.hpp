// The kernels take many pages at once, if those have the same rules.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "spatial/kernels.hpp"

namespace purview::detail {

inline bool have_same_rules(const Page& a, const Page& b) {
    const auto bits = [](float scale) { return std::bit_cast<std::uint32_t>(scale); };
    return ((a.partition ^ b.partition) | (bits(a.scale) ^ bits(b.scale)) |
            static_cast<unsigned>(a.rule_set ^ b.rule_set) | static_cast<unsigned>(a.mixed != b.mixed)) == 0;
}

/// Calls `visit(items, pages)` for batches of `items` whose `page_of(item)` have the same rules, or are all mixed. It
/// overwrites `items`.
template <class PageOf, class Visit>
void for_each_batch(std::span<std::uint32_t> items, PageOf page_of_item, Visit visit) {
    // One round looks at few items, so that many kinds of rules cost no more than a call each.
    for (std::span<std::uint32_t> window; !items.empty() || !window.empty();) {
        if (window.empty()) {
            window = items.first(std::min(items.size(), probe_batch));
            items = items.subspan(window.size());
        }
        std::array<std::uint32_t, probe_batch> taken;
        std::array<const Page*, probe_batch> pages;
        const Page& first = page_of_item(window.front());
        std::size_t count = 0;
        std::size_t left = 0;
        for (const std::uint32_t item : window) {
            const Page& page = page_of_item(item);
            const bool belongs = have_same_rules(first, page);
            taken[count] = window[left] = item;
            pages[count] = &page;
            count += belongs ? 1 : 0;
            left += belongs ? 0 : 1;
        }
        window = window.first(left);
        visit(std::span<const std::uint32_t>{taken.data(), count}, std::span<const Page* const>{pages.data(), count});
    }
}

}  // namespace purview::detail
