// What to send for what is seen. The game serializes and sends, so all sizes are its own figures, in bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "purview/ids.hpp"

namespace purview {

/// What it takes to send one identity, and how much that matters. Parts do not inherit it.
struct Traffic {
    /// From 1 to 65,535. Twice the weight waits half as long.
    std::uint32_t weight = 1;
    /// The size of one update, and of its entry.
    std::uint32_t update_bytes = 1;
    std::uint32_t spawn_bytes = 1;
    /// From 0 to 255. Of the objects that wait to enter, those whose first identity has the lowest go first.
    std::uint32_t rank = 0;
    friend constexpr bool operator==(const Traffic&, const Traffic&) = default;
};

/// How often the identities of one tier are updated. See `RuleSet::pace`.
struct Pace {
    /// The fewest ticks from an entry or an update to the next update. At least 1.
    std::uint32_t interval = 1;
    /// From 1 to 65,535. It multiplies the identity's.
    std::uint32_t weight = 1;
    friend constexpr bool operator==(const Pace&, const Pace&) = default;
};

/// What one tick may send a player. Exits, and what enters for free, are never held back.
struct Bandwidth {
    /// For entries, exits and updates together. None is no limit.
    std::optional<std::uint32_t> bytes{};
    /// The most of them that entries may take. With none, they may take all.
    std::optional<std::uint32_t> entry_bytes{};
    /// The size of one exit.
    std::uint32_t exit_bytes = 0;
    friend constexpr bool operator==(const Bandwidth&, const Bandwidth&) = default;
};

/// An identity to send again. Ticks count from 1, as `Stats::ticks` does.
struct Update {
    IdentityId id;
    /// The tick on which the player last got it. Send what has changed after that tick.
    std::uint64_t since = 0;
    friend constexpr bool operator==(const Update&, const Update&) = default;
};

/// Why an update has not been sent. Later releases may add causes.
enum class UpdateWait : std::uint8_t {
    none,       ///< There is none to send.
    next_tick,  ///< It was marked or resent after the last tick.
    interval,   ///< On the last tick, its tier's interval had not passed.
    bandwidth,  ///< It was due, and others took the player's bytes.
};

/// The enumerator's name, such as "next_tick".
[[nodiscard]] std::string_view to_string(UpdateWait wait) noexcept;

/// How fresh a player's copy of an identity is.
struct UpdateState {
    UpdateWait wait = UpdateWait::none;
    /// The tick on which it entered or was last updated.
    std::uint64_t sent = 0;
    /// The first tick on which the update competes. 0 if there is none.
    std::uint64_t pending_from = 0;
    /// The identity's weight, times its tier's, times `focus`.
    std::uint64_t weight = 1;
    /// Its tier's.
    std::uint32_t interval = 1;
    std::uint32_t focus = 1;
    friend constexpr bool operator==(const UpdateState&, const UpdateState&) = default;
};

}  // namespace purview
