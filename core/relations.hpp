// A many-to-many relation with roles: from identities to players, from either to groups, and for links.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "core/side_table.hpp"
#include "core/small_list.hpp"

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

struct Roles {
    std::uint8_t roles = 0;

    [[nodiscard]] bool is(Role role) const { return (roles & static_cast<std::uint8_t>(role)) != 0; }
};

/// A target towards which a source has at least one role.
template <class Target>
struct Relation : Roles {
    Target target = none;
    /// Where the source is in `Relations::sources(target)`.
    std::uint32_t index = 0;
};

/// Kept from both sides, so that removing either costs only its own relations. Any change ends the life of all spans.
template <class Source, class Target>
class Relations {
public:
    explicit Relations(Pool& pool) : pool_{pool}, by_source_{pool}, by_target_{pool} {}

    /// Without roles if there is none.
    [[nodiscard]] Relation<Target> between(Source source, Target target) const {
        const std::span<const Relation<Target>> all = of(source);
        const std::size_t at = place(source, target);
        return at < all.size() && all[at].target == target ? all[at] : Relation<Target>{};
    }
    /// In ascending target.
    [[nodiscard]] std::span<const Relation<Target>> of(Source source) const { return by_source_[source]; }
    /// In no order.
    [[nodiscard]] std::span<const Source> sources(Target target) const { return by_target_[target]; }
    void prefetch(Source source) const { by_source_.prefetch(source); }
    /// Whether any pair has the role.
    [[nodiscard]] bool any(Role role) const { return counts_[number_of(role)] > 0; }

    /// Returns whether that changed anything.
    bool set(Source source, Target target, Role role, bool has_role) {
        const Relation<Target> old = between(source, target);
        if (old.is(role) == has_role) return false;
        const auto roles = static_cast<std::uint8_t>(old.roles ^ static_cast<std::uint8_t>(role));
        if (old.roles == 0) {
            SmallList<Source>& sources = by_target_.edit(target);
            const Relation<Target> added{{roles}, target, static_cast<std::uint32_t>(sources.size())};
            sources.push_back(pool_, source);
            const std::size_t at = place(source, target);
            by_source_.edit(source).insert(pool_, at, added);
        } else if (roles == 0) {
            erase(source, old);
        } else {
            by_source_.edit(source).data()[place(source, target)].roles = roles;
        }
        std::size_t& count = counts_[number_of(role)];
        count = has_role ? count + 1 : count - 1;
        return true;
    }

    void cut(Source source, Target target) {
        const Relation<Target> old = between(source, target);
        if (old.roles == 0) return;
        for (std::size_t role = 0; role < counts_.size(); ++role) counts_[role] -= old.roles >> role & 1U;
        erase(source, old);
    }

private:
    static std::size_t number_of(Role role) {
        return static_cast<std::size_t>(std::countr_zero(static_cast<unsigned>(role)));
    }

    /// The relation's place in `of(source)`, or where it would go.
    [[nodiscard]] std::size_t place(Source source, Target target) const {
        const std::span<const Relation<Target>> all = of(source);
        return static_cast<std::size_t>(std::ranges::lower_bound(all, target, {}, &Relation<Target>::target) -
                                        all.begin());
    }

    void erase(Source source, Relation<Target> relation) {
        SmallList<Source>& sources = by_target_.edit(relation.target);
        const Source last = sources.erase_unordered(pool_, relation.index);
        by_source_.edit(last).data()[place(last, relation.target)].index = relation.index;
        if (sources.empty()) by_target_.erase(relation.target);

        SmallList<Relation<Target>>& all = by_source_.edit(source);
        all.erase(pool_, place(source, relation.target));
        if (all.empty()) by_source_.erase(source);
    }

    Pool& pool_;
    SideTable<SmallList<Relation<Target>>, Source> by_source_;
    SideTable<SmallList<Source>, Target> by_target_;
    std::array<std::size_t, 8> counts_{};
};

}  // namespace purview::detail
