// One camera follows the players on a couch as they spread out, join and leave, and the screen is told what to show.
#include <array>
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <purview/purview.hpp>
#include <string>
#include <string_view>

namespace {

using purview::IdentityId;
using purview::PlayerId;

// A thing's id is its index, and a player has the id of its avatar.
constexpr std::array<std::string_view, 7> names{"Ann", "Bob", "Cat", "well", "mill", "tower", "cave"};
enum Thing : std::uint8_t { ann, bob, cat, well, mill, tower, cave };

constexpr purview::GroupId couch{1};
/// A player without an avatar: it sees what the camera does, and does not pull on it.
constexpr PlayerId screen{100};

class Game {
public:
    Game() {
        engine_.set_default_rule_set(engine_.add_rule_set({.rules = {purview::CameraRule{}}}).value()).check();
        engine_.set_camera(couch, purview::Camera{.viewport = {32, 18}, .padding = 2, .smoothing = 0.5F}).check();
        engine_.add_player(screen).check();
        engine_.join_group(couch, screen, {.lends = false}).check();

        engine_.spawn(IdentityId{well}, {.position = {5, 0, 0}}).check();
        engine_.spawn(IdentityId{mill}, {.position = {-25, 5, 0}}).check();
        engine_.spawn(IdentityId{tower}, {.position = {0, 40, 0}}).check();
        engine_.spawn(IdentityId{cave}, {.position = {44, -4, 0}}).check();
    }

    void join(Thing who, purview::Vec3 position) {
        engine_.add_player(PlayerId{who}).check();
        engine_.spawn(IdentityId{who}, {.position = position, .owner = PlayerId{who}}).check();
        engine_.join_group(couch, PlayerId{who}).check();
    }
    void move(Thing who, purview::Vec3 position) { engine_.set_position(IdentityId{who}, position).check(); }
    void leave(Thing who) { engine_.remove_player(PlayerId{who}, {.despawn_owned = true}).check(); }

    /// Prints the frame, and what came into it (+) and left it (-).
    void tick(std::string_view event = "") {
        std::string changes;
        for (const purview::PlayerDelta& delta : engine_.tick().checked()) {
            if (delta.player != screen) continue;
            for (const IdentityId id : delta.exited) changes.append(" -").append(names.at(id.value));
            for (const IdentityId id : delta.entered) changes.append(" +").append(names.at(id.value));
        }
        const purview::CameraFrame frame = engine_.camera(couch).value();
        std::cout << std::left << std::setw(16) << event << std::right << std::fixed << std::setprecision(0)
                  << std::setw(4) << frame.center.x << std::setw(4) << frame.center.y << std::setprecision(3)
                  << std::setw(8) << frame.zoom << std::setw(8) << frame.target_zoom << (changes.empty() ? "" : " ")
                  << changes << '\n';
    }

private:
    purview::Engine engine_ = purview::Engine::create().value();
};

}  // namespace

int main() {
    Game game;
    std::cout << "event              x   y    zoom  target  on screen\n";

    game.join(ann, {0, 0, 0});
    game.tick("Ann joins");
    game.join(bob, {8, 0, 0});
    game.tick("Bob joins");

    game.move(ann, {-30, 0, 0});
    game.move(bob, {30, 0, 0});
    game.tick("they spread out");
    game.tick();

    game.join(cat, {0, 51, 0});
    game.tick("Cat joins");
    game.tick();

    game.leave(cat);
    game.tick("Cat leaves");
    game.leave(ann);
    game.tick("Ann leaves");
    game.tick();
    game.tick();

    game.leave(bob);
    game.tick("Bob leaves");
}
