#include "engine/world_copy.hpp"

namespace purview::detail {
namespace {

class WorldCopier {
public:
    WorldCopier(const World& from, World& to) : from_{from}, to_{to} {}

    void run() {
        from_.rule_sets().for_each([&](RuleSetId id, const RuleSet& rules) {
            to_.set_next_rule_set_id(id);
            to_.add_rule_set(rules).check();
        });
        to_.set_next_rule_set_id(from_.rule_sets().next_id);
        to_.set_default_rule_set(from_.rule_sets().id(from_.default_rule_set())).check();
        from_.player_ids().for_each([&](PlayerSlot player) { copy_player(player); });
        from_.for_each_identity([&](Slot slot) {
            if (from_.hierarchy().head(slot) != slot || from_.hierarchy().depth(slot) > 0) return;
            from_.hierarchy().for_each_object(slot, [&](Slot head) { copy_object(head); });
        });
        from_.for_each_identity([&](Slot slot) {
            for (const Relation& link : from_.links().of(slot))
                to_.set_link(identity_id(slot), identity_id(link.target), true).check();
        });
        from_.groups().for_each([&](GroupSlot group) { copy_group(group); });
        to_.end_arrivals();
    }

private:
    [[nodiscard]] IdentityId identity_id(Slot slot) const { return from_.identity_ids()[slot]; }
    [[nodiscard]] PlayerId player_id(PlayerSlot player) const { return from_.player_ids()[player]; }

    void copy_player(PlayerSlot player) {
        const PlayerSettings& settings = from_.settings(player);
        const PlayerId id = player_id(player);
        to_.add_player(id, {.paused = settings.paused}).check();
        if (settings.budget) to_.set_budget(id, settings.budget).check();
        if (settings.range_scale != 1) to_.set_range_scale(id, settings.range_scale).check();
        for (const auto& [viewpoint_id, viewpoint] : settings.viewpoints)
            to_.set_viewpoint(id, viewpoint_id, viewpoint).check();
    }

    void copy_object(Slot head) {
        const Slot parent = from_.hierarchy().parent(head);
        const ParentOptions& link = from_.hierarchy().options(head);
        SpawnOptions options{.layer = from_.identity(head).layer,
                             .parent = parent == none ? std::nullopt : std::optional{identity_id(parent)},
                             .follows_parent = link.follows_parent,
                             .survives_parent = link.survives_parent,
                             .reveals_ancestors = link.reveals_ancestors};
        if (!from_.hierarchy().is_unplaced(head)) {
            options.position = from_.position(head);
            options.space = from_.traits(head).space;
        }
        from_.hierarchy().for_each_component(head, [&](Slot slot) {
            if (slot == head) {
                to_.spawn(identity_id(slot), with_own_fields(options, slot)).check();
            } else {
                to_.spawn_component(identity_id(slot), identity_id(head), with_own_fields(ComponentOptions{}, slot))
                    .check();
            }
            const Traits& traits = from_.traits(slot);
            if (traits.has_own_scale) to_.set_range_scale(identity_id(slot), traits.range_scale).check();
            if (traits.joiner == slot) to_.mark_joined(to_.identity_ids().find(identity_id(slot)));
            copy_lists(slot);
        });
        copy_shapes(head);
    }

    template <class Options>
    [[nodiscard]] Options with_own_fields(Options options, Slot slot) const {
        const Identity& identity = from_.identity(slot);
        if (identity.owner != none) options.owner = player_id(identity.owner);
        options.rule_set = from_.rule_sets().id(identity.override);
        options.anchor = identity.anchor;
        return options;
    }

    void copy_lists(Slot slot) {
        for (const bool tree : {false, true}) {
            const Role list = tree ? Role::tree_whitelisted : Role::whitelisted;
            for (const Relation& entry : from_.relations().of(slot)) {
                if (!entry.is(list)) continue;
                const WhitelistOptions options{.tree = tree,
                                               .ticks = from_.terms().ticks_left({slot, entry.target, list})};
                to_.whitelist(identity_id(slot), player_id(entry.target), options).check();
            }
            for (const Relation& entry : from_.blacklists().of(slot)) {
                if (entry.is(tree ? Role::tree_blacklisted : Role::blacklisted))
                    to_.blacklist(identity_id(slot), from_.blacklisted_ids()[entry.target], {.tree = tree}).check();
            }
        }
    }

    void copy_shapes(Slot head) {
        const ShapeInfo shapes = from_.shapes().describe(head);
        if (!shapes.volumes.empty()) to_.set_volumes(identity_id(head), shapes.volumes).check();
        if (from_.facing(head) != Vec3{}) to_.set_facing(identity_id(head), from_.facing(head)).check();
        if (shapes.surface) to_.set_surface(identity_id(head), shapes.surface).check();
        for (const auto& [id, network] : shapes.networks) to_.set_reach(identity_id(head), id, network).check();
    }

    void copy_group(GroupSlot group) {
        const Groups& groups = from_.groups();
        const GroupId id = groups.id(group);
        for (const PlayerSlot player : groups.players.sources(group))
            to_.set_member(id, player_id(player), true, groups.players.between(player, group).is(Role::lender)).check();
        for (const Slot slot : groups.identities.sources(group))
            to_.set_member(id, identity_id(slot), true, groups.anchors.between(slot, group).is(Role::lender)).check();
        to_.share_vision(id, groups.shares_vision(group)).check();
        to_.set_camera(id, groups.camera(group)).check();
    }

    const World& from_;
    World& to_;
};

}  // namespace

void copy_world(const World& from, World& to) { WorldCopier{from, to}.run(); }

}  // namespace purview::detail
