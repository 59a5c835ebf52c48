// Which identities form an object, and which objects lie below which.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/side_table.hpp"
#include "core/slots.hpp"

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
    [[nodiscard]] bool shares_object(Slot identity) const {
        return links_[identity].head != none || links_[identity].next_component != none;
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
    /// Visits the heads of `top` and all below it, parents first. It does not recurse, so depth costs no stack.
    template <class Visit>
    void for_each_object(Slot top, Visit visit) const {
        for (Slot head = top; head != none; head = next_in_tree(head, top)) visit(head);
    }

    void append_component(Slot head, Slot component);
    void remove_component(Slot component);
    /// `parent` is a head or `none`.
    void set_parent(Slot head, Slot parent);
    /// Drops the record of an identity that nothing links to any more.
    void forget(Slot identity) { links_.erase(identity); }

private:
    struct Links {
        /// `none` on the head itself.
        Slot head = none, next_component = none;
        /// On the head alone.
        Slot parent = none, first_child = none, next_sibling = none, previous_sibling = none;
        std::uint16_t depth = 0, order = 0;
    };

    [[nodiscard]] Slot next_in_tree(Slot head, Slot top) const;
    void unlink(Slot head);

    SideTable<Links> links_;
};

}  // namespace purview::detail
