// The basic calls: distance, lists, hierarchies and evaluations.
#include "tests/sequences/games.hpp"

namespace purview::test {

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

}  // namespace purview::test
