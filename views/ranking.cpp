#include "views/ranking.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cmath>
#include <utility>

namespace purview::detail {
namespace {

/// A word that sorts as the number does.
std::uint32_t sortable(float number) {
    const auto bits = std::bit_cast<std::uint32_t>(number);
    return bits ^ ((0U - (bits >> 31U)) | 1U << 31U);
}

/// Moves the pages from `first` on for which `holds` is true to there, and returns their end.
template <class Holds>
std::size_t bring_forward(std::span<Counted> pages, std::size_t first, Holds holds) {
    std::size_t end = first;
    for (; first < pages.size(); first += page_lanes) {
        const Mask some = mask_of(std::min<std::size_t>(pages.size() - first, page_lanes),
                                  [&](unsigned at) { return holds(pages[first + at]); });
        for_each_lane(some, [&](unsigned at) { std::swap(pages[end++], pages[first + at]); });
    }
    return end;
}

}  // namespace

Ranking::Outcome Ranking::run(std::span<Counted> all, const Cap& cap) {
    const std::size_t with_seen = bring_forward(all, 0, [](const Counted& some) { return some.lanes.seen != 0; });
    std::size_t seen = 0, unseen = 0;
    for (const Counted& some : all.first(with_seen)) seen += count_of(some.lanes.seen);
    for (const Counted& some : seen < cap.count ? all : all.first(0)) unseen += count_of(some.lanes.unseen);
    if (seen + unseen < cap.count) return {};

    grow_to(update_.squares, all.size());
    grow_to(update_.contenders, all.size());
    const Extremes extremes = measure(all.first(with_seen), 0);
    float farthest = std::sqrt(extremes.farthest_seen);
    const float limit = seen < cap.count ? infinity : farthest - cap.dead_zone;
    const float bound = square_around(limit);
    const std::span<Counted> near = all.first(bring_forward(all, with_seen, [&](const Counted& some) {
        return nearness_.squared_distance(*some.page, some.page->box) <= bound;
    }));
    for (Counted& some : all.subspan(near.size())) some.lost = some.lanes.unseen;
    float nearest = extremes.nearest_unseen;
    if (near.size() > with_seen) nearest = std::min(nearest, measure(near, with_seen).nearest_unseen);

    // What is seen and ranks clearly before every newcomer is safe, unless too many are seen.
    const float safe = seen > cap.count ? 0 : 0.9999F * (std::sqrt(nearest) + cap.dead_zone);
    kernels_.keep_contested({update_.contenders.data(), near.size()}, update_.squares.data(),
                            safe < 1e-15F ? 0 : safe * safe, bound);
    const std::size_t candidates = list_contested(near, cap.dead_zone) + seen;
    assert(candidates >= cap.count);
    const std::size_t kept = ranked_.size() - (candidates - cap.count);
    if (kept > 0 && kept < ranked_.size()) put_nearest_first(near, kept);
    for (const Ranked& lost : std::span{ranked_}.subspan(kept)) near[page_of(lost.place)].lost |= bit_of(lost.place);
    if (limit != infinity) return {limit, farthest};
    for (const Ranked& one : std::span{ranked_}.first(kept)) farthest = std::max(farthest, one.distance);
    return {farthest, farthest};
}

Extremes Ranking::measure(std::span<const Counted> pages, std::size_t first) {
    for (std::size_t page = first; page < pages.size(); ++page) {
        const Contenders lanes = update_.contenders[page] = pages[page].lanes;
        nearness_.measure(*pages[page].page, lanes.seen | lanes.unseen, update_.squares[page]);
        update_.sight.viewer.candidates += std::size_t{octet_lanes} * octets_for(pages[page].page->occupied);
    }
    return kernels_.find_extremes({update_.contenders.data() + first, pages.size() - first},
                                  update_.squares.data() + first);
}

std::size_t Ranking::list_contested(std::span<Counted> pages, float dead_zone) {
    const std::array<float, 2> head_starts{0, dead_zone};
    std::size_t seen = 0;
    ranked_.clear();
    for (std::uint32_t page = 0; page < pages.size(); ++page) {
        const Contenders contested = update_.contenders[page];
        pages[page].lost = pages[page].lanes.unseen & ~contested.unseen;
        for_each_lane(contested.seen | contested.unseen, [&](unsigned lane) {
            const std::size_t is_seen = contested.seen >> lane & 1;
            seen += is_seen;
            ranked_.push_back(
                {std::sqrt(update_.squares[page][lane]) - head_starts[is_seen], place_at(PageId{page}, lane)});
        });
    }
    return ranked_.size() - seen;
}

void Ranking::put_nearest_first(std::span<const Counted> pages, std::size_t count) {
    if (ranked_.size() <= few_words) {
        std::array<std::uint64_t, few_words> words, sorted;
        for (std::size_t index = 0; index < ranked_.size(); ++index)
            words[index] = (std::uint64_t{sortable(ranked_[index].distance)} * few_words) + index;
        std::array<Ranked, few_words> before;
        std::ranges::copy(ranked_, before.begin());
        kernels_.sort_few({words.data(), ranked_.size()}, sorted.data());
        for (std::size_t index = 0; index < ranked_.size(); ++index) ranked_[index] = before[sorted[index] % few_words];
        // Ids matter only in a tie for the last place.
        if (ranked_[count - 1].distance != ranked_[count].distance) return;
    }
    const auto id_of = [&](Place place) {
        return update_.inputs.world.identity_ids()[pages[page_of(place)].page->slot(lane_of(place))];
    };
    const auto is_nearer = [&](const Ranked& a, const Ranked& b) {
        return a.distance != b.distance ? a.distance < b.distance : id_of(a.place) < id_of(b.place);
    };
    std::ranges::nth_element(ranked_, ranked_.begin() + static_cast<std::ptrdiff_t>(count), is_nearer);
}

}  // namespace purview::detail
