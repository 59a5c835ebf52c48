// The contract, followed to the letter for a few players: every identity against every anchor, on every tick.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "bench/scene/contender.hpp"

namespace purview::bench {

/// Its reports hold the sampled players alone.
class BruteForce final : public Contender {
public:
    static constexpr std::size_t largest_sample = 32;

    /// Distinct players, who need not have joined yet.
    explicit BruteForce(std::vector<PlayerId> sample);

    void apply(const Step& step) override;
    Report tick() override;

    /// In ascending id.
    [[nodiscard]] std::span<const PlayerId> sample() const { return sample_; }

private:
    /// Bit n stands for the nth sampled player.
    using Players = std::uint32_t;
    /// Depth, the object's first identity, order of attachment.
    using Key = std::tuple<std::size_t, IdentityId, std::size_t>;

    struct Identity {
        IdentityId id;
        std::optional<RuleSetId> rule_set;
        Players owner = 0, whitelist = 0, blacklist = 0, seen_by = 0;
    };

    struct Object {
        Vec3 position;
        int layer = 0;
        std::optional<PlayerId> owner;
        bool anchor = false;
        Object* parent = nullptr;
        std::vector<Object*> children{};
        std::vector<Identity> identities{};
    };

    struct Event {
        Key key;
        IdentityId id;
        Players players = 0;
    };

    /// What an object takes from its parent.
    struct Inheritance {
        std::size_t depth = 0;
        std::optional<RuleSetId> rule_set;
        Players viewers = 0;
    };

    struct Anchor {
        Vec3 position;
        int layer = 0;
        Players player = 0;
    };

    void make(const AddRuleSet& change) { rule_sets_.push_back(change.rule_set); }
    void make(const SetDefaultRuleSet& change) { default_rule_set_ = change.rule_set; }
    void make(const AddPlayer& change) { present_ |= bit_of(change.player); }
    void make(const RemovePlayer& change);
    void make(const Spawn& change);
    void make(const SpawnComponent& change);
    void make(const Despawn& change) { despawn({change.object}); }
    void make(const SetParent& change) { set_parent(objects_.at(change.object), &objects_.at(change.parent)); }
    void make(const EditList& change);

    [[nodiscard]] Players bit_of(std::optional<PlayerId> player) const;
    template <class Options>
    void attach(IdentityId id, Object& object, const Options& options);
    static void set_parent(Object& child, Object* parent);
    void despawn(const std::set<IdentityId>& tops);

    void gather_anchors();
    void decide(Object& object, Inheritance from_above);
    [[nodiscard]] Players passing(const RuleSet& rule_set, Vec3 position, Players seen_by) const;
    void publish();

    std::vector<PlayerId> sample_;
    Players present_ = 0;
    std::vector<RuleSet> rule_sets_;
    std::optional<RuleSetId> default_rule_set_;
    /// By first identity.
    std::unordered_map<IdentityId, Object> objects_;
    std::unordered_map<IdentityId, Object*> object_of_;
    std::unordered_map<PlayerId, std::set<IdentityId>> owned_;

    std::vector<Anchor> anchors_;
    std::vector<std::pair<Object*, Inheritance>> pending_;
    std::vector<Event> despawned_, hidden_, entered_;
    /// Two lists for each sampled player, which `deltas_` points into.
    std::vector<std::vector<IdentityId>> exits_, entries_;
    std::vector<PlayerDelta> deltas_;
};

}  // namespace purview::bench
