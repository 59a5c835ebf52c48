// A many-to-many relation with roles: from identities to players, and from either to groups.
#pragma once

#include <cstdint>
#include <span>

#include "core/side_table.hpp"
#include "core/slots.hpp"

namespace purview::detail {

enum class Role : std::uint8_t {
    // What a player is to an identity.
    whitelisted = 1,
    blacklisted = 2,
    owner = 4,
    rider = 8,  ///< The owner of something below it that reveals its ancestors.
    // What an identity or a player is to a group.
    member = 16,
    lender = 32,
};

/// A target towards which a source has at least one role.
struct Tie {
    std::uint32_t target = none;
    /// Where the source is in `Ties::sources(target)`.
    std::uint32_t index = 0;
    std::uint8_t roles = 0;

    [[nodiscard]] bool is(Role role) const { return (roles & static_cast<std::uint8_t>(role)) != 0; }
    [[nodiscard]] bool counts_as_whitelisted() const { return is(Role::whitelisted) || is(Role::rider); }
};

/// Kept from both sides, so that removing either costs only its own ties.
class Ties {
public:
    explicit Ties(Pool& pool) : by_source_{pool}, by_target_{&pool} {}

    /// Without roles if there is none.
    [[nodiscard]] Tie between(std::uint32_t source, std::uint32_t target) const;
    /// In ascending target.
    [[nodiscard]] std::span<const Tie> of(std::uint32_t source) const { return by_source_[source]; }
    /// In no order.
    [[nodiscard]] std::span<const std::uint32_t> sources(std::uint32_t target) const {
        return target < by_target_.size() ? by_target_[target] : std::span<const std::uint32_t>{};
    }

    /// Returns whether that changed anything.
    bool set(std::uint32_t source, std::uint32_t target, Role role, bool has_role);
    void cut_source(std::uint32_t source);
    void cut_target(std::uint32_t target);

private:
    /// The tie's place in `of(source)`, or where it would go.
    [[nodiscard]] std::size_t place(std::uint32_t source, std::uint32_t target) const;
    void drop_from_target(Tie tie);
    void drop_from_source(std::uint32_t source, std::uint32_t target);

    SideTable<Vector<Tie>> by_source_;
    Vector<Vector<std::uint32_t>> by_target_;
};

}  // namespace purview::detail
