// What updates promise a game, checked from its side and without the reference.
#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <random>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {
namespace {

/// A server whose objects have four fields, and which sends only those that changed after `since`. Entries and exits
/// are reliable. A packet of updates is known to be lost three ticks after it was sent.
class LossyMatch {
public:
    static constexpr std::uint64_t objects = 150, players = 4;
    static constexpr Bandwidth bandwidth{.bytes = 120, .entry_bytes = 70};

    LossyMatch(std::uint64_t seed, unsigned percent_lost) : random_{seed}, percent_lost_{percent_lost} {
        const RuleSet nearby{.rules = {DistanceRule{}}, .tiers = {{10, 1}, {20, 1}}, .pace = {{1, 9}, {2, 3}, {4, 1}}};
        engine_.set_default_rule_set(engine_.add_rule_set(nearby).value()).check();
        for (std::uint64_t player = 0; player < players; ++player) {
            engine_.add_player({player}).check();
            engine_.set_bandwidth({player}, bandwidth).check();
            engine_.set_viewpoint({player}, {}, {.position = place()}).check();
        }
        for (std::uint64_t id = 0; id < objects; ++id) {
            const std::uint32_t size = id % 25 == 0 ? 200 : 4 + below(20);
            engine_.spawn({id}, {.position = place(), .traffic = {1 + below(8), size, size + 5, below(3)}}).check();
        }
    }

    void change_some() {
        for (int count = 0; count < 20; ++count) {
            const IdentityId id{below(objects)};
            changed_on_[id][below(4)] = tick_ + 1;
            engine_.mark_changed({&id, 1}).check();
        }
        engine_.set_position({below(objects)}, place()).check();
    }

    /// Returns whether anything was sent, or is on its way back.
    bool tick() {
        for (; !lost_.empty() && lost_.front().tick + 3 <= tick_; lost_.pop_front())
            engine_.resend(lost_.front().player, lost_.front().updates).check();
        ++tick_;
        const Report report = engine_.tick().checked();
        for (const PlayerDelta& delta : report) {
            count_bytes(delta);
            deliver(delta);
        }
        return !report.empty() || !lost_.empty();
    }

    /// Until four quiet ticks in a row, which is the longest interval.
    void settle() {
        for (int quiet = 0; quiet < 4 && tick_ < 10'000;) quiet = tick() ? 0 : quiet + 1;
    }

    std::size_t stale_copies() {
        std::size_t count = 0;
        for (const auto& [player, copies] : clients_) {
            REQUIRE(copies.size() == engine_.visible(player).size());
            for (const auto& [id, fields] : copies) count += fields != changed_on_[id] ? 1 : 0;
        }
        return count;
    }

    std::size_t oversized = 0, overruns = 0, packets_lost = 0;

private:
    /// A field's value is the tick on which it changed.
    using Fields = std::array<std::uint64_t, 4>;
    struct Packet {
        std::uint64_t tick = 0;
        PlayerId player;
        std::vector<Update> updates;
    };

    std::uint32_t below(std::uint64_t bound) { return static_cast<std::uint32_t>(random_() % bound); }
    Vec3 place() { return {static_cast<float>(below(70)), 0, static_cast<float>(below(70))}; }

    void count_bytes(const PlayerDelta& delta) {
        std::uint32_t entries = 0, updates = 0;
        for (const IdentityId id : delta.entered) entries += engine_.describe(id).value().traffic.spawn_bytes;
        for (const Update& one : delta.updates) updates += engine_.describe(one.id).value().traffic.update_bytes;
        if (entries + updates > bandwidth.bytes)
            ++(delta.entered.size() + delta.updates.size() == 1 ? oversized : overruns);
        if (entries > bandwidth.entry_bytes && delta.entered.size() > 1) ++overruns;
    }

    void deliver(const PlayerDelta& delta) {
        std::map<IdentityId, Fields>& copies = clients_[delta.player];
        for (const IdentityId id : delta.exited) copies.erase(id);
        for (const IdentityId id : delta.entered) copies[id] = changed_on_[id];
        if (!delta.updates.empty() && below(100) < percent_lost_) {
            lost_.push_back({tick_, delta.player, {delta.updates.begin(), delta.updates.end()}});
            ++packets_lost;
            return;
        }
        for (const auto [id, since] : delta.updates) {
            for (std::size_t field = 0; field < Fields{}.size(); ++field) {
                if (changed_on_[id][field] > since) copies.at(id)[field] = changed_on_[id][field];
            }
        }
    }

    Engine engine_ = Engine::create().value();
    std::mt19937_64 random_;
    unsigned percent_lost_;
    std::uint64_t tick_ = 0;
    std::map<IdentityId, Fields> changed_on_;
    std::map<PlayerId, std::map<IdentityId, Fields>> clients_;
    std::deque<Packet> lost_;
};

}  // namespace

TEST_CASE("no player's bytes are exceeded, but by one oversized item alone", "[updates]") {
    LossyMatch match{GENERATE(1U, 2U), 0};
    for (int tick = 0; tick < 150; ++tick) {
        match.change_some();
        match.tick();
    }
    CHECK(match.oversized > 0);
    CHECK(match.overruns == 0);
}

TEST_CASE("with a fifth of the packets lost and resent, every client ends with the server's state", "[updates]") {
    LossyMatch match{GENERATE(1U, 2U, 3U), 20};
    for (int tick = 0; tick < 100; ++tick) {
        match.change_some();
        match.tick();
    }
    CHECK(match.stale_copies() > 0);
    match.settle();
    CHECK(match.packets_lost > 40);
    CHECK(match.stale_copies() == 0);
}

TEST_CASE_METHOD(Game, "what is marked is sent in the end, however heavy its rivals", "[updates]") {
    const std::uint32_t weight = GENERATE(2U, 300U, 2'000U);
    std::vector<IdentityId> rivals{{1}, {2}, {3}};
    for (const IdentityId id : rivals) spawn(id.value, {.traffic = {.weight = weight}});
    spawn(7, {.traffic = {.update_bytes = 50}});
    tick();
    engine.set_bandwidth(player, {.bytes = 1}).check();
    engine.mark_changed(std::array{IdentityId{7}}).check();

    // The rivals take turns, so the best of them always scores three times its weight.
    std::uint32_t waited = 0;
    for (bool is_sent = false; !is_sent && waited < 10 * weight; ++waited) {
        engine.mark_changed(rivals).check();
        is_sent = engine.tick()[0].updates[0].id.value == 7;
    }
    CHECK(waited == (3 * weight) + 1);
}

}  // namespace purview::test
