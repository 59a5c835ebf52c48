#include "viewer/ray_book.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace purview::viewer {

void RayBook::add(const SentenceBook::Pair& pair, std::uint32_t frame, const BlockedRay& ray, Vec3 position) {
    Bytes& out = rays_[pair.player_number];
    Shared& shared = shared_[pair.player_number];
    const std::size_t size_before = out.size();
    if (size_before == 0 || shared.frame != frame) {
        shared = {};
        shared.frame = frame;
        out.whole(0).whole(frame);
    }
    std::vector<Bundle>& bundles = shared.bundles[{ray.occluder, ray.from.x, ray.from.y, ray.from.z}];
    // Offsets are compared by where they lead, since a difference is rounded another way at each position.
    const auto known = std::ranges::find(bundles, ray.to, [&](const Bundle& bundle) {
        return Vec3{position.x + bundle.offset.x, position.y + bundle.offset.y, position.z + bundle.offset.z};
    });
    if (known != bundles.end()) {
        out.whole(known->number);
    } else {
        const Vec3 offset{ray.to.x - position.x, ray.to.y - position.y, ray.to.z - position.z};
        bundles.push_back({offset, ++shared.bundle_count});
        out.whole(shared.bundle_count).point(ray.from).point(offset).text(std::to_string(ray.occluder.value));
    }
    out.integer(std::int64_t{pair.identity_number} - std::exchange(shared.last_identity, pair.identity_number));
    bytes_ += out.size() - size_before;
}

std::map<std::uint32_t, Bytes> RayBook::take_rays() {
    shared_.clear();
    bytes_ = 0;
    return std::exchange(rays_, {});
}

}  // namespace purview::viewer
