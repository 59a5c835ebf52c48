// Objects with components and gear.
#include "tests/sequences/games.hpp"

namespace purview::test {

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

}  // namespace purview::test
