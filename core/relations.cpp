#include "core/relations.hpp"

#include <algorithm>

namespace purview::detail {

std::size_t Relations::place(std::uint32_t source, std::uint32_t target) const {
    const std::span<const Relation> all = of(source);
    return static_cast<std::size_t>(std::ranges::lower_bound(all, target, {}, &Relation::target) - all.begin());
}

Relation Relations::between(std::uint32_t source, std::uint32_t target) const {
    const std::span<const Relation> all = of(source);
    const auto found = std::ranges::lower_bound(all, target, {}, &Relation::target);
    return found != all.end() && found->target == target ? *found : Relation{};
}

bool Relations::set(std::uint32_t source, std::uint32_t target, Role role, bool has_role) {
    const Relation old = between(source, target);
    if (old.is(role) == has_role) return false;
    const auto roles = static_cast<std::uint8_t>(old.roles ^ static_cast<std::uint8_t>(role));
    if (old.roles == 0) {
        Vector<std::uint32_t>& sources = by_target_.edit(target);
        const Relation added{target, static_cast<std::uint32_t>(sources.size()), roles};
        sources.push_back(source);
        Vector<Relation>& all = by_source_.edit(source);
        all.insert(all.begin() + static_cast<std::ptrdiff_t>(place(source, target)), added);
    } else if (roles == 0) {
        erase(source, old);
    } else {
        by_source_.edit(source)[place(source, target)].roles = roles;
    }
    std::size_t& count = counts_[number_of(role)];
    count = has_role ? count + 1 : count - 1;
    return true;
}

void Relations::cut(std::uint32_t source, std::uint32_t target) {
    const Relation old = between(source, target);
    if (old.roles == 0) return;
    for (std::size_t role = 0; role < counts_.size(); ++role) counts_[role] -= old.roles >> role & 1U;
    erase(source, old);
}

void Relations::erase(std::uint32_t source, Relation relation) {
    Vector<std::uint32_t>& sources = by_target_.edit(relation.target);
    const std::uint32_t last = sources.back();
    sources[relation.index] = last;
    by_source_.edit(last)[place(last, relation.target)].index = relation.index;
    sources.pop_back();
    if (sources.empty()) by_target_.erase(relation.target);

    Vector<Relation>& all = by_source_.edit(source);
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(place(source, relation.target)));
    if (all.empty()) by_source_.erase(source);
}

}  // namespace purview::detail
