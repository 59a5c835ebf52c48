// What `tick` and `evaluate` give back.
#pragma once

#include <cstddef>
#include <span>
#include <utility>

#include "purview/ids.hpp"
#include "purview/status.hpp"

namespace purview {

/// The tier that an identity now has for a player. 0 is the nearest; see `RuleSet::tiers`.
struct TierChange {
    IdentityId id;
    unsigned tier = 0;
    friend constexpr bool operator==(const TierChange&, const TierChange&) = default;
};

/// The net change to one player's view. Apply `exited` first: a reused id can be in both.
struct PlayerDelta {
    PlayerId player;
    /// The despawned first, then those that went out of sight. Children come before their parents.
    std::span<const IdentityId> exited;
    /// Parents come before their children, and an object's components stand together.
    std::span<const IdentityId> entered;
    /// How many of `exited`, from the front, were despawned.
    std::size_t despawned_count = 0;
    /// For each identity that enters under a rule set with tiers, and each whose tier changed; ordered as `entered`
    /// is. Without tiers, the tier is 0. A delta may have nothing but these.
    std::span<const TierChange> tiers{};
    /// With `ReportOptions::objects`: the objects whose first seen identity entered, and whose last one exited.
    /// Each is named by its first identity, seen or not, and ordered by its first in `entered` or last in `exited`.
    std::span<const IdentityId> appeared{}, vanished{};

    /// The two parts of `exited`.
    [[nodiscard]] std::span<const IdentityId> despawned() const noexcept { return exited.first(despawned_count); }
    [[nodiscard]] std::span<const IdentityId> out_of_sight() const noexcept { return exited.subspan(despawned_count); }
};

/// The deltas of the players whose view changed, in ascending player id. It points into the engine, and so does a copy:
/// `Engine::tick` and `Engine::evaluate` say for how long.
class [[nodiscard]] Report {
public:
    using iterator = std::span<const PlayerDelta>::iterator;

    Report() = default;
    Report(std::span<const PlayerDelta> deltas, std::span<const IdentityId> woke, std::span<const IdentityId> slept,
           Status status)
        : deltas_{deltas}, woke_{woke}, slept_{slept}, status_{std::move(status)} {}
    Report(Status refusal) : status_{std::move(refusal)} {}

    /// A refused call has no deltas. With `rule_threw` the call went through, and they must be sent.
    [[nodiscard]] const Status& status() const noexcept { return status_; }

    /// For `for (const PlayerDelta& delta : engine.tick().checked())`, where a refusal would pass for a quiet tick.
    /// It fails as `Status::check` does, except for `rule_threw`.
    template <class OnFailure = detail::OnFailure>
    Report checked() const {
        if (status_.code() != StatusCode::rule_threw) status_.check<OnFailure>();
        return *this;
    }

    [[nodiscard]] iterator begin() const noexcept { return deltas_.begin(); }
    [[nodiscard]] iterator end() const noexcept { return deltas_.end(); }
    [[nodiscard]] std::size_t size() const noexcept { return deltas_.size(); }
    [[nodiscard]] bool empty() const noexcept { return deltas_.empty(); }
    [[nodiscard]] const PlayerDelta& operator[](std::size_t index) const noexcept { return deltas_[index]; }

    /// With `ReportOptions::waking`: the living identities that have an observer and had none at the last report,
    /// and the reverse. Both ascend.
    [[nodiscard]] std::span<const IdentityId> woke() const noexcept { return woke_; }
    [[nodiscard]] std::span<const IdentityId> slept() const noexcept { return slept_; }

private:
    std::span<const PlayerDelta> deltas_;
    std::span<const IdentityId> woke_, slept_;
    Status status_;
};

}  // namespace purview
