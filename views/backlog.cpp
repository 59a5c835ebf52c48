#include "views/backlog.hpp"
#include "views/selection.hpp"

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
    Opened opened{pages_.size()};
    for (const Waiting& page : pages_) opened.lanes += count_of(page.lanes);
    if (opened.lanes <= enough + long_backlog) return opened;

    for (std::size_t index = 0; index < pages_.size(); ++index)
        pages_[index].squared_distance = nearness_.squared_distance(page_at(index), page_at(index).box);
    // A heap from the back, so that what is popped collects at the front.
    const auto is_farther = [](const Waiting& a, const Waiting& b) { return a.squared_distance > b.squared_distance; };
    std::make_heap(pages_.rbegin(), pages_.rend(), is_farther);
    for (opened = {}; opened.lanes < enough; opened.lanes += count_of(pages_[opened.pages++].lanes))
        std::pop_heap(pages_.rbegin(), pages_.rend() - static_cast<std::ptrdiff_t>(opened.pages), is_farther);
    return open_below(opened, 0);
}

Backlog::Opened Backlog::open_below(Opened opened, float square) {
    opened.horizon = infinity;
    for (Waiting& page : std::span{pages_}.subspan(opened.pages)) {
        if (page.squared_distance < square) {
            opened.lanes += count_of(page.lanes);
            std::swap(page, pages_[opened.pages++]);
        } else {
            opened.horizon = std::min(opened.horizon, page.squared_distance);
        }
    }
    return opened;
}

std::span<const float> Backlog::measure(const Opened& opened, float& limit) {
    std::pmr::polymorphic_allocator<> allocator{&memory_};
    squares_ = {allocator.allocate_object<LaneValues>(opened.pages), opened.pages};
    float* const first = allocator.allocate_object<float>(opened.lanes + page_lanes);
    float* next = first;
    for (std::size_t index = 0; index < opened.pages; ++index) {
        const Page& page = page_at(index);
        nearness_.measure(page, pages_[index].lanes, squares_[index]);
        next = update_.inputs.rulebook.kernels().pack(squares_[index], pages_[index].lanes, next);
        for_each_lane(pages_[index].lanes & (page.with(Trait::child) | page.with(Trait::shared)),
                      [&](unsigned lane) { limit = std::min(limit, squares_[index][lane]); });
    }
    std::fill_n(next, octet_lanes, infinity);
    return {first, round_up(opened.lanes, octet_lanes)};
}

std::size_t Backlog::admit_below(float square) {
    std::size_t further = 0;
    for (std::size_t index = 0; index < squares_.size(); ++index) {
        const Page& page = page_at(index);
        const Mask lanes = pages_[index].admitted =
            update_.inputs.rulebook.kernels().lanes_below(squares_[index], pages_[index].lanes, square);
        if (page.has_any(set_of(Trait::bundle)))
            for_each_lane(lanes, [&](unsigned lane) { further += page.objects(lane) - 1; });
    }
    return further;
}

std::span<const Backlog::Lane> Backlog::list_rest_below(float square, std::size_t count) {
    Lane* const first = std::pmr::polymorphic_allocator<Lane>{&memory_}.allocate(count);
    Lane* next = first;
    for (PageId index{}; index < squares_.size() && next != first + count; ++index) {
        const Mask lanes = update_.inputs.rulebook.kernels().lanes_below(
            squares_[index], pages_[index].lanes & ~pages_[index].admitted, square);
        for_each_lane(lanes, [&](unsigned lane) { *next++ = {squares_[index][lane], place_at(index, lane)}; });
    }
    return {first, next};
}

Backlog::Cut Backlog::cut(std::uint32_t budget, float limit) {
    if (budget == 0 || pages_.empty()) return {.has_rest = !pages_.empty()};
    const Kernels& kernels = update_.inputs.rulebook.kernels();
    Opened opened = choose_pages(budget);
    std::span<const float> squares = measure(opened, limit);
    const auto threshold = [&](float square) { return Threshold{square, kernels.count_below(squares, square)}; };
    const auto above_all = [&] { return 1.01F * kernels.greatest(squares.first(opened.lanes)); };
    if (opened.pages < pages_.size() && threshold(opened.horizon).count < budget && above_all() != infinity) {
        // The pages of a crowded cell overlap. What has been measured bounds how far the budget can reach.
        opened = open_below(opened, narrow(kernels, squares, budget, {{}, threshold(above_all())}).high.square);
        squares = measure(opened, limit);
    }
    const Threshold top = threshold(std::min(opened.horizon, above_all()));
    if (top.square == infinity) return {.has_rest = true};

    // Each lane has an object at least, so nothing from `edge.high` on is likely to enter.
    const Bracket edge = top.count <= budget ? Bracket{top, top} : narrow(kernels, squares, budget, {{}, top});
    Threshold sure = limit < edge.low.square ? threshold(limit) : edge.low;
    std::size_t objects = sure.count + admit_below(sure.square);
    for (; objects > budget; objects = sure.count + admit_below(sure.square))
        sure = narrow(kernels, squares, sure.count * budget / objects, {{}, sure}).low;
    return {.objects = static_cast<std::uint32_t>(objects),
            .next = list_rest_below(edge.high.square, edge.high.count - sure.count),
            .has_rest = opened.pages < pages_.size() || edge.high.count < opened.lanes,
            .floor = edge.high.square};
}

}  // namespace purview::detail
