#include "core/hierarchy.hpp"

#include <algorithm>
#include <utility>

namespace purview::detail {

Slot Hierarchy::root(Slot head) const {
    while (parent(head) != none) head = parent(head);
    return head;
}

Slot Hierarchy::last_component(Slot head) const {
    Slot last = head;
    for_each_component(head, [&](Slot slot) { last = slot; });
    return last;
}

bool Hierarchy::is_within(Slot head, Slot top) const {
    while (depth(head) > depth(top)) head = parent(head);
    return head == top;
}

std::size_t Hierarchy::height(Slot top) const {
    std::size_t deepest = 0;
    for_each_object(top, [&](Slot head) { deepest = std::max<std::size_t>(deepest, depth(head)); });
    return deepest - depth(top) + 1;
}

void Hierarchy::append_component(Slot last, Slot component) {
    const Component added{.head = head(last), .order = static_cast<std::uint16_t>(order(last) + 1)};
    components_.edit(component) = added;
    components_.edit(last).next = component;
}

void Hierarchy::remove_component(Slot component) {
    Slot previous = head(component);
    while (components_[previous].next != component) previous = components_[previous].next;
    components_[previous].next = components_[component].next;
    for_each_component(components_[component].next, [&](Slot later) { --components_[later].order; });
}

void Hierarchy::set_parent(Slot head, Slot parent, const ParentOptions& options, bool unplaced) {
    unlink(head);
    if (parent != none) {
        Family& above = families_.edit(parent);
        const Slot next = std::exchange(above.first_child, head);
        ++above.children;
        if (options.follows_parent || unplaced) ++above.followers;
        if (next != none) families_.edit(next).previous_sibling = head;
        Family& family = families_.edit(head);
        family.options = options;
        family.unplaced = unplaced;
        family.parent = parent;
        family.next_sibling = next;
    }
    walk(head, [&](Slot object) {
        Family& family = families_.edit(object);
        const auto new_depth = static_cast<std::uint16_t>(family.parent == none ? 0 : depth(family.parent) + 1);
        const Slot new_carrier = family.options.follows_parent || family.unplaced ? carrier(family.parent) : none;
        const bool changed = family.depth != new_depth || family.carrier != new_carrier;
        family.depth = new_depth;
        family.carrier = new_carrier;
        return changed;
    });
}

void Hierarchy::unlink(Slot head) {
    const Family old = families_[head];
    if (old.parent == none) return;
    if (old.next_sibling != none) families_.edit(old.next_sibling).previous_sibling = old.previous_sibling;
    if (old.previous_sibling != none) families_.edit(old.previous_sibling).next_sibling = old.next_sibling;
    Family& above = families_.edit(old.parent);
    if (old.previous_sibling == none) above.first_child = old.next_sibling;
    --above.children;
    if (old.carrier != none) --above.followers;
    Family& family = families_.edit(head);
    family.options = {};
    family.unplaced = false;
    family.parent = family.next_sibling = family.previous_sibling = none;
}

void Hierarchy::forget(Slot identity) {
    if (components_.has(identity)) components_[identity] = {};
    families_.erase(identity);
}

}  // namespace purview::detail
