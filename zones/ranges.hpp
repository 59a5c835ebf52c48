// Holds rules, scales and shapes to the halo. An avatar may be a margin outside its node's tiles, and its anchors a
// margin from its root, so what lies within `halo - 2 * margin` of an anchor is sure to be mirrored.
#pragma once

#include "purview/zones/zones.hpp"

namespace purview::zones {

class Ranges {
public:
    explicit Ranges(const World& world) : world_{world} {}

    // Each throws `Error`, with `invalid_argument`, at what does not fit.

    void admit(const RuleSet& rule_set);
    void admit(const command::AddRuleSet& call) { admit(call.rule_set); }
    void admit(const command::RedefineRuleSet& call) { admit(call.rule_set); }
    void admit(const command::SetIdentityRangeScale& call) const;
    void admit(const command::SetPlayerRangeScale& call) const;
    void admit(const command::SpawnPrefab& call) const;
    void admit(const command::SetVolumes& call);
    void admit(const command::SetReach& call);
    void admit(const command::SetSurface& call);

    /// Of any rule set so far.
    [[nodiscard]] std::uint32_t longest_linger() const { return longest_linger_; }

private:
    /// The greatest of each so far. Any may meet any other.
    struct Shapes {
        float size = 0, surface = 0, dead_zone = 0;
    };

    void admit(const Rule& rule);
    void admit(const Shapes& more);
    void require_range(double range, const char* what) const;
    void require_ground(bool is_measured) const;

    const World& world_;
    Shapes shapes_;
    std::uint32_t longest_linger_ = 0;
};

}  // namespace purview::zones
