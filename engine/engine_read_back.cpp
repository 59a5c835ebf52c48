// The calls that read back what was set, and the diagnostics.
#include <algorithm>
#include <map>

#include "core/refusals.hpp"
#include "engine/costs.hpp"
#include "engine/engine_state.hpp"
#include "engine/validation.hpp"

namespace purview {
namespace {

using detail::none;
using detail::PlayerSlot;
using detail::Role;

using detail::Slot;
using detail::World;

template <class Id>
std::vector<Id> sorted(std::vector<Id> ids) {
    std::ranges::sort(ids);
    return ids;
}

/// The players with a plain or a tree entry on the identity.
Result<std::vector<PlayerId>> listed(const World& world, IdentityId id, const auto& lists, const auto& ids, Role plain,
                                     Role tree) {
    const Slot slot = world.identity_ids().find(id);
    if (slot == none) return detail::unknown(id);
    std::vector<PlayerId> players;
    for (const auto& entry : lists.of(slot)) {
        if (entry.is(plain) || entry.is(tree)) players.push_back(ids[entry.target]);
    }
    return sorted(std::move(players));
}

std::vector<GroupId> group_ids(const World& world, std::span<const detail::Relation<detail::GroupSlot>> memberships) {
    std::vector<GroupId> ids;
    for (const auto& membership : memberships) ids.push_back(world.groups().id(membership.target));
    return sorted(std::move(ids));
}

GroupInfo describe_group(const World& world, detail::GroupSlot group) {
    const detail::Groups& groups = world.groups();
    GroupInfo info;
    info.shares_vision = groups.shares_vision(group);
    info.camera = groups.camera(group);
    for (const PlayerSlot player : groups.players.sources(group)) {
        info.players.push_back(world.player_ids()[player]);
        if (!groups.players.between(player, group).is(Role::lender)) info.watchers.push_back(info.players.back());
    }
    for (const Slot slot : groups.identities.sources(group)) info.identities.push_back(world.identity_ids()[slot]);
    for (const Slot slot : groups.anchors.sources(group)) info.anchors.push_back(world.identity_ids()[slot]);
    std::ranges::sort(info.anchors);
    std::ranges::sort(info.players);
    std::ranges::sort(info.watchers);
    std::ranges::sort(info.identities);
    return info;
}

/// One entry for all the spaces of a rule set and range.
void add_indexes(const World& world, const detail::Index& index, const detail::Rulebook& rulebook,
                 const detail::Partition& partition,
                 std::map<std::pair<detail::RuleSetSlot, float>, IndexStats>& indexes) {
    for (const auto& [rule_set, scale] : partition.layout().scales) {
        if (index.lanes.count_using(rule_set) == 0) continue;
        const float range = rulebook[rule_set].footprint().stay * scale;
        const IndexStats first{world.rule_sets().id(rule_set), partition.broadphase(), partition.lattice().cell_size(),
                               range};
        indexes.try_emplace({rule_set, range}, first).first->second.cells += partition.grid().size();
    }
}

}  // namespace

bool Engine::contains(PlayerId player) const noexcept {
    return !state_->has_failed() && state_->world.player_ids().find(player) != none;
}

bool Engine::contains(IdentityId id) const noexcept {
    return !state_->has_failed() && state_->world.identity_ids().find(id) != none;
}

Result<std::vector<PlayerId>> Engine::players() const {
    return state_->read<Result<std::vector<PlayerId>>>([&] {
        const detail::PlayerIds& known = state_->world.player_ids();
        std::vector<PlayerId> ids;
        known.for_each([&](PlayerSlot player) { ids.push_back(known[player]); });
        return sorted(std::move(ids));
    });
}

Result<std::vector<IdentityId>> Engine::identities() const {
    return state_->read<Result<std::vector<IdentityId>>>([&] {
        const World& world = state_->world;
        std::vector<IdentityId> ids;
        world.for_each_identity([&](Slot slot) { ids.push_back(world.identity_ids()[slot]); });
        return sorted(std::move(ids));
    });
}

Result<IdentityInfo> Engine::describe(IdentityId id) const {
    return state_->read<Result<IdentityInfo>>([&]() -> Result<IdentityInfo> {
        const World& world = state_->world;
        const Slot slot = world.identity_ids().find(id);
        if (slot == none) return detail::unknown(id);
        const detail::Identity& identity = world.identity(slot);
        const Slot parent = world.hierarchy().parent(world.hierarchy().head(slot));
        const Vec3 facing = world.facing(world.hierarchy().head(slot));
        return IdentityInfo{
            .object = world.identity_ids()[world.hierarchy().head(slot)],
            .position = world.position(slot),
            .layer = identity.layer,
            .parent = parent == none ? std::nullopt : std::optional{world.identity_ids()[parent]},
            .owner = identity.owner == none ? std::nullopt : std::optional{world.player_ids()[identity.owner]},
            .rule_set = world.rule_sets().id(identity.override),
            .effective_rule_set = world.rule_sets().id(world.in_force(identity.rule_set)),
            .anchor = identity.anchor,
            .space = world.traits(slot).space,
            .parent_options = world.hierarchy().options(world.hierarchy().head(slot)),
            .range_scale = world.traits(slot).range_scale,
            .groups = group_ids(world, world.groups().identities.of(world.traits(slot).joiner)),
            .facing = facing == Vec3{} ? std::nullopt : std::optional{facing},
            .traffic = world.traffic(slot)};
    });
}

Result<PlayerInfo> Engine::describe(PlayerId player) const {
    return state_->read<Result<PlayerInfo>>([&]() -> Result<PlayerInfo> {
        const World& world = state_->world;
        const PlayerSlot slot = world.player_ids().find(player);
        if (slot == none) return detail::unknown(player);
        const detail::PlayerSettings& settings = world.settings(slot);
        return PlayerInfo{.paused = settings.paused,
                          .range_scale = settings.range_scale,
                          .budget = settings.budget,
                          .groups = group_ids(world, world.groups().players.of(slot)),
                          .viewpoints = {settings.viewpoints.begin(), settings.viewpoints.end()},
                          .bandwidth = settings.bandwidth};
    });
}

Result<GroupInfo> Engine::describe(GroupId group) const {
    return state_->read<Result<GroupInfo>>([&] {
        const detail::GroupSlot slot = state_->world.groups().find(group);
        return slot == none ? GroupInfo{} : describe_group(state_->world, slot);
    });
}

Result<std::vector<PlayerId>> Engine::whitelist_of(IdentityId id) const {
    return state_->read<Result<std::vector<PlayerId>>>([&] {
        const World& world = state_->world;
        return listed(world, id, world.relations(), world.player_ids(), Role::whitelisted, Role::tree_whitelisted);
    });
}

Result<std::vector<PlayerId>> Engine::blacklist_of(IdentityId id) const {
    return state_->read<Result<std::vector<PlayerId>>>([&] {
        const World& world = state_->world;
        return listed(world, id, world.blacklists(), world.blacklisted_ids(), Role::blacklisted,
                      Role::tree_blacklisted);
    });
}

Result<std::vector<IdentityId>> Engine::links_of(IdentityId id) const {
    return state_->read<Result<std::vector<IdentityId>>>([&]() -> Result<std::vector<IdentityId>> {
        const World& world = state_->world;
        const Slot slot = world.identity_ids().find(id);
        if (slot == none) return detail::unknown(id);
        std::vector<IdentityId> ids;
        for (const auto& link : world.links().of(slot)) ids.push_back(world.identity_ids()[link.target]);
        return sorted(std::move(ids));
    });
}

Result<std::vector<IdentityId>> Engine::components_of(IdentityId object) const {
    return state_->read<Result<std::vector<IdentityId>>>([&]() -> Result<std::vector<IdentityId>> {
        const World& world = state_->world;
        const Slot head = world.find_object(object);
        if (head == none) return detail::unknown(object);
        std::vector<IdentityId> ids;
        world.hierarchy().for_each_component(head,
                                             [&](Slot component) { ids.push_back(world.identity_ids()[component]); });
        return ids;
    });
}

Result<std::vector<IdentityId>> Engine::children_of(IdentityId object) const {
    return state_->read<Result<std::vector<IdentityId>>>([&]() -> Result<std::vector<IdentityId>> {
        const World& world = state_->world;
        const Slot head = world.find_object(object);
        if (head == none) return detail::unknown(object);
        std::vector<IdentityId> ids;
        world.hierarchy().for_each_child(head, [&](Slot child) { ids.push_back(world.identity_ids()[child]); });
        return sorted(std::move(ids));
    });
}

Result<std::vector<IdentityId>> Engine::owned_by(PlayerId player) const {
    return state_->read<Result<std::vector<IdentityId>>>([&]() -> Result<std::vector<IdentityId>> {
        const World& world = state_->world;
        const PlayerSlot owner = world.player_ids().find(player);
        if (owner == none) return detail::unknown(player);
        std::vector<IdentityId> ids;
        for (const Slot slot : world.relations().sources(owner)) {
            if (world.identity(slot).owner == owner) ids.push_back(world.identity_ids()[slot]);
        }
        return sorted(std::move(ids));
    });
}

Result<RuleSet> Engine::rule_set(RuleSetId id) const {
    return state_->read<Result<RuleSet>>([&]() -> Result<RuleSet> {
        const World& world = state_->world;
        if (Status status = world.check(id); !status.ok()) return status;
        return world.rule_sets()[world.rule_sets().find(id)];
    });
}

Result<std::vector<RuleSetId>> Engine::rule_sets() const {
    return state_->read<Result<std::vector<RuleSetId>>>([&] {
        std::vector<RuleSetId> ids;
        state_->world.rule_sets().for_each([&](RuleSetId id, const RuleSet& /*rules*/) { ids.push_back(id); });
        return sorted(std::move(ids));
    });
}

std::optional<RuleSetId> Engine::default_rule_set() const noexcept {
    return state_->world.rule_sets().id(state_->world.default_rule_set());
}

Config Engine::config() const { return state_->config; }

ReportOptions Engine::report_options() const noexcept { return state_->players.report_options; }

Stats Engine::stats(const StatsOptions& options) const {
    const State& state = *state_;
    Stats stats = state.ticker.stats();
    stats.exceptions_begun = state.players.counts.exceptions_begun;
    stats.exceptions_ended = state.players.counts.exceptions_ended;
    stats.identities = state.world.identity_ids().size();
    stats.players = state.world.player_ids().size();
    stats.ticks = state.players.ticks;
    stats.evaluations = state.evaluations;
    stats.memory_bytes = state.bytes_held();
    const detail::ThreadCount threads = state.runtime.workers.in_force();
    stats.threads = threads.threads;
    stats.thread_shortage = threads.shortage;
    stats.cpu_target = state.rulebook.kernels().target;
    if (state.has_failed()) return stats;
    std::map<std::pair<detail::RuleSetSlot, float>, IndexStats> indexes;
    state.index.partitions.for_each([&](const detail::Partition& partition) {
        if (partition.has_cells() && partition.successor == none && partition.grid().size() > 0)
            add_indexes(state.world, state.index, state.rulebook, partition, indexes);
    });
    for (const auto& [key, index] : indexes) stats.indexes.push_back(index);
    // A custom rule may ask while the views are being written.
    if (state.is_busy()) return stats;
    detail::count_backlogs(state.players, stats);
    if (options.costliest > 0) detail::list_costliest(state.players, state.last_deltas, options.costliest, stats);
    return stats;
}

Status Engine::validate() const {
    return state_->read_alone<Status>([&] {
        state_->index.overlay.catch_up();
        return detail::validate(state_->players);
    });
}

}  // namespace purview
