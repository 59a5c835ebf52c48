// What `tick` and `evaluate` give back.
#pragma once

#include <cstddef>
#include <span>
#include <utility>

#include "purview/ids.hpp"
#include "purview/status.hpp"

namespace purview {

/// The net change to one player's view. Apply `exited` first: a reused id can be in both.
struct PlayerDelta {
    PlayerId player;
    /// The despawned first, then those that went out of sight. Children come before their parents.
    std::span<const IdentityId> exited;
    /// Parents come before their children, and an object's components stand together.
    std::span<const IdentityId> entered;
    /// How many of `exited`, from the front, were despawned.
    std::size_t despawned = 0;
};

/// The deltas of the players whose view changed, in ascending player id. It points into the engine.
class [[nodiscard]] Report {
public:
    using iterator = std::span<const PlayerDelta>::iterator;

    Report() = default;
    explicit Report(std::span<const PlayerDelta> deltas) : deltas_{deltas} {}
    Report(Status refusal) : status_{std::move(refusal)} {}

    /// A refused call has no deltas.
    [[nodiscard]] const Status& status() const noexcept { return status_; }

    [[nodiscard]] iterator begin() const noexcept { return deltas_.begin(); }
    [[nodiscard]] iterator end() const noexcept { return deltas_.end(); }
    [[nodiscard]] std::size_t size() const noexcept { return deltas_.size(); }
    [[nodiscard]] bool empty() const noexcept { return deltas_.empty(); }
    [[nodiscard]] const PlayerDelta& operator[](std::size_t index) const noexcept { return deltas_[index]; }

private:
    std::span<const PlayerDelta> deltas_;
    Status status_;
};

}  // namespace purview
