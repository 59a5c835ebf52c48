// Which identities need which others.
#pragma once

#include <span>

#include "core/relations.hpp"

namespace purview::detail {

class Links {
public:
    explicit Links(Pool& pool) : links_{pool}, hints_{pool} {}

    [[nodiscard]] bool any() const { return links_.any(Role::needed); }
    [[nodiscard]] bool has(Slot slot, Slot needed) const { return links_.between(slot, needed).is(Role::needed); }
    /// To those that it needs, in ascending slot.
    [[nodiscard]] std::span<const Relation<Slot>> of(Slot slot) const { return links_.of(slot); }
    /// Those that need it, in no order.
    [[nodiscard]] std::span<const Slot> sources(Slot needed) const { return links_.sources(needed); }

    // These take one load, which `prefetch` starts.

    void prefetch(Slot slot) const { hints_.prefetch(slot); }
    [[nodiscard]] bool is_needed(Slot slot) const { return hints_.get(slot).needed_by != none; }
    [[nodiscard]] bool needs_others(Slot slot) const { return hints_.get(slot).needs != none; }
    /// One of the identities that need it, or `none`.
    [[nodiscard]] Slot needed_by(Slot slot) const {
        const Slot hint = hints_.get(slot).needed_by;
        return hint == none ? none : Slot{hint & ~several};
    }
    /// It must be needed.
    [[nodiscard]] bool is_needed_by_several(Slot slot) const { return (hints_[slot].needed_by & several) != 0; }
    /// Calls `visit(needed)` for each identity that it needs.
    template <class Visit>
    void for_each_needed(Slot slot, Visit visit) const {
        const Slot hint = hints_.get(slot).needs;
        if (hint == none) return;
        if ((hint & several) == 0) return visit(hint);
        for (const auto& link : of(slot)) visit(link.target);
    }

    void set(Slot slot, Slot needed, bool linked) {
        links_.set(slot, needed, Role::needed, linked);
        const std::span<const Slot> from = sources(needed);
        const std::span<const Relation<Slot>> to = of(slot);
        const auto hint = [](Slot first, std::size_t count) { return count > 1 ? Slot{first | several} : first; };
        hints_.edit(needed).needed_by = from.empty() ? none : hint(from.front(), from.size());
        hints_.edit(slot).needs = to.empty() ? none : hint(to.front().target, to.size());
    }
    /// Ends all links from the identity and to it.
    void forget(Slot slot) {
        while (needs_others(slot)) set(slot, of(slot).back().target, false);
        while (is_needed(slot)) set(sources(slot).back(), slot, false);
    }

private:
    static constexpr std::uint32_t several = 1U << 31U;
    /// Either end of an identity's links: `none`, the only one, or one of `several` with that bit.
    struct Hint {
        Slot needed_by = none, needs = none;
    };

    Relations<Slot, Slot> links_;
    ChunkedArray<Hint, Slot> hints_;
};

}  // namespace purview::detail
