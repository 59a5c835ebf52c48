#include "spatial/anchors_by_space.hpp"

#include <utility>

namespace purview::detail {

bool AnchorsBySpace::assign(Pool& pool, std::span<PlacedAnchor> anchors) {
    std::ranges::sort(anchors, {}, &PlacedAnchor::space);
    const std::size_t spaces_before = first().empty() ? 0 : others_.size() + 1;
    std::size_t spaces = 0;
    bool renamed = false;
    first_.anchors.clear();
    for (auto next = anchors.begin(); next != anchors.end(); ++spaces) {
        if (spaces > others_.size()) others_.push_back({{}, AnchorSet{pool}});
        InSpace& set = spaces == 0 ? first_ : others_[spaces - 1];
        renamed = std::exchange(set.space, next->space) != next->space || renamed;
        set.anchors.clear();
        for (; next != anchors.end() && next->space == set.space; ++next) set.anchors.add(next->anchor);
        set.anchors.fit_tree();
    }
    while (!others_.empty() && others_.size() >= spaces) others_.pop_back();
    return renamed || spaces != spaces_before;
}

}  // namespace purview::detail
