// docs/semantics.md, docs/features.md and docs/shapes.md as a program: no index, no threads, and every pair decided on
// every tick. It shares no code with the engine's tick. The tests, `--verify` and the stress trials all compare with
// it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "purview/purview.hpp"
#include "reference/model.hpp"
#include "reference/tally.hpp"

namespace purview::reference {

/// Thrown by a call that the engine must refuse, which may name any one of these faults.
struct Refusal : std::runtime_error {
    explicit Refusal(std::vector<StatusCode> found)
        : std::runtime_error{"the reference refuses a call: " + std::string{to_string(found.front())}},
          faults{std::move(found)} {}

    std::vector<StatusCode> faults;
};

BatchStatus each_entry(std::size_t count, const auto& apply) {
    std::vector<BadEntry> bad_entries;
    for (std::size_t index = 0; index < count; ++index) {
        try {
            apply(index);
        } catch (const Refusal& refusal) {
            bad_entries.push_back({index, refusal.faults.front()});
        }
    }
    return {Status{bad_entries.empty() ? StatusCode::ok : bad_entries.front().code}, bad_entries};
}

template <class Id, class Value>
std::vector<Id> ids_where(const std::map<Id, Value>& things, auto wanted) {
    std::vector<Id> ids;
    for (const auto& [id, thing] : things) {
        if (wanted(thing)) ids.push_back(id);
    }
    return ids;
}

/// Has the calls of `Engine`, with plain results. Of the limits on counts, it knows those of one rule set, of one
/// object's shapes and of one identity's links.
class Reference {
public:
    Reference() = default;
    /// Decides for these players alone, which makes a large world affordable. The others still own objects and lend
    /// their anchors, but see nothing. None need have joined yet.
    explicit Reference(std::set<PlayerId> watched) : watched_{std::move(watched)} {}

    /// For a command whose result is of no interest.
    void apply(const Command& command) {
        std::visit([this](const auto& one) { (void)one.call(*this); }, command);
    }

    // changes.cpp
    void configure(const Config& config) { config_ = config; }
    RuleSetId add_rule_set(const RuleSet& rule_set);
    void redefine_rule_set(RuleSetId id, const RuleSet& rule_set);
    void remove_rule_set(RuleSetId id);
    void set_default_rule_set(std::optional<RuleSetId> id);
    void spawn(IdentityId id, const SpawnOptions& options);
    void spawn_component(IdentityId id, IdentityId object, const ComponentOptions& options);
    void despawn(IdentityId id);
    void set_position(IdentityId object, Vec3 position);
    BatchStatus set_positions(const std::vector<IdentityId>& objects, const std::vector<Vec3>& positions);
    void set_facing(IdentityId object, std::optional<Vec3> facing);
    BatchStatus set_facings(const std::vector<IdentityId>& objects, const std::vector<Vec3>& facings);
    void set_layer(IdentityId object, int layer);
    void set_space(IdentityId object, SpaceId space);
    void set_parent(IdentityId object, std::optional<IdentityId> parent, const ParentOptions& options);
    void set_owner(IdentityId id, std::optional<PlayerId> owner);
    void set_rule_set(IdentityId id, std::optional<RuleSetId> rule_set);
    void set_anchor(IdentityId id, bool anchor);
    void set_range_scale(IdentityId id, float scale);

    /// Those that the last `despawn` or `remove_player` took, in the order in which they exit.
    const std::vector<IdentityId>& last_removed() const { return last_removed_; }

    // trees.cpp
    void spawn_prefab(const Prefab& prefab, const std::vector<IdentityId>& ids, const SpawnOptions& options);
    void set_name(IdentityId id, std::string_view name);
    void set_name(PlayerId id, std::string_view name);
    void set_name(RuleSetId id, std::string_view name);
    std::string name_of(IdentityId id) const { return identity(id).name; }
    std::string name_of(PlayerId id) const;
    std::string name_of(RuleSetId id) const;

    // It writes no snapshot, so no bytes are one to it. To load what an engine has just saved is to do nothing.
    static void load(const std::vector<std::byte>& /*snapshot*/, const LoadOptions& /*options*/) {
        refuse({invalid_if(true)});
    }
    static void import_tree(const std::vector<std::byte>& /*exported*/) { refuse({invalid_if(true)}); }
    static void import_player(PlayerId /*player*/, const std::vector<std::byte>& /*exported*/) {
        refuse({invalid_if(true)});
    }

    // lists.cpp
    bool whitelist(IdentityId id, PlayerId player, const WhitelistOptions& options);
    bool unwhitelist(IdentityId id, PlayerId player, const ListOptions& options = {});
    bool blacklist(IdentityId id, PlayerId player, const ListOptions& options);
    bool unblacklist(IdentityId id, PlayerId player, const ListOptions& options = {});
    std::set<PlayerId> whitelist_of(IdentityId id) const;
    std::set<PlayerId> blacklist_of(IdentityId id) const;

    // links.cpp
    bool link(IdentityId id, IdentityId needs);
    bool unlink(IdentityId id, IdentityId needs);
    std::set<IdentityId> links_of(IdentityId id) const { return identity(id).needs; }

    // players.cpp
    void add_player(PlayerId id, const AddPlayerOptions& options = {});
    void remove_player(PlayerId player, const RemovePlayerOptions& options);
    void set_paused(PlayerId id, bool paused);
    void set_budget(PlayerId id, std::optional<std::uint32_t> budget);
    void set_range_scale(PlayerId id, float scale);
    void set_viewpoint(PlayerId id, ViewpointId name, const Viewpoint& viewpoint);
    bool remove_viewpoint(PlayerId id, ViewpointId name);
    bool join_group(GroupId group, PlayerId id, const JoinOptions& options);
    bool join_group(GroupId group, IdentityId id, const IdentityJoinOptions& options = {});
    bool leave_group(GroupId group, PlayerId id);
    bool leave_group(GroupId group, IdentityId id);
    void share_vision(GroupId group, bool shared);

    // updates.cpp
    void set_traffic(IdentityId id, const Traffic& traffic);
    void set_bandwidth(PlayerId id, const Bandwidth& bandwidth);
    bool set_focus(PlayerId viewer, IdentityId id, std::uint32_t focus);
    BatchStatus mark_changed(const std::vector<IdentityId>& ids);
    void resend(PlayerId id, const std::vector<Update>& updates);

    // shapes.cpp
    void set_volumes(IdentityId object, const std::vector<Volume>& volumes);
    void set_reach(IdentityId object, NetworkId id, const ReachNetwork& network);
    void set_surface(IdentityId object, std::optional<Surface> surface);
    ShapeInfo shapes_of(IdentityId object) const;
    std::vector<IdentityId> within_sphere(Vec3 center, float radius, const QueryScope& scope) const;
    std::vector<IdentityId> within_box(Vec3 min, Vec3 max, const QueryScope& scope) const;
    std::vector<IdentityId> nearest(Vec3 point, std::size_t count, const QueryScope& scope) const;
    std::vector<IdentityId> reach(IdentityId object, NetworkId network, unsigned level) const;

    // occluders.cpp
    void add_mesh(MeshId id, const Mesh& mesh);
    void remove_mesh(MeshId id);
    void set_occluder(OccluderId id, const Occluder& occluder);
    void remove_occluder(OccluderId id);
    /// It remembers no answer, so it only checks the box.
    static void invalidate_sight(Vec3 min, Vec3 max, SpaceId space);
    bool is_clear(Vec3 from, Vec3 to, const OccluderScope& scope) const;
    Occluder describe(OccluderId id) const;
    Mesh mesh(MeshId id) const;

    // cameras.cpp
    void set_camera(GroupId group, const std::optional<Camera>& camera);
    CameraFrame camera(GroupId group) const;

    // deltas.cpp
    void set_report_options(const ReportOptions& options);
    Events tick();
    Events evaluate(const std::vector<IdentityId>& ids, std::optional<PlayerId> player);
    Events evaluate(IdentityId id, std::optional<PlayerId> player) { return evaluate(std::vector{id}, player); }
    Events evaluate_player(PlayerId player) { return evaluate(identities(), player); }

    // explain.cpp
    /// Every right answer, less the sentence. They differ in which of the nearest anchors they name.
    std::vector<Explanation> explain(PlayerId player, IdentityId id) const;

    // read_back.cpp
    std::vector<IdentityId> visible(PlayerId player, std::optional<unsigned> tier = {}) const;
    std::vector<PlayerId> observers(IdentityId id) const;
    bool sees(PlayerId player, IdentityId id) const { return tier(player, id).has_value(); }
    std::optional<unsigned> tier(PlayerId player, IdentityId id) const;
    bool contains(PlayerId player) const { return players_.contains(player); }
    bool contains(IdentityId id) const { return identities_.contains(id); }
    bool contains(RuleSetId id) const { return rule_sets_.contains(id); }
    bool contains(OccluderId id) const { return occluders_.contains(id); }
    std::vector<PlayerId> players() const;
    std::vector<IdentityId> identities() const;
    IdentityInfo describe(IdentityId id) const;
    PlayerInfo describe(PlayerId player) const;
    GroupInfo describe(GroupId group) const;
    std::vector<IdentityId> components_of(IdentityId object) const;
    std::set<IdentityId> children_of(IdentityId object) const;
    std::vector<IdentityId> owned_by(PlayerId player) const;
    RuleSet rule_set(RuleSetId id) const;
    std::optional<RuleSetId> default_rule_set() const { return default_rule_set_; }
    /// The id that was given last, or 0.
    RuleSetId last_rule_set() const { return last_rule_set_; }
    Config config() const { return config_; }
    ReportOptions report_options() const { return report_options_; }
    /// Only the counts of ticks, events, identities and players.
    Stats stats() const;
    std::size_t object_count() const { return objects_.size(); }
    const Tally& tally() const { return tally_; }

private:
    /// What there is to see with, before any of it is shared.
    struct Sights {
        std::map<PlayerId, std::vector<Anchor>> anchors;
        std::map<GroupId, std::vector<Anchor>> team_anchors;
        std::map<GroupId, Shot> shots;
    };

    // faults.cpp: each `fault` is `ok` for a good argument, and `refuse` throws unless all are.
    static void refuse(std::initializer_list<StatusCode> faults);
    static StatusCode invalid_if(bool bad) { return bad ? StatusCode::invalid_argument : StatusCode::ok; }
    static StatusCode fault(Vec3 position);
    static StatusCode fault(const RuleSet& rule_set);
    static StatusCode fault(const Volume& volume);
    static StatusCode fault(const ReachNetwork& network);
    static StatusCode fault(const Surface& surface);
    static StatusCode fault(const Camera& camera);
    static StatusCode fault(const Traffic& traffic);
    static StatusCode facing_fault(std::optional<Vec3> facing);
    static StatusCode length_fault(float length);
    static StatusCode size_fault(const RuleSet& rule_set);
    static StatusCode layer_fault(int layer);
    static StatusCode scale_fault(float scale);
    StatusCode fault(IdentityId id) const;
    StatusCode fault(PlayerId player) const;
    StatusCode fault(RuleSetId id) const;
    template <class Id>
    StatusCode fault(const std::vector<Id>& ids) const {
        const auto unknown = std::ranges::find_if_not(ids, [&](Id id) { return contains(id); });
        return unknown != ids.end() ? fault(*unknown) : StatusCode::ok;
    }
    template <class Id>
    StatusCode fault(const std::optional<Id>& id) const {
        return id ? fault(*id) : StatusCode::ok;
    }
    StatusCode taken(auto id) const { return contains(id) ? StatusCode::duplicate_id : StatusCode::ok; }

    const Identity& identity(IdentityId id) const;
    Identity& identity(IdentityId id);
    Player& player(PlayerId id);
    /// Those that are present, in ascending id.
    std::vector<Player*> watched_players();
    Life new_life(IdentityId name) { return {name, ++births_}; }
    void attach(IdentityId id, Object& object, const ComponentOptions& options);
    void spawn_node(IdentityId id, IdentityId on, const PrefabNode& node, std::optional<PlayerId> owner);
    /// `leaver` is the player whose removal despawns them, if that is the cause.
    void despawn_together(const std::vector<IdentityId>& ids, std::optional<PlayerId> leaver = {});

    // lists.cpp
    void take_off_lists(PlayerId player, bool blacklists_too);
    void count_down_terms();
    /// Fills in who is whitelisted and who is blacklisted.
    void gather_entries(Subject& subject) const;

    // links.cpp
    void end_links(const Identity& gone);
    std::vector<Subject> with_links(std::vector<Subject> subjects) const;
    /// Adds the roots of what the identities in these trees need.
    std::set<Object*> with_needed_trees(const std::set<Object*>& roots) const;

    // parents.cpp
    bool is_alive(Life object) const;
    /// Of a despawned object, the one that it had last.
    std::optional<Life> parent_of(Life object) const;
    SceneGraph real_parents(const View& view, const std::vector<Exit>& untold) const;
    void hand_over_parents(Player& player) const;
    void name_parents(Delta& delta, Player& player, const std::vector<Exit>& exits, const View& now) const;

    // cameras.cpp
    /// For each camera that has any anchors, in the order in which they are summed.
    std::map<GroupId, std::vector<Viewpoint>> framed() const;
    Shot shot_of(GroupId group, const std::vector<Viewpoint>& anchors) const;
    void advance_cameras();

    // subjects.cpp
    Sights all_sights() const;
    Viewer viewer(const Player& player, const Sights& sights) const;
    /// Each object must come after its parent.
    std::vector<Subject> subjects(const std::vector<Object*>& objects) const;
    Subject subject_of(const Identity& identity) const;

    // parts.cpp
    /// The identity whose override applies to this one, or null.
    const Identity* overrider(const Identity& identity) const;
    std::optional<RuleSetId> effective_rule_set(const Identity& identity) const;
    const RuleSet* rules_for(const Identity& identity) const;
    /// The identity must be in or below `whole`.
    bool is_part(const Identity& identity, const Object& whole) const;
    /// Null unless it has one.
    const Identity* wearer_of(const Identity& identity) const;
    std::vector<const Identity*> stand_ins_for(const Identity& identity) const;
    /// Whether its owner sees from it.
    static bool gives_sight(const Identity& identity);

    // updates.cpp
    void use_updates();
    UpdateState update_state(const Player& player, IdentityId id) const;
    /// Comes after the player has been told the rest of the delta.
    void choose_updates(Player& player, Delta& delta);

    // deltas.cpp
    std::set<Object*> roots_of(const std::vector<IdentityId>& ids) const;
    Events report(const std::set<Object*>& roots, std::optional<PlayerId> only, Occasion occasion);
    /// The part of a view that is in none of these trees.
    View outside(View view, const std::set<Object*>& roots) const;
    std::vector<const Identity*> in_entering_order(const View& view, auto wanted) const;
    /// Gives the player a new view, and returns the difference.
    Delta tell(Player& player, View now);
    void name_objects(Delta& delta, const std::vector<Exit>& exits, const View& before, const View& now) const;
    void note_waking(Events& events);

    /// None stands for all.
    std::optional<std::set<PlayerId>> watched_;
    Config config_;
    ReportOptions report_options_;
    std::map<RuleSetId, RuleSet> rule_sets_;
    RuleSetId last_rule_set_{0};
    std::map<RuleSetId, std::string> rule_set_names_;
    std::vector<IdentityId> last_removed_;
    std::optional<RuleSetId> default_rule_set_;
    std::map<PlayerId, Player> players_;
    std::map<IdentityId, Identity> identities_;
    /// By first identity.
    std::map<IdentityId, Object> objects_;
    /// Of the children that were despawned since the last tick.
    std::map<Life, Life> last_parents_;
    std::set<GroupId> sharing_vision_;
    std::map<GroupId, CameraState> cameras_;
    std::map<MeshId, Mesh> meshes_;
    Occluders occluders_;
    Tally tally_;
    std::uint64_t births_ = 0;
    bool uses_updates_ = false;
    Stats last_tick_;
};

}  // namespace purview::reference
