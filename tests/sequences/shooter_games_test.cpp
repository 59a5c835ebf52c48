// Cones, links, caps, updates and line of sight.
#include "tests/sequences/games.hpp"

namespace purview::test {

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

}  // namespace purview::test
