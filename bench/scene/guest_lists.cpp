#include "bench/scene/guest_lists.hpp"

#include <algorithm>
#include <bit>

#include "bench/scene/sampling.hpp"

namespace purview::bench {

GuestLists::GuestLists(const Cast& cast, Random random)
    : cast_{&cast}, random_{random}, listed_(cast.scene().populations.size()) {
    std::vector<Quota> quotas;
    for (const Population& population : cast.scene().populations) {
        quotas.emplace_back(identity_count(population), population.lists.share);
    }
    for (ActorIndex index = 0; index < cast.size(); ++index) {
        const Actor& actor = cast[index];
        const Lists& lists = cast.population_of(index).lists;
        const std::uint32_t last = actor.first_identity + std::popcount(actor.components);
        for (std::uint32_t identity = actor.first_identity; identity <= last; ++identity) {
            if (!quotas[actor.population].takes_next(random_)) continue;
            listed_[actor.population].push_back({identity, draw_list(lists.whitelist), draw_list(lists.blacklist)});
        }
    }
}

const GuestLists::Entries* GuestLists::find(const Actor& actor, std::uint32_t identity) const {
    const std::vector<Entries>& listed = listed_[actor.population];
    const auto found = std::ranges::lower_bound(listed, identity, {}, &Entries::identity);
    return found != listed.end() && found->identity == identity ? &*found : nullptr;
}

void GuestLists::edit(Step& step) {
    for (std::size_t population = 0; population < listed_.size(); ++population) {
        std::vector<Entries>& listed = listed_[population];
        for_share(random_, listed.size(), cast_->scene().populations[population].lists.edits,
                  [&](std::uint32_t index) { swap_one(listed[index], step); });
    }
}

/// Each place on a list draws from its own part of the players, so none is on it twice.
PlayerId GuestLists::draw_player(std::size_t nth, std::size_t length) {
    return cast_->player_id(from_part(random_, cast_->scene().players, nth, length));
}

std::vector<PlayerId> GuestLists::draw_list(std::uint32_t length) {
    std::vector<PlayerId> list(std::min(length, cast_->scene().players));
    for (std::size_t nth = 0; nth < list.size(); ++nth) list[nth] = draw_player(nth, list.size());
    return list;
}

void GuestLists::swap_one(Entries& entries, Step& step) {
    const std::size_t whitelisted = entries.whitelist.size();
    const std::size_t pick = random_.below(static_cast<std::uint32_t>(whitelisted + entries.blacklist.size()));
    const List list = pick < whitelisted ? List::white : List::black;
    std::vector<PlayerId>& players = list == List::white ? entries.whitelist : entries.blacklist;
    const std::size_t nth = list == List::white ? pick : pick - whitelisted;

    const IdentityId id = cast_->identity_id(entries.identity);
    step.changes.emplace_back(EditList{id, players[nth], list, false});
    players[nth] = draw_player(nth, players.size());
    step.changes.emplace_back(EditList{id, players[nth], list, true});
}

}  // namespace purview::bench
