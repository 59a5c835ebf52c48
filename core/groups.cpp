#include "core/groups.hpp"

#include <algorithm>

namespace purview::detail {

GroupSlot Groups::add(GroupId id) {
    const GroupSlot group = ids_.insert(id);
    grow_to(sharing_index_, std::size_t{group} + 1, none);
    return group;
}

void Groups::drop_if_unused(GroupSlot group) {
    if (shares_vision(group) || camera(group)) return;
    if (!players.sources(group).empty() || !identities.sources(group).empty()) return;
    players.cut_target(group);
    identities.cut_target(group);
    ids_.erase(group);
    ids_.release(group);
}

void Groups::set_sharing(GroupSlot group, bool shared) {
    if (shared == shares_vision(group)) return;
    if (shared) {
        sharing_index_[group] = static_cast<std::uint32_t>(sharing_.size());
        sharing_.push_back(group);
        return;
    }
    const GroupSlot last = sharing_.back();
    sharing_[sharing_index_[group]] = last;
    sharing_index_[last] = sharing_index_[group];
    sharing_index_[group] = none;
    sharing_.pop_back();
}

void Groups::set_camera(GroupSlot group, const std::optional<Camera>& camera) {
    cameras_.erase(group);
    if (camera) cameras_.edit(group) = camera;
}

bool Groups::have_one_in_common(PlayerSlot player, Slot identity) const {
    std::span<const Tie> fewer = identities.of(identity);
    std::span<const Tie> more = players.of(player);
    if (fewer.size() > more.size()) std::swap(fewer, more);
    return std::ranges::any_of(
        fewer, [&](const Tie& tie) { return std::ranges::binary_search(more, tie.target, {}, &Tie::target); });
}

}  // namespace purview::detail
