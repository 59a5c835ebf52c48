#include "core/hierarchy.hpp"

#include <algorithm>

namespace purview::detail {

Slot Hierarchy::root(Slot identity) const {
    Slot top = head(identity);
    while (links_[top].parent != none) top = links_[top].parent;
    return top;
}

Slot Hierarchy::last_component(Slot head) const {
    Slot last = head;
    for_each_component(head, [&](Slot slot) { last = slot; });
    return last;
}

bool Hierarchy::is_within(Slot head, Slot top) const {
    while (depth(head) > depth(top)) head = links_[head].parent;
    return head == top;
}

std::size_t Hierarchy::height(Slot top) const {
    std::size_t deepest = 0;
    for_each_object(top, [&](Slot head) { deepest = std::max<std::size_t>(deepest, depth(head)); });
    return deepest - depth(top) + 1;
}

Slot Hierarchy::next_outside(Slot head, Slot top) const {
    while (head != top && links_[head].next_sibling == none) head = links_[head].parent;
    return head == top ? none : links_[head].next_sibling;
}

void Hierarchy::append_component(Slot head, Slot component) {
    const Slot last = last_component(head);
    const Links links{.head = head, .depth = depth(head), .order = static_cast<std::uint16_t>(order(last) + 1)};
    links_.edit(component) = links;
    links_.edit(last).next_component = component;
}

void Hierarchy::remove_component(Slot component) {
    Slot previous = head(component);
    while (links_[previous].next_component != component) previous = links_[previous].next_component;
    const Slot next = links_[component].next_component;
    links_.edit(previous).next_component = next;
    for_each_component(next, [&](Slot later) { --links_.edit(later).order; });
}

void Hierarchy::set_parent(Slot head, Slot parent, const ParentOptions& options) {
    unlink(head);
    if (parent != none) {
        const Slot next = std::exchange(links_.edit(parent).first_child, head);
        if (next != none) links_.edit(next).previous_sibling = head;
        if (options.follows_parent) ++links_.edit(parent).followers;
        Links& links = links_.edit(head);
        links.options = options;
        links.parent = parent;
        links.next_sibling = next;
    }
    const int change = (parent == none ? 0 : depth(parent) + 1) - depth(head);
    if (change == 0) return;
    for_each_object(head, [&](Slot object) {
        const auto new_depth = static_cast<std::uint16_t>(depth(object) + change);
        for_each_component(object, [&](Slot slot) { links_.edit(slot).depth = new_depth; });
    });
}

void Hierarchy::unlink(Slot head) {
    const Links old = links_[head];
    if (old.parent == none) return;
    if (old.next_sibling != none) links_.edit(old.next_sibling).previous_sibling = old.previous_sibling;
    if (old.previous_sibling != none) {
        links_.edit(old.previous_sibling).next_sibling = old.next_sibling;
    } else {
        links_.edit(old.parent).first_child = old.next_sibling;
    }
    if (old.options.follows_parent) --links_.edit(old.parent).followers;
    Links& links = links_.edit(head);
    links.options = {};
    links.parent = links.next_sibling = links.previous_sibling = none;
}

}  // namespace purview::detail
