// Whether the moves within one page can matter to one of its holders. Most cannot: they stay well within its range, or
// well beyond it.
#pragma once

#include <algorithm>

#include "views/player_views.hpp"

namespace purview::detail {

class MoveFilter {
public:
    /// The page's layout is `summarised`. `area` holds each position that the moved lanes have had since the last tick.
    MoveFilter(const Box& area, const Page& page, const Layout& layout, const Rulebook& rulebook)
        : area_{area},
          axes_{layout.key.rules.primary_axes},
          range_{page.mixed ? nullptr : &*rulebook[page.rule_set].primary},
          scale_{page.scale},
          greatest_{layout.stay},
          is_scaled_{layout.key.rules.primary_counting.scaled},
          unscaled_{shell_for(1)} {}

    /// False if the primary rule gives one answer all over the area, whatever was seen.
    [[nodiscard]] bool may_concern(const Lookout& lookout) const {
        if (lookout.range_scale == 0) return true;
        const SquaredRange shell = lookout.range_scale == 1 || !is_scaled_ ? unscaled_ : shell_for(lookout.range_scale);
        const Vec3 at = lookout.position;
        const auto farthest = [&](float Vec3::* axis) {
            return std::max(at.*axis - area_.low.*axis, area_.high.*axis - at.*axis);
        };
        return squared_gap(area_, box_at(at), axes_) <= shell.stay &&
               squared_length(farthest(&Vec3::x), farthest(&Vec3::y), farthest(&Vec3::z), axes_) > shell.enter;
    }

private:
    [[nodiscard]] SquaredRange shell_for(float viewer_scale) const {
        return range_ != nullptr ? range_->scaled(scale_, viewer_scale)
                                 : SquaredRange{-1, squared_limit(greatest_ * viewer_scale)};
    }

    Box area_;
    Axes axes_;
    /// Null for a mixed page.
    const Range* range_;
    float scale_, greatest_;
    bool is_scaled_;
    SquaredRange unscaled_;
};

}  // namespace purview::detail
