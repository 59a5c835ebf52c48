// What one identity is to one player: whitelisted, blacklisted, owned.
#pragma once

#include <cstdint>
#include <span>

#include "core/side_table.hpp"
#include "core/slots.hpp"

namespace purview::detail {

enum class Role : std::uint8_t { whitelisted = 1, blacklisted = 2, owner = 4 };

/// A player who has at least one role towards an identity.
struct Tie {
    PlayerSlot player = none;
    /// Where the identity is in `Ties::identities(player)`.
    std::uint32_t index = 0;
    std::uint8_t roles = 0;

    [[nodiscard]] bool is(Role role) const { return (roles & static_cast<std::uint8_t>(role)) != 0; }
};

/// Kept from both sides, so that a despawn and a departure each cost only their own ties.
class Ties {
public:
    explicit Ties(Pool& pool) : by_identity_{pool}, by_player_{&pool} {}

    /// Without roles if there is none.
    [[nodiscard]] Tie between(Slot identity, PlayerSlot player) const;
    /// In ascending player slot.
    [[nodiscard]] std::span<const Tie> of(Slot identity) const { return by_identity_[identity]; }
    /// In no order.
    [[nodiscard]] std::span<const Slot> identities(PlayerSlot player) const {
        return player < by_player_.size() ? by_player_[player] : std::span<const Slot>{};
    }

    /// Returns whether that changed anything.
    bool set(Slot identity, PlayerSlot player, Role role, bool has_role);
    void cut_identity(Slot identity);
    void cut_player(PlayerSlot player);

private:
    /// The tie's place in `of(identity)`, or where it would go.
    [[nodiscard]] std::size_t place(Slot identity, PlayerSlot player) const;
    void drop_from_player(Tie tie);
    void drop_from_identity(Slot identity, PlayerSlot player);

    SideTable<Vector<Tie>> by_identity_;
    Vector<Vector<Slot>> by_player_;
};

}  // namespace purview::detail
