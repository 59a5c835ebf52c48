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
    void admit(const command::SetVolumes& call) const;
    void admit(const command::SetReach& call) const;
    void admit(const command::SetSurface& call) const;

    /// Comes before each tick, since the engine may have refused a rule set that was admitted.
    void update_linger(const Engine& engine);
    /// Of any rule set so far.
    [[nodiscard]] std::uint32_t longest_linger() const { return longest_linger_; }

private:
    void admit(const Rule& rule) const;
    void require_shape(double size, double dead_zone_factor) const;
    void require_range(double range, const char* what) const;
    void require_ground(bool is_measured) const;

    const World& world_;
    std::uint32_t longest_linger_ = 0;
    bool may_linger_longer_ = false;
};

}  // namespace purview::zones
