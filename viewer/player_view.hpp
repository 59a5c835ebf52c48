// One player in one frame: where it sees from, what it sees, and what came and went. page/views.js reads it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "viewer/catalog.hpp"
#include "viewer/world_track.hpp"

namespace purview::viewer {

/// What a player was told since the last frame.
struct News {
    std::vector<IdentityId> entered, out_of_sight, despawned;
    /// Of the tick that sent the most.
    std::uint64_t bytes = 0;
    std::uint64_t updates = 0;

    void add(const PlayerDelta& delta);
    /// Comes right after a tick, while the engine still has the sizes that it counted.
    void weigh(const PlayerDelta& delta, const Engine& engine);
};

/// What each player owns and sees from, as far as one frame has asked. Teammates need the same.
using AnchorsByOwner = std::map<PlayerId, std::vector<IdentityId>>;

/// What a player saw in the last frame, in ascending id, with the catalog's numbers. Most of it is seen again.
using SeenBefore = std::vector<std::pair<std::uint32_t, IdentityId>>;

class PlayerView {
public:
    /// `tick` is the engine's count of them.
    PlayerView(const Engine& engine, PlayerId player, std::uint64_t tick, News news, AnchorsByOwner& known);

    /// What it sees, owns, sees from or has just lost sight of, and about `nearest` objects around its anchors.
    /// They ascend, and all exist.
    [[nodiscard]] std::vector<IdentityId> surroundings(std::size_t nearest) const;

    /// What has just entered or gone out of sight. They ascend, and all exist.
    [[nodiscard]] std::vector<IdentityId> events() const;

    /// Lets into the page the names of the player, of what it sees, and of where it looks.
    void disclose(Catalog& catalog) const;

    /// `track` must still be at the frame before, which is the last to know where the despawned were.
    void write(Catalog& catalog, const WorldTrack& track, SeenBefore& before, Bytes& out) const;

private:
    struct OwnedViewpoint {
        PlayerId player;
        Viewpoint viewpoint;
    };

    [[nodiscard]] bool gives_sight(IdentityId id) const;
    void gather_anchors(PlayerId lender, AnchorsByOwner& known);
    void write_vantage(Catalog& catalog, Bytes& out) const;
    void write_cameras(Catalog& catalog, Bytes& out) const;
    void write_seen(Catalog& catalog, SeenBefore& before, Bytes& out) const;
    /// `seen` is in the order of the page.
    void write_updates(std::span<const IdentityId> seen, Bytes& out) const;

    const Engine& engine_;
    PlayerId player_;
    std::uint64_t tick_;
    PlayerInfo info_;
    News news_;
    /// Its own, and those that are lent to it.
    std::vector<IdentityId> anchors_;
    std::vector<OwnedViewpoint> viewpoints_;
    std::vector<std::pair<GroupId, Camera>> cameras_;
};

template <class Id>
void sort_and_drop_repeats(std::vector<Id>& ids) {
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

}  // namespace purview::viewer
