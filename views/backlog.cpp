#include "views/backlog.hpp"

#include <algorithm>
#include <bit>
#include <ranges>
#include <utility>

namespace purview::detail {

const Page& Backlog::page_at(std::size_t index) const {
    return update_.inputs.index.pages[update_.view().pages[pages_[index].at].page];
}

Backlog::Opened Backlog::choose_pages(std::uint32_t budget) {
    // A backlog is often a ring, of which the pages' boxes say little. So only a long one is cut short.
    constexpr std::size_t long_backlog = std::size_t{12} * page_lanes;
    const std::size_t enough = (4 * std::size_t{budget}) + page_lanes;
    const auto count_of = [](const Waiting& page) { return static_cast<std::size_t>(std::popcount(page.lanes)); };
    Opened opened{pages_.size()};
    for (const Waiting& page : pages_) opened.lanes += count_of(page);
    if (opened.lanes <= enough + long_backlog) return opened;

    for (std::size_t index = 0; index < pages_.size(); ++index)
        pages_[index].squared_distance = nearness_.squared_distance(page_at(index), page_at(index).box);
    // A heap from the back, so that what is popped collects at the front.
    const auto is_farther = [](const Waiting& a, const Waiting& b) { return a.squared_distance > b.squared_distance; };
    std::make_heap(pages_.rbegin(), pages_.rend(), is_farther);
    for (opened = {}; opened.lanes < enough; opened.lanes += count_of(pages_[opened.pages++]))
        std::pop_heap(pages_.rbegin(), pages_.rend() - static_cast<std::ptrdiff_t>(opened.pages), is_farther);
    for (const Waiting& page : std::span{pages_}.subspan(opened.pages))
        opened.horizon = std::min(opened.horizon, page.squared_distance);
    return opened;
}

float Backlog::list_lanes(std::size_t pages, Lane* lanes, float& limit) {
    float greatest = 0;
    for (PageId index = 0; index < pages; ++index) {
        const Page& page = page_at(index);
        const Mask waiting = pages_[index].lanes;
        const LaneValues squares = nearness_.measure(page, waiting);
        for_each_lane(waiting, [&](unsigned lane) {
            *lanes++ = {squares[lane], place_at(index, lane)};
            greatest = std::max(greatest, squares[lane]);
        });
        for_each_lane(waiting & (page.with(Trait::child) | page.with(Trait::shared)),
                      [&](unsigned lane) { limit = std::min(limit, squares[lane]); });
    }
    return greatest;
}

Backlog::Cut Backlog::cut(std::uint32_t budget, float limit) {
    if (budget == 0 || pages_.empty()) return {.has_rest = !pages_.empty()};
    const Opened opened = choose_pages(budget);
    const std::span<Lane> lanes{std::pmr::polymorphic_allocator<Lane>{&memory_}.allocate(opened.lanes), opened.lanes};
    const float top = std::min(opened.horizon, 1.01F * list_lanes(opened.pages, lanes.data(), limit));
    if (top < 1e-30F || top == infinity) return {.has_rest = true};

    // It never falls as the square grows, and all from `top` on is past the last bucket.
    const auto bucket_of = [top, scale = (buckets + 0.5F) / top](float square) {
        return static_cast<unsigned>(static_cast<int>(std::min(square, top) * scale));
    };
    std::array<std::uint32_t, buckets + 1> counts{};
    for (const Lane& lane : lanes) ++counts[bucket_of(lane.square)];
    // Each lane has an object at least, so nothing from `end` on is likely to enter.
    unsigned end = 0;
    for (std::size_t count = 0; end < buckets && count < budget; ++end) count += counts[end];

    Cut cut{.has_rest = opened.pages < pages_.size(), .floor = opened.horizon};
    Lane* kept = lanes.data();
    for (const Lane lane : lanes) {
        const bool is_near = bucket_of(lane.square) < end;
        *kept = lane;
        kept += is_near ? 1 : 0;
        // Without a branch: all bits of a far lane's square stay, and a near one's become those of infinity.
        cut.floor = std::min(cut.floor, std::max(lane.square, std::bit_cast<float>(0x7F800000U * (is_near ? 1U : 0U))));
    }
    const std::span<Lane> near{lanes.data(), kept};
    cut.has_rest = cut.has_rest || near.size() < lanes.size();

    if (std::ranges::any_of(std::views::iota(std::size_t{0}, opened.pages),
                            [&](std::size_t index) { return page_at(index).has_any(set_of(Trait::bundle)); })) {
        for (const Lane& lane : near)
            counts[bucket_of(lane.square)] += page_at(page_of(lane.place)).objects(lane_of(lane.place)) - 1;
    }
    unsigned sure = 0;
    for (end = std::min(end, bucket_of(limit)); sure < end && counts[sure] <= budget - cut.objects; ++sure)
        cut.objects += counts[sure];
    kept = lanes.data();
    for (const Lane lane : near) {
        const bool is_sure = bucket_of(lane.square) < sure;
        pages_[page_of(lane.place)].admitted |= Mask{is_sure} << lane_of(lane.place);
        *kept = lane;
        kept += is_sure ? 0 : 1;
    }
    cut.next = {lanes.data(), kept};
    return cut;
}

}  // namespace purview::detail
