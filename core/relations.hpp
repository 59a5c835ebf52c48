// A many-to-many relation with roles: from identities to players, from either to groups, and for links.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "core/side_table.hpp"

namespace purview::detail {

enum class Role : std::uint8_t {
    // What a player is to an identity. The roles with `tree`, and `rider`, are on an object's head alone.
    whitelisted = 1,
    tree_whitelisted = 2,
    blacklisted = 4,
    tree_blacklisted = 8,
    owner = 16,
    rider = 32,  ///< The owner of something below it that reveals its ancestors.
    // What an identity or a player is to a group.
    member = 64,
    lender = 128,
    // What one identity is to another. It is in a relation of its own, and so can share a bit.
    needed = 1,
};

/// A target towards which a source has at least one role.
struct Relation {
    std::uint32_t target = none;
    /// Where the source is in `Relations::sources(target)`.
    std::uint32_t index = 0;
    std::uint8_t roles = 0;

    [[nodiscard]] bool is(Role role) const { return (roles & static_cast<std::uint8_t>(role)) != 0; }
};

/// Kept from both sides, so that removing either costs only its own relations.
class Relations {
public:
    explicit Relations(Pool& pool) : by_source_{pool}, by_target_{pool} {}

    /// Without roles if there is none.
    [[nodiscard]] Relation between(std::uint32_t source, std::uint32_t target) const;
    /// In ascending target.
    [[nodiscard]] std::span<const Relation> of(std::uint32_t source) const { return by_source_[source]; }
    /// In no order.
    [[nodiscard]] std::span<const std::uint32_t> sources(std::uint32_t target) const { return by_target_[target]; }
    void prefetch(std::uint32_t source) const { by_source_.prefetch(source); }
    /// Whether any pair has the role.
    [[nodiscard]] bool any(Role role) const { return counts_[number_of(role)] > 0; }

    /// Returns whether that changed anything.
    bool set(std::uint32_t source, std::uint32_t target, Role role, bool has_role);
    void cut(std::uint32_t source, std::uint32_t target);

private:
    static std::size_t number_of(Role role) {
        return static_cast<std::size_t>(std::countr_zero(static_cast<unsigned>(role)));
    }
    /// The relation's place in `of(source)`, or where it would go.
    [[nodiscard]] std::size_t place(std::uint32_t source, std::uint32_t target) const;
    void erase(std::uint32_t source, Relation relation);

    SideTable<Vector<Relation>> by_source_;
    SideTable<Vector<std::uint32_t>> by_target_;
    std::array<std::size_t, 8> counts_{};
};

}  // namespace purview::detail
