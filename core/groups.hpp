// Who is in which group, and which groups share vision or have a camera.
#pragma once

#include <optional>

#include "core/id_table.hpp"
#include "core/relations.hpp"
#include "purview/ids.hpp"
#include "purview/limits.hpp"
#include "purview/shapes.hpp"

namespace purview::detail {

/// A group has a slot only while it has a member or a camera, or shares vision.
class Groups {
public:
    explicit Groups(Pool& pool)
        : players{pool}, identities{pool}, anchors{pool}, ids_{pool}, sharing_{pool}, cameras_{pool} {}

    /// `none` if it has no slot.
    [[nodiscard]] GroupSlot find(GroupId id) const { return ids_.find(id); }
    [[nodiscard]] GroupId id(GroupSlot group) const { return ids_[group]; }
    [[nodiscard]] std::size_t size() const { return ids_.size(); }
    [[nodiscard]] bool is_full() const { return ids_.size() == limits::groups; }

    template <class Visit>
    void for_each(Visit visit) const {
        ids_.for_each(visit);
    }

    /// It must have no slot yet.
    GroupSlot add(GroupId id) { return ids_.insert(id); }
    void drop_if_unused(GroupSlot group);

    [[nodiscard]] bool shares_vision(GroupSlot group) const { return sharing_.get(group) != 0; }
    void set_sharing(GroupSlot group, bool shared) { sharing_.edit(group) = shared ? 1 : 0; }

    [[nodiscard]] const std::optional<Camera>& camera(GroupSlot group) const { return cameras_[group]; }
    void set_camera(GroupSlot group, const std::optional<Camera>& camera);

    /// `joiner` is the identity whose groups count, and may be `none`.
    [[nodiscard]] bool have_one_in_common(PlayerSlot player, Slot joiner) const;
    [[nodiscard]] bool is_member(PlayerSlot player, GroupId id) const {
        return players.between(player, find(id)).is(Role::member);
    }

    template <class Visit>
    void for_each_lender(GroupSlot group, Visit visit) const {
        for (const PlayerSlot player : players.sources(group)) {
            if (players.between(player, group).is(Role::lender)) visit(player);
        }
    }

    /// Calls `visit(membership)` for each group of the player's that shares vision.
    template <class Visit>
    void for_each_team(PlayerSlot player, Visit visit) const {
        for (const auto& membership : players.of(player)) {
            if (shares_vision(membership.target)) visit(membership);
        }
    }

    /// Calls `visit(group)` for each group of the player's that has a camera.
    template <class Visit>
    void for_each_camera(PlayerSlot player, Visit visit) const {
        for (const auto& membership : players.of(player)) {
            if (camera(membership.target)) visit(membership.target);
        }
    }

    /// From the members to the groups.
    Relations<PlayerSlot, GroupSlot> players;
    Relations<Slot, GroupSlot> identities;
    /// Those of `identities` that joined with `gives_sight`.
    Relations<Slot, GroupSlot> anchors;

private:
    IdTable<GroupId, GroupSlot> ids_;
    ChunkedArray<std::uint8_t, GroupSlot> sharing_;
    SideTable<std::optional<Camera>, GroupSlot> cameras_;
};

}  // namespace purview::detail
