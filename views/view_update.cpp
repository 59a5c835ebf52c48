#include "views/view_update.hpp"

#include <algorithm>
#include <array>
#include <cassert>

namespace purview::detail {

ViewUpdate::ViewUpdate(Pool& own_pool, const ViewInputs& all_inputs)
    : pool{own_pool},
      inputs{all_inputs},
      sight{pool, inputs},
      search{pool},
      queued{&pool},

      works{&pool},
      dependents{&pool},
      link_ends{&pool},
      counted{&pool},
      contenders{&pool},
      squares{&pool},
      ranking{&pool},
      indices{&pool},
      covers{&pool},
      spaces{&pool},
      index_{&pool},
      added_{&pool} {}

void ViewUpdate::begin(HolderLog::Inlet holder_log) {
    holder_log_ = holder_log;
    grow_to(index_, inputs.index.pages.bound());
}

void ViewUpdate::open(PlayerSlot player, View& view, Events& events) {
    view_ = &view;
    events_ = &events;
    events.clear();
    sight.open(player, view);
    works.clear();
    dependents.clear();
    is_indexed_ = is_untidy_ = lost_a_parent = has_swept_capped = is_unfinished = false;
    sorted_ = view.pages.size();
}

void ViewUpdate::index_pages() {
    if (std::exchange(is_indexed_, true)) return;
    std::uint32_t* const index = index_.data();
    const PageView* const pages = view_->pages.data();
    const auto count = static_cast<std::uint32_t>(view_->pages.size());
    std::uint32_t at = 0;
    for (; at + 4 <= count; at += 4) {
        const std::array ids{pages[at].page, pages[at + 1].page, pages[at + 2].page, pages[at + 3].page};
        for (std::uint32_t next = 0; next < ids.size(); ++next) index[ids[next]] = at + next;
    }
    for (; at < count; ++at) index[pages[at].page] = at;
}

// One change to a large view must not cost a walk over it.
std::uint32_t ViewUpdate::look_up(PageId page) {
    constexpr std::size_t small = 128;
    if (sorted_ <= small) {
        index_pages();
        const std::uint32_t at = index_[page];
        return at < view_->pages.size() && view_->pages[at].page == page ? at : none;
    }
    const std::span<const PageView> sorted{view_->pages.data(), sorted_};
    const std::uint32_t key = PageView::key_for(page, inputs.index.pages[page].spatial);
    const auto found = std::ranges::lower_bound(sorted, key, {}, &PageView::key);
    if (found == sorted.end() || found->page != page) return none;
    return index_[page] = static_cast<std::uint32_t>(found - sorted.begin());
}

std::uint32_t ViewUpdate::add(PageId page) {
    view_->pages.push_back({.page = page, .spatial = inputs.index.pages[page].spatial});
    return index_[page] = static_cast<std::uint32_t>(view_->pages.size() - 1);
}

void ViewUpdate::split(PageWork& work, unsigned lane) {
    if (has_lane(work.by_identity, lane)) return;
    const PairState state = lane_state(view_->pages[work.at], lane, inputs.now());
    const bool wanted = has_lane(work.wanted, lane);
    const PairState next{wanted && (state.seen || has_lane(work.admitted, lane)), wanted, 0,
                         has_lane(work.lingering, lane) ? state.lingered + 1 : 0};
    auto& pairs = view_->edit_extras(pool).pairs;
    work.page->for_each_member(lane, [&](Slot slot) { pairs.try_emplace(slot, Pair{state, next, wanted}); });
    work.by_identity |= bit_of(lane);
    for (Mask* mask : {&work.passing, &work.wanted, &work.lingering}) *mask &= ~bit_of(lane);
}

PairState ViewUpdate::state_of(Slot slot) {
    if (const Pair* const pair = view_->pair(slot)) return pair->state;
    const Place place = inputs.index.lanes.place_of(slot);
    const std::uint32_t at = find(page_of(place));
    return at == none ? PairState{} : lane_state(view_->pages[at], lane_of(place), inputs.now());
}

PairState ViewUpdate::next_of(Slot slot) {
    const Place place = inputs.index.lanes.place_of(slot);
    const std::uint32_t at = find(page_of(place));
    if (at == none) return {};
    const PageView& page = view_->pages[at];
    const PageWork* const work = find_work(page);
    if (work != nullptr && (work->by_identity & bit_of(place)) != 0) return view_->pair(slot)->next;
    if ((page.column(&Columns::split) & bit_of(place)) != 0) return view_->pair(slot)->state;
    const Mask wanted = (work != nullptr ? work->wanted : page.wanted) & bit_of(place);
    return {(wanted & (page.seen | (work != nullptr ? work->admitted : 0))) != 0, wanted != 0};
}

inline bool ViewUpdate::review(PageView& page) {
    if (page.columns != nullptr && page.columns->any() == 0) {
        destroy_columns(pool, std::exchange(page.columns, nullptr));
        page.settled = 0;
    }
    const bool needed = page.covered != 0 || (page.seen | page.wanted) != 0 || page.columns != nullptr;
    if (needed && page.registered == 0) holder_log_.add(page.page, player());
    if (!needed && page.registered != 0) holder_log_.remove(page.page, player());
    page.registered = 1;
    return needed;
}

void ViewUpdate::close() {
    assert(!has_queued && link_ends.empty());
    if (view_->extras && view_->extras->pairs.empty()) view_->extras.reset();
    if (!is_untidy_ && view_->pages.size() == sorted_) return;
    Vector<PageView>& pages = view_->pages;
    added_.clear();
    for (PageView& page : std::span{pages}.subspan(sorted_)) {
        if (review(page)) added_.push_back(page);
    }
    std::size_t kept = is_untidy_ ? 0 : sorted_;
    for (PageView& page : std::span{pages}.subspan(kept, sorted_ - kept)) {
        if (review(page)) pages[kept++] = page;
    }
    pages.resize(kept + added_.size());
    if (!added_.empty()) {
        std::ranges::sort(added_, {}, &PageView::key);
        insert_sorted<PageView>(pages, added_, [](const PageView& a, const PageView& b) { return a.key() < b.key(); });
    }
    if (pages.capacity() > (4 * pages.size()) + 32) pages.shrink_to_fit();
    const auto is_spatial = [](const PageView& page) { return page.spatial != 0; };
    const bool all_spatial = pages.empty() || is_spatial(pages.back());
    view_->spatial_pages = static_cast<std::uint32_t>(
        (all_spatial ? pages.end() : std::ranges::partition_point(pages, is_spatial)) - pages.begin());
}

}  // namespace purview::detail
