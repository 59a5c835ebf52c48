#include "bench/scene/game/teams.hpp"

#include "bench/scene/sampling.hpp"

namespace purview::bench {

Teams::Teams(const Cast& cast, Random random) : cast_{&cast}, random_{random} {
    const Scene& scene = cast.scene();
    for (const Groups& groups : scene.groups) {
        std::vector<std::optional<Member>>& members = members_.emplace_back(scene.players);
        Quota joining{scene.players, groups.share}, watching{portion(scene.players, groups.share), groups.watchers};
        for (std::uint32_t player = 0; player < scene.players; ++player) {
            if (!joining.takes_next(random_)) continue;
            // Players in a row share a group, as they share a cluster.
            const std::uint64_t rank =
                std::uint64_t{cast.seat_of_player(player).rank} * groups.count / (scene.players / scene.spaces);
            members[player] = Member{static_cast<std::uint32_t>(rank), {.lends = !watching.takes_next(random_)}};
        }
    }
}

void Teams::set_up(Step& step) const {
    for (const Groups& groups : cast_->scene().groups) {
        for (std::uint32_t nth = 0; nth < groups.count * cast_->scene().spaces; ++nth) {
            const GroupId group{groups.first.value + nth};
            if (groups.share_vision) step.changes.emplace_back(command::ShareVision{group});
            if (groups.camera) step.changes.emplace_back(command::SetCamera{group, groups.camera});
        }
    }
}

void Teams::enrol_player(std::uint32_t player, bool joins, Step& step) const {
    for (std::size_t kind = 0; kind < members_.size(); ++kind) enrol_in(kind, player, joins, step);
}

void Teams::enrol_object(ActorIndex index, bool joins, Step& step) const {
    const std::optional<std::size_t> kind = cast_->population_of(index).groups;
    if (!kind) return;
    const std::optional<std::uint32_t> owner = cast_->owner(index);
    const std::optional<GroupId> group =
        owner ? group_of_player(*kind, *owner) : group_at(*kind, cast_->seat_of(index));
    if (!group) return;
    for (const IdentityId id : cast_->set_singly(index)) {
        step.changes.push_back(joins ? Command{command::IdentityJoinGroup{*group, id}}
                                     : command::IdentityLeaveGroup{*group, id});
    }
}

void Teams::churn(Step& step) {
    for (std::size_t kind = 0; kind < members_.size(); ++kind) {
        const Groups& groups = cast_->scene().groups[kind];
        for_share(random_, cast_->joined(), groups.churn, [&](std::uint32_t player) {
            std::optional<Member>& member = members_[kind][player];
            if (!member) return;
            enrol_in(kind, player, false, step);
            member->rank = another(random_, member->rank, groups.count);
            enrol_in(kind, player, true, step);
        });
    }
}

GroupId Teams::group_at(std::size_t kind, Seat seat) const {
    const Groups& groups = cast_->scene().groups[kind];
    return {groups.first.value + seat.space * groups.count + seat.rank % groups.count};
}

std::optional<GroupId> Teams::group_of_player(std::size_t kind, std::uint32_t player) const {
    const std::optional<Member>& member = members_[kind][player];
    if (!member) return std::nullopt;
    return group_at(kind, {cast_->space_of_player(player), member->rank});
}

void Teams::enrol_in(std::size_t kind, std::uint32_t player, bool joins, Step& step) const {
    const std::optional<GroupId> group = group_of_player(kind, player);
    if (!group) return;
    const PlayerId id = cast_->player_id(player);
    step.changes.push_back(joins ? Command{command::PlayerJoinGroup{*group, id, members_[kind][player]->options}}
                                 : command::PlayerLeaveGroup{*group, id});
    for (const ActorIndex owned : cast_->owned_by(player)) {
        if (cast_->exists(owned) && cast_->population_of(owned).groups == kind) enrol_object(owned, joins, step);
    }
}

}  // namespace purview::bench
