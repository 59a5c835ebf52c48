#include "bench/scene/verifier.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "bench/scene/sampling.hpp"

namespace purview::bench {
namespace {

std::vector<PlayerId> draw_sample(const Scene& scene, const Simulation& simulation) {
    constexpr std::uint64_t distances_a_tick = 16'000'000, smallest_sample = 2;
    std::uint64_t anchors = 0;
    for (const Population& population : scene.populations) anchors += population.anchor ? population.per_player : 0;
    const std::uint64_t affordable = distances_a_tick / std::max<std::uint64_t>(anchors * identity_count(scene), 1);
    const std::uint64_t size = std::min<std::uint64_t>(
        std::clamp<std::uint64_t>(affordable, smallest_sample, BruteForce::largest_sample), scene.players);

    Random random{scene.seed};
    std::vector<PlayerId> sample(size);
    for (std::size_t nth = 0; nth < size; ++nth)
        sample[nth] = simulation.player(from_part(random, scene.players, nth, size));
    return sample;
}

PlayerDelta delta_of(const Report& report, PlayerId player) {
    const auto found = std::ranges::find(report, player, &PlayerDelta::player);
    return found == report.end() ? PlayerDelta{} : *found;
}

std::optional<std::string> difference(const std::string& list, std::span<const IdentityId> expected,
                                      std::span<const IdentityId> actual) {
    const auto index = static_cast<std::size_t>(std::ranges::mismatch(expected, actual).in1 - expected.begin());
    if (index == expected.size() && index == actual.size()) return std::nullopt;
    const auto entry = [index](std::span<const IdentityId> ids) {
        return index < ids.size() ? std::to_string(ids[index].value) : "nothing";
    };
    return list + "[" + std::to_string(index) + "] is " + entry(actual) + " and should be " + entry(expected);
}

std::optional<std::string> difference(const PlayerDelta& expected, const PlayerDelta& actual) {
    if (auto fault = difference("exited", expected.exited, actual.exited)) return fault;
    if (auto fault = difference("entered", expected.entered, actual.entered)) return fault;
    if (expected.despawned == actual.despawned) return std::nullopt;
    return "despawned is " + std::to_string(actual.despawned) + " and should be " + std::to_string(expected.despawned);
}

}  // namespace

Verifier::Verifier(const Scene& scene, const Simulation& simulation) : brute_force_{draw_sample(scene, simulation)} {}

void Verifier::check(const Report& report) {
    ++ticks_;
    const Report expected = brute_force_.tick();
    for (const PlayerId player : brute_force_.sample()) {
        if (const auto fault = difference(delta_of(expected, player), delta_of(report, player))) {
            throw WrongDeltas{"wrong delta on tick " + std::to_string(ticks_) + " for player " +
                              std::to_string(player.value) + ": " + *fault};
        }
    }
}

}  // namespace purview::bench
