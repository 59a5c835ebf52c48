// The reference's `tick` and `evaluate`.
#include <algorithm>
#include <ranges>
#include <utility>

#include "tests/reference/decision.hpp"
#include "tests/reference/reference.hpp"

namespace purview::test {
namespace {

struct Crossings {
    std::vector<const Identity*> exited, entered;
};

void settle(const Viewer& viewer, Identity& identity, const RuleSet* rule_set,
            std::map<PlayerId, Crossings>& crossings) {
    const bool before = identity.observers.contains(viewer.id);
    const bool now = reveals(decide(viewer, identity, rule_set));
    if (now && !before) {
        identity.observers.insert(viewer.id);
        crossings[viewer.id].entered.push_back(&identity);
    } else if (before && !now) {
        identity.observers.erase(viewer.id);
        crossings[viewer.id].exited.push_back(&identity);
    }
}

Delta ordered_delta(PlayerId player, const std::vector<IdentityId>& despawned, Crossings crossings) {
    std::ranges::sort(crossings.exited, exits_before);
    std::ranges::sort(crossings.entered, enters_before);
    Delta delta{.player = player, .exited = despawned, .despawned = despawned.size()};
    for (const Identity* identity : crossings.exited) delta.exited.push_back(identity->id);
    for (const Identity* identity : crossings.entered) delta.entered.push_back(identity->id);
    return delta;
}

}  // namespace

std::vector<Delta> Reference::tick() {
    std::vector<Object*> roots;
    for (auto& [id, object] : objects_) {
        if (object.parent == nullptr) roots.push_back(&object);
    }
    std::vector<Delta> deltas = report(roots, std::nullopt);

    ++last_tick_.ticks;
    last_tick_.entered = last_tick_.exited = 0;
    for (const Delta& delta : deltas) {
        last_tick_.entered += delta.entered.size();
        last_tick_.exited += delta.exited.size();
    }
    return deltas;
}

std::vector<Delta> Reference::evaluate(IdentityId id, std::optional<PlayerId> player) {
    refuse({fault(id), fault(player)});
    return report({identity(id).object->ancestry().back()}, player);
}

std::vector<Delta> Reference::report(const std::vector<Object*>& roots, std::optional<PlayerId> only) {
    std::map<PlayerId, Viewer> audience = viewers();
    if (only) audience = {{*only, audience.at(*only)}};

    std::map<PlayerId, Crossings> crossings;
    for (Object* root : roots) {
        for (const Object* object : root->tree()) {
            for (Identity* identity : object->identities) {
                const std::optional<RuleSetId> applies = effective_rule_set(*identity);
                const RuleSet* rules = applies ? &rule_sets_.at(*applies) : nullptr;
                for (const auto& [player, viewer] : audience) settle(viewer, *identity, rules, crossings);
            }
        }
    }

    std::vector<Delta> deltas;
    for (const auto& [player, viewer] : audience) {
        Delta delta = ordered_delta(player, std::exchange(players_.at(player).despawned, {}), crossings[player]);
        if (!delta.exited.empty() || !delta.entered.empty()) deltas.push_back(std::move(delta));
    }
    return deltas;
}

std::map<PlayerId, Viewer> Reference::viewers() const {
    std::map<PlayerId, Viewer> viewers;
    for (const auto& [id, player] : players_) viewers[id] = {.id = id};
    for (const auto& [id, identity] : identities_) {
        if (!identity.owner || !identity.anchor) continue;
        viewers.at(*identity.owner).anchors.push_back({identity.object->position, identity.object->layer});
    }
    return viewers;
}

std::optional<RuleSetId> Reference::effective_rule_set(const Identity& identity) const {
    std::optional<RuleSetId> inherited = default_rule_set_;
    for (const Object* object : identity.object->ancestry() | std::views::reverse) {
        for (const Identity* earlier : object->identities) {
            if (earlier == &identity) break;
            if (earlier->rule_set && rule_sets_.at(*earlier->rule_set).children_inherit) inherited = earlier->rule_set;
        }
    }
    return identity.rule_set ? identity.rule_set : inherited;
}

}  // namespace purview::test
