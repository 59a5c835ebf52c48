#include "core/shapes.hpp"

#include <algorithm>
#include <cmath>

namespace purview::detail {
namespace {

float extent_of(Vec2 offset) { return with_slack(std::sqrt((offset.x * offset.x) + (offset.y * offset.y))); }

float extent_of(const Surface& surface) {
    return extent_of(Vec2{std::max(-surface.min.x, surface.max.x), std::max(-surface.min.y, surface.max.y)});
}

ReachNetwork as_given(const Network& network) {
    ReachNetwork given{.plane = network.plane};
    for (const Outline& outline : network.levels) {
        Polygon& polygon = given.levels.emplace_back();
        for (const Outline::Edge& edge : outline.edges) polygon.push_back(edge.from);
        polygon.pop_back();
    }
    return given;
}

}  // namespace

Outline::Outline(const Polygon& polygon, std::pmr::memory_resource* memory)
    : edges{memory}, low{polygon.front()}, high{polygon.front()} {
    edges.reserve(polygon.size() + 1);
    for (std::size_t index = 0; index <= polygon.size(); ++index) {
        const Vec2 from = polygon[index % polygon.size()];
        const Vec2 to = polygon[(index + 1) % polygon.size()];
        const Vec2 step{to.x - from.x, to.y - from.y};
        edges.push_back({from, step, std::sqrt((step.x * step.x) + (step.y * step.y))});
        low = {std::min(low.x, from.x), std::min(low.y, from.y)};
        high = {std::max(high.x, from.x), std::max(high.y, from.y)};
    }
    extent = extent_of(Surface{low, high});
    raster = {polygon, low, high};
}

const Network* Shapes::network(Slot head, NetworkId id) const {
    const auto found = std::ranges::find(networks_[head], id, &Network::id);
    return found == networks_[head].end() ? nullptr : &*found;
}

float Shapes::extent(Slot head) const {
    const std::optional<Surface>& surface = surfaces_[head];
    float greatest = surface ? extent_of(*surface) : 0;
    for (const Solid& solid : solids_[head]) greatest = std::max(greatest, solid.extent());
    return greatest;
}

ShapeInfo Shapes::describe(Slot head) const {
    ShapeInfo info;
    for (const Solid& solid : solids_[head]) info.volumes.push_back(solid.volume());
    for (const Network& network : networks_[head]) info.networks.emplace_back(network.id, as_given(network));
    info.surface = surfaces_[head];
    return info;
}

void Shapes::set_volumes(Slot head, std::span<const Volume> volumes) {
    solids_.erase(head);
    for (const Volume& volume : volumes) solids_.edit(head).emplace_back(volume);
}

void Shapes::set_network(Slot head, NetworkId id, const ReachNetwork& network) {
    Vector<Network>& networks = networks_.edit(head);
    std::erase_if(networks, [&](const Network& old) { return old.id == id; });
    if (network.levels.empty()) return;
    Network added{id, network.plane, Vector<Outline>{&pool_}};
    float& greatest = greatest_outlines_[static_cast<std::size_t>(network.plane)];
    for (const Polygon& polygon : network.levels)
        greatest = std::max(greatest, added.levels.emplace_back(polygon, &pool_).extent);
    networks.insert(std::ranges::upper_bound(networks, id, {}, &Network::id), std::move(added));
}

void Shapes::set_surface(Slot head, const std::optional<Surface>& surface) {
    surfaces_.erase(head);
    if (surface) surfaces_.edit(head) = surface;
}

void Shapes::forget(Slot head) {
    solids_.erase(head);
    networks_.erase(head);
    surfaces_.erase(head);
}

void Shapes::prefetch_outlines(Slot head, unsigned load) const {
    constexpr std::size_t most_bytes = 1024;
    if (load == 0) return networks_.prefetch(head);
    if (load == 1) return prefetch(&networks_[head]);
    if (load == 2) return prefetch(networks(head).data());
    if (networks(head).empty() || networks(head).front().levels.empty()) return;
    const Outline& first = networks(head).front().levels.front();
    if (load == 3) return prefetch_range(&first, sizeof first + cache_line - 1);
    prefetch_range(first.edges.data(), std::min(first.edges.size() * sizeof(Outline::Edge), most_bytes));
}

}  // namespace purview::detail
