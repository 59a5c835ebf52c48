// The reference's `PlayerDelta::reparented`. It remembers where each client has hung each object.
#include <limits>

#include "reference/reference.hpp"

namespace purview::reference {

bool Reference::is_alive(Life object) const {
    return objects_.contains(object.name) && objects_.at(object.name).life == object;
}

std::optional<Life> Reference::parent_of(Life object) const {
    if (!is_alive(object))
        return last_parents_.contains(object) ? std::optional{last_parents_.at(object)} : std::nullopt;
    const Object* parent = objects_.at(object.name).parent;
    return parent != nullptr ? std::optional{parent->life} : std::nullopt;
}

SceneGraph Reference::real_parents(const View& view, const std::vector<Exit>& untold) const {
    SceneGraph graph;
    for (const auto& [id, sighting] : view) graph[identity(id).object->life];
    for (const Exit& exit : untold) graph[exit.object];
    for (auto& [object, parent] : graph) parent = parent_of(object);
    return graph;
}

void Reference::hand_over_parents(Player& player) const {
    player.parents = real_parents(player.view, player.despawned);
    for (auto& [object, parent] : player.parents) {
        if (parent && !player.parents.contains(*parent)) parent.reset();
    }
}

void Reference::name_parents(Delta& delta, Player& player, const std::vector<Exit>& exits, const View& now) const {
    SceneGraph after = real_parents(now, {});
    std::map<Life, std::size_t> last_exit;
    for (std::size_t nth = 0; nth < exits.size(); ++nth) last_exit[exits[nth].object] = nth;
    const auto freed_at = [&](Life object) {
        const bool is_freed = last_exit.contains(object) && !after.contains(object);
        return is_freed ? last_exit.at(object) : std::numeric_limits<std::size_t>::max();
    };

    for (const auto& [object, told] : player.parents) {
        std::optional<Life> parent = parent_of(object);
        const bool stays = parent == told && (!told || freed_at(*told) >= freed_at(object));
        if (!stays && (!is_alive(object) || !parent || !after.contains(*parent))) parent.reset();
        if (parent != told)
            delta.reparented.push_back({object.name, parent ? std::optional{parent->name} : std::nullopt});
        if (after.contains(object)) after.at(object) = parent;
    }
    player.parents = std::move(after);
}

}  // namespace purview::reference
