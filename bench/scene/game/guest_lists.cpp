#include "bench/scene/game/guest_lists.hpp"

#include <algorithm>

#include "bench/scene/sampling.hpp"

namespace purview::bench {
namespace {

Command list_edit(List list, bool listed, IdentityId id, PlayerId player, bool tree) {
    if (list == List::white)
        return listed ? Command{command::Whitelist{id, player, {tree}}} : command::Unwhitelist{id, player, {tree}};
    return listed ? Command{command::Blacklist{id, player, {tree}}} : command::Unblacklist{id, player, {tree}};
}

}  // namespace

GuestLists::GuestLists(const Cast& cast, Random random)
    : cast_{&cast}, random_{random}, listed_(cast.scene().populations.size()) {
    std::vector<Quota> quotas;
    for (const Population& population : cast.scene().populations) {
        quotas.emplace_back(identity_count(population), population.lists.share);
    }
    for (ActorIndex index = 0; index < cast.size(); ++index) {
        const Actor& actor = cast[index];
        const Lists& lists = cast.population_of(index).lists;
        for (std::uint32_t identity = actor.first_identity; identity < actor.end_identity(); ++identity) {
            if (!quotas[actor.population].takes_next(random_)) continue;
            listed_[actor.population].push_back(
                {index, identity, draw_list(lists.whitelist), draw_list(lists.blacklist)});
        }
    }
}

std::vector<PlayerId> GuestLists::list_of(ActorIndex index, std::uint32_t identity, List list) const {
    const std::vector<Entries>& listed = listed_[(*cast_)[index].population];
    const auto found = std::ranges::lower_bound(listed, identity, {}, &Entries::identity);
    if (found == listed.end() || found->identity != identity) return {};
    std::vector<PlayerId> players;
    for (const std::uint32_t player : list == List::white ? found->whitelist : found->blacklist) {
        if (can_list(player, list)) players.push_back(cast_->player_id(player));
    }
    return players;
}

void GuestLists::edit(Step& step) {
    for (std::size_t population = 0; population < listed_.size(); ++population) {
        std::vector<Entries>& listed = listed_[population];
        for_share(random_, listed.size(), cast_->scene().populations[population].lists.edits,
                  [&](std::uint32_t index) { swap_one(listed[index], step); });
        reveal(population, step);
    }
}

/// Each place on a list draws from its own part of the players, so none is on it twice.
std::uint32_t GuestLists::draw_player(std::size_t nth, std::size_t length) {
    return from_part(random_, cast_->scene().players, nth, length);
}

std::vector<std::uint32_t> GuestLists::draw_list(std::uint32_t length) {
    std::vector<std::uint32_t> list(std::min(length, cast_->scene().players));
    for (std::size_t nth = 0; nth < list.size(); ++nth) list[nth] = draw_player(nth, list.size());
    return list;
}

void GuestLists::swap_one(Entries& entries, Step& step) {
    const std::size_t whitelisted = entries.whitelist.size();
    const std::size_t pick = random_.below(static_cast<std::uint32_t>(whitelisted + entries.blacklist.size()));
    const List list = pick < whitelisted ? List::white : List::black;
    std::vector<std::uint32_t>& players = list == List::white ? entries.whitelist : entries.blacklist;
    const std::size_t nth = list == List::white ? pick : pick - whitelisted;

    const auto set_listed = [&](bool listed) {
        if (!cast_->exists(entries.actor) || !can_list(players[nth], list)) return;
        step.changes.push_back(list_edit(list, listed, cast_->identity_id(entries.identity),
                                         cast_->player_id(players[nth]),
                                         cast_->population_of(entries.actor).lists.tree));
    };
    set_listed(false);
    players[nth] = draw_player(nth, players.size());
    set_listed(true);
}

void GuestLists::reveal(std::size_t population, Step& step) {
    const Reveals& reveals = cast_->scene().populations[population].reveals;
    if (reveals.share == 0) return;
    const std::span<const ActorIndex> members = cast_->members(population);
    for_share(random_, members.size(), reveals.share, [&](std::uint32_t member) {
        const ActorIndex actor = members[member];
        const std::uint32_t player = cast_->draw_from(cast_->seat_of(actor).space, cast_->scene().players, random_);
        if (!cast_->exists(actor) || !cast_->has_joined(player)) return;
        step.changes.emplace_back(
            command::Whitelist{cast_->object_id(actor), cast_->player_id(player), reveals.options});
    });
}

}  // namespace purview::bench
