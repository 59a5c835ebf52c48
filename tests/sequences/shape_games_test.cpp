// Volumes, reach networks, cameras and queries.
#include "tests/sequences/games.hpp"

namespace purview::test {
namespace {

const std::vector shape_features{Feature::volumes, Feature::reach, Feature::cameras, Feature::queries};

}  // namespace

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
