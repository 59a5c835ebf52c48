// docs/semantics.md as a program: no index, no threads, and every pair decided anew on every tick.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "purview/purview.hpp"
#include "tests/reference/model.hpp"

namespace purview::test {

/// Thrown by a call that the engine must refuse, which may name any one of these faults.
struct Refusal {
    std::vector<StatusCode> faults;
};

/// Has the calls of `Engine`, with plain results. It knows no limits on counts.
class Reference {
public:
    // changes.cpp
    void configure(const Config& config) { config_ = config; }
    RuleSetId add_rule_set(const RuleSet& rule_set);
    void redefine_rule_set(RuleSetId id, const RuleSet& rule_set);
    void set_default_rule_set(std::optional<RuleSetId> id);
    void add_player(PlayerId player);
    void remove_player(PlayerId player, const RemovePlayerOptions& options);
    void spawn(IdentityId id, const SpawnOptions& options);
    void spawn_component(IdentityId id, IdentityId object, const ComponentOptions& options);
    void despawn(IdentityId id);
    void set_position(IdentityId object, Vec3 position);
    BatchStatus set_positions(const std::vector<IdentityId>& objects, const std::vector<Vec3>& positions);
    void set_layer(IdentityId object, int layer);
    void set_parent(IdentityId object, std::optional<IdentityId> parent);
    void set_owner(IdentityId id, std::optional<PlayerId> owner);
    void set_rule_set(IdentityId id, std::optional<RuleSetId> rule_set);
    void set_anchor(IdentityId id, bool anchor);
    bool whitelist(IdentityId id, PlayerId player);
    bool unwhitelist(IdentityId id, PlayerId player);
    bool blacklist(IdentityId id, PlayerId player);
    bool unblacklist(IdentityId id, PlayerId player);

    // deltas.cpp
    std::vector<Delta> tick();
    std::vector<Delta> evaluate(IdentityId id, std::optional<PlayerId> player);

    // read_back.cpp
    std::vector<IdentityId> visible(PlayerId player) const;
    std::set<PlayerId> observers(IdentityId id) const;
    bool sees(PlayerId player, IdentityId id) const;
    bool contains(PlayerId player) const { return players_.contains(player); }
    bool contains(IdentityId id) const { return identities_.contains(id); }
    std::vector<PlayerId> players() const;
    std::vector<IdentityId> identities() const;
    IdentityInfo describe(IdentityId id) const;
    std::set<PlayerId> whitelist_of(IdentityId id) const;
    std::set<PlayerId> blacklist_of(IdentityId id) const;
    std::vector<IdentityId> components_of(IdentityId object) const;
    std::set<IdentityId> children_of(IdentityId object) const;
    std::vector<IdentityId> owned_by(PlayerId player) const;
    RuleSet rule_set(RuleSetId id) const;
    std::optional<RuleSetId> default_rule_set() const { return default_rule_set_; }
    Config config() const { return config_; }
    /// Only the counts of ticks, events, identities and players.
    Stats stats() const;

private:
    // faults.cpp: each `fault` is `ok` for a good argument, and `refuse` throws unless all are.
    static void refuse(std::initializer_list<StatusCode> faults);
    static StatusCode fault(Vec3 position);
    static StatusCode fault(const RuleSet& rule_set);
    static StatusCode layer_fault(int layer);
    StatusCode fault(IdentityId id) const;
    StatusCode fault(PlayerId player) const;
    StatusCode fault(RuleSetId id) const;
    StatusCode fault(const std::vector<PlayerId>& list) const;
    template <class Id>
    StatusCode fault(const std::optional<Id>& id) const {
        return id ? fault(*id) : StatusCode::ok;
    }
    StatusCode taken(auto id) const { return contains(id) ? StatusCode::duplicate_id : StatusCode::ok; }

    const Identity& identity(IdentityId id) const;
    Identity& listed(IdentityId id, PlayerId player);
    void attach(IdentityId id, Object& object, const ComponentOptions& options);
    void despawn_together(const std::vector<IdentityId>& ids);

    std::optional<RuleSetId> effective_rule_set(const Identity& identity) const;
    std::map<PlayerId, Viewer> viewers() const;
    std::vector<Delta> report(const std::vector<Object*>& roots, std::optional<PlayerId> only);

    Config config_;
    std::map<RuleSetId, RuleSet> rule_sets_;
    std::optional<RuleSetId> default_rule_set_;
    std::map<PlayerId, Player> players_;
    std::map<IdentityId, Identity> identities_;
    /// By first identity.
    std::map<IdentityId, Object> objects_;
    Stats last_tick_;
};

}  // namespace purview::test
