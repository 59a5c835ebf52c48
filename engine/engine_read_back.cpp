// The calls that read back what was set, and the diagnostics.
#include <algorithm>

#include "core/refusals.hpp"
#include "parallel/engine_state.hpp"
#include "parallel/machine/validation.hpp"

namespace purview {
namespace {

using detail::none;
using detail::PlayerSlot;
using detail::Role;
using detail::rule_set_id;
using detail::Slot;
using detail::World;

template <class Id>
std::vector<Id> sorted(std::vector<Id> ids) {
    std::ranges::sort(ids);
    return ids;
}

Result<std::vector<PlayerId>> listed(const World& world, IdentityId id, Role list) {
    const Slot slot = world.identity_ids().find(id);
    if (slot == none) return detail::unknown(id);
    std::vector<PlayerId> players;
    for (const detail::Tie& tie : world.ties().of(slot)) {
        if (tie.is(list)) players.push_back(world.player_ids()[tie.target]);
    }
    return sorted(std::move(players));
}

std::vector<GroupId> group_ids(const World& world, std::span<const detail::Tie> memberships) {
    std::vector<GroupId> ids;
    for (const detail::Tie& tie : memberships) ids.push_back(world.groups().id(tie.target));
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
    std::ranges::sort(info.players);
    std::ranges::sort(info.watchers);
    std::ranges::sort(info.identities);
    return info;
}

/// One entry for all the spaces of a rule set and range.
void add_index(std::vector<IndexStats>& indexes, const IndexStats& index) {
    const auto same = std::ranges::find_if(indexes, [&](const IndexStats& known) {
        return known.rule_set == index.rule_set && known.range == index.range;
    });
    if (same == indexes.end()) {
        indexes.push_back(index);
    } else {
        same->cells += index.cells;
    }
}

IndexStats describe_index(const detail::Machine& machine, const detail::Shelf& shelf) {
    return {.rule_set = rule_set_id(shelf.key().rule_set),
            .broadphase = shelf.broadphase(),
            .cell_size = shelf.lattice().cell_size(),
            .range = machine.rulebook[shelf.key().rule_set].footprint().stay * shelf.key().scale.high(),
            .cells = shelf.grid().size()};
}

}  // namespace

bool Engine::contains(PlayerId player) const noexcept {
    return !state_->has_failed() && state_->machine.world.player_ids().find(player) != none;
}

bool Engine::contains(IdentityId id) const noexcept {
    return !state_->has_failed() && state_->machine.world.identity_ids().find(id) != none;
}

Result<std::vector<PlayerId>> Engine::players() const {
    return state_->guard<Result<std::vector<PlayerId>>>([&] {
        const detail::Machine& machine = state_->machine;
        std::vector<PlayerId> ids;
        for (const PlayerSlot player : machine.audience.by_place()) {
            if (machine.audience.is_present(player)) ids.push_back(machine.world.player_ids()[player]);
        }
        return sorted(std::move(ids));
    });
}

Result<std::vector<IdentityId>> Engine::identities() const {
    return state_->guard<Result<std::vector<IdentityId>>>([&] {
        const World& world = state_->machine.world;
        std::vector<IdentityId> ids;
        world.for_each_identity([&](Slot slot) { ids.push_back(world.identity_ids()[slot]); });
        return sorted(std::move(ids));
    });
}

Result<IdentityInfo> Engine::describe(IdentityId id) const {
    return state_->guard<Result<IdentityInfo>>([&]() -> Result<IdentityInfo> {
        const World& world = state_->machine.world;
        const Slot slot = world.identity_ids().find(id);
        if (slot == none) return detail::unknown(id);
        const detail::Identity& identity = world.identity(slot);
        const Slot parent = world.hierarchy().parent(slot);
        return IdentityInfo{
            .object = world.identity_ids()[world.hierarchy().head(slot)],
            .position = state_->machine.pages.position(slot),
            .layer = identity.layer,
            .parent = parent == none ? std::nullopt : std::optional{world.identity_ids()[parent]},
            .owner = identity.owner == none ? std::nullopt : std::optional{world.player_ids()[identity.owner]},
            .rule_set = rule_set_id(identity.override),
            .effective_rule_set =
                rule_set_id(identity.rule_set == detail::inherited ? world.default_rule_set() : identity.rule_set),
            .anchor = identity.anchor,
            .space = world.traits(slot).space,
            .parent_options = world.hierarchy().options(world.hierarchy().head(slot)),
            .range_scale = world.traits(slot).range_scale,
            .groups = group_ids(world, world.groups().identities.of(slot))};
    });
}

Result<PlayerInfo> Engine::describe(PlayerId player) const {
    return state_->guard<Result<PlayerInfo>>([&]() -> Result<PlayerInfo> {
        const World& world = state_->machine.world;
        const PlayerSlot slot = world.player_ids().find(player);
        if (slot == none) return detail::unknown(player);
        const detail::PlayerSettings& settings = world.settings(slot);
        return PlayerInfo{.paused = settings.paused,
                          .range_scale = settings.range_scale,
                          .budget = settings.budget,
                          .groups = group_ids(world, world.groups().players.of(slot)),
                          .viewpoints = {settings.viewpoints.begin(), settings.viewpoints.end()}};
    });
}

Result<GroupInfo> Engine::describe(GroupId group) const {
    return state_->guard<Result<GroupInfo>>([&] {
        const detail::GroupSlot slot = state_->machine.world.groups().find(group);
        return slot == none ? GroupInfo{} : describe_group(state_->machine.world, slot);
    });
}

Result<std::vector<PlayerId>> Engine::whitelist_of(IdentityId id) const {
    return state_->guard<Result<std::vector<PlayerId>>>(
        [&] { return listed(state_->machine.world, id, Role::whitelisted); });
}

Result<std::vector<PlayerId>> Engine::blacklist_of(IdentityId id) const {
    return state_->guard<Result<std::vector<PlayerId>>>(
        [&] { return listed(state_->machine.world, id, Role::blacklisted); });
}

Result<std::vector<IdentityId>> Engine::components_of(IdentityId object) const {
    return state_->guard<Result<std::vector<IdentityId>>>([&]() -> Result<std::vector<IdentityId>> {
        const World& world = state_->machine.world;
        const Slot head = world.find_object(object);
        if (head == none) return detail::unknown(object);
        std::vector<IdentityId> ids;
        world.hierarchy().for_each_component(head,
                                             [&](Slot component) { ids.push_back(world.identity_ids()[component]); });
        return ids;
    });
}

Result<std::vector<IdentityId>> Engine::children_of(IdentityId object) const {
    return state_->guard<Result<std::vector<IdentityId>>>([&]() -> Result<std::vector<IdentityId>> {
        const World& world = state_->machine.world;
        const Slot head = world.find_object(object);
        if (head == none) return detail::unknown(object);
        std::vector<IdentityId> ids;
        world.hierarchy().for_each_child(head, [&](Slot child) { ids.push_back(world.identity_ids()[child]); });
        return sorted(std::move(ids));
    });
}

Result<std::vector<IdentityId>> Engine::owned_by(PlayerId player) const {
    return state_->guard<Result<std::vector<IdentityId>>>([&]() -> Result<std::vector<IdentityId>> {
        const World& world = state_->machine.world;
        const PlayerSlot owner = world.player_ids().find(player);
        if (owner == none) return detail::unknown(player);
        std::vector<IdentityId> ids;
        for (const Slot slot : world.ties().sources(owner)) {
            if (world.identity(slot).owner == owner) ids.push_back(world.identity_ids()[slot]);
        }
        return sorted(std::move(ids));
    });
}

Result<RuleSet> Engine::rule_set(RuleSetId id) const {
    return state_->guard<Result<RuleSet>>([&]() -> Result<RuleSet> {
        const World& world = state_->machine.world;
        if (Status status = world.check(id); !status.ok()) return status;
        return *world.rules(static_cast<detail::RuleSetSlot>(id.value));
    });
}

std::optional<RuleSetId> Engine::default_rule_set() const noexcept {
    return rule_set_id(state_->machine.world.default_rule_set());
}

Config Engine::config() const { return state_->machine.config; }

ReportOptions Engine::report_options() const noexcept { return state_->machine.report_options; }

Stats Engine::stats() const {
    const detail::Machine& machine = state_->machine;
    Stats stats = state_->ticker.stats();
    stats.identities = machine.world.identity_ids().size();
    stats.players = machine.world.player_ids().size();
    stats.memory_bytes = sizeof(State) + machine.pool.bytes_held() + state_->evaluator.output_bytes();
    if (state_->predecessor) stats.memory_bytes += sizeof(State) + state_->predecessor->machine.pool.bytes_held();
    stats.threads = machine.workers.threads();
    stats.cpu_target = machine.rulebook.kernels().target;
    if (state_->has_failed()) return stats;
    for (const detail::ShelfId id : machine.shelves.all()) {
        const detail::Shelf& shelf = machine.shelves[id];
        stats.memory_bytes += sizeof(shelf) + shelf.foreign_bytes();
        if (shelf.has_cells() && machine.shelves.is_current(id))
            add_index(stats.indexes, describe_index(machine, shelf));
    }
    std::ranges::sort(stats.indexes, {},
                      [](const IndexStats& index) { return std::pair{index.rule_set, index.range}; });
    return stats;
}

Status Engine::validate() const {
    return state_->alone<Status>([&] { return detail::validate(state_->machine); });
}

}  // namespace purview
