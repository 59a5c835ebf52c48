// Says again all that the world was told.
#include <algorithm>
#include <string>
#include <vector>

#include "engine/records.hpp"

namespace purview::detail {
namespace {

class WorldSaver {
public:
    WorldSaver(const World& world, record::Contents contents) : out{contents}, world_{world}, groups_{world.groups()} {}

    void add_rule_sets() {
        world_.rule_sets().for_each([&](RuleSetId id, const RuleSet& rules) {
            out.add(record::saved::Rules{id, rules});
            add_name<command::SetRuleSetName>(id, find_name(world_, id));
        });
        out.add(record::saved::NextRuleSet{world_.rule_sets().next_id});
        out.add(command::SetDefaultRuleSet{world_.rule_sets().id(world_.default_rule_set())});
    }

    void add_level() {
        for (const auto& [id, mesh] : world_.level().meshes()) out.add(command::AddMesh{id, mesh.copy()});
        for (const auto& [id, occluder] : world_.level().occluders()) out.add(command::SetOccluder{id, occluder});
    }

    /// Each is said even if it is the default, because an import may be for a player who has others.
    void add_settings(PlayerSlot player) {
        const PlayerSettings& settings = world_.settings(player);
        const PlayerId id = player_id(player);
        out.add(command::SetPaused{id, settings.paused});
        out.add(command::SetBudget{id, settings.budget});
        out.add(command::SetBandwidth{id, settings.bandwidth});
        out.add(command::SetPlayerRangeScale{id, settings.range_scale});
        for (const auto& [name, viewpoint] : settings.viewpoints) out.add(command::SetViewpoint{id, name, viewpoint});
        for (const auto& membership : groups_.players.of(player))
            out.add(command::PlayerJoinGroup{groups_.id(membership.target), id, {membership.is(Role::lender)}});
        add_name<command::SetPlayerName>(id, world_.names().players[player]);
    }

    void add_entries_for(PlayerSlot player) {
        for (const Slot slot : world_.relations().sources(player))
            add_whitelist(slot, world_.relations().between(slot, player));
        const BarredSlot barred = world_.blacklisted_ids().find(player_id(player));
        for (const Slot slot : world_.blacklists().sources(barred))
            add_blacklist(slot, world_.blacklists().between(slot, barred));
    }

    void add_tree(Slot top) {
        world_.hierarchy().for_each_object(top, [&](Slot head) {
            world_.hierarchy().for_each_component(head, [&](Slot slot) { add_identity(slot, head); });
            add_shapes(head);
        });
    }

    /// Comes after all trees.
    void add_arrivals() { out.add(record::saved::Arrivals{std::move(arriving_)}); }

    void add_marks(std::span<const Slot> marked) {
        std::vector<IdentityId> ids;
        for (const Slot slot : marked) {
            if (world_.identity(slot).alive()) ids.push_back(identity_id(slot));
        }
        std::ranges::sort(ids);
        out.add(command::MarkChanged{std::move(ids)});
    }

    void add_links_from(Slot slot) {
        for (const auto& link : world_.links().of(slot))
            out.add(command::Link{identity_id(slot), identity_id(link.target)});
    }

    void add_group(GroupSlot group, const Cameras& cameras) {
        const GroupId id = groups_.id(group);
        if (groups_.shares_vision(group)) out.add(command::ShareVision{id, true});
        if (!groups_.camera(group)) return;
        out.add(command::SetCamera{id, groups_.camera(group)});
        const auto [zoom, frame] = cameras.kept(group);
        out.add(record::saved::CameraZoom{id, zoom, frame});
    }

    record::SnapshotWriter out;

private:
    [[nodiscard]] IdentityId identity_id(Slot slot) const { return world_.identity_ids()[slot]; }
    [[nodiscard]] PlayerId player_id(PlayerSlot player) const { return world_.player_ids()[player]; }

    template <class SetName>
    void add_name(auto id, std::string_view name) {
        if (!name.empty()) out.add(SetName{id, std::string{name}});
    }

    template <class Options>
    [[nodiscard]] Options with_own_fields(Options options, Slot slot) const {
        const Identity& identity = world_.identity(slot);
        if (identity.owner != none) options.owner = player_id(identity.owner);
        options.rule_set = world_.rule_sets().id(identity.override);
        options.anchor = identity.anchor;
        options.traffic = world_.traffic(slot);
        return options;
    }

    [[nodiscard]] SpawnOptions placing_of(Slot head) const {
        const Slot parent = world_.hierarchy().parent(head);
        const ParentOptions& ties = world_.hierarchy().options(head);
        SpawnOptions options{.layer = world_.identity(head).layer,
                             .parent = parent == none ? std::nullopt : std::optional{identity_id(parent)},
                             .follows_parent = ties.follows_parent,
                             .survives_parent = ties.survives_parent,
                             .reveals_ancestors = ties.reveals_ancestors};
        if (world_.hierarchy().follows(head)) return options;
        options.position = world_.position(head);
        if (const SpaceId space = world_.traits(head).space; parent != none || space != SpaceId{})
            options.space = space;
        return options;
    }

    void add_identity(Slot slot, Slot head) {
        const IdentityId id = identity_id(slot);
        if (slot == head) {
            out.add(command::Spawn{id, with_own_fields(placing_of(head), slot)});
        } else {
            out.add(command::SpawnComponent{id, identity_id(head), with_own_fields(ComponentOptions{}, slot)});
        }
        if (world_.identity(slot).arriving) arriving_.push_back(id);
        const Traits& traits = world_.traits(slot);
        if (traits.has_own_scale) out.add(command::SetIdentityRangeScale{id, traits.range_scale});
        if (traits.joiner == slot) add_memberships(slot);
        for (const auto& entry : world_.relations().of(slot)) add_whitelist(slot, entry);
        for (const auto& entry : world_.blacklists().of(slot)) add_blacklist(slot, entry);
        add_name<command::SetIdentityName>(id, world_.names().identities[slot]);
    }

    void add_memberships(Slot slot) {
        const IdentityId id = identity_id(slot);
        for (const auto& membership : groups_.identities.of(slot)) {
            const bool gives_sight = groups_.anchors.between(slot, membership.target).is(Role::lender);
            out.add(command::IdentityJoinGroup{groups_.id(membership.target), id, {gives_sight}});
        }
        if (!groups_.identities.of(slot).empty()) return;
        // It has left its groups, and does not go back to its wearer's.
        out.add(command::IdentityJoinGroup{{}, id});
        out.add(command::IdentityLeaveGroup{{}, id});
    }

    void add_whitelist(Slot slot, const auto& entry) {
        for (const Role list : {Role::whitelisted, Role::tree_whitelisted}) {
            if (!entry.is(list)) continue;
            const WhitelistOptions options{list == Role::tree_whitelisted,
                                           world_.terms().ticks_left({slot, entry.target, list})};
            out.add(command::Whitelist{identity_id(slot), player_id(entry.target), options});
        }
    }

    void add_blacklist(Slot slot, const auto& entry) {
        for (const Role list : {Role::blacklisted, Role::tree_blacklisted}) {
            if (!entry.is(list)) continue;
            const PlayerId player = world_.blacklisted_ids()[entry.target];
            out.add(command::Blacklist{identity_id(slot), player, {list == Role::tree_blacklisted}});
        }
    }

    void add_shapes(Slot head) {
        const IdentityId id = identity_id(head);
        ShapeInfo shapes = world_.shapes().describe(head);
        if (!shapes.volumes.empty()) out.add(command::SetVolumes{id, std::move(shapes.volumes)});
        if (world_.facing(head) != Vec3{}) out.add(command::SetFacing{id, world_.facing(head)});
        if (shapes.surface) out.add(command::SetSurface{id, shapes.surface});
        for (auto& [name, network] : shapes.networks) out.add(command::SetReach{id, name, std::move(network)});
    }

    const World& world_;
    const Groups& groups_;
    std::vector<IdentityId> arriving_;
};

}  // namespace

record::Bytes save_engine(const Players& players) {
    const World& world = players.inputs.world;
    WorldSaver saver{world, record::Contents::engine};
    saver.out.add(record::saved::Clock{players.ticks});
    saver.add_rule_sets();
    saver.add_level();
    std::vector<PlayerSlot> everyone;
    world.player_ids().for_each([&](PlayerSlot player) {
        everyone.push_back(player);
        saver.out.add(command::AddPlayer{world.player_ids()[player]});
        saver.add_settings(player);
    });
    world.for_each_identity([&](Slot slot) {
        if (world.hierarchy().head(slot) == slot && world.hierarchy().depth(slot) == 0) saver.add_tree(slot);
    });
    if (world.links().any()) world.for_each_identity([&](Slot slot) { saver.add_links_from(slot); });
    world.groups().for_each([&](GroupSlot group) { saver.add_group(group, players.cameras); });
    saver.add_arrivals();
    // Even without marks, this turns updates on.
    if (players.outboxes.is_on()) saver.add_marks(players.outboxes.marked());

    // Waking counts from the views, and the views keep changes of parent only while those are reported.
    saver.out.add(command::SetReportOptions{{.parents = players.report_options.parents}});
    save_views(players, everyone, false, saver.out);
    saver.out.add(command::SetReportOptions{players.report_options});
    std::vector<IdentityId> unreported;
    players.waking.for_each_unreported([&](Slot slot) {
        if (world.identity(slot).alive()) unreported.push_back(world.identity_ids()[slot]);
    });
    std::ranges::sort(unreported);
    unreported.erase(std::ranges::unique(unreported).begin(), unreported.end());
    saver.out.add(record::saved::Unreported{std::move(unreported)});
    return std::move(saver.out).finish();
}

record::Bytes save_tree(const Players& players, Slot head) {
    const World& world = players.inputs.world;
    std::vector<Slot> marked;
    WorldSaver saver{world, record::Contents::tree};
    saver.add_tree(head);
    world.hierarchy().for_each_identity(head, [&](Slot slot) {
        if (players.outboxes.is_marked(slot)) marked.push_back(slot);
        saver.add_links_from(slot);
        for (const Slot source : world.links().sources(slot)) {
            if (!world.hierarchy().is_within(world.hierarchy().head(source), head))
                saver.out.add(command::Link{world.identity_ids()[source], world.identity_ids()[slot]});
        }
    });
    saver.add_arrivals();
    if (!marked.empty()) saver.add_marks(marked);
    return std::move(saver.out).finish();
}

record::Bytes save_player(const Players& players, PlayerSlot player) {
    WorldSaver saver{players.inputs.world, record::Contents::player};
    saver.add_settings(player);
    saver.add_entries_for(player);
    save_views(players, {&player, 1}, true, saver.out);
    return std::move(saver.out).finish();
}

}  // namespace purview::detail
