// Which identities form an object, and which objects lie below which.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/hints.hpp"
#include "core/side_table.hpp"
#include "purview/options.hpp"

namespace purview::detail {

/// An object is known by its head, the slot of its first identity. An identity that stands alone has no record.
class Hierarchy {
public:
    explicit Hierarchy(Pool& pool) : components_{pool}, families_{pool} {}

    [[nodiscard]] Slot head(Slot identity) const {
        const Slot head = components_.get(identity).head;
        return head == none ? identity : head;
    }
    /// The identity's place in its object, from 0.
    [[nodiscard]] std::uint16_t order(Slot identity) const { return components_.get(identity).order; }
    [[nodiscard]] Slot last_component(Slot head) const;

    void prefetch(Slot identity) const {
        components_.prefetch(identity);
        families_.prefetch(identity);
    }

    // These take a head.

    /// The half of `prefetch` that a head needs.
    void prefetch_family_index(Slot head) const { families_.prefetch(head); }
    /// Comes well after either, and loads what that leads to.
    void prefetch_family(Slot head) const { detail::prefetch(&families_[head]); }
    /// Where `walk_followers` may go from it. Either may be `none`.
    [[nodiscard]] Slot first_to_walk(Slot head) const {
        return families_[head].followers > 0 ? families_[head].first_child : none;
    }
    [[nodiscard]] Slot next_sibling(Slot head) const { return families_[head].next_sibling; }

    /// A head, or `none`.
    [[nodiscard]] Slot parent(Slot head) const { return families_[head].parent; }
    [[nodiscard]] Slot root(Slot head) const;
    /// 0 for a root.
    [[nodiscard]] std::uint16_t depth(Slot head) const { return families_[head].depth; }
    [[nodiscard]] std::uint32_t child_count(Slot head) const { return families_[head].children; }
    [[nodiscard]] const ParentOptions& options(Slot head) const { return families_[head].options; }
    /// Whether it follows only because it has not been given a place.
    [[nodiscard]] bool is_unplaced(Slot head) const { return families_[head].unplaced; }
    [[nodiscard]] bool follows(Slot head) const { return families_[head].carrier != none; }
    /// The object whose position this one has: itself, or the nearest above that does not follow.
    [[nodiscard]] Slot carrier(Slot head) const { return follows(head) ? families_[head].carrier : head; }
    [[nodiscard]] bool is_within(Slot head, Slot top) const;
    /// The objects in the longest chain from `top` down.
    [[nodiscard]] std::size_t height(Slot top) const;

    template <class Visit>
    void for_each_component(Slot head, Visit visit) const {
        for (Slot slot = head; slot != none; slot = components_.get(slot).next) visit(slot);
    }

    template <class Holds>
    [[nodiscard]] bool any_component(Slot head, Holds holds) const {
        Slot slot = head;
        while (slot != none && !holds(slot)) slot = components_.get(slot).next;
        return slot != none;
    }

    /// Visits the head `top`, and below each head for which `visit` returns true its children. It does not recurse, so
    /// depth costs no stack.
    template <class Visit>
    void walk(Slot top, Visit visit) const {
        for (Slot head = top; head != none;) {
            const bool descend = visit(head) && families_[head].first_child != none;
            head = descend ? families_[head].first_child : next_outside(head, top);
        }
    }

    /// The same, but below `top` only for children that follow.
    template <class Visit>
    void walk_followers(Slot top, Visit visit) const {
        walk(top,
             [&](Slot head) { return (head == top || follows(head)) && visit(head) && families_[head].followers > 0; });
    }

    template <class Visit>
    void for_each_child(Slot head, Visit visit) const {
        for (Slot child = families_[head].first_child; child != none; child = families_[child].next_sibling)
            visit(child);
    }

    /// The heads of `top` and all below it, parents first.
    template <class Visit>
    void for_each_object(Slot top, Visit visit) const {
        walk(top, [&](Slot head) {
            visit(head);
            return true;
        });
    }

    template <class Visit>
    void for_each_identity(Slot top, Visit visit) const {
        for_each_object(top, [&](Slot head) { for_each_component(head, visit); });
    }

    /// The identities of `top` and of all that follow it.
    template <class Visit>
    void for_each_moving_with(Slot top, Visit visit) const {
        walk_followers(top, [&](Slot head) {
            for_each_component(head, visit);
            return true;
        });
    }

    void append_component(Slot last, Slot component);
    void remove_component(Slot component);
    /// `parent` is a head or `none`.
    void set_parent(Slot head, Slot parent, const ParentOptions& options, bool unplaced);
    /// Drops the records of an identity that nothing links to any more.
    void forget(Slot identity);

private:
    struct Component {
        /// `none` on the head itself.
        Slot head = none;
        Slot next = none;
        std::uint16_t order = 0;
    };

    struct Family {
        Slot parent = none, first_child = none, next_sibling = none, previous_sibling = none;
        /// `none` unless it follows.
        Slot carrier = none;
        std::uint32_t children = 0, followers = 0;
        std::uint16_t depth = 0;
        ParentOptions options{};
        bool unplaced = false;
    };

    /// The next head below `top` that is not below `head`.
    [[nodiscard]] Slot next_outside(Slot head, Slot top) const {
        while (head != top && families_[head].next_sibling == none) head = families_[head].parent;
        return head == top ? none : families_[head].next_sibling;
    }
    void unlink(Slot head);

    ChunkedArray<Component, Slot> components_;
    SideTable<Family, Slot> families_;
};

}  // namespace purview::detail
