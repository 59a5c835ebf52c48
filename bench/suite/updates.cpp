// What choosing updates costs, beside a scan that must give the same ones.
#include <array>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <vector>

#include "bench/baselines/update_scan.hpp"
#include "bench/scene/measurement.hpp"
#include "bench/scene/random.hpp"
#include "bench/suite/suite.hpp"
#include "purview/purview.hpp"

namespace purview::bench {
namespace {

/// Three weights and three tiers, and a packet with room for about 40 updates.
class UpdatedWorld {
public:
    static constexpr std::uint32_t objects = 20'000, packet_bytes = 1'200;

    UpdatedWorld(std::size_t seen, std::size_t players) {
        constexpr float range = 30;
        const float side = range * std::sqrt(std::numbers::pi_v<float> * objects / static_cast<float>(seen));
        const auto within = [&](float reach) {
            const float x = random_.within(reach);
            return Vec3{x, 0, random_.within(reach)};
        };
        rules_ = {.rules = {DistanceRule{range}}, .tiers = {{10}, {20}}};
        engine.set_default_rule_set(engine.add_rule_set(rules_).value()).check();
        for (std::uint64_t id = 0; id < objects; ++id) engine.spawn({id}, {.position = within(side / 2)}).check();
        for (std::uint64_t player = 0; player < players; ++player) {
            engine.add_player({player}).check();
            engine.set_viewpoint({player}, {}, {.position = within((side / 2) - range)}).check();
        }
        // The first reports are large, and their memory goes back over the next ticks.
        for (int tick = 0; tick < 3; ++tick) engine.tick().status().check();
    }

    /// Gives the engine its settings, and returns a scan with the same.
    UpdateScan use_updates() {
        rules_.pace = {{1, 9}, {2, 3}, {4, 1}};
        engine.redefine_rule_set(*engine.default_rule_set(), rules_).check();
        std::vector<Traffic> traffic(objects);
        for (std::uint64_t id = 0; id < objects; ++id) {
            traffic[id].weight = std::array{1U, 1U, 4U, 16U}[random_.below(4)];
            traffic[id].update_bytes = 20 + random_.below(21);
            engine.set_traffic({id}, traffic[id]).check();
        }
        UpdateScan scan{traffic, packet_bytes};
        const auto now = static_cast<std::uint32_t>(engine.stats().ticks);
        const std::vector<PlayerId> players = engine.players().value();
        for (const PlayerId player : players) {
            engine.set_bandwidth(player, {.bytes = packet_bytes}).check();
            std::vector<UpdateScan::Seen> seen;
            // `visible` would leave a list in the engine, whose memory is being measured.
            const Vec3 eye = engine.describe(player).value().viewpoints.at(0).second.position;
            const std::vector<IdentityId> near = engine.within_sphere(eye, 30).value();
            for (const IdentityId id : near) {
                const Pace pace = rules_.pace[engine.tier(player, id).value()];
                seen.push_back({static_cast<std::uint32_t>(id.value), now, 0,
                                static_cast<std::uint16_t>(traffic[id.value].weight * pace.weight),
                                static_cast<std::uint16_t>(pace.interval)});
            }
            pairs += seen.size();
            scan.add_player(std::move(seen));
        }
        return scan;
    }

    std::vector<IdentityId> pick_a_tenth() {
        std::vector<IdentityId> ids;
        for (std::uint64_t id = 0; id < objects; ++id) {
            if (random_.below(10) == 0) ids.push_back({id});
        }
        return ids;
    }

    Engine engine = Engine::create({.threads = 1}).value();
    std::size_t pairs = 0;

private:
    Random random_{1};
    RuleSet rules_;
};

void require_same(const Report& report, std::span<const Update> expected) {
    bool is_same = true;
    for (const PlayerDelta& delta : report) {
        const std::span<const Update> next = expected.first(std::min(expected.size(), delta.updates.size()));
        is_same = is_same && std::ranges::equal(delta.updates, next);
        expected = expected.subspan(next.size());
    }
    if (!is_same || !expected.empty()) throw std::runtime_error{"the engine and the scan chose different updates"};
}

/// Each player sees about `seen` objects at rest, of which a tenth change on each tick. Both sides get one thread.
Figures measure_updates(const Suite& suite, std::size_t seen) {
    UpdatedWorld world{seen, suite.repeats(1'000)};
    const auto bytes_before = static_cast<double>(world.engine.stats().memory_bytes);
    UpdateScan scan = world.use_updates();

    // The first half of the ticks fills the queues, and is not counted.
    const std::size_t ticks = 2 * suite.repeats(60);
    std::vector<double> engine_times, scan_times;
    for (std::size_t tick = 0; tick < ticks; ++tick) {
        const std::vector<IdentityId> changed = world.pick_a_tenth();
        const Stopwatch of_engine;
        world.engine.mark_changed(changed).check();
        const Report report = world.engine.tick().checked();
        if (2 * tick >= ticks) engine_times.push_back(of_engine.milliseconds());
        const auto now = static_cast<std::uint32_t>(world.engine.stats().ticks);
        const Stopwatch of_scan;
        const std::span<const Update> expected = scan.tick(now, changed);
        if (2 * tick >= ticks) scan_times.push_back(of_scan.milliseconds());
        require_same(report, expected);
    }
    return {{"engine_ms", summarize(engine_times).mean},
            {"plain_ms", summarize(scan_times).mean},
            {"pairs", static_cast<double>(world.pairs)},
            {"bytes", static_cast<double>(world.engine.stats().memory_bytes) - bytes_before}};
}

}  // namespace

void add_updates(Suite& suite) {
    suite.add("updates/2000", [&] { return measure_updates(suite, 2'000); });
    suite.add("updates/200", [&] { return measure_updates(suite, 200); });
}

}  // namespace purview::bench
