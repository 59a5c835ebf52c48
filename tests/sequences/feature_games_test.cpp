// Features such as groups, budgets and snapshots, alone and together.
#include "tests/sequences/games.hpp"

namespace purview::test {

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

}  // namespace purview::test
