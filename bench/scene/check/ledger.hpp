// The world as the steps have left it, in the plainest form: no index, and nothing worked out ahead.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "bench/scene/step.hpp"

namespace purview::bench::check {

/// A player's id, and how often its entries of that kind have all been dropped. So an entry from before no longer
/// counts.
using ListKey = std::pair<PlayerId, std::uint64_t>;

/// The entries of one identity, or the tree entries of one object.
struct ListEntries {
    /// A whitelist's entry holds until so many ticks have been made.
    std::map<ListKey, std::uint64_t> whitelist;
    std::set<ListKey> blacklist;
};

struct Identity {
    IdentityId id;
    std::optional<RuleSetId> rule_set;
    std::optional<PlayerId> owner;
    /// Without these, a part has its wearer's.
    std::optional<float> range_scale{};
    std::optional<std::vector<GroupId>> groups{};
    ListEntries entries{};
};

/// Its components have its owner or none, so they give sight only if its first identity does.
struct Object {
    [[nodiscard]] IdentityId id() const { return identities.front().id; }
    [[nodiscard]] std::optional<PlayerId> owner() const { return identities.front().owner; }
    [[nodiscard]] bool follows() const { return parent_options.follows_parent || unplaced; }
    /// It does not if it is its owner's gear on something that gives none.
    [[nodiscard]] bool gives_sight() const;

    Viewpoint place;
    bool anchor = false;
    Object* parent = nullptr;
    ParentOptions parent_options{};
    /// It was spawned as a child without a place, and has been given none since.
    bool unplaced = false;
    /// How many ticks had been made when it was spawned, or when it or one above it was last given a parent.
    std::uint64_t arrived = 0;
    std::vector<Object*> children{};
    std::vector<Identity> identities{};
    ListEntries tree_entries{};
    std::shared_ptr<const ShapeInfo> shapes{};
};

struct Player {
    bool paused = false;
    float range_scale = 1;
    std::optional<std::uint32_t> budget{};
    std::set<IdentityId> objects{};
    std::map<ViewpointId, Viewpoint> viewpoints{};
    std::set<GroupId> groups{};
};

struct Group {
    bool shares_vision = false;
    std::set<PlayerId> lenders;
    std::optional<Camera> camera;
    double zoom = 1;
};

/// An identity that was despawned, and its object.
struct Departure {
    IdentityId id, object;
};

class Ledger {
public:
    void apply(const Change& change);
    void move(IdentityId object, Vec3 position);
    /// What a tick does before it decides anything.
    void zoom_cameras();
    void end_tick() { ++ticks_; }
    /// Those since the last call, in the order in which they exit.
    std::vector<Departure> take_departures() { return std::exchange(departures_, {}); }

    /// By first identity.
    [[nodiscard]] const std::unordered_map<IdentityId, Object>& objects() const { return objects_; }
    [[nodiscard]] bool contains(IdentityId id) const { return object_of_.contains(id); }
    [[nodiscard]] const std::unordered_map<PlayerId, Player>& players() const { return players_; }
    [[nodiscard]] const Group& group(GroupId id) const { return groups_.at(id); }
    [[nodiscard]] const RuleSet& rule_set(RuleSetId id) const { return rule_sets_.at(id.value - 1); }
    [[nodiscard]] std::optional<RuleSetId> default_rule_set() const { return default_rule_set_; }
    [[nodiscard]] ReportOptions report_options() const { return report_options_; }

    [[nodiscard]] ListKey key_of(PlayerId player, List list) const;
    [[nodiscard]] bool whitelists(const ListEntries& entries, const ListKey& key) const;
    [[nodiscard]] bool is_arriving(const Object& object) const { return object.arrived == ticks_; }
    /// The player itself, and those who lend it their anchors.
    [[nodiscard]] std::set<PlayerId> lenders_of(PlayerId id) const;

private:
    void make(const AddRuleSet& change) { rule_sets_.push_back(change.rule_set); }
    void make(const SetDefaultRuleSet& change) { default_rule_set_ = change.rule_set; }
    void make(const SetReportOptions& change) { report_options_ = change.options; }
    void make(const AddPlayer& change) { players_[change.player] = {change.options.paused}; }
    void make(const RemovePlayer& change);
    void make(const SetPaused& change) { players_.at(change.player).paused = change.paused; }
    void make(const SetBudget& change) { players_.at(change.player).budget = change.enters_per_tick; }
    void make(const SetViewpoint& change);
    void make(const SetRangeScale<PlayerId>& change) { players_.at(change.subject).range_scale = change.scale; }
    void make(const SetRangeScale<IdentityId>& change) { identity_of(change.subject).range_scale = change.scale; }
    void make(const SetPlayerGroup& change);
    void make(const SetIdentityGroup& change);
    void make(const ShareVision& change) { groups_[change.group].shares_vision = true; }
    void make(const Spawn& change);
    void make(const SpawnComponent& change);
    void make(const Despawn& change) { despawn({change.object}); }
    void make(const SetParent& change);
    void make(const Travel& change) { put(objects_.at(change.object), change.space, change.position); }
    void make(const EditList& change);
    void make(const SetCamera& change) { groups_[change.group].camera = change.camera; }
    void make(const SetShapes& change) { objects_.at(change.object).shapes = change.shapes; }

    Identity& identity_of(IdentityId id);
    template <class Options>
    void attach(IdentityId id, Object& object, const Options& options);
    void note_arrival(Object& object) const;
    static void enter(Object& object, SpaceId space);
    static void put(Object& object, SpaceId space, Vec3 position);
    static void set_parent(Object& child, Object* parent, ParentOptions options);
    void add_entry(ListEntries& entries, const EditList& change) const;
    static void remove_entry(ListEntries& entries, const ListKey& key, List list);
    static void clear_tree(Object& object, const ListKey& key, List list);
    void despawn(const std::set<IdentityId>& tops, std::optional<PlayerId> leaver = {});
    void erase(Object& object);

    std::uint64_t ticks_ = 0;
    std::vector<RuleSet> rule_sets_;
    std::optional<RuleSetId> default_rule_set_;
    ReportOptions report_options_;
    std::unordered_map<IdentityId, Object> objects_;
    std::unordered_map<IdentityId, Object*> object_of_;
    std::unordered_map<PlayerId, Player> players_;
    std::map<GroupId, Group> groups_;
    /// See `ListKey`.
    std::map<std::pair<PlayerId, List>, std::uint64_t> drops_;
    std::vector<Departure> departures_;
};

}  // namespace purview::bench::check
