#include "bench/scene/game/line_of_sight.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "bench/scene/random.hpp"

namespace purview::bench {
namespace {

/// A negation has no distance rule in it.
std::vector<Rule> joined_to_distances(std::vector<Rule> rules, const CustomRule& also) {
    for (Rule& rule : rules) {
        if (const auto* all = rule.as<AllOfRule>()) {
            rule = AllOfRule{joined_to_distances(all->rules, also)};
        } else if (const auto* any = rule.as<AnyOfRule>()) {
            rule = AnyOfRule{joined_to_distances(any->rules, also)};
        } else if (rule.kind() == RuleKind::distance) {
            rule = AllOfRule{{rule, also}};
        }
    }
    return rules;
}

/// A hash of the tile under the point, which stands for it.
std::uint64_t tile_at(const Walls& walls, double x, double z) {
    const auto line = [&](double coordinate) {
        return static_cast<std::uint64_t>(static_cast<std::int64_t>(std::floor(coordinate / walls.tile)));
    };
    return scramble(scramble(line(x) + 1) + line(z));
}

class LineOfSight {
public:
    LineOfSight(const Walls& walls, const Cast& cast, const Motion& motion)
        : walls_{walls}, cast_{&cast}, motion_{&motion} {
        for (ActorIndex index = 0; index < cast.size(); ++index) actors_.resize(cast[index].end_identity(), index);
        for (std::uint32_t player = 0; player < cast.scene().players; ++player) {
            std::erase_if(anchors_.emplace_back(cast.owned_by(player)),
                          [&](ActorIndex owned) { return !cast.population_of(owned).anchor; });
        }
    }

    [[nodiscard]] bool passes(PlayerId player, IdentityId id) const {
        const ActorIndex target = actors_[cast_->number_of(id.value)];
        return std::ranges::any_of(anchors_[cast_->number_of(player.value)], [&](ActorIndex anchor) {
            return cast_->exists(anchor) && motion_->space(anchor) == motion_->space(target) &&
                   is_clear(walls_, motion_->position(anchor), motion_->position(target));
        });
    }

private:
    Walls walls_;
    const Cast* cast_;
    const Motion* motion_;
    /// For each identity.
    std::vector<ActorIndex> actors_;
    /// For each player.
    std::vector<std::vector<ActorIndex>> anchors_;
};

}  // namespace

RuleSet with_each_distance(RuleSet rule_set, const CustomRule& also) {
    rule_set.rules = joined_to_distances(std::move(rule_set.rules), also);
    return rule_set;
}

/// It looks at points a tile apart at most, or at 64 of them on a long line.
bool is_clear(const Walls& walls, Vec3 from, Vec3 to) {
    const double dx = double{to.x} - from.x, dz = double{to.z} - from.z;
    const auto strides = static_cast<int>(std::min(std::ceil(std::max(std::abs(dx), std::abs(dz)) / walls.tile), 64.0));
    const std::uint64_t first = tile_at(walls, from.x, from.z), last = tile_at(walls, to.x, to.z);
    for (int stride = 1; stride < strides; ++stride) {
        const std::uint64_t tile = tile_at(walls, from.x + dx * stride / strides, from.z + dz * stride / strides);
        if (tile != first && tile != last && Random{tile}.fraction() < walls.share) return false;
    }
    return true;
}

CustomRule line_of_sight(const Walls& walls, const Cast& cast, const Motion& motion) {
    // The tables are shared, since a rule is copied for each distance rule that it goes with.
    const auto test = std::make_shared<const LineOfSight>(walls, cast, motion);
    return {.passes = [test](PlayerId player, IdentityId id, bool /*was_seen*/) { return test->passes(player, id); }};
}

}  // namespace purview::bench
