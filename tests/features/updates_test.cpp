// Updates: which of what has changed a player gets, and when.
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "record/snapshot.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {
namespace {

struct Sending : Game {
    void mark(const std::vector<IdentityId>& ids) { engine.mark_changed(ids).check(); }
    void limit(const Bandwidth& bandwidth) { engine.set_bandwidth(player, bandwidth).check(); }
    Explanation why(std::uint64_t id) { return engine.explain(player, {id}).value(); }

    /// Sets the clock forward, as if nothing had happened for so long.
    void skip(std::uint64_t ticks) {
        const record::Bytes saved = engine.save().value();
        record::SnapshotReader reader{saved, record::Contents::engine};
        record::SnapshotWriter writer{record::Contents::engine};
        while (std::optional<record::Record> next = reader.next()) {
            if (auto* clock = std::get_if<record::saved::Clock>(&*next)) clock->ticks += ticks;
            if (auto* view = std::get_if<record::saved::View>(&*next)) {
                for (std::uint64_t& age : view->ages) age += ticks;
                for (std::uint64_t& wait : view->waits) wait += wait != 0 ? ticks : 0;
            }
            writer.add(std::move(*next));
        }
        engine.load(std::move(writer).finish()).check();
    }
};

}  // namespace

TEST_CASE_METHOD(Sending, "a mark is for what is seen before and after the tick, and a move is no mark", "[updates]") {
    spawn(7);
    spawn(8);
    mark({{7}});
    CHECK(tick() == "1: entered [7, 8]");
    CHECK(tick_after_move(7, {1, 0, 0}) == no_change);
    mark({{7}, {8}, {7}});
    CHECK(tick_after_move(8, {99, 0, 0}) == "1: exited [8] updates [7 since 2]");
    CHECK(tick() == no_change);
    CHECK(engine.stats().players_woken == 0);
}

TEST_CASE_METHOD(Sending, "what is seen when updates are first used counts as sent on the last tick", "[updates]") {
    tick();
    CHECK(!why(100).update);
    mark({avatar});
    CHECK(tick() == "1: updates [100 since 2]");
}

TEST_CASE_METHOD(Sending, "an enemy of a lower rank enters before 500 items of loot", "[updates]") {
    for (std::uint64_t id = 1'000; id < 1'500; ++id) spawn(id, {.position = {1, 0, 0}, .traffic = {.rank = 1}});
    spawn(7, {.position = {29, 0, 0}});
    engine.set_budget(player, 2).check();
    CHECK(tick() == "1: entered [7, 1000]");
}

TEST_CASE_METHOD(Sending, "entries stop at the first that does not fit, and leave updates the rest", "[updates]") {
    limit({.bytes = 10, .entry_bytes = 6, .exit_bytes = 9});
    spawn(7, {.position = {1, 0, 0}, .traffic = {.spawn_bytes = 4}});
    spawn(8, {.position = {2, 0, 0}, .traffic = {.spawn_bytes = 50}});
    spawn(9, {.position = {3, 0, 0}, .traffic = {.update_bytes = 30}});
    mark({avatar});
    CHECK(tick() == "1: entered [7] updates [100 since 1]");
    mark({avatar});
    CHECK(tick() == "1: entered [8]");
    CHECK(tick() == "1: entered [9] updates [100 since 2]");
    mark({{9}, avatar});
    CHECK(tick() == "1: updates [9 since 4]");
    mark({{7}});
    despawn(8);
    CHECK(tick() == "1: despawned [8] updates [100 since 4]");
}

TEST_CASE_METHOD(Sending, "explain says why an update waits", "[updates]") {
    use({.rules = {DistanceRule{}}, .tiers = {{10, 0}}, .pace = {{1, 4}, {3, 1}}});
    spawn(7, {.position = {20, 0, 0}});
    tick();
    limit({.bytes = 1});
    mark({{7}});
    CHECK(why(7).update.value().wait == UpdateWait::next_tick);
    CHECK(tick() == no_change);
    CHECK(why(7).sentence.ends_with("its tier's interval makes it due on tick 5."));
    tick();
    mark({avatar});
    CHECK(tick() == "1: updates [100 since 1]");
    CHECK(why(7).update.value() == UpdateState{UpdateWait::bandwidth, 2, 3, 1, 3, 1});
    CHECK(why(7).sentence.ends_with("it did not fit into the player's bytes."));
    CHECK(tick() == "1: updates [7 since 2]");
}

TEST_CASE_METHOD(Sending, "the parts of an object differ in updates without an exception", "[updates]") {
    spawn(7);
    attach(8, 7, {.traffic = {.weight = 2}});
    spawn(9, {.parent = IdentityId{7}});
    tick();
    limit({.bytes = 1});
    CHECK(engine.set_focus(player, {9}, 5).value());
    mark({{7}, {8}, {9}});
    for (const std::string id : {"9", "8", "7"}) CHECK(tick() == "1: updates [" + id + " since 2]");
    CHECK(engine.stats().exceptions_begun == 0);
}

TEST_CASE_METHOD(Sending, "no tick count wraps, and no score overflows", "[updates]") {
    constexpr std::uint64_t years = std::uint64_t{1} << 36U;
    use({.rules = {DistanceRule{}}, .pace = {{1, 65'535}}});
    spawn(5, {.traffic = {.weight = 65'535}});
    spawn(6, {.traffic = {.weight = 65'535}});
    // Cut to 64 bits, the scores of these two would come in the other order.
    spawn(7, {.traffic = {.weight = 32'704}});
    spawn(8, {.traffic = {.weight = 32'768}});
    tick();
    for (const std::uint64_t id : {5, 6, 7, 8}) engine.set_focus(player, {id}, 128).check();
    limit({.bytes = 0});
    mark({{5}, {7}, {8}});
    CHECK(tick() == "1: updates [5 since 2]");
    skip(years);
    mark({{6}});
    CHECK(tick() == "1: updates [8 since 2]");
    CHECK(why(6).update.value().pending_from == years + 4);
    CHECK(tick() == "1: updates [7 since 2]");
    mark({{8}});
    CHECK(tick() == "1: updates [6 since 2]");
    CHECK(tick() == "1: updates [8 since " + show(years + 4) + "]");
}

TEST_CASE_METHOD(Sending, "a tree and a player take their updates to an engine with another clock", "[updates]") {
    spawn(7, {.traffic = {.weight = 3, .update_bytes = 2}});
    attach(8, 7);
    tick();
    limit({.bytes = 1});
    engine.set_focus(player, {8}, 2).check();
    mark({{7}, {8}});
    CHECK(tick() == "1: updates [7 since 2]");
    mark({{7}});

    Sending other;
    for (int ticks = 1; ticks < 13; ++ticks) other.tick();
    other.engine.import_tree(engine.export_tree({7}).value()).check();
    other.engine.import_player(player, engine.export_player(player).value()).check();
    CHECK(other.tick() == "1: updates [8 since 12]");
    CHECK(other.tick() == "1: updates [7 since 13]");
}

TEST_CASE_METHOD(Sending, "bad settings for updates are refused by name", "[updates]") {
    CHECK(engine.set_traffic(avatar, {.weight = 0}).message() ==
          "identity 100: a weight must be from 1 to 65535, not 0");
    CHECK(engine.spawn({7}, {.traffic = {.rank = 256}}).message() ==
          "identity 7: a rank must be from 0 to 255, not 256");
    CHECK(engine.set_focus(player, avatar, 0).message() == "identity 100: a focus must be from 1 to 255, not 0");
    CHECK(engine.add_rule_set({.pace = {{}, {0, 1}}}).message() == "pace[1]: an interval must be at least 1 tick");
    CHECK(engine.add_rule_set({.pace = std::vector<Pace>(9)}).code() == StatusCode::limit_exceeded);
    CHECK(engine.mark_changed(std::vector<IdentityId>{{7}, avatar}).bad_entries().size() == 1);
    CHECK(tick() == "1: updates [100 since 1]");
}

}  // namespace purview::test
