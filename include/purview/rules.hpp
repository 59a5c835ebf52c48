// Rules decide who sees an identity when its lists and its owner do not.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "purview/geometry.hpp"

namespace purview {

/// Later releases may add kinds.
enum class RuleKind : std::uint8_t { always, never, distance };

/// Bit n stands for layer n.
using LayerMask = std::uint32_t;
inline constexpr LayerMask all_layers = ~LayerMask{0};

/// Passes for every player.
struct AlwaysRule {
    static constexpr RuleKind kind = RuleKind::always;
};

/// Passes for no player, which leaves the owner and the whitelist.
struct NeverRule {
    static constexpr RuleKind kind = RuleKind::never;
};

/// Passes while the identity is within range of one of the player's anchors.
struct DistanceRule {
    static constexpr RuleKind kind = RuleKind::distance;
    /// The range for an identity that the player does not see yet. The edge counts as within.
    float distance = 30;
    /// Added to the range while the player sees it, so that nothing flickers at the edge.
    float dead_zone = 5;
    /// Picks the anchors that count, by their own layer. The target's layer plays no part.
    LayerMask layer_mask = all_layers;
    Axes axes = Axes::xyz;
};

/// Any one of the rules above. It is immutable, and cheap to copy.
class Rule {
public:
    Rule(AlwaysRule rule);
    Rule(NeverRule rule);
    Rule(DistanceRule rule);

    [[nodiscard]] RuleKind kind() const noexcept { return kind_; }

    /// The rule's fields if it is a `Kind`, such as `DistanceRule`, and otherwise null.
    template <class Kind>
    [[nodiscard]] const Kind* as() const noexcept {
        return kind_ == Kind::kind ? static_cast<const Kind*>(fields_.get()) : nullptr;
    }

private:
    std::shared_ptr<const void> fields_;
    RuleKind kind_;
};

/// Passes if any of its rules does, so an empty one never passes.
struct RuleSet {
    std::vector<Rule> rules{};
    /// Whether, as an override, it also applies to the object's later components and to its children.
    bool children_inherit = true;
};

}  // namespace purview
