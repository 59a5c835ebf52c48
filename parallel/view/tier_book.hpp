// The tiers of the open view, found by page.
#pragma once

#include <cstdint>

#include "core/pool.hpp"
#include "parallel/audience/view.hpp"

namespace purview::detail {

class TierBook {
public:
    explicit TierBook(Pool& pool) : index_{&pool} {}

    /// `entries` is null while no rule set has had tiers.
    void open(Vector<PageTiers>* entries, PageId pages) {
        entries_ = entries;
        if (entries == nullptr) return;
        grow_to(index_, pages);
        for (std::uint32_t at = 0; at < entries->size(); ++at) index_[(*entries)[at].page] = at;
    }
    /// Drops the entries that say nothing.
    void close() {
        if (entries_ == nullptr) return;
        for (PageTiers& tiers : *entries_) tiers.fresh = 0;
        std::erase_if(*entries_, [](const PageTiers& tiers) { return tiers.above_0() == 0; });
    }

    [[nodiscard]] bool is_open() const { return entries_ != nullptr; }
    [[nodiscard]] bool empty() const { return entries_ == nullptr || entries_->empty(); }

    /// Null if all of the page's lanes have tier 0.
    PageTiers* find(PageId page) {
        if (empty()) return nullptr;
        const std::uint32_t at = index_[page];
        return at < entries_->size() && (*entries_)[at].page == page ? &(*entries_)[at] : nullptr;
    }
    /// Adds an entry if there is none, which moves the others.
    PageTiers& at(PageId page) {
        if (PageTiers* found = find(page)) return *found;
        index_[page] = static_cast<std::uint32_t>(entries_->size());
        return entries_->emplace_back(PageTiers{.page = page});
    }

    void note_flip(Place place, bool entered) {
        if (entered) {
            at(page_of(place)).fresh |= bit_of(place);
        } else {
            take(place);
        }
    }

    /// Returns the lane's tier, and leaves 0.
    unsigned take(Place place) {
        PageTiers* const tiers = find(page_of(place));
        if (tiers == nullptr) return 0;
        const unsigned tier = tiers->of(lane_of(place));
        tiers->set(bit_of(place), 0);
        return tier;
    }

private:
    Vector<PageTiers>* entries_ = nullptr;
    /// By page. An entry is never cleared, so it counts only if it checks out.
    Vector<std::uint32_t> index_;
};

}  // namespace purview::detail
