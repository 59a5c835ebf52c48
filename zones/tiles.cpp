#include "zones/tiles.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

namespace purview::zones {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();

std::size_t index_of(const Tile& tile, const World& world) { return (tile.row * world.columns) + tile.column; }

/// `offset` past the line between a column or a row and the one before.
float past_border(double origin, std::size_t border, const World& world, double offset) {
    return static_cast<float>(origin + (static_cast<double>(border) * world.tile) + offset);
}

/// Columns and rows, without the ends.
struct Block {
    std::size_t column = 0, row = 0, end_column = 0, end_row = 0;
    [[nodiscard]] std::size_t area() const { return (end_column - column) * (end_row - row); }
};

/// Row by row, as the largest rectangle under a histogram.
Block largest_block(const Holders& holders, const World& world, NodeId node) {
    Block best;
    std::vector<std::size_t> heights(world.columns + 1), rising;
    for (std::size_t row = 0; row < world.rows; ++row) {
        rising.clear();
        for (std::size_t column = 0; column <= world.columns; ++column) {
            const bool is_held = column < world.columns && holders[(row * world.columns) + column] == node;
            heights[column] = is_held ? heights[column] + 1 : 0;
            while (!rising.empty() && heights[rising.back()] >= heights[column]) {
                const std::size_t height = heights[rising.back()];
                rising.pop_back();
                const Block block{rising.empty() ? 0 : rising.back() + 1, row + 1 - height, column, row + 1};
                if (block.area() > best.area()) best = block;
            }
            rising.push_back(column);
        }
    }
    return best;
}

/// A point well inside, where rounding cannot matter.
double middle_of(float low, float high) { return (std::max<double>(low, -1e13) + std::min<double>(high, 1e13)) / 2; }

}  // namespace

bool has(const Nodes& nodes, NodeId node) { return std::ranges::binary_search(nodes, node); }

Nodes united(const Nodes& some, const Nodes& others) {
    Nodes all;
    std::ranges::set_union(some, others, std::back_inserter(all));
    return all;
}

TileMap first_map(const World& world) {
    // Each band needs a row, and each of its nodes a column.
    const auto for_squares = static_cast<std::uint32_t>(std::sqrt(1.0 * world.nodes * world.rows / world.columns));
    const std::uint32_t bands = std::clamp(for_squares, (world.nodes + world.columns - 1) / world.columns,
                                           std::min<std::uint32_t>(world.nodes, world.rows));
    TileMap map{.world = encode(world)};
    for (std::uint32_t row = 0; row < world.rows; ++row) {
        const std::uint32_t band = row * bands / world.rows;
        const std::uint32_t first = band * world.nodes / bands, count = ((band + 1) * world.nodes / bands) - first;
        for (std::uint32_t column = 0; column < world.columns; ++column)
            map.common.push_back({static_cast<std::uint16_t>(first + (column * count / world.columns))});
    }
    return map;
}

bool fits(const TileMap& map, const World& world) {
    const auto is_whole = [&](const Holders& holders, bool may_be_open) {
        return holders.size() == std::size_t{world.columns} * world.rows &&
               std::ranges::all_of(holders, [&](NodeId node) {
                   return node.value < world.max_nodes || (may_be_open && node == no_node);
               });
    };
    return is_whole(map.common, false) &&
           std::ranges::all_of(map.spaces, [&](const SpaceHolders& one) { return is_whole(one.holders, true); });
}

TileMap with_holder(TileMap map, const World& world, std::span<const Tile> tiles, NodeId to) {
    if (to.value >= world.max_nodes)
        throw Error{StatusCode::invalid_argument, "node " + std::to_string(to.value) + " is not below max_nodes"};
    for (const Tile& tile : tiles) {
        if (tile.column >= world.columns || tile.row >= world.rows) {
            throw Error{StatusCode::invalid_argument, "the world has no tile in column " + std::to_string(tile.column) +
                                                          " of row " + std::to_string(tile.row)};
        }
        Holders* holders = &map.common;
        if (tile.space) {
            auto named = std::ranges::find(map.spaces, *tile.space, &SpaceHolders::space);
            if (named == map.spaces.end())
                named = map.spaces.insert(named, {*tile.space, Holders(map.common.size(), no_node)});
            holders = &named->holders;
        }
        (*holders)[index_of(tile, world)] = to;
    }
    return map;
}

Tiles::Tiles(const World& world, TileMap map, NodeId self)
    : world_{&world}, self_{self}, map_{std::move(map)}, common_{make_layer(map_.common)}, home_{find_home()} {
    for (auto [space, holders] : map_.spaces) {
        for (std::size_t nth = 0; nth < holders.size(); ++nth) {
            if (holders[nth] == no_node) holders[nth] = map_.common[nth];
        }
        spaces_.emplace(space, make_layer(std::move(holders)));
    }
}

Tiles::Layer Tiles::make_layer(Holders holders) const {
    const World& world = *world_;
    std::vector<float> xs{-endless, endless}, ys = xs;
    const auto cut = [&](std::vector<float>& cuts, double origin, std::size_t border, NodeId before, NodeId after) {
        if (before == after) return;
        for (const auto& [node, outwards] : {std::pair{before, 1.0}, std::pair{after, -1.0}}) {
            if (node != self_) cuts.push_back(past_border(origin, border, world, outwards * world.halo));
            cuts.push_back(
                past_border(origin, border, world, outwards * (world.margin + (node == self_ ? 0 : world.halo))));
        }
    };
    for (std::size_t nth = 0; nth < holders.size(); ++nth) {
        const std::size_t column = nth % world.columns, row = nth / world.columns;
        if (column > 0) cut(xs, world.origin.x, column, holders[nth - 1], holders[nth]);
        if (row > 0) cut(ys, world.origin.y, row, holders[nth - world.columns], holders[nth]);
    }
    return {std::move(holders), without_repeats(std::move(xs)), without_repeats(std::move(ys))};
}

Box Tiles::find_home() const {
    const World& world = *world_;
    const Block block = largest_block(map_.common, world, self_);
    if (block.area() == 0) return {};
    return {
        block.column == 0 ? -endless : past_border(world.origin.x, block.column, world, world.halo),
        block.row == 0 ? -endless : past_border(world.origin.y, block.row, world, world.halo),
        block.end_column == world.columns ? endless : past_border(world.origin.x, block.end_column, world, -world.halo),
        block.end_row == world.rows ? endless : past_border(world.origin.y, block.end_row, world, -world.halo)};
}

const Tiles::Layer& Tiles::layer_of(std::optional<SpaceId> space) const {
    const auto named = space ? spaces_.find(*space) : spaces_.end();
    return named == spaces_.end() ? common_ : named->second;
}

Tile Tiles::tile_at(double x, double y) const {
    const auto along = [&](double offset, std::uint32_t count) {
        return offset > 0 ? static_cast<std::uint32_t>(std::min(offset / world_->tile, count - 1.0)) : 0;
    };
    return {along(x - world_->origin.x, world_->columns), along(y - world_->origin.y, world_->rows)};
}

Tile Tiles::tile_at(Vec3 position, SpaceId space) const {
    const Vec2 at = on_ground(position, world_->plane);
    Tile tile = tile_at(at.x, at.y);
    const auto named = std::ranges::find(map_.spaces, space, &SpaceHolders::space);
    if (named != map_.spaces.end() && named->holders[index_of(tile, *world_)] != no_node) tile.space = space;
    return tile;
}

NodeId Tiles::holder(const Tile& tile) const { return layer_of(tile.space).holders[index_of(tile, *world_)]; }

std::vector<Tile> Tiles::tiles_of(NodeId node) const {
    std::vector<Tile> tiles;
    const auto add = [&](const Holders& holders, std::optional<SpaceId> space) {
        for (std::uint32_t nth = 0; nth < holders.size(); ++nth) {
            if (holders[nth] == node) tiles.push_back({nth % world_->columns, nth / world_->columns, space});
        }
    };
    add(map_.common, std::nullopt);
    for (const auto& [space, holders] : map_.spaces) add(holders, space);
    return tiles;
}

Nodes Tiles::beside(const Tile& tile) const {
    Nodes nodes;
    for (const Tile& other : {Tile{tile.column - 1, tile.row}, Tile{tile.column + 1, tile.row},
                              Tile{tile.column, tile.row - 1}, Tile{tile.column, tile.row + 1}}) {
        if (other.column < world_->columns && other.row < world_->rows)
            nodes.push_back(holder({other.column, other.row, tile.space}));
    }
    return without_repeats(std::move(nodes));
}

Nodes Tiles::within(const Layer& layer, double x, double y, double reach) const {
    const Tile least = tile_at(x - reach, y - reach), most = tile_at(x + reach, y + reach);
    Nodes nodes;
    for (Tile tile = least; tile.row <= most.row; ++tile.row) {
        for (tile.column = least.column; tile.column <= most.column; ++tile.column)
            nodes.push_back(layer.holders[index_of(tile, *world_)]);
    }
    return without_repeats(std::move(nodes));
}

Nodes Tiles::neighbours() const {
    const World& world = *world_;
    // Whole tiles from a centre, so that rounding cannot make one node wait for another that does not wait for it.
    const double reach = world.tile * (std::floor((world.halo + (3.0 * world.margin)) / world.tile) + 1);
    Nodes nodes;
    const auto add = [&](const Layer& layer) {
        for (std::size_t nth = 0; nth < layer.holders.size(); ++nth) {
            if (layer.holders[nth] != self_) continue;
            const std::size_t column = nth % world.columns, row = nth / world.columns;
            nodes = united(nodes, within(layer, world.origin.x + ((static_cast<double>(column) + 0.5) * world.tile),
                                         world.origin.y + ((static_cast<double>(row) + 0.5) * world.tile), reach));
        }
    };
    add(common_);
    for (const auto& [space, layer] : spaces_) add(layer);
    return nodes;
}

const Region& Tiles::region_at(Vec3 position, SpaceId space) {
    const auto named = spaces_.find(space);
    Layer& layer = named == spaces_.end() ? common_ : named->second;
    const Vec2 at = on_ground(position, world_->plane);
    const auto right = std::ranges::upper_bound(layer.cuts_x, at.x), top = std::ranges::upper_bound(layer.cuts_y, at.y);
    const auto [found, is_new] = layer.regions.try_emplace({right - layer.cuts_x.begin(), top - layer.cuts_y.begin()});
    if (is_new) {
        const double x = middle_of(right[-1], *right), y = middle_of(top[-1], *top);
        found->second = {{right[-1], top[-1], *right, *top},
                         has(within(layer, x, y, world_->margin), self_),
                         within(layer, x, y, world_->halo),
                         within(layer, x, y, world_->halo + world_->margin)};
        std::erase(found->second.near, self_);
        std::erase(found->second.still_near, self_);
    }
    return found->second;
}

}  // namespace purview::zones
