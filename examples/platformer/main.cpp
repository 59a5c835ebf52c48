// Works out which platforms an NPC can reach by each kind of jump, and finds it a route.
// Given a path, it also draws the level there as SVG.
#include <algorithm>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <purview/jumps.hpp>
#include <purview/purview.hpp>
#include <vector>

#include "drawing.hpp"
#include "level.hpp"

namespace platformer {
namespace {

using purview::Engine;
using purview::IdentityId;

// A platform's id is its index.
constexpr IdentityId npc{100};
constexpr purview::NetworkId landings{0}, left_sensor{1}, right_sensor{2};

void build_level(Engine& engine) {
    std::vector<purview::Jump> jumps;
    jumps.reserve(moves.size());
    for (const Move& move : moves) jumps.push_back(move.jump);

    for (std::size_t index = 0; index < platforms.size(); ++index) {
        const Platform& platform = platforms[index];
        const float half_width = platform.right - platform.middle();
        const purview::Surface top{.min = {-half_width, 0}, .max = {half_width, 0}};
        const IdentityId id{index};
        engine.spawn(id, {.position = {platform.middle(), platform.top, 0}}).check();
        engine.set_surface(id, top).check();
        engine.set_reach(id, landings, purview::platform_network(top, jumps).value()).check();
    }
}

/// Leaves out the NPC, which is an object too.
std::vector<IdentityId> platforms_in_reach(const Engine& engine, IdentityId from, purview::NetworkId network,
                                           unsigned level) {
    std::vector<IdentityId> reached = engine.reach(from, network, level).value();
    std::erase(reached, npc);
    return reached;
}

std::string names(const std::vector<IdentityId>& ids) {
    std::string list;
    for (const IdentityId id : ids) list.append(list.empty() ? "" : ", ").append(platforms.at(id.value).name);
    return list.empty() ? "-" : list;
}

void print_reach(const Engine& engine) {
    for (std::size_t from = 0; from < platforms.size(); ++from) {
        std::cout << std::left << std::setw(8) << platforms[from].name;
        for (unsigned move = 0; move < moves.size(); ++move) {
            const bool is_last = move + 1 == moves.size();
            std::cout << moves[move].name << ": " << std::setw(is_last ? 0 : 16)
                      << names(platforms_in_reach(engine, IdentityId{from}, landings, move));
        }
        std::cout << '\n';
    }
}

/// The fewest jumps to the goal, each as gentle as will do. It is empty if there is no way.
std::vector<Leg> find_route(const Engine& engine) {
    std::map<std::size_t, Leg> arrivals{{start, {}}};
    std::vector<std::size_t> queue{start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const std::size_t from = queue[next];
        for (unsigned move = 0; move < moves.size(); ++move) {
            for (const IdentityId id : platforms_in_reach(engine, IdentityId{from}, landings, move)) {
                const auto to = static_cast<std::size_t>(id.value);
                if (arrivals.try_emplace(to, Leg{from, to, move}).second) queue.push_back(to);
            }
        }
    }
    std::vector<Leg> route;
    for (std::size_t at = goal; at != start && arrivals.contains(at); at = route.back().from)
        route.push_back(arrivals.at(at));
    std::ranges::reverse(route);
    return route;
}

/// Sensors go along with the NPC, and tell it when it is near enough to the edge to leap.
void walk_across_start(Engine& engine) {
    const auto [left, right] = purview::jump_sensors({moves.back().jump}).value();
    engine.spawn(npc).check();
    engine.set_reach(npc, left_sensor, left).check();
    engine.set_reach(npc, right_sensor, right).check();

    const Platform& platform = platforms[start];
    for (const float x : {platform.left, platform.middle(), platform.right}) {
        // Just above its feet, so that the sensors miss what it stands on.
        engine.set_position(npc, {x, platform.top + 0.01F, 0}).check();
        std::cout << "at x = " << std::setw(4) << x << "left: " << std::setw(8)
                  << names(platforms_in_reach(engine, npc, left_sensor, 0))
                  << "right: " << names(platforms_in_reach(engine, npc, right_sensor, 0)) << '\n';
    }
}

}  // namespace
}  // namespace platformer

int main(int argc, char** argv) {
    using namespace platformer;
    Engine engine = Engine::create().value();
    build_level(engine);

    std::cout << "From each platform\n";
    print_reach(engine);

    std::cout << "\nThe route\n";
    const std::vector<Leg> route = find_route(engine);
    for (const auto [from, to, move] : route)
        std::cout << moves[move].name << " from " << platforms[from].name << " to " << platforms[to].name << '\n';

    std::cout << "\nA leap from where the NPC stands\n";
    walk_across_start(engine);

    if (argc < 2) return 0;
    std::ofstream file{argv[1]};
    draw(file, engine.shapes_of(IdentityId{start}).value().networks.front().second, route);
    if (file.flush()) return 0;
    std::cerr << "platformer: cannot write " << argv[1] << '\n';
    return 1;
}
