// Snapshots and hand-offs, by example. The random games hold them to the reference.
#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "record/snapshot.hpp"
#include "tests/record/folder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/game.hpp"

namespace purview::test {
namespace {

bool says(const Status& status, StatusCode code, std::string_view words) {
    UNSCOPED_INFO(status.message());
    return status.code() == code && status.message().find(words) != std::string_view::npos;
}

bool is_refused_as(const Status& status, std::string_view words) {
    return says(status, StatusCode::invalid_argument, words);
}

/// 1 is in its dead zone, 2 in a tier's, 3 lingers, 4 has a timed entry, 5 is despawned, and 6 and 7 wait for the
/// budget.
struct MidGame : Game {
    MidGame() {
        use({.rules = {DistanceRule{}}, .linger = 2, .tiers = {{10, 3}}});
        for (std::uint64_t id = 1; id <= 5; ++id) spawn(id, {.position = {id == 4 ? 90.0F : 5.0F, 0, 0}});
        engine.whitelist({4}, player, {.ticks = 3}).check();
        tick();
        move(1, {33, 0, 0});
        move(2, {12, 0, 0});
        move(3, {50, 0, 0});
        spawn(6, {.position = {1, 0, 0}});
        spawn(7, {.position = {2, 0, 0}});
        engine.set_budget(player, 0).check();
        tick();
        engine.set_budget(player, 1).check();
        despawn(5);
    }

    static void check_sequel(Engine& other) {
        CHECK(other.explain(player, {7}).value().reason == Reason::over_budget);
        CHECK(show(other.tick()) == "1: despawned [5] entered [6] tiers [6: 0]");
        CHECK(show(other.tick()) == "1: exited [3] entered [7] tiers [7: 0]");
        CHECK(show(other.tick()) == no_change);
        CHECK(show(other.tick()) == "1: exited [4]");
        CHECK(other.tier(player, {1}) == 1U);
        CHECK(other.tier(player, {2}) == 0U);
    }
};

/// With a right checksum.
std::vector<std::byte> forge(record::Contents contents, const std::vector<record::Record>& records) {
    record::SnapshotWriter writer{contents};
    for (const record::Record& one : records) writer.add(one);
    return std::move(writer).finish();
}

}  // namespace

TEST_CASE_METHOD(MidGame, "a loaded engine goes on as the saved one does") {
    Engine other = Engine::create({.cell_size = 3}).value();
    other.load(engine.save().value()).check();
    CHECK(other.stats().ticks == 3);
    CHECK(other.config().cell_size == 3);
    CHECK(other.add_rule_set({}).value() == RuleSetId{4});
    check_sequel(other);
    check_sequel(engine);
}

TEST_CASE_METHOD(MidGame, "a player and its trees are handed to another engine, and lose nothing") {
    Game other;
    other.use(engine.rule_set(nearby).value());
    other.engine.remove_player(player, {.despawn_owned = true}).check();
    const std::vector<std::byte> own = engine.export_tree(avatar).value();
    CHECK(other.engine.import_tree(own).code() == StatusCode::unknown_player);
    for (const std::uint64_t id : {1, 2, 3, 4, 6, 7})
        other.engine.import_tree(engine.export_tree({id}).value()).check();
    other.engine.add_player(player).check();
    CHECK(show(other.engine.import_tree(own)) == "[100]");
    other.engine.import_player(player, engine.export_player(player).value()).check();
    check_sequel(other.engine);
}

TEST_CASE_METHOD(Game, "a player may get another id, and what the new engine lacks exits children first") {
    spawn(9);
    spawn(3, {.parent = IdentityId{9}});
    tick();
    Engine other = Engine::create().value();
    other.spawn(avatar).check();
    other.import_player({2}, engine.export_player(player).value()).check();
    CHECK(show(other.tick()) == "2: despawned [3, 9]");
}

TEST_CASE_METHOD(Game, "a tree that is refused halfway leaves nothing behind") {
    spawn(1);
    spawn(2, {.parent = IdentityId{1}, .survives_parent = true});
    attach(3, 2);
    const std::vector<std::byte> tree = engine.export_tree({1}).value();
    Game other;
    other.spawn(3, {.rule_set = hidden});
    CHECK(other.engine.import_tree(tree).code() == StatusCode::duplicate_id);
    CHECK(show(other.engine.identities()) == "[3, 100]");
    CHECK(other.tick() == no_change);
}

TEST_CASE_METHOD(Game, "custom rules are given again on loading") {
    const CustomRule unasked{[](PlayerId, IdentityId, bool) { return false; }};
    use({.rules = {AllOfRule{{unasked, NotRule{unasked}}}}});
    spawn(1);
    const std::vector<std::byte> snapshot = engine.save().value();
    CHECK(is_refused_as(engine.load(snapshot), "custom rule 0 of rule set 1"));
    const auto first_passes = [](RuleSetId /*id*/, unsigned nth) {
        return [nth](PlayerId, IdentityId, bool) { return nth == 0; };
    };
    engine.load(snapshot, {first_passes}).check();
    CHECK(tick() == "1: entered [1]");
}

TEST_CASE_METHOD(Game, "reports outlive a load") {
    spawn(1);
    const Report ticked = engine.tick();
    for (int round = 0; round < 2; ++round) engine.load(engine.save().value()).check();
    CHECK(show(ticked) == "1: entered [1]");
}

TEST_CASE_METHOD(MidGame, "a snapshot that is cut, damaged, newer or of another kind is refused with the cause") {
    const std::vector<std::byte> whole = engine.save().value();
    for (std::size_t nth = 0; nth < whole.size(); ++nth) {
        REQUIRE(is_refused_as(engine.load(std::span{whole}.first(nth)), "cut off"));
        std::vector<std::byte> flipped = whole;
        flipped[nth] ^= std::byte{4};
        const char* const cause =
            nth < 8 ? "not a Purview" : (nth < 12 ? "reads version 1" : (nth < 24 ? "the snapshot is" : "checksum"));
        REQUIRE(is_refused_as(engine.load(flipped), cause));
    }
    CHECK(is_refused_as(engine.load(engine.export_player(player).value()), "an exported player, not a snapshot"));
    std::vector<std::byte> later(record::snapshot_header_size + 1, std::byte{127});
    record::seal(later, record::Contents::engine);
    CHECK(is_refused_as(engine.load(later), "later release"));
    check_sequel(engine);
}

TEST_CASE("a snapshot with a number of more than 64 bits is refused") {
    std::vector<std::byte> bytes = forge(record::Contents::engine, {command::AddPlayer{{UINT64_MAX}}});
    CHECK(Engine::create().value().load(bytes).ok());
    bytes.resize(bytes.size() - 4);
    *std::find(bytes.rbegin(), bytes.rend(), std::byte{0xFF}).base() = std::byte{3};
    record::seal(bytes, record::Contents::engine);
    CHECK(is_refused_as(Engine::create().value().load(bytes), "too large"));
}

TEST_CASE_METHOD(MidGame, "an import that is not what it claims to be changes nothing") {
    using record::Contents;
    CHECK(
        is_refused_as(engine.import_tree(forge(Contents::tree, {command::Spawn{{8}}, command::Blacklist{{1}, player}})),
                      "not about the tree"));
    CHECK(is_refused_as(engine.import_player(player, forge(Contents::player, {command::Spawn{{8}}})),
                        "not about the player"));
    CHECK(is_refused_as(engine.import_player(player, forge(Contents::player, {command::SetBudget{},
                                                                              command::SetPlayerRangeScale{{}, -1}})),
                        "scale"));
    CHECK(is_refused_as(
        engine.import_player(player, forge(Contents::player, {record::saved::View{.seen = {{1}}, .tiers = {8}}})),
        "tier"));
    check_sequel(engine);
}

TEST_CASE_METHOD(MidGame, "a snapshot's file replaces an earlier one, and nothing else") {
    namespace fs = std::filesystem;
    const Folder folder;
    const std::string path = folder.path("world.snapshot");
    Engine other = Engine::create().value();
    CHECK(says(other.load_file(path), StatusCode::io_error, "No such file"));
    other.save_file(path).check();
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
    engine.save_file(path).check();
    CHECK(fs::status(path).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    other.load_file(path).check();
    check_sequel(other);

    folder.write("notes", "a list of things to do");
    CHECK(says(engine.save_file(folder.path("notes")), StatusCode::io_error, "no snapshot"));
    CHECK(says(engine.save_file(folder.path("none/a")), StatusCode::io_error, "cannot save"));
    CHECK(is_refused_as(other.load_file(folder.path("notes")), "notes: this is not a Purview snapshot"));
    CHECK(folder.text("notes") == "a list of things to do");
    CHECK(folder.names() == std::set<std::string>{"notes", "world.snapshot"});
    fs::resize_file(path, fs::file_size(path) - 1);
    CHECK(is_refused_as(other.load_file(path), "cut off"));
}

TEST_CASE_METHOD(Game, "a refused prefab does not turn updates on") {
    const std::vector<IdentityId> ids{{2}, avatar};
    CHECK(engine.spawn_prefab({.nodes = {{}}}, ids, {.traffic = {.weight = 5}}).code() == StatusCode::duplicate_id);
    CHECK(tick() == no_change);
    CHECK(!engine.explain(player, avatar).value().update);
    engine.mark_changed({&avatar, 1}).check();
    CHECK(engine.tick().checked()[0].updates[0].since == 2);
}

TEST_CASE_METHOD(Game, "one call spawns a prefab, whole or not at all") {
    const Prefab knight{
        .nodes = {{}, {.rule_set = hidden}, {.is_child = true, .offset = Vec3{1, 0, 0}}, {.on = 3, .owned = false}},
        .groups = {{7}}};
    const std::vector<IdentityId> ids{{1}, {2}, {3}, {4}, {5}}, clashing{{1}, {2}, {3}, {4}, avatar};
    engine.add_player({2}).check();
    CHECK(engine.spawn_prefab(knight, clashing, {.owner = player}).code() == StatusCode::duplicate_id);
    CHECK(is_refused_as(engine.spawn_prefab(knight, std::span{ids}.first(2)), "needs 5 ids"));
    CHECK(engine.spawn_prefab({.groups = std::vector<GroupId>(limits::prefab_entries + 1)}, ids).code() ==
          StatusCode::limit_exceeded);
    CHECK(tick() == no_change);
    CHECK(engine.describe(GroupId{7}).value().identities.empty());

    engine.spawn_prefab(knight, ids, {.position = {5, 0, 0}, .owner = PlayerId{2}}).check();
    CHECK(engine.describe(IdentityId{5}).value().position == Vec3{6, 0, 0});
    CHECK(show(engine.owned_by({2})) == "[1, 2, 3, 4]");
    std::vector<IdentityId> removed;
    engine.despawn({4}, removed).check();
    engine.remove_player({2}, {.despawn_owned = true}, removed).check();
    CHECK(show(removed) == "[5, 4, 3, 2, 1]");
}

TEST_CASE_METHOD(Game, "explain uses names, which end with what they name") {
    spawn(1, {.position = {5, 0, 0}});
    engine.set_name(IdentityId{1}, "wolf").check();
    engine.set_name(player, "Ann").check();
    engine.set_name(nearby, "nearby").check();
    const std::string sentence = engine.explain(player, {1}).value().sentence;
    CHECK(sentence.starts_with(
        R"(Player 1 ("Ann") sees identity 1 ("wolf"): its rule set passes. That set, "nearby", is)"));
    for (const char* bad : {"\x1B[2J", "\xC2\x9B", "\xC0\xA0", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82", "\x80"})
        CHECK(is_refused_as(engine.set_name(player, bad), "UTF-8"));
    despawn(1);
    tick();
    spawn(1);
    CHECK(engine.name_of(IdentityId{1}).value().empty());
}

}  // namespace purview::test
