// Traffic, paces, bandwidth, focus, marks and resending.
#include <array>

#include "every_call.hpp"

namespace every_call {
namespace {

void traffic_settings() {
    Engine engine = meadow();
    const Traffic heavy{.weight = limits::weight, .update_bytes = 3, .spawn_bytes = 4, .rank = limits::rank};
    engine.spawn(flea, {.traffic = heavy}).check();
    engine.spawn_component(tail, flea, {.traffic = heavy}).check();
    engine.spawn_prefab({.nodes = {{.traffic = heavy}}}, std::array{IdentityId{40}, IdentityId{41}}).check();
    command::SetTraffic{.id = wolf, .traffic = heavy}.call(engine).check();
    engine.set_traffic(flea, {}).check();
    for (const IdentityId id : {wolf, tail, IdentityId{41}}) EXPECT(engine.describe(id).value().traffic == heavy);
    EXPECT(engine.describe(flea).value().traffic.weight == 1);

    const Bandwidth modem{.bytes = 100, .entry_bytes = 60, .exit_bytes = 2};
    command::SetBandwidth{.player = bob, .bandwidth = modem}.call(engine).check();
    EXPECT(engine.describe(bob).value().bandwidth == modem);
    const Pace slow{.interval = 3, .weight = 2};
    EXPECT(engine.rule_set(engine.add_rule_set({.pace = {slow}}).value()).value().pace.at(0) == slow);
}

void sending() {
    Engine engine = meadow();
    const auto wait_of = [&](IdentityId id) { return engine.explain(ann, id).value().update.value().wait; };
    engine.set_bandwidth(ann, {.bytes = 1}).check();
    engine.evaluate_player(ann).status().check();
    EXPECT(engine.set_focus(ann, wolf, limits::focus).value());
    EXPECT(!command::SetFocus{.player = bob, .id = wolf, .focus = 2}.call(engine).value());
    engine.mark_changed(std::array{avatar}).check();
    command::MarkChanged{.ids = {wolf}}.call(engine).check();
    EXPECT(wait_of(wolf) == UpdateWait::next_tick && to_string(UpdateWait::interval) == "interval");

    const Report report = engine.tick().checked();
    EXPECT(report[0].updates[0] == Update{.id = wolf, .since = 0} && engine.stats().updates == 1);
    EXPECT(wait_of(avatar) == UpdateWait::bandwidth);
    const UpdateState fresh{
        .wait = UpdateWait::none, .sent = 1, .pending_from = 0, .weight = 255, .interval = 1, .focus = 255};
    EXPECT(engine.explain(ann, wolf).value().update.value() == fresh);
    engine.resend(ann, report[0].updates).check();
    command::Resend{.player = ann, .updates = {{wolf, 0}}}.call(engine).check();
    EXPECT(engine.tick()[0].updates[0] == Update{wolf, 0});
}

}  // namespace

void use_updates() {
    traffic_settings();
    sending();
}

}  // namespace every_call
