#include "views/nearness.hpp"

#include <algorithm>
#include <utility>

namespace purview::detail {

float Nearness::search(const Page& page, const Box& box) const {
    float least = infinity;
    viewer_.for_each_anchor_set(inputs_.index.partitions[page.partition].space(), [&](const AnchorSet& anchors) {
        least = std::min(least, anchors.squared_distance_to(box));
    });
    return least;
}

void Nearness::measure(const Page& page, Mask lanes, LaneValues& squares) {
    const Partition& partition = inputs_.index.partitions[page.partition];
    partition.note_scan(++pages_measured_);
    const auto lower = inputs_.rulebook.kernels().lower_squares[static_cast<std::size_t>(Axes::xyz)];

    if (sees_from_point(page)) [[likely]] {
        lower(page, {point_, 1}, all_layers, squares, true);
        return;
    }
    bool is_first = true;
    float farthest = infinity;
    viewer_.for_each_anchor_set(partition.space(), [&](const AnchorSet& anchors) {
        anchors.search(page.box, Axes::xyz, farthest, [&](std::span<const Anchor> near, const Box& /*bounds*/) {
            lower(page, near, all_layers, squares, std::exchange(is_first, false));
            if (!anchors.has_tree()) return farthest;
            farthest = 0;
            for_each_lane(lanes, [&](unsigned lane) { farthest = std::max(farthest, squares[lane]); });
            return farthest;
        });
    });
    if (is_first) squares.fill(infinity);
}

}  // namespace purview::detail
