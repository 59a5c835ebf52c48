#include "core/ties.hpp"

#include <algorithm>

namespace purview::detail {

std::size_t Ties::place(Slot identity, PlayerSlot player) const {
    const std::span<const Tie> ties = of(identity);
    return static_cast<std::size_t>(std::ranges::lower_bound(ties, player, {}, &Tie::player) - ties.begin());
}

Tie Ties::between(Slot identity, PlayerSlot player) const {
    const std::span<const Tie> ties = of(identity);
    const std::size_t at = place(identity, player);
    return at < ties.size() && ties[at].player == player ? ties[at] : Tie{};
}

bool Ties::set(Slot identity, PlayerSlot player, Role role, bool has_role) {
    const Tie old = between(identity, player);
    if (old.is(role) == has_role) return false;
    const auto roles = static_cast<std::uint8_t>(old.roles ^ static_cast<std::uint8_t>(role));
    const std::size_t at = place(identity, player);
    if (old.roles == 0) {
        if (player >= by_player_.size()) by_player_.resize(std::size_t{player} + 1);
        const Tie tie{player, static_cast<std::uint32_t>(by_player_[player].size()), roles};
        by_player_[player].push_back(identity);
        Vector<Tie>& ties = by_identity_.edit(identity);
        ties.insert(ties.begin() + static_cast<std::ptrdiff_t>(at), tie);
    } else if (roles == 0) {
        drop_from_player(old);
        drop_from_identity(identity, player);
    } else {
        by_identity_.edit(identity)[at].roles = roles;
    }
    return true;
}

void Ties::cut_identity(Slot identity) {
    for (const Tie tie : of(identity)) drop_from_player(tie);
    by_identity_.erase(identity);
}

void Ties::cut_player(PlayerSlot player) {
    if (player >= by_player_.size()) return;
    for (const Slot identity : by_player_[player]) drop_from_identity(identity, player);
    by_player_[player].clear();
    by_player_[player].shrink_to_fit();
}

void Ties::drop_from_player(Tie tie) {
    Vector<Slot>& identities = by_player_[tie.player];
    const Slot last = identities.back();
    identities[tie.index] = last;
    by_identity_.edit(last)[place(last, tie.player)].index = tie.index;
    identities.pop_back();
}

void Ties::drop_from_identity(Slot identity, PlayerSlot player) {
    Vector<Tie>& ties = by_identity_.edit(identity);
    ties.erase(ties.begin() + static_cast<std::ptrdiff_t>(place(identity, player)));
    if (ties.empty()) by_identity_.erase(identity);
}

}  // namespace purview::detail
