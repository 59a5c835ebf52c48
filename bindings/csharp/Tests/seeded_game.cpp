// The game of SeededGame.cs, call for call, on the C++ interface.
#include <cstdio>
#include <vector>

#include "bench/scene/digest.hpp"
#include "bench/scene/random.hpp"
#include "purview/purview.hpp"

namespace purview {
namespace {

class SeededGame {
public:
    void play() {
        set_up();
        for (unsigned tick = 0; tick < ticks; ++tick) step();
        std::printf("digest %s of %zu events\n", digest_.text().c_str(), events_);
    }

private:
    static constexpr unsigned objects = 4'000, players = 200, ticks = 150, teams = 50;

    void set_up() {
        const CustomRule fog{[](PlayerId player, IdentityId id, bool was_seen) {
            return was_seen || (player.value + id.value) % 3 != 0;
        }};
        const RuleSet rules{
            .rules = {AllOfRule{{DistanceRule{30, 5, ~4U, Axes::xz}, fog}}, SameGroupRule{}, VolumeRule{2}},
            .linger = 2,
            .tiers = {{10, 1}, {20, 2}}};
        engine_.set_default_rule_set(engine_.add_rule_set(rules).value()).check();
        engine_.set_report_options({.objects = true, .waking = true}).check();
        for (unsigned i = 0; i < players; ++i) {
            engine_.add_player({i}).check();
            engine_.join_group({i % teams}, PlayerId{i}, {.lends = i % 7 != 0}).check();
            if (i % 5 == 0) engine_.set_budget({i}, 3).check();
        }
        engine_.share_vision({1}, true).check();
        for (unsigned i = 0; i < objects; ++i) spawn(i);
    }

    void spawn(unsigned i) {
        ids_[i] = {i};
        positions_[i].x = random_.within(400);
        positions_[i].y = random_.within(10);
        positions_[i].z = random_.within(400);
        const auto owner = i < players ? std::optional{PlayerId{i}} : std::nullopt;
        engine_.spawn(ids_[i], {.position = positions_[i], .layer = static_cast<int>(i % 9), .owner = owner}).check();
        if (i % 4 == 0) engine_.spawn_component({objects + i}, ids_[i]).check();
        if (i % 97 == 0) engine_.join_group({i % teams}, ids_[i]).check();
        if (i % 50 == 0) engine_.set_volumes(ids_[i], {BoxVolume{{}, {90, 20, 8}, {0, 1, 0, 3}}}).check();
    }

    void step() {
        for (Vec3& position : positions_) {
            position.x += random_.within(3);
            position.z += random_.within(3);
        }
        engine_.set_positions(ids_, positions_).check();

        const unsigned reborn = random_.below(objects);
        engine_.despawn(ids_[reborn]).check();
        spawn(reborn);
        add(engine_.evaluate(ids_[reborn]));

        const IdentityId listed = ids_[random_.below(objects)];
        engine_.whitelist(listed, {random_.below(players)}, {.tree = true, .ticks = 4}).check();
        engine_.blacklist(listed, {random_.below(players)}).check();
        add(engine_.tick());
    }

    void add(const Report& report) {
        report.status().check();
        digest_.add(report);
        for (const PlayerDelta& delta : report) events_ += delta.exited.size() + delta.entered.size();
    }

    Engine engine_ = Engine::create({.threads = 1}).value();
    bench::Random random_{2024};
    bench::Digest digest_;
    std::size_t events_ = 0;
    std::vector<IdentityId> ids_ = std::vector<IdentityId>(objects);
    std::vector<Vec3> positions_ = std::vector<Vec3>(objects);
};

}  // namespace
}  // namespace purview

int main() {  // NOLINT(bugprone-exception-escape): a refusal should end the test
    purview::SeededGame{}.play();
}
