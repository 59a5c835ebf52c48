#include "bench/scene/check/framing.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <vector>

#include "bench/scene/check/predicates.hpp"

namespace purview::bench::check {
namespace {

/// Those in the space that has most, in the order in which they are summed.
std::vector<Viewpoint> framed_anchors(const Ledger& ledger, const Group& group) {
    std::set<IdentityId> objects;
    for (const PlayerId lender : group.lenders) {
        const std::set<IdentityId>& owned = ledger.players().at(lender).objects;
        objects.insert(owned.begin(), owned.end());
    }
    std::map<SpaceId, std::vector<Viewpoint>> by_space;
    for (const IdentityId id : objects) {
        if (const Object& object = ledger.objects().at(id); object.gives_sight())
            by_space[object.place.space].push_back(object.place);
    }
    for (const PlayerId lender : group.lenders) {
        for (const auto& [id, viewpoint] : ledger.players().at(lender).viewpoints)
            by_space[viewpoint.space].push_back(viewpoint);
    }
    std::vector<Viewpoint> most;
    for (const auto& [space, anchors] : by_space) {
        if (anchors.size() > most.size()) most = anchors;
    }
    return most;
}

}  // namespace

bool Framing::shows(const Viewpoint& place, float margin) const {
    const Vec2 at = in_plane(place.position, plane);
    return place.space == space && std::abs(at.x - center.x) <= half_size.x + margin &&
           std::abs(at.y - center.y) <= half_size.y + margin;
}

std::optional<Framing> framing_of(const Ledger& ledger, const Group& group) {
    if (!group.camera) return std::nullopt;
    const Camera& camera = *group.camera;
    const std::vector<Viewpoint> anchors = framed_anchors(ledger, group);
    if (anchors.empty()) return std::nullopt;

    Framing framing{.plane = camera.plane, .space = anchors.front().space};
    for (const Viewpoint& anchor : anchors) framing.layers |= LayerMask{1} << static_cast<unsigned>(anchor.layer);
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        double sum = 0;
        for (const Viewpoint& anchor : anchors) sum += in_plane(anchor.position, camera.plane).*axis;
        const float center = framing.center.*axis = static_cast<float>(sum / static_cast<double>(anchors.size()));
        float farthest = 0;
        for (const Viewpoint& anchor : anchors)
            farthest = std::max(farthest, std::abs(in_plane(anchor.position, camera.plane).*axis - center));
        const double extent = farthest + camera.padding;
        if (extent > 0) framing.target_zoom = std::min(framing.target_zoom, camera.viewport.*axis / (2 * extent));
    }
    constexpr double widest = 4e12;
    const double zoom = std::min(group.zoom, framing.target_zoom);
    for (const auto axis : {&Vec2::x, &Vec2::y})
        framing.half_size.*axis = static_cast<float>(std::min(camera.viewport.*axis / (2 * zoom), widest));
    return framing;
}

}  // namespace purview::bench::check
