// Whether a rule passes, and the measuring behind it.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "reference/model.hpp"

namespace purview::reference {

struct NestedRule {
    const Rule* rule = nullptr;
    /// 1 for those that are in no other.
    std::size_t level = 1;
};

/// The rules and all that they hold, in the order in which they are written.
std::vector<NestedRule> flatten(const std::vector<Rule>& rules);

/// Whether the anchor is in the object's space, on one of the layers, and the player's own if it has to be.
bool counts_for(const Anchor& anchor, const Object& object, LayerMask layers = all_layers, bool own_only = false);

bool shares_space(const Viewer& viewer, const Object& object);

float squared_distance(const Anchor& anchor, const Object& object, Axes axes = Axes::xyz);

/// The least `squared_distance` of the anchors in the object's space, or infinity.
float squared_nearest(const Viewer& viewer, const Object& object, bool own_only = false);

/// A distance rule itself, or the one with a cone's or a sight rule's fields.
std::optional<DistanceRule> range_of(const Rule& rule);

/// With the dead zone if the player has it, and the subject's scale. The anchor's scale is still to come.
float subject_range(const DistanceRule& rule, const Player& player, const Subject& subject);

/// Whether the object's surface overlaps that level, which must exist, of a network that is carried at `origin`.
bool reaches(Vec3 origin, const ReachNetwork& network, unsigned level, const Object& object, float dead_zone);

/// Whether it is a volume, reach or camera rule.
bool is_shape_rule(const Rule& rule);

/// Whether a shape rule passes.
bool in_shape(const Rule& rule, const Viewer& viewer, const Object& object, bool was_seen);

/// The subject must have a rule set.
bool passes(const Viewer& viewer, const Subject& subject);
bool passes(const Viewer& viewer, const Subject& subject, const Rule& rule);

}  // namespace purview::reference
