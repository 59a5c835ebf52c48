#include "tests/sequences/operations.hpp"
#include "reference/rules.hpp"

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace purview::test {
namespace {

/// Something that must leave the engine behaving as it did.
class RoundTrip final : public Call {
public:
    RoundTrip(std::string text, std::function<void(Engine&)> make) : text_{std::move(text)}, make_{std::move(make)} {}

    [[nodiscard]] std::string text() const override { return text_; }
    Answer on(Reference& /*reference*/) const override { return {}; }
    Answer on(Engine& engine) const override {
        try {
            make_(engine);
            return {};
        } catch (const Error& error) {
            return {.value = error.what()};
        }
    }

private:
    std::string text_;
    std::function<void(Engine&)> make_;
};

/// `despawn` or `remove_player`, with the list of what went.
class Removal final : public Call {
public:
    explicit Removal(Command command) : command_{std::move(command)}, plain_{as_call(command_)} {}

    [[nodiscard]] std::string text() const override { return plain_->text() + " and list what went"; }
    [[nodiscard]] const Command* as_command() const override { return &command_; }
    Answer on(Reference& reference) const override {
        Answer made = plain_->on(reference);
        return made.faults.empty() ? answer(reference.last_removed()) : made;
    }
    Answer on(Engine& engine) const override {
        std::vector<IdentityId> removed;
        const auto* leaver = std::get_if<command::RemovePlayer>(&command_);
        const Status status = leaver != nullptr ? engine.remove_player(leaver->player, leaver->options, removed)
                                                : engine.despawn(std::get<command::Despawn>(command_).id, removed);
        return status.ok() ? answer(removed) : answer(status);
    }

private:
    Command command_;
    std::shared_ptr<const Call> plain_;
};

void save_and_load(Engine& engine) {
    std::map<RuleSetId, std::vector<CustomRule>> customs;
    std::map<RuleSetId, std::vector<Raycast>> raycasts;
    for (const RuleSetId id : engine.rule_sets().value()) {
        const RuleSet rule_set = engine.rule_set(id).value();
        for (const reference::NestedRule& nested : reference::flatten(rule_set.rules)) {
            if (const auto* custom = nested.rule->as<CustomRule>()) customs[id].push_back(*custom);
            if (const auto* sight = nested.rule->as<SightRule>(); sight != nullptr && sight->raycast.cast)
                raycasts[id].push_back(sight->raycast);
        }
    }
    const LoadOptions functions{[&](RuleSetId id, unsigned nth) { return customs.at(id).at(nth).passes; },
                                [&](RuleSetId id, unsigned nth) { return raycasts.at(id).at(nth); }};
    engine.load(engine.save().value(), functions).check();
}

/// The player leaves and comes back with nothing but its export, and what it owned.
void hand_player_over(Engine& engine, PlayerId player) {
    if (!engine.contains(player)) return;
    const std::vector<std::byte> exported = engine.export_player(player).value();
    const std::vector<IdentityId> owned = engine.owned_by(player).value();
    engine.remove_player(player, {.forget = true}).check();
    engine.import_player(player, exported).check();
    for (const IdentityId id : owned) engine.set_owner(id, player).check();
}

/// The tree is despawned and imported, and then all who may have seen it are given back their views.
void hand_tree_over(Engine& engine, IdentityId object) {
    // What is imported is new to this engine, and so wakes.
    if (!engine.contains(object) || engine.report_options().waking) return;
    std::map<PlayerId, std::vector<std::byte>> players;
    for (const PlayerId player : engine.players().value()) players[player] = engine.export_player(player).value();
    const std::vector<std::byte> exported = engine.export_tree(object).value();
    std::vector<IdentityId> heads{engine.describe(object).value().object};
    for (std::size_t nth = 0; nth < heads.size(); ++nth) {
        for (const IdentityId child : engine.children_of(heads[nth]).value()) heads.push_back(child);
    }
    for (; !heads.empty(); heads.pop_back()) engine.despawn(heads.back()).check();
    engine.import_tree(exported).check();
    for (const auto& [player, view] : players) engine.import_player(player, view).check();
}

}  // namespace

std::shared_ptr<const Call> reload() { return std::make_shared<RoundTrip>("save and load", save_and_load); }

void Operations::change() {
    const IdentityId id = pick_.subject();
    const PlayerId player = pick_.player();
    switch (pick_.below(10)) {
        case 0:
        case 1: return script_.add(reload());
        case 2:
            return script_.add(std::make_shared<RoundTrip>(
                "hand over player " + show(player), [player](Engine& engine) { hand_player_over(engine, player); }));
        case 3:
            return script_.add(std::make_shared<RoundTrip>("hand over the tree of " + show(id),
                                                           [id](Engine& engine) { hand_tree_over(engine, id); }));
        case 4: return script_.add(std::make_shared<Removal>(command::Despawn{id}));
        case 5:
            if (!pick_.chance(0.2)) return;
            script_.add(std::make_shared<Removal>(command::RemovePlayer{player, pick_.remove_player_options()}));
            return script_.add(command::AddPlayer{player});
        case 6:
        case 7: return name_something();
        default: return spawn_prefab();
    }
}

PrefabNode Operations::node(std::size_t index) {
    PrefabNode made{.on = static_cast<std::uint32_t>(pick_.chance(0.01) ? index + 1 : pick_.below(index + 1)),
                    .is_child = pick_.chance(0.5),
                    .owned = pick_.chance(0.7),
                    .rule_set = pick_.maybe(0.2, pick_.rule_set_id()),
                    .anchor = pick_.chance(0.8),
                    .range_scale = pick_.maybe(0.15, pick_.range_scale())};
    if (pick_.chance(0.2)) made.groups.push_back(pick_.group());
    made.traffic = pick_.traffic();
    if (!made.is_child && !pick_.chance(0.01)) return made;
    made.offset = pick_.maybe(0.4, pick_.one_of<Vec3>({{}, {0.1F, 0, 2}, {-33, 0, 0}}));
    made.layer = pick_.layer();
    made.follows_parent = pick_.chance(0.3);
    made.survives_parent = pick_.chance(0.2);
    made.reveals_ancestors = pick_.chance(0.2);
    return made;
}

void Operations::spawn_prefab() {
    command::SpawnPrefab call{.prefab = {.range_scale = pick_.maybe(0.2, pick_.range_scale())},
                              .ids = {pick_.new_identity()}};
    if (pick_.chance(0.3)) call.prefab.groups.push_back(pick_.group());
    for (std::size_t left = pick_.below(5); left > 0; --left) {
        call.prefab.nodes.push_back(node(call.prefab.nodes.size()));
        if (!pick_.chance(0.01)) call.ids.push_back(pick_.new_identity());
    }
    call.options = pick_.spawn_options();
    script_.add(call);
    for (const IdentityId id : call.ids) script_.add(PURVIEW_READ(describe, id));
}

void Operations::name_something() {
    const IdentityId id = pick_.subject();
    const PlayerId player = pick_.player();
    const RuleSetId rule_set = pick_.rule_set_id();
    script_.add(PURVIEW_READ(name_of, id));
    script_.add(PURVIEW_READ(name_of, player));
    script_.add(PURVIEW_READ(name_of, rule_set));
    const auto name =
        pick_.one_of<std::string>({"wolf", "", R"(a "b" \c)", "волк 🐺", "two\nlines", std::string(257, 'x')});
    script_.add(pick_.one_of<Command>({command::SetIdentityName{id, name}, command::SetPlayerName{player, name},
                                       command::SetRuleSetName{rule_set, name}}));
}

}  // namespace purview::test
