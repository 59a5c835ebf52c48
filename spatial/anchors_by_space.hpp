// All the anchors of a player or a team, by space.
#pragma once

#include <algorithm>
#include <span>

#include "core/pool.hpp"
#include "purview/ids.hpp"
#include "spatial/anchor_set.hpp"

namespace purview::detail {

struct PlacedAnchor {
    SpaceId space;
    Anchor anchor;
};

class AnchorsBySpace {
public:
    explicit AnchorsBySpace(Pool& pool) : first_{{}, AnchorSet{pool}}, others_{&pool} {}

    /// Sorts `anchors`. Returns whether they are in other spaces than the last ones.
    bool assign(Pool& pool, std::span<PlacedAnchor> anchors);

    /// See `AnchorSet::update`. This calls `on_move(space, from, to)`.
    template <class PositionOf, class OnMove>
    bool update(PositionOf position_of, OnMove on_move) {
        const auto update_set = [&](InSpace& set) {
            return set.anchors.update(position_of, [&](Vec3 from, Vec3 to) { on_move(set.space, from, to); });
        };
        bool moved = update_set(first_);
        for (InSpace& other : others_) moved = update_set(other) || moved;
        return moved;
    }

    [[nodiscard]] bool empty() const { return first().empty(); }

    /// Null if there is no anchor in the space.
    [[nodiscard]] const AnchorSet* in(SpaceId space) const {
        if (first_.space == space) [[likely]]
            return first().empty() ? nullptr : &first_.anchors;
        const auto found = std::ranges::lower_bound(others_, space, {}, &InSpace::space);
        return found != others_.end() && found->space == space ? &found->anchors : nullptr;
    }

    /// Those in the first space, which for most is the only one.
    [[nodiscard]] std::span<const Anchor> first() const { return first_.anchors.all(); }
    [[nodiscard]] bool has_one_anchor() const { return first().size() == 1 && others_.empty(); }
    [[nodiscard]] SpaceId first_space() const { return first_.space; }

    /// Calls `visit(space, anchors)` for each space that has any.
    template <class Visit>
    void for_each_space(Visit visit) const {
        if (first().empty()) return;
        for (std::size_t index = 0; index <= others_.size(); ++index) {
            const InSpace& set = index == 0 ? first_ : others_[index - 1];
            visit(set.space, set.anchors);
        }
    }

private:
    struct InSpace {
        SpaceId space;
        AnchorSet anchors;
    };

    InSpace first_;
    /// In ascending space.
    Vector<InSpace> others_;
};

}  // namespace purview::detail
