#include "core/ties.hpp"

#include <algorithm>

namespace purview::detail {

std::size_t Ties::place(std::uint32_t source, std::uint32_t target) const {
    const std::span<const Tie> ties = of(source);
    return static_cast<std::size_t>(std::ranges::lower_bound(ties, target, {}, &Tie::target) - ties.begin());
}

Tie Ties::between(std::uint32_t source, std::uint32_t target) const {
    const std::span<const Tie> ties = of(source);
    const std::size_t at = place(source, target);
    return at < ties.size() && ties[at].target == target ? ties[at] : Tie{};
}

bool Ties::set(std::uint32_t source, std::uint32_t target, Role role, bool has_role) {
    const Tie old = between(source, target);
    if (old.is(role) == has_role) return false;
    const auto roles = static_cast<std::uint8_t>(old.roles ^ static_cast<std::uint8_t>(role));
    const std::size_t at = place(source, target);
    if (old.roles == 0) {
        if (target >= by_target_.size()) by_target_.resize(std::size_t{target} + 1);
        const Tie tie{target, static_cast<std::uint32_t>(by_target_[target].size()), roles};
        by_target_[target].push_back(source);
        Vector<Tie>& ties = by_source_.edit(source);
        ties.insert(ties.begin() + static_cast<std::ptrdiff_t>(at), tie);
    } else if (roles == 0) {
        drop_from_target(old);
        drop_from_source(source, target);
    } else {
        by_source_.edit(source)[at].roles = roles;
    }
    return true;
}

void Ties::cut_source(std::uint32_t source) {
    for (const Tie tie : of(source)) drop_from_target(tie);
    by_source_.erase(source);
}

void Ties::cut_target(std::uint32_t target) {
    if (target >= by_target_.size()) return;
    for (const std::uint32_t source : by_target_[target]) drop_from_source(source, target);
    by_target_[target].clear();
    by_target_[target].shrink_to_fit();
}

void Ties::drop_from_target(Tie tie) {
    Vector<std::uint32_t>& sources = by_target_[tie.target];
    const std::uint32_t last = sources.back();
    sources[tie.index] = last;
    by_source_.edit(last)[place(last, tie.target)].index = tie.index;
    sources.pop_back();
}

void Ties::drop_from_source(std::uint32_t source, std::uint32_t target) {
    Vector<Tie>& ties = by_source_.edit(source);
    ties.erase(ties.begin() + static_cast<std::ptrdiff_t>(place(source, target)));
    if (ties.empty()) by_source_.erase(source);
}

}  // namespace purview::detail
