// Who is in which group, and which groups share vision or have a camera.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/id_table.hpp"
#include "core/ties.hpp"
#include "purview/ids.hpp"
#include "purview/limits.hpp"
#include "purview/shapes.hpp"

namespace purview::detail {

using GroupSlot = std::uint32_t;

/// A group has a slot only while it has a member or a camera, or shares vision.
class Groups {
public:
    explicit Groups(Pool& pool)
        : players{pool}, identities{pool}, ids_{pool}, sharing_{&pool}, sharing_index_{&pool}, cameras_{pool} {}

    /// `none` if it has no slot.
    [[nodiscard]] GroupSlot find(GroupId id) const { return ids_.find(id); }
    [[nodiscard]] GroupId id(GroupSlot group) const { return ids_[group]; }
    [[nodiscard]] bool is_full() const { return ids_.size() == limits::groups; }
    template <class Visit>
    void for_each(Visit visit) const {
        ids_.for_each(visit);
    }
    /// It must have no slot yet.
    GroupSlot add(GroupId id);
    void drop_if_unused(GroupSlot group);

    [[nodiscard]] bool shares_vision(GroupSlot group) const { return sharing_index_[group] != none; }
    /// The groups that do, in no order.
    [[nodiscard]] std::span<const GroupSlot> sharing() const { return sharing_; }
    void set_sharing(GroupSlot group, bool shared);

    [[nodiscard]] const std::optional<Camera>& camera(GroupSlot group) const { return cameras_[group]; }
    void set_camera(GroupSlot group, const std::optional<Camera>& camera);

    [[nodiscard]] bool have_one_in_common(PlayerSlot player, Slot identity) const;

    /// From the members to the groups.
    Ties players, identities;

private:
    IdTable<GroupId> ids_;
    Vector<GroupSlot> sharing_;
    /// By group, its place in `sharing_` or `none`.
    Vector<std::uint32_t> sharing_index_;
    SideTable<std::optional<Camera>> cameras_;
};

}  // namespace purview::detail
