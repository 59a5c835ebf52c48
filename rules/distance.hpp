// Measuring pages from a set of anchors, for distance rules and for tiers.
#pragma once

#include <cstddef>
#include <span>

#include "purview/rules.hpp"
#include "rules/compiled_rule.hpp"
#include "spatial/anchor_set.hpp"
#include "spatial/kernels.hpp"

namespace purview::detail {

constexpr Counting counting_of(const DistanceRule& rule) { return {rule.own_anchors, rule.scaled}; }
/// Of a rule that passes only within that range.
Footprint footprint_of(const DistanceRule& rule, const CompiledRule* primary);

/// A distance rule, ready for the kernels.
class Range {
public:
    Range(const DistanceRule& rule, const Kernels& kernels);

    /// The scales apply in the order of the contract: the identity's, and then the player's.
    [[nodiscard]] SquaredRange scaled(float scale, float viewer_scale) const {
        return scale == 1 && viewer_scale == 1 ? unscaled_ : compute(scale, viewer_scale);
    }
    [[nodiscard]] const DistanceRule& rule() const { return rule_; }

    /// Strikes the lanes that are within range. Returns how many distances that took.
    [[nodiscard]] std::size_t strike(const AnchorSet& anchors, SquaredRange range, std::span<Probe> probes) const;
    /// Both masks of a page, for those who share them. Adds the distances that it took to `distances`.
    [[nodiscard]] InRange measure(const AnchorSet& anchors, SquaredRange range, const Page& page,
                                  std::uint64_t& distances) const;

private:
    [[nodiscard]] SquaredRange compute(float scale, float viewer_scale) const;

    DistanceRule rule_;
    SquaredRange unscaled_;
    Kernels::FromPoint from_point_;
    Kernels::FromLeaf from_leaf_;
};

/// What the primary rules of a mixed page have in common.
struct MixedRange {
    Axes axes = Axes::xyz;
    LayerMask layers = all_layers;
    /// No lane's range is greater.
    float greatest = 0;
};

/// Measures each lane of a mixed page against its own range. Adds the distances that it took to `distances`.
InRange measure_mixed(const Kernels& kernels, const AnchorSet& anchors, const Page& page, const MixedRange& range,
                      float viewer_scale, std::uint64_t& distances);

}  // namespace purview::detail
