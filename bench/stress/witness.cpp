#include "bench/stress/witness.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace purview::bench {
namespace {

constexpr std::size_t most_watched = 3;
constexpr std::size_t most_pairs_checked = 5'000'000;

[[noreturn]] void fail(PlayerId player, IdentityId id, const std::string& fault) {
    throw std::runtime_error{"player " + std::to_string(player.value) + " " + fault + " identity " +
                             std::to_string(id.value)};
}

}  // namespace

Witness::Witness(const Config& config, const DistanceRule& rule)
    : engine_{Engine::create(config).value()}, rule_{rule} {
    engine_.set_default_rule_set(engine_.add_rule_set({.rules = {rule}}).value()).check();
}

void Witness::add_player(PlayerId player) {
    if (clients_.size() < most_watched) clients_.try_emplace(player);
    timed(1, [&](Engine& engine) { engine.add_player(player).check(); });
}

void Witness::remove_player(PlayerId player) {
    clients_.erase(player);
    timed(1, [&](Engine& engine) { engine.remove_player(player).check(); });
}

void Witness::spawn(IdentityId id, const Thing& thing) {
    things_.emplace(id, thing);
    const SpawnOptions options{
        .position = thing.position, .parent = thing.parent, .owner = thing.owner, .space = thing.space};
    timed(1, [&](Engine& engine) { engine.spawn(id, options).check(); });
}

void Witness::despawn(IdentityId id) {
    things_.erase(id);
    timed(1, [&](Engine& engine) { engine.despawn(id).check(); });
}

void Witness::tick() {
    Report report;
    timed(1, [&](Engine& engine) { report = engine.tick(); });
    report.status().check();
    for (const PlayerDelta& delta : report) {
        effort_.work += delta.entered.size() + delta.exited.size();
        const auto client = clients_.find(delta.player);
        if (client == clients_.end()) continue;
        for (const IdentityId id : delta.exited) {
            if (client->second.erase(id) == 0) fail(delta.player, id, "lost, but never had,");
        }
        for (const IdentityId id : delta.entered) {
            if (!client->second.insert(id).second) fail(delta.player, id, "was told twice of");
        }
    }
}

void Witness::checked_tick() {
    reference::Reference world = copy_world();
    world.tick();
    tick();
    const std::vector<IdentityId> copied = world.identities();
    for (const auto& [player, client] : clients_) {
        for (const IdentityId id : client) {
            if (!things_.contains(id)) fail(player, id, "still has the despawned");
        }
        for (const IdentityId id : copied) {
            const bool due = world.sees(player, id);
            if (due != client.contains(id)) fail(player, id, due ? "does not see" : "should not see");
        }
    }
}

/// The watched players are handed what they see now, so that they get the same dead zones. If they have many anchors,
/// most other things are left out.
reference::Reference Witness::copy_world() const {
    std::vector<IdentityId> ids;
    std::size_t anchors = 0;
    for (const auto& [id, thing] : things_) {
        ids.push_back(id);
        anchors += thing.owner && clients_.contains(*thing.owner) ? 1 : 0;
    }
    std::ranges::sort(ids);
    const std::size_t stride =
        1 + (anchors * ids.size() / (most_pairs_checked * std::max<std::size_t>(clients_.size(), 1)));

    reference::Reference world;
    world.set_default_rule_set(world.add_rule_set({.rules = {rule_}}));
    for (std::size_t nth = 0; nth < ids.size(); ++nth) {
        const Thing& thing = things_.at(ids[nth]);
        const bool is_anchor = thing.owner && clients_.contains(*thing.owner);
        if (is_anchor || (nth % stride == 0 && (!thing.parent || world.contains(*thing.parent))))
            world.spawn(ids[nth], {.position = thing.position, .parent = thing.parent, .space = thing.space});
    }
    for (const auto& [player, client] : clients_) world.add_player(player, {.seen = {client.begin(), client.end()}});
    for (const auto& [id, thing] : things_) {
        if (thing.owner && clients_.contains(*thing.owner)) world.set_owner(id, thing.owner);
    }
    return world;
}

}  // namespace purview::bench
