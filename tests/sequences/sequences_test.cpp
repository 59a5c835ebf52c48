// Holds the engine to the reference on random games. PURVIEW_SEEDS=20 plays twenty times as many, and
// PURVIEW_SEED=7 plays that seed alone. PURVIEW_ENGINES=1 plays each game on one engine, and the seed picks which.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "tests/sequences/author.hpp"
#include "tests/sequences/clients.hpp"
#include "tests/support/catch.hpp"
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

/// What happened in a game.
struct Record {
    Tally tally;
    Stats stats;
};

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

std::vector<Record> play_seeds(std::uint64_t seeds, const Style& style) {
    if (const auto seed = from_environment("PURVIEW_SEED")) return {play(*seed, style)};
    const std::uint64_t last = seeds * from_environment("PURVIEW_SEEDS").value_or(1);
    std::vector<Record> games;
    for (std::uint64_t seed = 1; seed <= last; ++seed) games.push_back(play(seed, style));
    return games;
}

/// Games in which a rule never changes its answer would agree with any engine.
void check_exercised(RuleKind kind, const std::vector<Record>& games) {
    if (games.size() == 1) return;
    const auto games_with = [&](std::size_t Tally::Counts::* event) {
        return std::ranges::count_if(games, [&](const Record& game) { return game.tally.of(kind).*event > 0; });
    };
    CHECK(games_with(&Tally::Counts::entered) >= std::ssize(games) / 3);
    CHECK(games_with(&Tally::Counts::left) >= std::ssize(games) / 3);
    CHECK(games_with(&Tally::Counts::kept) >= std::ssize(games) / 4);
}

/// Each must have made a difference in a quarter of the games.
void check_effects(std::initializer_list<Effect> effects, const std::vector<Record>& games) {
    if (from_environment("PURVIEW_SEED")) return;
    for (const Effect effect : effects) {
        CAPTURE(static_cast<int>(effect));
        CHECK(std::ranges::count_if(games, [&](const Record& game) { return game.tally.has(effect); }) >
              std::ssize(games) / 4);
    }
}

/// Games in which the parts of an object never differ, or never agree again, would not try the engine's exceptions.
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

const std::vector shape_features{Feature::volumes, Feature::reach, Feature::cameras, Feature::queries};

}  // namespace

TEST_CASE("random games in a tiny world", "[sequences]") {
    play_seeds(150, {.identities = 8, .players = 2, .extent = 70, .changes = 8, .featured = 0.3});
}

TEST_CASE("random games with every basic call", "[sequences]") { play_seeds(100, {}); }

TEST_CASE("random games with distance alone", "[sequences]") {
    play_seeds(20, {.identities = 400,
                    .players = 12,
                    .extent = 300,
                    .owned = 0.02,
                    .featured = 0,
                    .all_move = 0.6,
                    .favoured = {Theme::moves, Theme::lives},
                    .only_favoured = true});
}

TEST_CASE("random games in deep hierarchies", "[sequences]") {
    play_seeds(40, {.identities = 60, .extent = 70, .featured = 0.5, .favoured = {Theme::hierarchy, Theme::rules}});
}

TEST_CASE("random games in crowded cells", "[sequences]") {
    play_seeds(12, {.identities = 700,
                    .players = 6,
                    .extent = 70,
                    .ticks = 15,
                    .changes = 60,
                    .owned = 0.01,
                    .featured = 0.05,
                    .all_move = 0.3});
}

TEST_CASE("random games with long quiet stretches", "[sequences]") {
    play_seeds(
        30, {.identities = 50, .players = 6, .extent = 200, .ticks = 300, .changes = 1, .owned = 0.1, .all_move = 0});
}

TEST_CASE("random games with about eight anchors a player", "[sequences]") {
    play_seeds(25, {.identities = 80, .players = 3, .extent = 350, .changes = 6, .favoured = {Theme::owners}});
}

TEST_CASE("random games with hundreds of anchors a player", "[sequences]") {
    play_seeds(8, {.identities = 1'200,
                   .players = 2,
                   .extent = 1'200,
                   .ticks = 15,
                   .owned = 0.5,
                   .featured = 0.05,
                   .all_move = 0.3});
}

TEST_CASE("random games with many evaluates between ticks", "[sequences]") {
    play_seeds(40, {.ticks = 8, .changes = 120, .favoured = {Theme::evaluate}});
}

TEST_CASE("random games with changes undone around an evaluate", "[sequences]") {
    play_seeds(40, {.ticks = 60, .changes = 2, .all_move = 0, .favoured = {Theme::undo}, .only_favoured = true});
}

TEST_CASE("random games whose settings keep changing", "[sequences]") {
    play_seeds(25, {.identities = 80, .extent = 200, .favoured = {Theme::configure}});
}

TEST_CASE("random games with players coming and going", "[sequences]") {
    play_seeds(25, {.identities = 60, .players = 12, .favoured = {Theme::players, Theme::lists}});
}

TEST_CASE("random games far from the origin", "[sequences]") {
    play_seeds(15, {.centre = {3e6F, -1e5F, -4e7F}});
    play_seeds(15, {.extent = 3e5F, .centre = {1e12F, 0, -1e12F}});
}

TEST_CASE("random games among scattered identities", "[sequences]") {
    play_seeds(15, {.identities = 150, .players = 8, .extent = 1e6F, .all_move = 0.5});
}

TEST_CASE("random games with large batches of moves", "[sequences][large]") {
    play_seeds(2, {.identities = 60'000,
                   .players = 12,
                   .extent = 1'500,
                   .ticks = 3,
                   .owned = 0.0005,
                   .featured = 0.05,
                   .all_move = 1,
                   .favoured = {Theme::moves, Theme::lives},
                   .only_favoured = true});
}

TEST_CASE("random games with hundreds of players", "[sequences][large]") {
    play_seeds(3, {.identities = 4'000,
                   .players = 400,
                   .extent = 500,
                   .ticks = 6,
                   .changes = 40,
                   .owned = 0.02,
                   .featured = 0.03,
                   .all_move = 0.7,
                   .favoured = {Theme::moves, Theme::lives, Theme::players, Theme::lists, Theme::evaluate},
                   .only_favoured = true});
}

TEST_CASE("random games with mass despawns", "[sequences][large]") {
    play_seeds(2, {.identities = 12'000,
                   .players = 60,
                   .extent = 700,
                   .ticks = 4,
                   .changes = 2,
                   .owned = 0.005,
                   .featured = 0.05,
                   .all_move = 0.5,
                   .favoured = {Theme::bulk},
                   .only_favoured = true});
}

TEST_CASE("random games with a few features in a tiny world", "[sequences][features]") {
    play_seeds(200,
               {.identities = 8, .players = 3, .extent = 70, .changes = 6, .featured = 0.35, .random_features = 4});
}

TEST_CASE("random games with a few features", "[sequences][features]") {
    play_seeds(60, {.random_features = 2});
    play_seeds(60, {.changes = 5, .random_features = 7});
}

TEST_CASE("random games with all features at once", "[sequences][features]") {
    play_seeds(60, {.changes = 20, .featured = 0.3, .random_features = feature_count});
}

TEST_CASE("random games in an engine that keeps compacting itself", "[sequences][features]") {
    play_seeds(16, {.ticks = 12, .changes = 20, .featured = 0.3, .random_features = feature_count, .compacts = true});
    play_seeds(16, {.ticks = 12, .changes = 4, .random_features = 8, .compacts = true});
}

TEST_CASE("random games that are saved, loaded and handed over as they go", "[sequences][operations]") {
    play_seeds(30, {.ticks = 12, .changes = 20, .featured = 0.3, .random_features = feature_count, .operates = true});
    play_seeds(40, {.identities = 10, .players = 3, .extent = 80, .ticks = 15, .random_features = 8, .operates = true});
}

TEST_CASE("random games that are saved and handed over with prefabs, evaluations and untold changes",
          "[sequences][operations]") {
    Style style{
        .identities = 30, .players = 3, .extent = 80, .ticks = 8, .changes = 30, .featured = 0.45, .operates = true};
    style.favoured = {Theme::evaluate, Theme::hierarchy, Theme::lives};
    style.features = {Feature::parents, Feature::whole_objects, Feature::surviving, Feature::hand_off};
    style.random_features = 4;
    check_effects({Effect::attached, Effect::detached}, play_seeds(30, style));
    style.features = {Feature::budgets, Feature::linger, Feature::tiers, Feature::timed_reveals, Feature::waking};
    style.favoured = {};
    play_prefabs(20, style);
}

TEST_CASE("random games with nested rules", "[sequences][features]") {
    play_seeds(50, {.changes = 5,
                    .featured = 0.4,
                    .favoured = {Theme::rules},
                    .features = {Feature::combining, Feature::groups, Feature::spaces},
                    .random_features = 4});
}

TEST_CASE("random games with passengers and budgets", "[sequences][features]") {
    play_seeds(40, {.identities = 50,
                    .extent = 70,
                    .featured = 0.5,
                    .favoured = {Theme::hierarchy, Theme::lives},
                    .features = {Feature::following, Feature::surviving, Feature::riding, Feature::budgets,
                                 Feature::whole_objects},
                    .random_features = 3});
}

TEST_CASE("random games with a backlog behind the budget", "[sequences][features]") {
    play_seeds(40, {.identities = 90,
                    .extent = 200,
                    .ticks = 12,
                    .changes = 6,
                    .owned = 0.04,
                    .all_move = 0.4,
                    .features = {Feature::budgets, Feature::groups},
                    .random_features = 5});
}

TEST_CASE("random games with features in crowded cells", "[sequences][features]") {
    play_seeds(12, {.identities = 600,
                    .players = 5,
                    .extent = 70,
                    .ticks = 12,
                    .changes = 40,
                    .owned = 0.01,
                    .featured = 0.05,
                    .all_move = 0.3,
                    .random_features = 8});
}

TEST_CASE("random games of small teams", "[sequences][features]") {
    play_seeds(40, {.identities = 60,
                    .players = 8,
                    .extent = 300,
                    .changes = 4,
                    .features = {Feature::shared_vision},
                    .random_features = 4});
}

TEST_CASE("random games of teams with hundreds of anchors", "[sequences][features]") {
    play_seeds(8, {.identities = 900,
                   .players = 6,
                   .extent = 1'000,
                   .ticks = 12,
                   .owned = 0.5,
                   .featured = 0.05,
                   .all_move = 0.3,
                   .features = {Feature::shared_vision},
                   .random_features = 6});
}

TEST_CASE("random games with features and long quiet stretches", "[sequences][features]") {
    play_seeds(40, {.identities = 40,
                    .extent = 150,
                    .ticks = 150,
                    .changes = 1,
                    .owned = 0.1,
                    .all_move = 0,
                    .random_features = 5});
}

TEST_CASE("random games with features and many evaluates", "[sequences][features]") {
    play_seeds(30, {.ticks = 12, .changes = 50, .favoured = {Theme::evaluate}, .random_features = 7});
    play_seeds(30, {.ticks = 50,
                    .changes = 2,
                    .all_move = 0,
                    .favoured = {Theme::undo},
                    .only_favoured = true,
                    .random_features = 5});
}

TEST_CASE("random games with features far from the origin", "[sequences][features]") {
    play_seeds(
        10,
        {.centre = {3e6F, -1e5F, -4e7F}, .features = {Feature::range_scales, Feature::tiers}, .random_features = 4});
}

TEST_CASE("random games with all features and hundreds of players", "[sequences][features][large]") {
    play_seeds(2, {.identities = 3'000,
                   .players = 250,
                   .extent = 500,
                   .ticks = 5,
                   .changes = 40,
                   .owned = 0.02,
                   .featured = 0.03,
                   .all_move = 0.7,
                   .favoured = {Theme::moves, Theme::lives, Theme::players},
                   .only_favoured = true,
                   .random_features = feature_count});
}

TEST_CASE("random games with features and large batches of moves", "[sequences][features][large]") {
    play_seeds(1, {.identities = 40'000,
                   .players = 10,
                   .extent = 1'200,
                   .ticks = 3,
                   .owned = 0.0005,
                   .featured = 0.1,
                   .all_move = 1,
                   .favoured = {Theme::moves, Theme::lives},
                   .only_favoured = true,
                   .features = {Feature::following, Feature::spaces, Feature::range_scales, Feature::waking},
                   .random_features = 5});
}

TEST_CASE("random games with a few prefabs", "[sequences][prefabs]") {
    play_prefabs(60, {.identities = 24, .players = 2, .extent = 80, .changes = 4, .only_favoured = true});
    play_prefabs(80, {.identities = 30, .players = 3, .extent = 80, .changes = 5, .random_features = 4});
}

TEST_CASE("random games with prefabs and all features", "[sequences][prefabs]") {
    Style style{.identities = 60, .ticks = 20, .random_features = feature_count};
    play_prefabs(25, style);
    style.ticks = 14;
    style.compacts = true;
    play_prefabs(8, style);
}

TEST_CASE("random games with prefabs, budgets and hand-offs", "[sequences][prefabs]") {
    play_prefabs(40, {.identities = 70,
                      .players = 3,
                      .extent = 90,
                      .ticks = 20,
                      .changes = 6,
                      .all_move = 0.3,
                      .only_favoured = true,
                      .features = {Feature::budgets, Feature::hand_off, Feature::whole_objects},
                      .random_features = 3});
}

TEST_CASE("random games with prefabs that linger and have tiers", "[sequences][prefabs]") {
    play_prefabs(40, {.identities = 45,
                      .players = 3,
                      .ticks = 20,
                      .changes = 5,
                      .all_move = 0.3,
                      .only_favoured = true,
                      .features = {Feature::linger, Feature::tiers, Feature::timed_reveals, Feature::spaces},
                      .random_features = 2});
}

TEST_CASE("random games with prefabs in squads and rooms", "[sequences][prefabs]") {
    play_prefabs(30, {.identities = 80,
                      .players = 6,
                      .extent = 200,
                      .ticks = 20,
                      .changes = 6,
                      .only_favoured = true,
                      .features = {Feature::shared_vision, Feature::viewpoints, Feature::range_scales, Feature::groups},
                      .random_features = 2});
}

TEST_CASE("random games with prefabs, many evaluates and quiet stretches", "[sequences][prefabs]") {
    Style style{.identities = 40, .players = 3, .ticks = 6, .changes = 40, .all_move = 0, .only_favoured = true};
    style.favoured = {Theme::evaluate, Theme::undo};
    style.random_features = 5;
    play_prefabs(25, style);
    style.ticks = 100;
    style.changes = 1;
    style.favoured = {};
    play_prefabs(20, style);
}

TEST_CASE("random games with prefabs in crowded cells", "[sequences][prefabs]") {
    play_prefabs(6, {.identities = 900,
                     .players = 5,
                     .extent = 70,
                     .ticks = 10,
                     .changes = 40,
                     .owned = 0.05,
                     .all_move = 0.4,
                     .only_favoured = true,
                     .random_features = 5});
}

TEST_CASE("random games with a city of prefabs", "[sequences][prefabs][large]") {
    play_prefabs(2, {.identities = 8'000,
                     .players = 70,
                     .extent = 500,
                     .ticks = 5,
                     .changes = 120,
                     .owned = 0.1,
                     .all_move = 0.8,
                     .only_favoured = true,
                     .features = {Feature::budgets, Feature::hand_off, Feature::tiers},
                     .random_features = 3});
}

TEST_CASE("random games with cones and teams", "[sequences][shooter]") {
    Style style{.identities = 50, .players = 5, .extent = 140, .ticks = 20, .changes = 6, .owned = 0.15};
    style.features = {Feature::cones, Feature::shared_vision, Feature::team_anchors, Feature::viewpoints};
    style.random_features = 3;
    check_effects({Effect::in_cone, Effect::half_angle, Effect::angle_dead_zone, Effect::team_anchor},
                  play_seeds(50, style));
    style.identities = 600;
    style.extent = 600;
    style.ticks = 8;
    style.all_move = 0.4;
    play_seeds(6, style);
    play_seeds(8, {.centre = {3e6F, -1e5F, -4e7F}, .features = {Feature::cones}});
}

TEST_CASE("random games with own anchors, unscaled rules and scaled tiers", "[sequences][shooter]") {
    check_effects({Effect::own_anchors, Effect::unscaled_rule, Effect::own_tiers, Effect::scaled_tiers},
                  play_seeds(50, {.identities = 50,
                                  .players = 5,
                                  .changes = 8,
                                  .owned = 0.15,
                                  .features = {Feature::own_anchors, Feature::unscaled_rules, Feature::scaled_tiers,
                                               Feature::shared_vision, Feature::range_scales, Feature::tiers},
                                  .random_features = 4}));
}

TEST_CASE("random games with links", "[sequences][shooter]") {
    Style style{.extent = 160, .changes = 6, .owned = 0.1, .features = {Feature::links}, .random_features = 4};
    check_effects({Effect::link}, play_seeds(50, style));
    style.favoured = {Theme::evaluate, Theme::hierarchy};
    style.prefabs = true;
    check_effects({Effect::link}, play_seeds(25, style));
}

TEST_CASE("random games with caps", "[sequences][shooter]") {
    Style style{.identities = 50, .extent = 80, .ticks = 20, .changes = 6, .owned = 0.08, .all_move = 0.3};
    style.features = {Feature::caps};
    style.random_features = 3;
    check_effects({Effect::displaced_by_cap}, play_seeds(40, style));
    style.features = {Feature::caps, Feature::budgets, Feature::links, Feature::linger};
    style.favoured = {Theme::evaluate};
    style.prefabs = true;
    check_effects({Effect::displaced_by_cap}, play_seeds(30, style));
    play_seeds(
        6, {.identities = 700, .extent = 70, .ticks = 10, .owned = 0.01, .all_move = 0.5, .features = {Feature::caps}});
}

TEST_CASE("random games with parents in the report and many evaluates", "[sequences][shooter]") {
    Style style{.identities = 24, .players = 3, .extent = 90, .ticks = 12, .changes = 30, .featured = 0.45};
    style.favoured = {Theme::evaluate, Theme::hierarchy, Theme::lives};
    style.features = {Feature::parents, Feature::surviving, Feature::hand_off};
    style.random_features = 3;
    check_effects({Effect::attached, Effect::detached}, play_seeds(60, style));
    style.prefabs = true;
    style.compacts = true;
    check_effects({Effect::attached, Effect::detached}, play_seeds(12, style));
}

TEST_CASE("random games with links, caps and parents in a tiny world", "[sequences][shooter]") {
    Style style{.identities = 8, .players = 2, .extent = 90, .changes = 4, .owned = 0.15, .featured = 0.45};
    style.random_features = 5;
    style.features = {Feature::links, Feature::groups};
    play_seeds(60, style);
    style.features = {Feature::links, Feature::caps, Feature::parents, Feature::wide_evaluate};
    play_seeds(60, style);
}

TEST_CASE("random games with links into and out of a large tree", "[sequences][shooter]") {
    play_seeds(16, {.identities = 140,
                    .players = 3,
                    .ticks = 8,
                    .owned = 0.04,
                    .favoured = {Theme::evaluate},
                    .features = {Feature::links, Feature::parents},
                    .random_features = 4,
                    .in_one_tree = 0.8});
}

TEST_CASE("random games in which rule sets come and go", "[sequences][shooter]") {
    Style style{.ticks = 20, .features = {Feature::rule_set_removal}, .random_features = 5};
    check_effects({Effect::rule_set_removed}, play_seeds(30, style));
    style.compacts = true;
    check_effects({Effect::rule_set_removed}, play_seeds(8, style));
}

TEST_CASE("random games with a shooter's features and long quiet stretches", "[sequences][shooter]") {
    for (const Feature feature :
         {Feature::cones, Feature::links, Feature::team_anchors, Feature::caps, Feature::parents}) {
        play_seeds(
            10, {.ticks = 120, .changes = 1, .owned = 0.1, .all_move = 0, .features = {feature}, .random_features = 1});
    }
}

TEST_CASE("random games with updates", "[sequences][updates]") {
    Style style{.identities = 40, .players = 3, .extent = 80, .ticks = 15, .changes = 6, .owned = 0.1, .all_move = 0.3};
    style.features = {Feature::updates, Feature::tiers};
    style.random_features = 3;
    check_effects({Effect::update_sent, Effect::update_not_due, Effect::update_over_bytes, Effect::update_resent},
                  play_seeds(24, style));
    style.ticks = 8;
    style.changes = 20;
    style.favoured = {Theme::evaluate, Theme::rules};
    style.operates = true;
    check_effects({Effect::update_over_bytes}, play_seeds(12, style));
}

TEST_CASE("random games with updates of prefabs, in crowds and over long waits", "[sequences][updates]") {
    Style style{.identities = 50, .players = 3, .extent = 80, .ticks = 12, .all_move = 0.3, .only_favoured = true};
    style.features = {Feature::updates, Feature::tiers, Feature::budgets};
    style.random_features = 2;
    play_prefabs(16, style);
    style.features = {Feature::updates, Feature::tiers};
    style.identities = 500;
    style.owned = 0.01;
    play_seeds(2, style);
    play_seeds(2, {.identities = 20, .extent = 50, .ticks = 300, .changes = 1, .features = {Feature::updates}});
}

TEST_CASE("random games with occluders", "[sequences][sight]") {
    Style style{.identities = 40, .extent = 100, .ticks = 20, .changes = 6, .owned = 0.12, .all_move = 0.3};
    style.features = {Feature::occluders};
    style.random_features = 3;
    check_effects({Effect::occluded, Effect::eyes, Effect::targets, Effect::occluder_mask}, play_seeds(40, style));
    style.features = {Feature::occluders, Feature::shared_vision, Feature::range_scales, Feature::spaces};
    style.favoured = {Theme::evaluate};
    check_effects({Effect::occluded}, play_seeds(20, style));
    play_seeds(2, {.identities = 500,
                   .extent = 90,
                   .ticks = 8,
                   .owned = 0.02,
                   .all_move = 0.5,
                   .features = {Feature::occluders}});
    play_seeds(6, {.centre = {3e6F, -1e5F, -4e7F}, .features = {Feature::occluders}});
    play_seeds(4, {.extent = 3e5F, .centre = {1e12F, 0, -1e12F}, .features = {Feature::occluders}});
}

TEST_CASE("random games with raycasts", "[sequences][sight]") {
    Style style{.identities = 40, .players = 5, .ticks = 20, .changes = 6, .owned = 0.12};
    style.features = {Feature::raycasts, Feature::shared_vision, Feature::viewpoints};
    style.random_features = 3;
    check_effects({Effect::blocked_by_raycast}, play_seeds(30, style));
    style = {.identities = 30,
             .players = 3,
             .extent = 60,
             .changes = 5,
             .features = {Feature::raycasts, Feature::occluders}};
    style.operates = true;
    play_prefabs(20, style);
}

TEST_CASE("random games with line of sight and long quiet stretches", "[sequences][sight]") {
    Style style{.identities = 60,
                .players = 6,
                .extent = 250,
                .ticks = 140,
                .changes = 1,
                .owned = 0.05,
                .all_move = 0,
                .only_favoured = true};
    style.random_features = 1;
    for (const Feature feature : {Feature::occluders, Feature::raycasts}) {
        style.features = {feature};
        play_seeds(10, style);
    }
}

TEST_CASE("random games with trigger volumes", "[sequences][shapes]") {
    check_exercised(RuleKind::volume, play_seeds(40, {.features = {Feature::volumes}, .random_features = 2}));
}

TEST_CASE("random games with reach networks", "[sequences][shapes]") {
    check_exercised(RuleKind::reach, play_seeds(40, {.features = {Feature::reach}, .random_features = 2}));
}

TEST_CASE("random games with cameras", "[sequences][shapes]") {
    check_exercised(
        RuleKind::camera,
        play_seeds(40, {.identities = 40, .owned = 0.06, .features = {Feature::cameras}, .random_features = 2}));
}

TEST_CASE("random games with queries", "[sequences][shapes]") {
    play_seeds(25, {.identities = 60, .extent = 300, .features = {Feature::queries}, .random_features = 3});
    play_seeds(5, {.identities = 150, .extent = 1e6F, .all_move = 0.5, .features = {Feature::queries, Feature::reach}});
}

TEST_CASE("random games with all shapes in a tiny world", "[sequences][shapes]") {
    play_seeds(80, {.identities = 8,
                    .players = 3,
                    .extent = 70,
                    .changes = 6,
                    .featured = 0.35,
                    .features = shape_features,
                    .random_features = 5});
}

TEST_CASE("random games with shapes and long quiet stretches", "[sequences][shapes]") {
    play_seeds(20,
               {.extent = 200, .ticks = 120, .changes = 1, .owned = 0.1, .all_move = 0, .features = shape_features});
}

TEST_CASE("random games with shapes in crowded cells, among many anchors, and far out", "[sequences][shapes]") {
    Style style{.identities = 500, .extent = 90, .ticks = 8, .changes = 30, .owned = 0.01, .featured = 0.05};
    style.features = shape_features;
    style.random_features = 2;
    play_seeds(5, style);
    style.extent = 800;
    style.owned = 0.3;
    play_seeds(4, style);
    play_seeds(8, {.centre = {3e6F, -1e5F, -4e7F}, .features = shape_features});
    play_seeds(5, {.extent = 3e5F, .centre = {1e12F, 0, -1e12F}, .features = shape_features});
}

TEST_CASE("random games with shapes in a wide world", "[sequences][shapes][large]") {
    play_seeds(2, {.identities = 5'000,
                   .players = 80,
                   .extent = 1'500,
                   .ticks = 5,
                   .changes = 30,
                   .owned = 0.005,
                   .featured = 0.03,
                   .all_move = 0.6,
                   .favoured = {Theme::moves, Theme::lives},
                   .only_favoured = true,
                   .features = {Feature::volumes, Feature::reach, Feature::queries}});
}

}  // namespace purview::test
