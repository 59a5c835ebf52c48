// To test a new call, write a member of `Author` that makes it, and add that to `repertoire`.
// The calls of optional features are in `FeatureAuthor`, and those that games of prefabs add are in `PrefabAuthor`.
#include "tests/sequences/author.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "tests/sequences/feature_author.hpp"
#include "tests/sequences/operations.hpp"
#include "tests/sequences/picker.hpp"
#include "tests/sequences/prefab_author.hpp"
#include "tests/sequences/reads.hpp"

namespace purview::test {
namespace {

class Author {
public:
    Author(Script& script, std::uint64_t seed, const Style& style)
        : script_{script},
          world_{script.reference()},
          style_{style},
          pick_{seed, style, world_, script.weather()},
          reads_{script, pick_},
          features_{script, pick_},
          prefabs_{script, pick_, features_},
          prefab_changes_{script, pick_, prefabs_},
          operations_{script, pick_} {}

    void write() {
        const std::vector<Change> changes = deal_changes();
        populate();
        for (std::size_t tick = 0; tick < style_.ticks; ++tick) {
            end_tick();
            for (std::size_t count = pick_.below(style_.changes + 1); count > 0; --count) make_one_of(changes);
        }
        finish();
    }

    void write(std::span<const std::uint64_t> turns) {
        const std::vector<Change> changes = deal_changes();
        populate();
        for (const std::uint64_t turn : turns) {
            pick_.reseed(turn);
            pick_.chance(0.2) ? end_tick() : make_one_of(changes);
        }
        finish();
    }

private:
    using Change = void (Author::*)();

    void end_tick() {
        script_.add(command::Tick{});
        reads_.after_tick();
        if (pick_.chance(Feature::custom_rules, 0.8) || pick_.chance(Feature::raycasts, 0.5)) script_.add_new_day();
        if (!pick_.chance(style_.all_move)) return;
        if (style_.prefabs && pick_.chance(0.9)) return prefab_changes_.walk_all();
        move_all();
    }

    void make_one_of(const std::vector<Change>& changes) {
        (this->*changes[pick_.below(changes.size())])();
        if (pick_.chance(0.3)) reads_.sample();
    }

    void finish() {
        reads_.everything();
        script_.add(command::Tick{});
        reads_.after_tick();
    }

    struct Entry {
        Theme theme;
        Change change;
        std::size_t weight;
    };

    static auto repertoire() {
        return std::to_array<Entry>({
            {Theme::moves, &Author::move, 12},
            {Theme::moves, &Author::move_some, 4},
            {Theme::lives, &Author::spawn, 8},
            {Theme::lives, &Author::despawn, 3},
            {Theme::lives, &Author::respawn, 2},
            {Theme::hierarchy, &Author::spawn_component, 3},
            {Theme::hierarchy, &Author::set_parent, 5},
            {Theme::owners, &Author::set_owner, 4},
            {Theme::owners, &Author::set_anchor, 2},
            {Theme::owners, &Author::set_layer, 2},
            {Theme::lists, &Author::add_to_list, 4},
            {Theme::lists, &Author::take_off_list, 4},
            {Theme::rules, &Author::set_rule_set, 4},
            {Theme::rules, &Author::redefine_rule_set, 1},
            {Theme::rules, &Author::set_default_rule_set, 1},
            {Theme::players, &Author::join, 2},
            {Theme::players, &Author::leave, 1},
            {Theme::evaluate, &Author::evaluate_any, 6},
            {Theme::undo, &Author::undo_around_evaluate, 3},
            {Theme::undo, &Author::undo_rule_set_around_evaluate, 1},
            {Theme::bulk, &Author::replace_many, 1},
            {Theme::configure, &Author::configure, 1},
        });
    }

    /// Each change that this game uses, as many times as it is likely.
    std::vector<Change> deal_changes() {
        std::map<Theme, std::size_t> emphasis;
        for (const Theme theme : style_.favoured) emphasis[theme] = 4;
        std::vector<Change> changes{&Author::move};
        for (const Entry& entry : repertoire()) {
            const bool used = !style_.only_favoured && pick_.chance(0.65);
            const std::size_t times = emphasis.try_emplace(entry.theme, used ? 1 : 0).first->second;
            changes.insert(changes.end(), times * entry.weight, entry.change);
        }
        changes.insert(changes.end(), features_.weight(), &Author::use_feature);
        if (style_.prefabs) changes.insert(changes.end(), 2 * changes.size(), &Author::change_prefab);
        if (style_.operates) changes.insert(changes.end(), (changes.size() + 1) / 2, &Author::operate);
        return changes;
    }

    void populate() {
        // A rule set may be refused, and those with features often are.
        while (!world_.contains(RuleSetId{1})) add_rule_set(pick_.distance_rule_set());
        script_.add(command::SetDefaultRuleSet{RuleSetId{1}});
        for (std::uint32_t made = 1; made < Picker::rule_sets; ++made) add_rule_set(pick_.rule_set());
        while (pick_.uses_features() && !world_.contains(RuleSetId{Picker::rule_sets})) add_rule_set(pick_.rule_set());
        if (style_.prefabs) prefabs_.add_rule_sets();
        for (std::size_t made = 0; made < style_.players; ++made) join();
        spawn_many(style_.identities);
        if (style_.in_one_tree > 0) gather_roots();
        features_.populate();
    }

    void gather_roots() {
        const IdentityId trunk = pick_.new_identity();
        spawn_as(trunk, {.position = style_.centre});
        for (const IdentityId id : world_.identities()) {
            const IdentityInfo info = world_.describe(id);
            if (info.object == id && !info.parent && pick_.chance(style_.in_one_tree))
                script_.add(command::SetParent{id, trunk});
        }
    }

    void add_rule_set(const RuleSet& rule_set) { script_.add(command::AddRuleSet{rule_set}); }
    void use_feature() { features_.change(); }
    void change_prefab() { prefab_changes_.change(); }
    void operate() { operations_.change(); }

    void spawn_many(std::size_t count) {
        for (; count > 0; --count) {
            if (!style_.prefabs) {
                pick_.chance(style_.featured) ? spawn_component() : spawn();
            } else if (world_.stats().identities < style_.identities) {
                prefabs_.any();
            }
        }
    }

    void spawn_as(IdentityId id, const SpawnOptions& options) {
        script_.add(command::Spawn{id, options});
        features_.furnish(id);
    }

    void spawn() {
        const IdentityId id = pick_.new_identity();
        spawn_as(id, pick_.spawn_options());
    }

    void spawn_component() {
        script_.add(command::SpawnComponent{pick_.new_identity(), pick_.identity(), pick_.component_options()});
    }

    void remove(IdentityId id) { script_.add(command::Despawn{id}); }

    void despawn() {
        remove(pick_.identity());
        reads_.sample();
    }

    void respawn() {
        const IdentityId id = pick_.identity();
        SpawnOptions options = pick_.spawn_options();
        options.position = pick_.destination(id);
        remove(id);
        spawn_as(id, options);
    }

    void replace_many() {
        const double share = pick_.one_of({0.1, 0.5, 1.0});
        for (const IdentityId id : world_.identities()) {
            if (world_.contains(id) && pick_.chance(share)) remove(id);
        }
        reads_.sample();
        if (pick_.chance(0.5)) script_.add(command::Tick{});
        spawn_many(style_.identities - std::min(style_.identities, world_.stats().identities));
    }

    void move() { move_one(pick_.identity()); }

    void move_one(IdentityId id) {
        script_.add(command::SetPosition{id, pick_.chance(0.02) ? pick_.wild_position() : pick_.destination(id)});
    }

    void move_some() { move_batch({}, pick_.below(20)); }

    void move_all() { move_batch(world_.identities(), pick_.chance(0.3) ? 0 : style_.identities / 10); }

    /// The extra entries land anywhere in the batch. They repeat others, name components, or are bad.
    void move_batch(std::vector<IdentityId> ids, std::size_t extra) {
        const bool with_bad_entries = extra > 0 && pick_.chance(0.5);
        for (; extra > 0; --extra) {
            ids.push_back(with_bad_entries && pick_.chance(0.05) ? pick_.new_identity() : pick_.identity());
            std::swap(ids.back(), ids[pick_.below(ids.size())]);
        }
        if (!with_bad_entries) std::erase_if(ids, [&](IdentityId id) { return !world_.contains(id); });
        std::vector<Vec3> positions;
        for (const IdentityId id : ids) {
            const bool wild = with_bad_entries && world_.contains(id) && pick_.chance(0.02);
            positions.push_back(wild ? pick_.wild_position() : pick_.destination(id));
        }
        script_.add(command::SetPositions{ids, positions});
    }

    void set_parent() {
        const IdentityId child = subject();
        const std::optional<IdentityId> parent = pick_.maybe(0.6, pick_.identity());
        script_.add(command::SetParent{child, parent, pick_.parent_options(parent.has_value())});
    }

    void set_owner() { script_.add(command::SetOwner{subject(), pick_.maybe(0.6, pick_.player())}); }
    void set_anchor() { script_.add(command::SetAnchor{subject(), pick_.chance(0.6)}); }
    void set_layer() { script_.add(command::SetLayer{subject(), pick_.layer()}); }
    void set_rule_set() { script_.add(command::SetRuleSet{subject(), pick_.maybe(0.6, pick_.rule_set_id())}); }

    void add_to_list() {
        script_.add(pick_.chance(0.5)
                        ? as_call(command::Whitelist{subject(), pick_.player(), pick_.whitelist_options()})
                        : as_call(command::Blacklist{subject(), pick_.any_player(), pick_.list_options()}));
    }

    void take_off_list() {
        const IdentityId id = subject();
        const bool white = pick_.chance(0.5);
        PlayerId player = white ? pick_.player() : pick_.any_player();
        if (world_.contains(id)) {
            const std::set<PlayerId> list = white ? world_.whitelist_of(id) : world_.blacklist_of(id);
            if (!list.empty() && !list.contains(player)) player = *list.begin();
        }
        const ListOptions options = pick_.list_options();
        script_.add(white ? as_call(command::Unwhitelist{id, player, options})
                          : as_call(command::Unblacklist{id, player, options}));
    }

    void redefine(RuleSetId id, const RuleSet& rule_set) { script_.add(command::RedefineRuleSet{id, rule_set}); }

    void redefine_rule_set() {
        const RuleSetId id = pick_.rule_set_id();
        redefine(id, pick_.rule_set());
    }

    void set_default_rule_set() { script_.add(command::SetDefaultRuleSet{pick_.maybe(0.85, pick_.rule_set_id())}); }

    void add(PlayerId player) { script_.add(command::AddPlayer{player, pick_.add_player_options()}); }

    void join() {
        const PlayerId player = pick_.new_player();
        add(player);
        if (pick_.chance(0.1)) return;
        if (style_.prefabs) return void(prefabs_.avatar(player));
        const IdentityId avatar = pick_.new_identity();
        spawn_as(avatar, {.position = pick_.position(), .owner = player, .space = pick_.space()});
    }

    void leave() {
        const PlayerId player = pick_.player();
        script_.add(command::RemovePlayer{player, pick_.remove_player_options()});
        if (pick_.chance(0.3)) add(player);
    }

    void evaluate(IdentityId id) { script_.add(command::Evaluate{{id}, pick_.maybe(0.5, pick_.player())}); }
    void evaluate_any() { evaluate(subject()); }

    /// The next tick finds the world as the last one left it, but must take back what `evaluate` said.
    void undo_around_evaluate() {
        const IdentityId id = pick_.identity();
        if (!world_.contains(id)) return;
        const IdentityInfo before = world_.describe(id);
        pick_.pin(id);
        const Change change =
            pick_.one_of({&Author::move_subject, &Author::move_subject, &Author::set_parent, &Author::set_owner,
                          &Author::set_anchor, &Author::set_layer, &Author::set_rule_set, &Author::add_to_list});
        (this->*change)();
        for (int count = pick_.one_of({1, 1, 4}); count > 0; --count) evaluate(count == 1 ? id : pick_.identity());
        if (change == &Author::add_to_list) clear_lists(id);
        restore(id, before);
        pick_.pin(std::nullopt);
    }

    void move_subject() { move_one(subject()); }

    void clear_lists(IdentityId id) {
        for (const PlayerId player : world_.whitelist_of(id)) script_.add(command::Unwhitelist{id, player});
        for (const PlayerId player : world_.blacklist_of(id)) script_.add(command::Unblacklist{id, player});
    }

    /// Sets only what differs, since a needless call might wake a player that the engine forgot.
    void restore(IdentityId id, const IdentityInfo& before) {
        const IdentityInfo now = world_.describe(id);
        if (now.position != before.position) script_.add(command::SetPosition{id, before.position});
        if (now.parent != before.parent || now.parent_options != before.parent_options) {
            script_.add(command::SetParent{id, before.parent, before.parent_options});
        }
        if (now.owner != before.owner) script_.add(command::SetOwner{id, before.owner});
        if (now.anchor != before.anchor) script_.add(command::SetAnchor{id, before.anchor});
        if (now.layer != before.layer) script_.add(command::SetLayer{id, before.layer});
        if (now.rule_set != before.rule_set) script_.add(command::SetRuleSet{id, before.rule_set});
    }

    void undo_rule_set_around_evaluate() {
        const RuleSetId id{1};
        const RuleSet before = world_.rule_set(id);
        redefine(id, pick_.rule_set());
        evaluate_any();
        redefine(id, before);
    }

    void configure() {
        script_.add(command::Configure{pick_.config()});
        script_.add(PURVIEW_BARE_READ(config));
    }

    IdentityId subject() { return pick_.subject(); }

    Script& script_;
    const Reference& world_;
    const Style& style_;
    Picker pick_;
    Reads reads_;
    FeatureAuthor features_;
    Prefabs prefabs_;
    PrefabAuthor prefab_changes_;
    Operations operations_;
};

}  // namespace

void write_game(Script& script, std::uint64_t seed, const Style& style) { Author{script, seed, style}.write(); }

void write_turns(Script& script, std::uint64_t seed, const Style& style, std::span<const std::uint64_t> turns) {
    Author{script, seed, style}.write(turns);
}

}  // namespace purview::test
