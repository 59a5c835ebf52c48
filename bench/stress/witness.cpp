#include "bench/stress/witness.hpp"

#include <algorithm>
#include <cmath>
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

bool is_within(const Thing& anchor, const Thing& thing, float range) {
    const float dx = anchor.position.x - thing.position.x;
    const float dy = anchor.position.y - thing.position.y;
    const float dz = anchor.position.z - thing.position.z;
    return anchor.space == thing.space && std::sqrt((dx * dx) + (dy * dy) + (dz * dz)) <= range;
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
    const std::map<PlayerId, Client> before = clients_;
    tick();
    for (const auto& [player, client] : clients_) check(player, before.at(player), client);
}

void Witness::check(PlayerId player, const Client& before, const Client& now) const {
    for (const IdentityId id : now) {
        if (!things_.contains(id)) fail(player, id, "still has the despawned");
    }
    std::vector<Thing> anchors;
    for (const auto& [id, thing] : things_) {
        if (thing.owner == player) anchors.push_back(thing);
    }
    const std::size_t stride = 1 + (anchors.size() * things_.size() / most_pairs_checked);
    std::size_t nth = 0;
    for (const auto& entry : things_) {
        if (nth++ % stride != 0) continue;
        const Thing& thing = entry.second;
        const float range = before.contains(entry.first) ? rule_.distance + rule_.dead_zone : rule_.distance;
        const auto is_near = [&](const Thing& anchor) { return is_within(anchor, thing, range); };
        const bool due = (!thing.parent || now.contains(*thing.parent)) && std::ranges::any_of(anchors, is_near);
        if (due != now.contains(entry.first)) fail(player, entry.first, due ? "does not see" : "should not see");
    }
}

}  // namespace purview::bench
