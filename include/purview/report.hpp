// What `tick` and `evaluate` give back.
#pragma once

#include <atomic>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>

#include "purview/ids.hpp"
#include "purview/status.hpp"
#include "purview/traffic.hpp"

namespace purview {

/// The tier that an identity now has for a player. 0 is the nearest; see `RuleSet::tiers`.
struct TierChange {
    IdentityId id;
    unsigned tier = 0;
    friend constexpr bool operator==(const TierChange&, const TierChange&) = default;
};

/// An object that hangs elsewhere for a player. Both are named by their first identities.
struct ParentChange {
    IdentityId object;
    /// None for a root, for one whose parent the player does not have after this delta, and for a despawned one.
    std::optional<IdentityId> parent;

    friend constexpr bool operator==(const ParentChange&, const ParentChange&) = default;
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
    /// With `ReportOptions::parents`: the objects that the player had before this delta, and that hang elsewhere for
    /// it now, in ascending id. Detach them, apply `exited` and `entered`, and then attach those that are left. A delta
    /// may have nothing but these.
    std::span<const ParentChange> reparented{};
    /// After `Engine::mark_changed`: what to send of what stays seen, in ascending id. Only a tick gives any, and a
    /// delta may have nothing but these.
    std::span<const Update> updates{};

    /// The two parts of `exited`.
    [[nodiscard]] std::span<const IdentityId> despawned() const noexcept { return exited.first(despawned_count); }
    [[nodiscard]] std::span<const IdentityId> out_of_sight() const noexcept { return exited.subspan(despawned_count); }
};

namespace detail {

/// A flag that can be copied, and that threads may set through a const reference at the same time.
class SharedFlag {
public:
    SharedFlag() = default;
    SharedFlag(const SharedFlag& other) noexcept : is_set_{other.is_set()} {}
    SharedFlag& operator=(const SharedFlag& other) noexcept {
        if (this != &other) is_set_.store(other.is_set(), std::memory_order_relaxed);
        return *this;
    }
    ~SharedFlag() = default;

    void set() const noexcept { is_set_.store(true, std::memory_order_relaxed); }
    [[nodiscard]] bool is_set() const noexcept { return is_set_.load(std::memory_order_relaxed); }

private:
    mutable std::atomic<bool> is_set_ = false;
};

}  // namespace detail

/// The deltas of the players whose view changed, in ascending player id. It points into the engine, and so does a copy:
/// `Engine::tick` and `Engine::evaluate` say for how long. Any number of threads may read it at once.
///
/// A refusal cannot pass for a quiet tick: until `status` has been called on it, or on the report that it was then
/// copied from, every read of a refused report fails as `checked` does. After that, it reads as empty.
class [[nodiscard]] Report {
public:
    using iterator = std::span<const PlayerDelta>::iterator;

    Report() = default;
    Report(std::span<const PlayerDelta> deltas, std::span<const IdentityId> woke, std::span<const IdentityId> slept,
           Status status)
        : deltas_{deltas}, woke_{woke}, slept_{slept}, status_{std::move(status)} {}
    Report(Status refusal) : status_{std::move(refusal)} {}

    /// A refused call has no deltas. With `rule_threw` the call went through, and they must be sent.
    [[nodiscard]] const Status& status() const noexcept {
        if (is_refusal()) refusal_is_known_.set();
        return status_;
    }

    /// Fails as `Status::check` does, except for `rule_threw`, and otherwise gives a copy.
    template <class OnFailure = detail::OnFailure>
    Report checked() const {
        if (is_refusal()) status().or_fail<OnFailure>();
        return *this;
    }

    template <class OnFailure = detail::OnFailure>
    [[nodiscard]] iterator begin() const {
        return read<OnFailure>(deltas_).begin();
    }
    template <class OnFailure = detail::OnFailure>
    [[nodiscard]] iterator end() const {
        return read<OnFailure>(deltas_).end();
    }
    template <class OnFailure = detail::OnFailure>
    [[nodiscard]] std::size_t size() const {
        return read<OnFailure>(deltas_).size();
    }
    template <class OnFailure = detail::OnFailure>
    [[nodiscard]] bool empty() const {
        return read<OnFailure>(deltas_).empty();
    }
    template <class OnFailure = detail::OnFailure>
    [[nodiscard]] const PlayerDelta& operator[](std::size_t index) const {
        return read<OnFailure>(deltas_)[index];
    }

    /// With `ReportOptions::waking`: the living identities that have an observer and had none at the last report,
    /// and the reverse. Both ascend.
    template <class OnFailure = detail::OnFailure>
    [[nodiscard]] std::span<const IdentityId> woke() const {
        return read<OnFailure>(woke_);
    }
    template <class OnFailure = detail::OnFailure>
    [[nodiscard]] std::span<const IdentityId> slept() const {
        return read<OnFailure>(slept_);
    }

private:
    [[nodiscard]] bool is_refusal() const noexcept { return !status_.ok() && status_.code() != StatusCode::rule_threw; }

    template <class OnFailure, class Item>
    [[nodiscard]] std::span<const Item> read(std::span<const Item> items) const {
        if (is_refusal() && !refusal_is_known_.is_set()) [[unlikely]]
            status_.or_fail<OnFailure>();
        return items;
    }

    std::span<const PlayerDelta> deltas_;
    std::span<const IdentityId> woke_, slept_;
    Status status_;
    detail::SharedFlag refusal_is_known_;
};

}  // namespace purview
