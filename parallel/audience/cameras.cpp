#include "parallel/audience/cameras.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <tuple>

#include "parallel/audience/anchors.hpp"

namespace purview::detail {
namespace {

/// An anchor of a camera.
struct Subject {
    /// The order of the sum, which must not depend on slots: objects by id, then viewpoints by player and id.
    std::tuple<SpaceId, bool, std::uint64_t, ViewpointId> key;
    Anchor anchor;

    [[nodiscard]] SpaceId space() const { return std::get<SpaceId>(key); }
};

void list_subjects(const World& world, const Pages& pages, GroupSlot group, Vector<Subject>& subjects) {
    for_each_lender(world, group, [&](PlayerSlot player) {
        for_each_own_anchor(world, pages, player, [&](const PlacedAnchor& placed, const ViewpointId* viewpoint) {
            if (viewpoint != nullptr) {
                subjects.push_back({{placed.space, true, world.player_ids()[player].value, *viewpoint}, placed.anchor});
            } else {
                const IdentityId object = world.identity_ids()[world.hierarchy().head(placed.anchor.slot)];
                subjects.push_back({{placed.space, false, object.value, {}}, placed.anchor});
            }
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
    list_subjects(world_, pages_, group, all);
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

Shot Cameras::shot_of(const Rig& rig, const Aim& aim) const {
    const Camera& camera = *world_.groups().camera(rig.group);
    Shot shot{rig.kept, camera.plane, aim.layers};
    shot.frame.anchors = 0;
    if (aim.anchors == 0) return shot;
    const auto half = [&](float side) {
        return static_cast<float>(std::min(side / (2 * std::min(rig.zoom, aim.zoom)), 4 * limits::coordinate));
    };
    shot.frame = {.center = aim.center,
                  .zoom = static_cast<float>(rig.zoom),
                  .target_zoom = static_cast<float>(aim.zoom),
                  .half_size = {half(camera.viewport.x), half(camera.viewport.y)},
                  .space = aim.space,
                  .anchors = aim.anchors};
    return shot;
}

Shot Cameras::current_shot(GroupSlot group) const { return shot_of(rigs_[index_[group]], aim_of(group)); }

void Cameras::note_changed(GroupSlot group) {
    grow_to(index_, std::size_t{group} + 1, none);
    if (world_.groups().camera(group)) {
        if (index_[group] == none) {
            index_[group] = static_cast<std::uint32_t>(rigs_.size());
            rigs_.push_back({group});
        }
        rigs_[index_[group]].stale = true;
    } else if (const std::uint32_t place = index_[group]; place != none) {
        rigs_[place] = rigs_.back();
        index_[rigs_[place].group] = place;
        index_[group] = none;
        rigs_.pop_back();
        for (const PlayerSlot member : world_.groups().players.sources(group))
            audience_.wake_by_name(member, Wake::measure_all);
    }
}

void Cameras::resume(const Cameras& old) {
    for (const Rig& former : old.rigs_) {
        Rig& rig = rigs_[index_[world_.groups().find(old.world_.groups().id(former.group))]];
        rig.zoom = former.zoom;
        rig.kept = former.kept;
    }
}

void Cameras::reaim(Rig& rig) {
    const bool may_differ = std::exchange(rig.version, audience_.anchors_version()) != audience_.anchors_version();
    const auto may_have_moved = [&](PlayerSlot member) { return audience_.may_have_moved(member); };
    if (std::exchange(rig.stale, false) ||
        (may_differ && std::ranges::any_of(world_.groups().players.sources(rig.group), may_have_moved)))
        rig.aim = aim_of(rig.group);
}

void Cameras::shoot(Rig& rig) {
    const Shot shot = shot_of(rig, rig.aim);
    if (std::exchange(rig.shot, shot) == shot) return;
    for (const PlayerSlot member : world_.groups().players.sources(rig.group))
        audience_.wake(member, Wake::measure_all);
}

void Cameras::advance(Workers& workers) {
    constexpr std::size_t nanoseconds_a_camera = 500;
    workers.split(std::span{rigs_}, nanoseconds_a_camera, [&](std::span<Rig> some, unsigned /*worker*/) {
        for (Rig& rig : some) {
            reaim(rig);
            const double remainder = 1 - double{world_.groups().camera(rig.group)->smoothing};
            if (rig.aim.anchors > 0) rig.zoom = rig.aim.zoom - ((rig.aim.zoom - rig.zoom) * remainder);
            shoot(rig);
            if (rig.aim.anchors > 0) rig.kept = rig.shot.frame;
        }
    });
}

void Cameras::refresh_for(PlayerSlot player) {
    if (empty()) return;
    for_each_camera(world_, player, [&](GroupSlot group) {
        reaim(rigs_[index_[group]]);
        shoot(rigs_[index_[group]]);
    });
}

void Cameras::find_players(SpaceId space, Vec3 point, Vector<PlayerSlot>& players) {
    for (Rig& rig : rigs_) {
        reaim(rig);
        shoot(rig);
        if (rig.shot.counts(space, all_layers) && rig.shot.shows(point, 0))
            std::ranges::copy(world_.groups().players.sources(rig.group), std::back_inserter(players));
    }
}

void Cameras::list_shots(PlayerSlot player, Vector<Shot>& shots) const {
    for_each_camera(world_, player, [&](GroupSlot group) { shots.push_back(rigs_[index_[group]].shot); });
}

}  // namespace purview::detail
