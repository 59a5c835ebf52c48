#include "tests/sequences/games.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <string>

#include "tests/sequences/clients.hpp"
#include "tests/support/cpu_targets.hpp"

namespace purview::test {
namespace {

const auto configs = std::to_array<Config>({
    {.threads = 1},
    {.threads = 2},
    {.threads = 2, .broadphase = Broadphase::grid, .cell_size = 1e-5F},
    {.threads = 1, .broadphase = Broadphase::kdtree, .cell_size = 0.5F},
    {.threads = 4, .broadphase = Broadphase::grid, .cell_size = 17},
    {.threads = 3, .broadphase = Broadphase::kdtree},
    {.threads = 1, .broadphase = Broadphase::grid, .cell_size = 1e9F},
});

std::optional<std::uint64_t> from_environment(const char* name) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::optional{std::stoull(text)} : std::nullopt;
}

/// Each game meets every config and every CPU target, and the seed decides how they pair up.
Record play(std::uint64_t seed, const Style& style) {
    CAPTURE(seed);
    Script script;
    if (style.compacts) script.compact_every(1 + (seed % 4));
    write_game(script, seed, style);
    const std::vector<std::string> targets = cpu_targets();
    const std::size_t engines = from_environment("PURVIEW_ENGINES").value_or(std::max(configs.size(), targets.size()));
    REQUIRE(engines > 0);
    for (std::size_t run = 0; run < engines; ++run) {
        const Config& config = configs.at((run + seed) % configs.size());
        const std::string& target = targets[(run + seed + (seed / configs.size())) % targets.size()];
        INFO(show(config) << " on " << target);
        const std::string failure = script.check([&] { return engine_on(target, config); });
        INFO(failure);
        REQUIRE(failure.empty());
        REQUIRE(script.final_stats().exceptions_ended <= script.final_stats().exceptions_begun);
    }
    const Tally& tally = script.reference().tally();
    if (tally.has(Effect::attached) || tally.has(Effect::detached)) REQUIRE(check_clients(script) == std::string{});
    return {tally, script.final_stats()};
}

}  // namespace

std::vector<Record> play_seeds(std::uint64_t seeds, const Style& style) {
    if (const auto seed = from_environment("PURVIEW_SEED")) return {play(*seed, style)};
    const std::uint64_t last = seeds * from_environment("PURVIEW_SEEDS").value_or(1);
    std::vector<Record> games;
    for (std::uint64_t seed = 1; seed <= last; ++seed) games.push_back(play(seed, style));
    return games;
}

void check_exercised(RuleKind kind, const std::vector<Record>& games) {
    if (games.size() == 1) return;
    const auto games_with = [&](std::size_t Tally::Counts::* event) {
        return std::ranges::count_if(games, [&](const Record& game) { return game.tally.of(kind).*event > 0; });
    };
    CHECK(games_with(&Tally::Counts::entered) >= std::ssize(games) / 3);
    CHECK(games_with(&Tally::Counts::left) >= std::ssize(games) / 3);
    CHECK(games_with(&Tally::Counts::kept) >= std::ssize(games) / 4);
}

void check_effects(std::initializer_list<Effect> effects, const std::vector<Record>& games) {
    if (from_environment("PURVIEW_SEED")) return;
    for (const Effect effect : effects) {
        CAPTURE(static_cast<int>(effect));
        CHECK(std::ranges::count_if(games, [&](const Record& game) { return game.tally.has(effect); }) >
              std::ssize(games) / 4);
    }
}

void play_prefabs(std::uint64_t seeds, Style style) {
    style.prefabs = true;
    const std::vector<Record> games = play_seeds(seeds, style);
    if (from_environment("PURVIEW_SEED")) return;
    const auto games_with = [&](auto count) {
        return std::ranges::count_if(games, [&](const Record& game) { return count(game) > 0; });
    };
    CHECK(games_with([](const Record& game) { return game.stats.exceptions_begun; }) > std::ssize(games) / 3);
    CHECK(games_with([](const Record& game) { return game.stats.exceptions_ended; }) > std::ssize(games) / 3);
    CHECK(games_with([](const Record& game) { return game.tally.brought_by_wearers(); }) > std::ssize(games) / 4);
}

}  // namespace purview::test
