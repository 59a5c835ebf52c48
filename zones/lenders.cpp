#include "zones/lenders.hpp"

#include <algorithm>

namespace purview::zones {

/// `groups` keeps what was read, since teammates often change together.
Lender Lenders::describe(PlayerId player, std::map<GroupId, GroupInfo>& groups) const {
    const PlayerInfo info = zone_.engine.describe(player).value();
    Lender lender{player};
    for (const GroupId id : info.groups) {
        const auto [group, is_new] = groups.try_emplace(id);
        if (is_new) group->second = zone_.engine.describe(id).value();
        if (group->second.shares_vision && !std::ranges::binary_search(group->second.watchers, player))
            lender.groups.push_back(id);
    }
    for (const auto& [id, point] : info.viewpoints) {
        if (point.lends && !lender.groups.empty())
            lender.viewpoints.push_back({id, point.position, point.layer, point.space, point.facing.value_or(Vec3{})});
    }
    return lender;
}

void Lenders::collect(std::map<NodeId, Frame>& frames) {
    const NodeId self = zone_.config.node;
    std::map<GroupId, GroupInfo> groups;
    for (const PlayerId player : std::exchange(changed_, {})) {
        if (!zone_.serves(player)) continue;
        const Lender lender = describe(player, groups);
        const auto told = loans_.find(player);
        if (told == loans_.end() ? lender.groups.empty() : told->second.node == self && told->second.lender == lender)
            continue;
        loans_[player] = {lender, self, zone_.stats.tick};
        for (auto& [node, frame] : frames) {
            if (!frame.is_full) frame.lenders.push_back(lender);
        }
    }
    for (auto& [node, frame] : frames) {
        if (!frame.is_full) continue;
        for (const auto& [player, loan] : loans_) {
            if (loan.node == self && zone_.serves(player)) frame.lenders.push_back(loan.lender);
        }
    }
}

bool Lenders::apply(NodeId from, const Frame& frame) {
    bool is_whole = true;
    std::set<PlayerId> listed;
    for (const Lender& lender : frame.lenders) {
        if (zone_.serves(lender.player)) continue;
        Ledger::Loan& loan = loans_[lender.player];
        // It is from before a hand-off.
        if (loan.node != from && loan.tick > frame.tick) continue;
        listed.insert(lender.player);
        loan = {lender, from, frame.tick};
        try {
            make_remote(zone_, lender.player);
        } catch (const Error& error) {
            if (note_refusal(zone_, error)) is_whole = false;
            loan.lender = {lender.player};
            if (zone_.engine.contains(lender.player)) make_remote(zone_, lender.player);
        }
    }
    if (frame.is_full) end_loans(from, listed);
    return is_whole;
}

void Lenders::end_loans(NodeId node, const std::set<PlayerId>& kept) {
    for (auto& [player, loan] : loans_) {
        if (loan.node != node || kept.contains(player) || !zone_.ledger.remote.contains(player)) continue;
        loan = {{player}, node};
        make_remote(zone_, player);
    }
}

}  // namespace purview::zones
