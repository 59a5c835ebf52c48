// Rules at work, reports, and the calls that say who sees what and why.
#include <iterator>
#include <stdexcept>
#include <type_traits>
#include <vector>

#include "every_call.hpp"

namespace every_call {
namespace {

static_assert(std::forward_iterator<VisibleRange::iterator> && std::forward_iterator<ObserverRange::iterator>);
static_assert(std::is_base_of_v<std::forward_iterator_tag, ObserverRange::iterator::iterator_category>);
static_assert(std::is_same_v<ObserverRange::iterator::value_type, PlayerId>);
static_assert(std::is_signed_v<ObserverRange::iterator::difference_type>);
static_assert(std::is_same_v<ObserverRange::iterator::pointer, const PlayerId*>);
static_assert(std::is_same_v<ObserverRange::iterator::reference, const PlayerId&>);

bool shows_the_wolf(const Rule& rule, Vec3 position = {20, 0, 0}) {
    Engine engine = meadow(rule);
    engine.join_group(pack, ann).check();
    engine.join_group(pack, wolf).check();
    engine.set_position(wolf, position).check();
    engine.tick().status().check();
    return engine.sees(ann, wolf);
}

void rules() {
    const LayerMask second_layer = 1U << 1;
    EXPECT(shows_the_wolf(AlwaysRule{}) && !shows_the_wolf(NeverRule{}));
    EXPECT(shows_the_wolf(DistanceRule{.distance = 20, .dead_zone = 0, .layer_mask = all_layers, .axes = Axes::xyz}));
    EXPECT(!shows_the_wolf(DistanceRule{.distance = 19}) && !shows_the_wolf(DistanceRule{.layer_mask = second_layer}));
    EXPECT(shows_the_wolf(DistanceRule{.axes = Axes::xz}, {0, 99, 0}));
    EXPECT(shows_the_wolf(DistanceRule{.axes = Axes::xy}, {0, 0, 99}));
    EXPECT(shows_the_wolf(SameSpaceRule{}) && shows_the_wolf(SameGroupRule{}));
    EXPECT(shows_the_wolf(InGroupRule{.group = pack}) && !shows_the_wolf(InGroupRule{.group = {6}}));
    EXPECT(!shows_the_wolf(AllOfRule{.rules = {AlwaysRule{}, NeverRule{}}}));
    EXPECT(shows_the_wolf(AnyOfRule{.rules = {AlwaysRule{}, NeverRule{}}}));
    EXPECT(!shows_the_wolf(NotRule{.rule = AlwaysRule{}}));

    const auto first_sight = [](PlayerId player, IdentityId id, bool was_seen) {
        return player == ann && id == wolf && !was_seen;
    };
    EXPECT(shows_the_wolf(CustomRule{.passes = first_sight, .complexity = 1}));
    Engine engine = meadow(CustomRule{[](PlayerId, IdentityId, bool) -> bool { throw std::runtime_error{"fog"}; }});
    const Report report = engine.tick().checked();
    EXPECT(report.status().code() == StatusCode::rule_threw && are(report[0].entered, {10}));
}

void reports() {
    Engine engine = meadow();
    engine.set_report_options({.objects = true, .waking = true}).check();
    engine.spawn_component(tail, wolf).check();
    const Report first = engine.tick();
    const Report::iterator only = first.begin();
    EXPECT(first.status().ok() && !first.empty() && first.size() == 1 && std::next(only) == first.end());
    EXPECT(only->player == ann && are(only->entered, {10, 20, 21}) && are(only->appeared, {10, 20}));
    EXPECT(are(first.woke(), {10, 20, 21}));

    engine.despawn(tail).check();
    engine.set_position(wolf, {99, 0, 0}).check();
    const Report second = engine.tick();
    const PlayerDelta& delta = second[0];
    EXPECT(are(delta.exited, {21, 20}) && delta.despawned_count == 1 && are(delta.vanished, {20}));
    EXPECT(are(delta.despawned(), {21}) && are(delta.out_of_sight(), {20}) && are(second.slept(), {20}));
}

void evaluations() {
    Engine engine = meadow(AlwaysRule{});
    EXPECT(are(engine.evaluate(wolf, ann).checked()[0].entered, {20}) && !engine.sees(bob, wolf));
    EXPECT(are(engine.evaluate(std::vector{avatar, wolf}, ann).checked()[0].entered, {10}));
    EXPECT(are(engine.evaluate_player(bob).checked()[0].entered, {10, 20}));
    EXPECT(engine.evaluate(flea).status().code() == StatusCode::unknown_identity && engine.tick().empty());
}

void lookups() {
    Engine engine = meadow();
    engine.set_rule_set(wolf, engine.add_rule_set({.rules = {AlwaysRule{}}, .tiers = {{10}}}).value()).check();
    EXPECT(engine.tick().checked()[0].tiers[0] == TierChange{.id = wolf, .tier = 1});
    EXPECT(engine.tier(ann, wolf) == 1U && !engine.tier(bob, avatar) && are(engine.visible(ann, 1), {20}));

    const VisibleRange view = engine.visible(ann);
    EXPECT(view.status().ok() && !view.empty() && view.size() == 2);
    EXPECT(are(std::vector<IdentityId>{view.begin(), view.end()}, {10, 20}));
    EXPECT(engine.visible({3}).status().code() == StatusCode::unknown_player);

    const ObserverRange observers = engine.observers(wolf);
    EXPECT(observers.status().ok() && !observers.empty() && observers.size() == 2);
    ObserverRange::iterator observer;
    observer = observers.begin();
    EXPECT(*observer++ == ann);
    EXPECT(observer->value == 2);
    EXPECT(++observer == observers.end());
}

void explanations() {
    Engine engine = meadow();
    const RuleSetId nearby = engine.add_rule_set({.rules = {DistanceRule{25, 1}}}).value();
    engine.set_rule_set(wolf, nearby).check();
    const Explanation why = engine.explain(ann, wolf).value();
    EXPECT(why.sees && why.reason == Reason::rule_passed && !why.was_seen && !why.sentence.empty());
    EXPECT(why.rule_set == nearby && why.rule_set_from == wolf && why.range == 25.0F);
    const NearestAnchor anchor = why.nearest_anchor.value();
    EXPECT(anchor.player == ann && anchor.identity == avatar && !anchor.viewpoint && anchor.distance == 20);
}

void reasons() {
    Engine engine = meadow();
    const auto reason = [&](PlayerId player, IdentityId id) { return engine.explain(player, id).value().reason; };
    engine.spawn(flea, {.parent = wolf}).check();
    EXPECT(reason(ann, avatar) == Reason::owner);
    EXPECT(reason(bob, wolf) == Reason::rules_failed && reason(bob, flea) == Reason::parent_hidden);

    engine.set_budget(ann, 0).check();
    engine.tick().status().check();
    EXPECT(reason(ann, wolf) == Reason::over_budget);
    engine.evaluate_player(ann).status().check();
    engine.set_rule_set(wolf, engine.add_rule_set({.linger = 2}).value()).check();
    EXPECT(reason(ann, wolf) == Reason::lingering);

    engine.set_default_rule_set(std::nullopt).check();
    EXPECT(reason(bob, avatar) == Reason::no_rule_set);
    engine.blacklist(avatar, bob).check();
    EXPECT(reason(bob, avatar) == Reason::blacklist);
    engine.whitelist(avatar, bob).check();
    EXPECT(reason(bob, avatar) == Reason::whitelist);
    engine.set_paused(bob, true).check();
    EXPECT(reason(bob, avatar) == Reason::paused);
}

void statistics() {
    Engine engine = meadow();
    engine.configure({.threads = 1, .broadphase = Broadphase::grid, .cell_size = 32}).check();
    engine.tick().status().check();
    const Stats stats = engine.stats();
    EXPECT(stats.ticks == 1 && stats.identities == 2 && stats.players == 2 && stats.threads == 1);
    EXPECT(stats.entered == 2 && stats.exited == 0 && stats.players_woken > 0 && stats.relocated > 0);
    EXPECT(stats.candidates > 0 && stats.memory_bytes > 0 && !stats.cpu_target.empty());
    EXPECT(stats.milliseconds.positions == 0 && stats.milliseconds.total() > 0);
    EXPECT(stats.serial_milliseconds > 0 && stats.serial_milliseconds <= stats.milliseconds.total());
    EXPECT(PhaseTimes{.positions = 1, .relocate = 2, .resolve = 4, .publish = 8}.total() == 15);

    const IndexStats& index = stats.indexes.at(0);
    EXPECT(!index.rule_set && index.broadphase == Broadphase::grid && index.cell_size == 32 && index.range == 35);
    EXPECT(index.cells == 1 || index.cells == 2);
}

void exceptions() {
    Engine engine = meadow();
    engine.spawn_component(tail, wolf, {.blacklist = {ann}}).check();
    engine.tick().status().check();
    EXPECT(engine.stats().exceptions_begun == 1 && engine.stats().exceptions_ended == 0);
    engine.unblacklist(tail, ann).check();
    engine.tick().status().check();
    EXPECT(engine.sees(ann, tail) && engine.stats().exceptions_ended == 1);
}

}  // namespace

void use_deltas() {
    rules();
    reports();
    evaluations();
    lookups();
    explanations();
    reasons();
    statistics();
    exceptions();
}

}  // namespace every_call
