// Worlds that defeat one index or another. Each is built, moved, and torn down.
#include <algorithm>
#include <cmath>
#include <functional>
#include <iomanip>
#include <string_view>

#include "bench/scene/random.hpp"
#include "bench/stress/trials.hpp"
#include "bench/stress/witness.hpp"

namespace purview::bench {
namespace {

/// An ordinary world: a layer with about 50 identities in range, and a player for every hundred.
struct Plan {
    explicit Plan(std::size_t count) : identities{count} {}

    std::size_t identities;
    std::size_t players = std::max<std::size_t>(identities / 100, 1);
    /// The first so many identities are dealt out among the players.
    std::size_t owned = players;
    float half_side = 4 * std::sqrt(static_cast<float>(identities));
    Config config{};
    DistanceRule rule{};
    std::uint64_t id_step = 1;
    bool teleports = false;
    /// From an ordinary position to this world's.
    std::function<Vec3(Vec3)> warp = [](Vec3 point) { return point; };
    /// By index.
    std::function<std::optional<std::size_t>(std::size_t)> parent_of = [](std::size_t) { return std::nullopt; };
};

struct AwkwardWorld {
    std::string_view name;
    void (*bend)(Plan& plan);
};

void let_all_see_all(Plan& plan) { plan.players = plan.owned = std::max<std::size_t>(plan.players / 10, 1); }

void put_on_a_line(Plan& plan, float Vec3::* axis) {
    plan.half_side = static_cast<float>(plan.identities) / 2;
    plan.warp = [axis](Vec3 point) {
        Vec3 on_line;
        on_line.*axis = point.x;
        return on_line;
    };
}

void put_at_the_limit(Plan& plan) {
    constexpr auto limit = static_cast<float>(limits::coordinate);
    // Floats are 65,536 apart there.
    constexpr float stretch = 32'768;
    plan.rule = {.distance = 30 * stretch, .dead_zone = 5 * stretch};
    plan.warp = [](Vec3 point) {
        const auto inwards = [](float from) { return std::copysign(limit - (std::abs(from) * stretch), from); };
        return Vec3{inwards(point.x), limit, inwards(point.z)};
    };
}

void chain_up(Plan& plan) {
    const std::size_t length = std::clamp<std::size_t>(plan.identities / 24, 1, limits::depth);
    plan.parent_of = [length](std::size_t index) {
        return index % length == 0 ? std::nullopt : std::optional{index - 1};
    };
    plan.rule.distance = 1e6;
    plan.players = plan.owned = 10;
}

const std::vector<AwkwardWorld> awkward_worlds{
    {"Ordinary, for comparison", [](Plan& /*plan*/) {}},
    {"Everything at one point",
     [](Plan& plan) {
         let_all_see_all(plan);
         plan.warp = [](Vec3 /*point*/) { return Vec3{1, 2, 3}; };
     }},
    {"On one line", [](Plan& plan) { put_on_a_line(plan, &Vec3::x); }},
    {"Stacked vertically", [](Plan& plan) { put_on_a_line(plan, &Vec3::y); }},
    {"Coordinates at the limit", put_at_the_limit},
    {"Range 0", [](Plan& plan) { plan.rule = {.distance = 0, .dead_zone = 0}; }},
    {"A range that covers the world",
     [](Plan& plan) {
         let_all_see_all(plan);
         plan.rule.distance = 1e9;
     }},
    {"Cells a million times too small", [](Plan& plan) { plan.config.cell_size = 3e-5F; }},
    {"Cells a million times too large", [](Plan& plan) { plan.config.cell_size = 3e7F; }},
    {"Everything teleporting", [](Plan& plan) { plan.teleports = true; }},
    {"One player owns all as anchors",
     [](Plan& plan) {
         plan.players = 1;
         plan.owned = plan.identities;
         plan.identities *= 2;
     }},
    {"All are children of one parent",
     [](Plan& plan) {
         plan.parent_of = [](std::size_t index) { return index == 0 ? std::nullopt : std::optional<std::size_t>{0}; };
     }},
    {"Chains, up to the deepest allowed", chain_up},
    {"Ids that are multiples of 2^32", [](Plan& plan) { plan.id_step = std::uint64_t{1} << 32; }},
    {"All are players, and leave at once", [](Plan& plan) { plan.players = plan.owned = plan.identities; }},
};

struct Outcome {
    Effort effort;
    std::size_t memory = 0;
};

Outcome play(const Plan& plan) {
    constexpr int moving_ticks = 5;
    Witness witness{plan.config, plan.rule};
    Random random{1};
    const auto anywhere = [&] { return plan.warp({random.within(plan.half_side), 0, random.within(plan.half_side)}); };
    const auto id_of = [&](std::size_t index) { return IdentityId{index * plan.id_step}; };
    const auto player_of = [&](std::size_t index) { return PlayerId{index % plan.players * plan.id_step}; };

    for (std::size_t index = 0; index < plan.players; ++index) witness.add_player(player_of(index));
    for (std::size_t index = 0; index < plan.identities; ++index) {
        Thing thing{anywhere()};
        if (index < plan.owned) thing.owner = player_of(index);
        if (const std::optional<std::size_t> parent = plan.parent_of(index)) thing.parent = id_of(*parent);
        witness.spawn(id_of(index), thing);
    }
    witness.checked_tick();
    for (int tick = 0; tick < moving_ticks; ++tick) {
        // A step that stays within the world's shape: a little of the way to some other point in it.
        witness.move_all([&](const Thing& thing) {
            const Vec3 goal = anywhere();
            const auto step = [&](float from, float to) {
                const float stride = plan.teleports ? std::abs(to - from) : std::max(plan.rule.dead_zone, 1.0F) / 2;
                return from + std::clamp(to - from, -stride, stride);
            };
            return Vec3{step(thing.position.x, goal.x), step(thing.position.y, goal.y), step(thing.position.z, goal.z)};
        });
        witness.checked_tick();
    }
    const std::size_t memory = witness.memory();
    for (std::size_t index = 0; index < plan.players; ++index) witness.remove_player(player_of(index));
    witness.tick();
    for (std::size_t index = plan.identities; index-- > 0;) witness.despawn(id_of(index));
    witness.tick();
    return {witness.effort(), memory};
}

}  // namespace

void try_awkward_worlds(std::size_t identities, std::ostream& out) {
    out << "| World | Small, ms | Large, ms | Growth of time | of work | of memory |\n"
        << "| --- | ---: | ---: | ---: | ---: | ---: |\n"
        << std::fixed << std::setprecision(1);
    for (const AwkwardWorld& world : awkward_worlds) {
        const auto play_with = [&](std::size_t count) {
            Plan plan{count};
            world.bend(plan);
            return play(plan);
        };
        const Outcome small = play_with(identities / 10);
        const Outcome large = play_with(identities);
        const auto ratio = [](auto a, auto b) { return static_cast<double>(a) / static_cast<double>(b); };
        out << "| " << world.name << " | " << small.effort.milliseconds << " | " << large.effort.milliseconds << " | "
            << ratio(large.effort.milliseconds, small.effort.milliseconds) << "x | "
            << ratio(large.effort.work, small.effort.work) << "x | " << ratio(large.memory, small.memory) << "x |\n"
            << std::flush;
    }
}

}  // namespace purview::bench
