// Each limit can be reached, and not passed. The three that need gigabytes run on request: `engine_tests [huge]`.
#include <cstdint>
#include <string>
#include <vector>

#include "tests/support/game.hpp"
#include "tests/support/refusal.hpp"

namespace purview::test {
namespace {

constexpr std::uint64_t first = 1'000;

void check_past(const Status& status, std::size_t limit) {
    check_refusal(status, StatusCode::limit_exceeded, show(limit));
}

/// Returns the leaf.
IdentityId spawn_chain(Game& game, std::uint64_t root, std::size_t length) {
    game.spawn(root);
    for (std::uint64_t id = root + 1; id < root + length; ++id) game.spawn(id, {.parent = IdentityId{id - 1}});
    return {root + length - 1};
}

}  // namespace

TEST_CASE_METHOD(Game, "the deepest chain enters and leaves in order, and cannot grow") {
    const IdentityId leaf = spawn_chain(*this, first, limits::depth);
    check_past(engine.spawn({7}, {.parent = leaf}), limits::depth);

    std::vector<IdentityId> chain;
    for (std::uint64_t id = first; id <= leaf.value; ++id) chain.push_back({id});
    CHECK(show(engine.evaluate(leaf)) == "1: entered " + show(chain));
    CHECK(tick_after_move(first, {300, 0, 0}) == "1: exited " + show(chain | std::views::reverse));
    CHECK(tick_after_move(first, {}) == "1: entered " + show(chain));
    despawn(first);
    CHECK(tick() == "1: despawned " + show(chain | std::views::reverse));
}

TEST_CASE_METHOD(Game, "two chains cannot be joined past the greatest depth") {
    const IdentityId leaf = spawn_chain(*this, first, limits::depth - 9);
    spawn_chain(*this, 10, 10);
    check_past(engine.set_parent({10}, leaf), limits::depth);
    CHECK(show(engine.children_of(leaf)) == "[]");
    CHECK(engine.set_parent({11}, leaf).ok());
}

TEST_CASE_METHOD(Game, "an object holds so many components and no more") {
    for (std::uint64_t id = 1; id < limits::components; ++id) engine.spawn_component({first + id}, avatar).check();
    check_past(engine.spawn_component({7}, avatar), limits::components);
    CHECK(engine.tick()[0].entered.size() == limits::components - 1);
    despawn(first + 1);
    engine.spawn_component({7}, avatar).check();
    CHECK(tick() == "1: despawned [1001] entered [7]");
}

TEST_CASE_METHOD(Game, "an engine holds so many rule sets and no more") {
    RuleSetId last = open;
    for (std::size_t made = 3; made < limits::rule_sets; ++made) {
        last = engine.add_rule_set({.rules = {DistanceRule{.distance = 60}}}).value();
    }
    check_past(engine.add_rule_set({}), limits::rule_sets);
    spawn(7, {.position = {50, 0, 0}, .rule_set = last});
    CHECK(tick() == "1: entered [7]");
}

TEST_CASE_METHOD(Game, "a rule set holds so many rules and no more") {
    RuleSet full{.rules = std::vector<Rule>(limits::rules, DistanceRule{.distance = 1})};
    full.rules.back() = DistanceRule{.distance = 60};
    engine.redefine_rule_set(nearby, full).check();
    full.rules.emplace_back(AlwaysRule{});
    check_past(engine.redefine_rule_set(nearby, full), limits::rules);
    check_past(engine.add_rule_set(full), limits::rules);
    spawn(7, {.position = {50, 0, 0}});
    spawn(8, {.position = {90, 0, 0}});
    CHECK(tick() == "1: entered [7]");
}

TEST_CASE_METHOD(Game, "nested rules count towards the limit") {
    AllOfRule all{std::vector<Rule>(limits::rules - 1, DistanceRule{.distance = 60})};
    use({.rules = {all}});
    all.rules.emplace_back(NeverRule{});
    check_past(engine.redefine_rule_set(nearby, {.rules = {all}}), limits::rules);
    spawn(7, {.position = {50, 0, 0}});
    CHECK(tick() == "1: entered [7]");
}

TEST_CASE_METHOD(Game, "rules nest so deep and no deeper") {
    Rule rule = DistanceRule{.distance = 60};
    for (std::size_t level = 1; level < limits::rule_nesting; ++level) {
        rule = level % 2 == 0 ? Rule{AllOfRule{{rule, SameSpaceRule{}}}} : Rule{AnyOfRule{{rule, SameGroupRule{}}}};
    }
    use({.rules = {rule}});
    check_past(engine.redefine_rule_set(nearby, {.rules = {AllOfRule{{rule, NeverRule{}}}}}), limits::rule_nesting);
    spawn(7, {.position = {50, 0, 0}});
    CHECK(tick() == "1: entered [7]");
}

TEST_CASE_METHOD(Game, "a rule set holds so many tiers and no more") {
    RuleSet full{.rules = {DistanceRule{}}};
    while (full.tiers.size() < limits::tiers) full.tiers.push_back({.distance = static_cast<float>(full.tiers.size())});
    use(full);
    full.tiers.push_back({.distance = 20});
    check_past(engine.redefine_rule_set(nearby, full), limits::tiers);
    spawn(7, {.position = {25, 0, 0}});
    CHECK(tick() == "1: entered [7] tiers [7: " + show(limits::tiers) + ']');
}

TEST_CASE_METHOD(Game, "the greatest range scales work on the greatest range") {
    constexpr auto edge = static_cast<float>(limits::coordinate);
    use({.rules = {DistanceRule{.distance = edge, .dead_zone = edge}}});
    spawn(7, {.position = {-edge, -edge, -edge}});
    CHECK(tick_after_move(100, {edge, edge, edge}) == no_change);
    engine.set_range_scale(IdentityId{7}, limits::range_scale).check();
    engine.set_range_scale(player, limits::range_scale).check();
    CHECK(tick() == "1: entered [7]");
    CHECK(tick_after_move(100, {edge, edge, 0}) == no_change);
}

TEST_CASE_METHOD(Game, "the deepest chain follows its root, and shows to a rider at its end") {
    spawn(first, {.rule_set = hidden});
    for (std::uint64_t id = first + 1; id < first + limits::depth - 1; ++id) {
        spawn(id, {.parent = IdentityId{id - 1}, .follows_parent = true});
    }
    const IdentityId leaf{first + limits::depth - 2};
    engine.set_parent(avatar, leaf, {.follows_parent = true, .reveals_ancestors = true}).check();
    move(first, {1, 2, 3});
    CHECK(show(engine.describe(avatar).value().position) == "{1, 2, 3}");
    engine.tick().status().check();
    CHECK(engine.visible(player).size() == limits::depth);
    CHECK(engine.explain(player, avatar).value().sees);
}

TEST_CASE_METHOD(Game, "an engine takes so many threads and no more") {
    check_past(Engine::create({.threads = limits::threads + 1}), limits::threads);
    check_past(engine.configure({.threads = limits::threads + 1}), limits::threads);
    engine.configure({.threads = limits::threads}).check();
    spawn(7);
    CHECK(tick() == "1: entered [7]");
}

TEST_CASE_METHOD(Game, "the greatest coordinates and ranges work") {
    constexpr auto edge = static_cast<float>(limits::coordinate);
    spawn(7, {.position = {edge, edge, edge}, .layer = limits::layers - 1});
    spawn(8, {.position = {-edge, 0, 0}});
    CHECK(tick_after_move(100, {edge, edge, edge}) == "1: entered [7]");
    engine.redefine_rule_set(nearby, {.rules = {DistanceRule{.distance = edge, .dead_zone = edge}}}).check();
    CHECK(tick_after_move(100, {}) == "1: entered [8]");
    CHECK(tick_after_move(100, {-edge, 0, 0}) == "1: exited [7]");
}

TEST_CASE_METHOD(Game, "an engine holds so many identities and no more", "[.][huge]") {
    for (std::uint64_t id = 1; id < limits::identities; ++id) spawn(first + id, {.rule_set = hidden});
    check_past(engine.spawn({7}), limits::identities);
    despawn(first + 1);
    check_past(engine.spawn_component({7}, avatar), limits::identities);
    CHECK(engine.tick().empty());
    CHECK(engine.spawn({7}).ok());
}

TEST_CASE_METHOD(Game, "an engine holds so many players and no more", "[.][huge]") {
    for (std::uint64_t id = 1; id < limits::players; ++id) engine.add_player({first + id}).check();
    check_past(engine.add_player({7}), limits::players);
    engine.remove_player({first + 1}).check();
    check_past(engine.add_player({7}), limits::players);
    CHECK(engine.tick().empty());
    CHECK(engine.add_player({7}).ok());
}

TEST_CASE_METHOD(Game, "an engine holds so many groups and no more", "[.][huge]") {
    for (std::uint64_t id = 0; id < limits::groups; ++id) engine.share_vision({first + id}, true).check();
    check_past(engine.share_vision({7}, true), limits::groups);
    check_past(engine.join_group({7}, player), limits::groups);
    check_past(engine.join_group({7}, avatar), limits::groups);
    engine.share_vision({first}, false).check();
    CHECK(engine.join_group({7}, player).ok());
}

}  // namespace purview::test
