#include "core/groups.hpp"

#include <algorithm>

namespace purview::detail {

void Groups::drop_if_unused(GroupSlot group) {
    if (shares_vision(group) || camera(group)) return;
    if (!players.sources(group).empty() || !identities.sources(group).empty()) return;
    ids_.erase(group);
    ids_.release(group);
}

void Groups::set_camera(GroupSlot group, const std::optional<Camera>& camera) {
    cameras_.erase(group);
    if (camera) cameras_.edit(group) = camera;
}

bool Groups::have_one_in_common(PlayerSlot player, Slot joiner) const {
    std::span<const Relation<GroupSlot>> fewer = identities.of(joiner);
    std::span<const Relation<GroupSlot>> more = players.of(player);
    if (fewer.size() > more.size()) std::swap(fewer, more);
    return std::ranges::any_of(fewer, [&](const auto& membership) {
        return std::ranges::binary_search(more, membership.target, {}, &Relation<GroupSlot>::target);
    });
}

}  // namespace purview::detail
