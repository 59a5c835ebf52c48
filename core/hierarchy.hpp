// Which identities form an object, and which objects lie below which.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/side_table.hpp"
#include "core/slots.hpp"
#include "purview/options.hpp"

namespace purview::detail {

/// An object is known by its head, the slot of its first identity. An identity that stands alone has no record.
class Hierarchy {
public:
    explicit Hierarchy(Pool& pool) : links_{pool} {}

    [[nodiscard]] Slot head(Slot identity) const {
        const Slot head = links_[identity].head;
        return head == none ? identity : head;
    }
    /// The head of the parent of the identity's object, or `none`.
    [[nodiscard]] Slot parent(Slot identity) const { return links_[head(identity)].parent; }
    [[nodiscard]] Slot root(Slot identity) const;
    /// 0 for a root.
    [[nodiscard]] std::uint16_t depth(Slot identity) const { return links_[identity].depth; }
    /// The identity's place in its object, from 0.
    [[nodiscard]] std::uint16_t order(Slot identity) const { return links_[identity].order; }

    [[nodiscard]] bool has_children(Slot identity) const { return links_[head(identity)].first_child != none; }
    [[nodiscard]] const ParentOptions& options(Slot head) const { return links_[head].options; }
    /// Whether it has fellow components, follows, or is followed.
    [[nodiscard]] bool moves_with_others(Slot identity) const {
        const Links& links = links_[identity];
        return links.head != none || links.next_component != none || links.options.follows_parent ||
               links.followers > 0;
    }
    /// Whether the identity is a root's head without children: it depends on no other, and none on it.
    [[nodiscard]] bool is_plain(Slot identity) const {
        const Links& links = links_[identity];
        return links.head == none && links.parent == none && links.first_child == none;
    }

    [[nodiscard]] Slot last_component(Slot head) const;
    [[nodiscard]] bool is_within(Slot head, Slot top) const;
    /// The objects in the longest chain from `top` down.
    [[nodiscard]] std::size_t height(Slot top) const;

    template <class Visit>
    void for_each_component(Slot head, Visit visit) const {
        for (Slot slot = head; slot != none; slot = links_[slot].next_component) visit(slot);
    }
    template <class Visit>
    void for_each_child(Slot head, Visit visit) const {
        for (Slot child = links_[head].first_child; child != none; child = links_[child].next_sibling) visit(child);
    }
    /// Visits the head `top`, and below each head for which `visit` returns true its children. It does not
    /// recurse, so depth costs no stack.
    template <class Visit>
    void walk(Slot top, Visit visit) const {
        for (Slot head = top; head != none;) {
            const bool descend = visit(head) && links_[head].first_child != none;
            head = descend ? links_[head].first_child : next_outside(head, top);
        }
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
        walk(top, [&](Slot head) {
            if (head != top && !links_[head].options.follows_parent) return false;
            for_each_component(head, visit);
            return links_[head].followers > 0;
        });
    }

    void append_component(Slot head, Slot component);
    void remove_component(Slot component);
    /// `parent` is a head or `none`.
    void set_parent(Slot head, Slot parent, const ParentOptions& options);
    /// Drops the record of an identity that nothing links to any more.
    void forget(Slot identity) { links_.erase(identity); }

private:
    struct Links {
        /// `none` on the head itself.
        Slot head = none, next_component = none;
        /// On the head alone.
        Slot parent = none, first_child = none, next_sibling = none, previous_sibling = none;
        /// Children that follow.
        std::uint32_t followers = 0;
        ParentOptions options{};

        std::uint16_t depth = 0, order = 0;
    };

    /// The next head below `top` that is not below `head`.
    [[nodiscard]] Slot next_outside(Slot head, Slot top) const;
    void unlink(Slot head);

    SideTable<Links> links_;
};

}  // namespace purview::detail
