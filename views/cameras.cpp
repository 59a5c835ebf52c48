#include "views/cameras.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <tuple>

#include "views/anchors.hpp"

namespace purview::detail {
namespace {

/// An anchor of a camera.
struct Subject {
    /// The order of the sum, which must not depend on slots: objects by id, then viewpoints by player and id.
    std::tuple<SpaceId, bool, std::uint64_t, ViewpointId> key;
    Anchor anchor;

    [[nodiscard]] SpaceId space() const { return std::get<SpaceId>(key); }
};

void list_subjects(const World& world, GroupSlot group, Vector<Subject>& subjects) {
    world.groups().for_each_lender(group, [&](PlayerSlot player) {
        for_each_own_anchor(world, player, [&](const PlacedAnchor& placed, const AnchorSource& source) {
            const bool is_viewpoint = source.identity == none;
            const std::uint64_t id =
                is_viewpoint ? world.player_ids()[player].value : world.identity_ids()[placed.anchor.slot].value;
            subjects.push_back({{placed.space, is_viewpoint, id, source.viewpoint}, placed.anchor});
        });
    });
    std::ranges::sort(subjects, {}, &Subject::key);
    subjects.erase(std::ranges::unique(subjects, {}, &Subject::key).begin(), subjects.end());
}

std::span<const Subject> in_fullest_space(std::span<const Subject> sorted) {
    std::span<const Subject> fullest;
    while (!sorted.empty()) {
        const std::size_t count = std::ranges::equal_range(sorted, sorted.front().space(), {}, &Subject::space).size();
        if (count > fullest.size()) fullest = sorted.first(count);
        sorted = sorted.subspan(count);
    }
    return fullest;
}

Eigen::Array2f coordinates_of(Vec2 point) { return {point.x, point.y}; }

}  // namespace

Cameras::Aim Cameras::aim_of(GroupSlot group) const {
    std::array<std::byte, 1024> buffer;
    std::pmr::monotonic_buffer_resource memory{buffer.data(), buffer.size(), &pool_};
    Vector<Subject> all{&memory};
    list_subjects(world_, group, all);
    const std::span<const Subject> framed = in_fullest_space(all);
    if (framed.empty()) return {};

    const Camera& camera = *world_.groups().camera(group);
    const auto place = [&](const Subject& subject) {
        return coordinates_of(project(subject.anchor.position, camera.plane));
    };
    Aim aim{.center = {}, .space = framed.front().space(), .anchors = framed.size()};
    Eigen::Array2d sum = Eigen::Array2d::Zero();
    for (const Subject& subject : framed) sum += place(subject).cast<double>();
    const Eigen::Array2f center = (sum / static_cast<double>(framed.size())).cast<float>();
    aim.center = {center.x(), center.y()};

    Eigen::Array2f spread = Eigen::Array2f::Zero();
    for (const Subject& subject : framed) {
        spread = spread.max((place(subject) - center).abs());
        aim.layers |= subject.anchor.layer;
    }
    spread += camera.padding;
    if (spread.x() > 0) aim.zoom = std::min(aim.zoom, camera.viewport.x / (2.0 * spread.x()));
    if (spread.y() > 0) aim.zoom = std::min(aim.zoom, camera.viewport.y / (2.0 * spread.y()));
    return aim;
}

CameraView Cameras::view_of(GroupSlot group, const Aim& aim) const {
    const Camera& camera = *world_.groups().camera(group);
    const Rig& rig = rigs_[group];
    CameraView view{rig.kept, camera.plane, aim.layers};
    view.frame.anchors = 0;
    if (aim.anchors == 0) return view;

    const auto half = [&](float side) {
        return static_cast<float>(std::min(side / (2 * std::min(rig.zoom, aim.zoom)), 4 * limits::coordinate));
    };
    view.frame = {.center = aim.center,
                  .zoom = static_cast<float>(rig.zoom),
                  .target_zoom = static_cast<float>(aim.zoom),
                  .half_size = {half(camera.viewport.x), half(camera.viewport.y)},
                  .space = aim.space,
                  .anchors = aim.anchors};
    return view;
}

void Cameras::note_changed(GroupSlot group) {
    const bool has_camera = world_.groups().camera(group).has_value();
    const std::span<const PlayerSlot> members = world_.groups().players.sources(group);
    const bool was_active = active_.contains(group);
    active_.remove(group);
    if (has_camera) {
        rigs_.edit(group).is_stale = true;
        if (!members.empty()) active_.add(0, group);
    } else {
        rigs_.erase(group);
    }
    if (was_active == has_camera) return;
    for (const PlayerSlot member : members) views_.wake(member, wake::spatial_all);
}

void Cameras::resume(GroupSlot group, double zoom, const CameraFrame& frame) {
    rigs_.edit(group).zoom = zoom;
    rigs_.edit(group).kept = frame;
}

void Cameras::publish(GroupSlot group, Rig& rig) {
    const CameraView view = view_of(group, rig.aim);
    if (std::exchange(rig.view, view) == view) return;
    for (const PlayerSlot member : world_.groups().players.sources(group)) views_.wake(member, wake::spatial_all);
}

void Cameras::advance(GroupSlot group) {
    Rig& rig = rigs_.edit(group);
    const auto may_have_moved = [&](PlayerSlot member) { return (views_.reasons(member) & wake::anchors_moved) != 0; };
    if (std::exchange(rig.is_stale, false) ||
        std::ranges::any_of(world_.groups().players.sources(group), may_have_moved))
        rig.aim = aim_of(group);
    const double remainder = 1 - double{world_.groups().camera(group)->smoothing};
    if (rig.aim.anchors > 0) rig.zoom = rig.aim.zoom - ((rig.aim.zoom - rig.zoom) * remainder);
    publish(group, rig);
    if (rig.aim.anchors > 0) rig.kept = rig.view.frame;
}

const CameraView& Cameras::refresh(GroupSlot group) {
    Rig& rig = rigs_.edit(group);
    const bool may_have_moved = std::exchange(rig.moves_version, moves_.version()) != moves_.version();
    if (std::exchange(rig.is_stale, false) || may_have_moved) {
        rig.aim = aim_of(group);
        publish(group, rig);
    }
    return rig.view;
}

}  // namespace purview::detail
