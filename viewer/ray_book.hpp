// The blocked rays that go with the sentences, in about two bytes each. page/level.js reads them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "purview/explanation.hpp"
#include "viewer/bytes.hpp"
#include "viewer/sentence_book.hpp"

namespace purview::viewer {

/// The page knows where each identity is. What is left of a ray is its start, its occluder and its target's offset
/// from the identity, and a player's rays of one frame share few of those. Each such bundle is stored once.
class RayBook {
public:
    /// `position` is the identity's. `frame` counts from the last `take_rays`, and must not go back.
    void add(const SentenceBook::Pair& pair, std::uint32_t frame, const BlockedRay& ray, Vec3 position);
    /// By the player's number. Afterwards there are none.
    [[nodiscard]] std::map<std::uint32_t, Bytes> take_rays();
    /// Of those that are yet to be taken.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    struct Bundle {
        Vec3 offset;
        /// From 1, since 0 starts a frame.
        std::uint32_t number = 0;
    };

    /// What a player's rays of one frame have in common.
    struct Shared {
        std::uint32_t frame = 0, bundle_count = 0, last_identity = 0;
        /// By occluder and start.
        std::map<std::tuple<OccluderId, float, float, float>, std::vector<Bundle>> bundles;
    };

    std::map<std::uint32_t, Bytes> rays_;
    std::map<std::uint32_t, Shared> shared_;
    std::size_t bytes_ = 0;
};

}  // namespace purview::viewer
