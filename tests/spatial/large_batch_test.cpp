// A large batch is sorted into bins. It must do what its entries do one by one, and backwards.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/cpu_targets.hpp"
#include "tests/support/game.hpp"

namespace purview::test {
namespace {

class Twins {
public:
    static constexpr std::size_t count = 9'001;

    explicit Twins(Engine engine) : forwards_{std::move(engine)} {
        for (std::uint64_t nth = 0; nth < count; ++nth) {
            ids.push_back({(nth + 1) * 0x9E3779B97F4A7C15});
            positions.push_back({draw(100), draw(2), draw(100)});
            on_both([&](Game& game) {
                nth % 900 == 0 ? game.join({2 + nth}, ids.back(), positions.back())
                               : game.spawn(ids.back().value, {.position = positions.back()});
            });
        }
    }

    void on_both(auto call) {
        call(forwards_);
        call(backwards_);
    }

    void walk(float distance) {
        for (Vec3& position : positions) position = {position.x + draw(distance), draw(2), position.z + draw(distance)};
    }

    /// Sends the entries from `begin` to `end` and ticks. Returns the bad entries.
    std::string send(std::size_t begin = 0, std::size_t end = count) {
        std::vector<IdentityId> some{ids.data() + begin, ids.data() + end};
        std::vector<Vec3> to{positions.data() + begin, positions.data() + end};
        // Unaligned, and with nothing after it.
        std::vector<std::byte> packet(1 + (to.size() * sizeof(Vec3)));
        std::memcpy(&packet[1], to.data(), packet.size() - 1);
        const BatchStatus status = forwards_.engine.set_positions(some, {.first = &packet[1], .stride = sizeof(Vec3)});
        bool all_ok = true;
        for (std::size_t nth = some.size(); nth-- > 0;)
            all_ok = backwards_.engine.set_position(some[nth], to[nth]).ok() && all_ok;
        CHECK(all_ok == status.ok());

        CHECK(places_in(forwards_) == places_in(backwards_));
        CHECK((deltas = forwards_.tick()) == backwards_.tick());
        return show(status.bad_entries());
    }

    std::vector<IdentityId> ids;
    std::vector<Vec3> positions;
    std::string deltas;

private:
    float draw(float most) { return std::uniform_real_distribution{-most, most}(random_); }

    [[nodiscard]] static std::vector<float> places_in(const Game& game) {
        std::vector<float> places;
        for (const std::vector<IdentityId> all = game.engine.identities().value(); const IdentityId id : all) {
            const Vec3 at = game.engine.describe(id).value().position;
            places.insert(places.end(), {at.x, at.y, at.z});
        }
        return places;
    }

    Game forwards_, backwards_;
    std::mt19937 random_{7};
};

struct OnTwoThreads : Twins {
    OnTwoThreads() : Twins{Engine::create({.threads = 2}).value()} { send(); }
};

}  // namespace

TEST_CASE("a large batch moves its entries and no others, on each instruction set") {
    for (const std::string& target : cpu_targets()) {
        CAPTURE(target);
        Twins twins{engine_on(target, {.threads = 2})};
        for (const std::size_t left_out : {0U, 1U, 400U}) {
            for (const float distance : {0.5F, 60.0F}) {
                twins.walk(distance);
                CHECK(twins.send(left_out, Twins::count - left_out) == "[]");
                CHECK(twins.deltas != no_change);
            }
        }
    }
}

TEST_CASE_METHOD(OnTwoThreads, "a large batch wakes the players when only others move, or only their anchors") {
    const std::size_t begin = GENERATE(0U, 1U);
    for (std::size_t nth = begin; nth < count; nth += begin == 0 ? 900 : 3) positions[nth].x *= 0.97F;
    send();
    CHECK(deltas != no_change);
}

TEST_CASE_METHOD(OnTwoThreads, "a large batch skips its bad entries") {
    walk(3);
    SECTION("illegal positions") {
        positions[17].y = std::numeric_limits<float>::quiet_NaN();
        positions[2'000].z = 1e13F;
        CHECK(send() == "[17: invalid_argument, 2000: invalid_argument]");
    }
    SECTION("an id that was never spawned") {
        ids[1'500] = {5};
        CHECK(send() == "[1500: unknown_identity]");
    }
    SECTION("an id that is gone") {
        on_both([&](Game& game) { game.despawn(ids[1'500].value); });
        CHECK(send(0, count - 2) == "[1500: unknown_identity]");
    }
}

TEST_CASE_METHOD(OnTwoThreads, "in a large batch too, a follower moves with its parent") {
    on_both([&](Game& game) { game.engine.set_parent(ids[2'000], ids[10], {.follows_parent = true}).check(); });
    walk(3);
    CHECK(send() == "[]");
}

TEST_CASE("of many moves of one object the last counts, however they are sent") {
    constexpr std::uint64_t objects = 3'000;
    const bool one_by_one = GENERATE(false, true);
    Game game{Engine::create({.threads = 2}).value()};
    std::vector<IdentityId> ids;
    std::vector<Vec3> positions;
    for (std::uint64_t nth = 0; nth < objects; ++nth)
        game.spawn(1'000 + nth, {.position = {100, 0, static_cast<float>(nth)}});
    CHECK(game.tick() == no_change);
    for (const float x : {1.0F, 50.0F}) {
        for (std::uint64_t nth = 0; nth < objects; ++nth) {
            ids.push_back({1'000 + nth});
            positions.push_back({x, 0, static_cast<float>(nth)});
        }
    }
    positions.back() = {2, 0, 0};
    for (std::size_t nth = 0; one_by_one && nth < ids.size(); ++nth) game.move(ids[nth].value, positions[nth]);
    if (!one_by_one) game.engine.set_positions(ids, positions).check();
    CHECK(game.tick() == "1: entered [3999]");
    CHECK(game.engine.describe(IdentityId{1'007}).value().position == Vec3{50, 0, 7});
}

}  // namespace purview::test
