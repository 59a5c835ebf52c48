// The map as geometry, as one node sees it. Distances to tiles are measured along each axis, so a halo has square
// corners. Lines at the node's margin and at the others' halos then cut the ground into regions, within which a move
// changes nothing: the same nodes mirror an object, and this node keeps it or does not.
#pragma once

#include <algorithm>
#include <map>

#include "zones/messages.hpp"

namespace purview::zones {

/// Ascending.
using Nodes = std::vector<NodeId>;

/// With its least edges and without its greatest. The default one holds nothing.
struct Box {
    float left = 0, bottom = 0, right = 0, top = 0;

    [[nodiscard]] bool holds(Vec2 at) const { return at.x >= left && at.x < right && at.y >= bottom && at.y < top; }
    [[nodiscard]] bool holds(const Box& other) const {
        return left <= other.left && bottom <= other.bottom && right >= other.right && top >= other.top;
    }
    friend auto operator<=>(const Box&, const Box&) = default;
};

struct Region {
    Box box;
    /// Whether this node has a tile within the margin.
    bool is_kept = false;
    /// The other nodes with a tile within the halo, and within the halo and the margin together.
    Nodes near, still_near;
};

[[nodiscard]] inline Vec2 on_ground(Vec3 at, Plane plane) { return {at.x, plane == Plane::xy ? at.y : at.z}; }
/// Ascending.
template <class Item>
[[nodiscard]] std::vector<Item> without_repeats(std::vector<Item> items) {
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
    return items;
}
[[nodiscard]] bool has(const Nodes& nodes, NodeId node);
[[nodiscard]] Nodes united(const Nodes& some, const Nodes& others);

/// Blocks of tiles, as near to square as the number of nodes allows.
[[nodiscard]] TileMap first_map(const World& world);
/// Whether it has a node of the world for each of its tiles.
[[nodiscard]] bool fits(const TileMap& map, const World& world);
/// Throws `Error` for a tile or a node that the world lacks.
[[nodiscard]] TileMap with_holder(TileMap map, const World& world, std::span<const Tile> tiles, NodeId to);

class Tiles {
public:
    Tiles(const World& world, TileMap map, NodeId self);

    [[nodiscard]] const TileMap& map() const { return map_; }
    /// It has a space if the map names that space's tile.
    [[nodiscard]] Tile tile_at(Vec3 position, SpaceId space) const;
    [[nodiscard]] NodeId holder(const Tile& tile) const;
    [[nodiscard]] std::vector<Tile> tiles_of(NodeId node) const;
    /// The nodes that hold the four tiles beside it.
    [[nodiscard]] Nodes beside(const Tile& tile) const;
    /// Those that may have something in this node's halo without a teleport, and the other way round.
    [[nodiscard]] Nodes neighbours() const;
    /// A large part of this node's ground that is in no other's halo. It is for the spaces that go by the common map.
    [[nodiscard]] const Box& home() const { return home_; }
    [[nodiscard]] bool is_home(Vec3 position, SpaceId space) const {
        return home_.holds(on_ground(position, world_->plane)) && !spaces_.contains(space);
    }
    /// Valid as long as this is.
    const Region& region_at(Vec3 position, SpaceId space);

private:
    struct Layer {
        Holders holders;
        /// From minus to plus infinity.
        std::vector<float> cuts_x{}, cuts_y{};
        std::map<std::pair<std::size_t, std::size_t>, Region> regions{};
    };

    [[nodiscard]] Layer make_layer(Holders holders) const;
    [[nodiscard]] Box find_home() const;
    [[nodiscard]] const Layer& layer_of(std::optional<SpaceId> space) const;
    [[nodiscard]] Tile tile_at(double x, double y) const;
    [[nodiscard]] Nodes within(const Layer& layer, double x, double y, double reach) const;

    const World* world_;
    NodeId self_;
    TileMap map_;
    Layer common_;
    Box home_;
    std::map<SpaceId, Layer> spaces_;
};

}  // namespace purview::zones
