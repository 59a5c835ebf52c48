// The reference's group cameras.
#include <algorithm>
#include <cmath>

#include "reference/geometry.hpp"
#include "reference/reference.hpp"

namespace purview::reference {
namespace {

/// Leaves those in the space that has the most, and of equals the lowest.
void keep_fullest_space(std::vector<Viewpoint>& anchors) {
    std::map<SpaceId, std::size_t> counts;
    for (const Viewpoint& anchor : anchors) ++counts[anchor.space];
    const auto fullest = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    std::erase_if(anchors, [&](const Viewpoint& anchor) { return anchor.space != fullest->first; });
}

Vec2 mean_of(const std::vector<Viewpoint>& anchors, Plane plane) {
    double x = 0, y = 0;
    for (const Viewpoint& anchor : anchors) {
        x += in_plane(anchor.position, plane).x;
        y += in_plane(anchor.position, plane).y;
    }
    const auto count = static_cast<double>(anchors.size());
    return {static_cast<float>(x / count), static_cast<float>(y / count)};
}

double target_zoom(const Camera& camera, const std::vector<Viewpoint>& anchors) {
    const Vec2 center = mean_of(anchors, camera.plane);
    double target = 1;
    for (const Viewpoint& anchor : anchors) {
        const Vec2 offset = in_plane(anchor.position, camera.plane) - center;
        for (const auto axis : {&Vec2::x, &Vec2::y}) {
            const double extent = std::abs(offset.*axis) + camera.padding;
            if (extent > 0) target = std::min(target, camera.viewport.*axis / (2 * extent));
        }
    }
    return target;
}

}  // namespace

void Reference::set_camera(GroupId group, const std::optional<Camera>& camera) {
    if (camera) {
        refuse({fault(*camera)});
        cameras_[group].settings = *camera;
    } else {
        cameras_.erase(group);
    }
}

CameraFrame Reference::camera(GroupId group) const {
    refuse({invalid_if(!cameras_.contains(group))});
    return shot_of(group, framed()[group]).frame;
}

std::map<GroupId, std::vector<Viewpoint>> Reference::framed() const {
    std::map<GroupId, std::vector<Viewpoint>> anchors;
    if (cameras_.empty()) return anchors;
    const auto lent_to = [&](const Player& member, std::set<GroupId> groups = {}) {
        for (const auto& [group, options] : member.groups) {
            if (options.lends && cameras_.contains(group)) groups.insert(group);
        }
        return groups;
    };
    for (const auto& [id, object] : objects_) {
        std::set<GroupId> groups;
        for (const Identity* one : object.identities) {
            if (gives_sight(*one)) groups = lent_to(players_.at(*one->owner), std::move(groups));
        }
        for (const GroupId group : groups) anchors[group].push_back({object.position, object.layer, object.space});
    }
    for (const auto& [id, member] : players_) {
        for (const GroupId group : lent_to(member)) {
            for (const auto& [name, viewpoint] : member.viewpoints) anchors[group].push_back(viewpoint);
        }
    }
    for (auto& [group, places] : anchors) keep_fullest_space(places);
    return anchors;
}

Shot Reference::shot_of(GroupId group, const std::vector<Viewpoint>& anchors) const {
    const auto& [settings, zoom, last_frame] = cameras_.at(group);
    Shot shot{.frame = last_frame, .plane = settings.plane};
    shot.frame.anchors = anchors.size();
    if (anchors.empty()) return shot;

    const double target = target_zoom(settings, anchors), least = std::min(zoom, target);
    const auto half = [&](float side) { return static_cast<float>(std::min(side / (2 * least), 4e12)); };
    shot.frame.center = mean_of(anchors, settings.plane);
    shot.frame.zoom = static_cast<float>(zoom);
    shot.frame.target_zoom = static_cast<float>(target);
    shot.frame.half_size = {half(settings.viewport.x), half(settings.viewport.y)};
    shot.frame.space = anchors.front().space;
    for (const Viewpoint& anchor : anchors) shot.layers |= LayerMask{1} << anchor.layer;
    return shot;
}

void Reference::advance_cameras() {
    for (const auto& [group, anchors] : framed()) {
        CameraState& state = cameras_.at(group);
        const double target = target_zoom(state.settings, anchors);
        state.zoom = target - (target - state.zoom) * (1 - double{state.settings.smoothing});
        state.last_frame = shot_of(group, anchors).frame;
    }
}

}  // namespace purview::reference
