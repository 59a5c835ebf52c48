// The reference's calls about players and groups.
#include <ranges>

#include "reference/reference.hpp"

namespace purview::reference {

void Reference::add_player(PlayerId id, const AddPlayerOptions& options) {
    refuse({taken(id), invalid_if(options.paused && !options.seen.empty())});
    Player& player = players_[id] = {.id = id, .paused = options.paused};
    if (watched_ && !watched_->contains(id)) return;
    const std::set<IdentityId> handed_over{options.seen.begin(), options.seen.end()};
    for (const IdentityId seen : handed_over | std::views::reverse) {
        if (contains(seen)) {
            player.view[seen] = {.copy = {.sent = last_tick_.ticks}};
        } else {
            player.despawned.push_back({seen, new_life(seen)});
        }
    }
    if (report_options_.parents) hand_over_parents(player);
}

void Reference::remove_player(PlayerId player, const RemovePlayerOptions& options) {
    refuse({fault(player)});
    despawn_together(options.despawn_owned ? owned_by(player) : std::vector<IdentityId>{}, player);
    for (auto& [id, identity] : identities_) {
        if (identity.owner == player) identity.owner.reset();
    }
    take_off_lists(player, options.forget);
    players_.erase(player);
}

Player& Reference::player(PlayerId id) {
    refuse({fault(id)});
    return players_.at(id);
}

std::vector<Player*> Reference::watched_players() {
    std::vector<Player*> found;
    if (watched_) {
        for (const PlayerId id : *watched_) {
            if (contains(id)) found.push_back(&players_.at(id));
        }
    } else {
        for (auto& [id, one] : players_) found.push_back(&one);
    }
    return found;
}

void Reference::set_paused(PlayerId id, bool paused) {
    Player& changed = player(id);
    changed.paused = paused;
    if (!paused) return;
    changed.view.clear();
    changed.despawned.clear();
    changed.held_back.clear();
    changed.parents.clear();
}

void Reference::set_budget(PlayerId id, std::optional<std::uint32_t> budget) { player(id).budget = budget; }

void Reference::set_range_scale(PlayerId id, float scale) {
    refuse({fault(id), scale_fault(scale)});
    player(id).range_scale = scale;
}

void Reference::set_viewpoint(PlayerId id, ViewpointId name, const Viewpoint& viewpoint) {
    refuse({fault(id), fault(viewpoint.position), layer_fault(viewpoint.layer), facing_fault(viewpoint.facing)});
    player(id).viewpoints[name] = viewpoint;
}

bool Reference::remove_viewpoint(PlayerId id, ViewpointId name) { return player(id).viewpoints.erase(name) != 0; }

bool Reference::join_group(GroupId group, PlayerId id, const JoinOptions& options) {
    return player(id).groups.insert_or_assign(group, options).second;
}

bool Reference::leave_group(GroupId group, PlayerId id) { return player(id).groups.erase(group) != 0; }

bool Reference::join_group(GroupId group, IdentityId id, const IdentityJoinOptions& options) {
    Identity& member = identity(id);
    member.has_joined = true;
    member.anchor_of.erase(group);
    if (options.gives_sight) member.anchor_of.insert(group);
    return member.groups.insert(group).second;
}

bool Reference::leave_group(GroupId group, IdentityId id) {
    identity(id).anchor_of.erase(group);
    return identity(id).groups.erase(group) != 0;
}

void Reference::share_vision(GroupId group, bool shared) {
    sharing_vision_.erase(group);
    if (shared) sharing_vision_.insert(group);
}

}  // namespace purview::reference
