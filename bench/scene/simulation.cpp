#include "bench/scene/simulation.hpp"

#include <utility>

#include "bench/scene/cast.hpp"
#include "bench/scene/guest_lists.hpp"
#include "bench/scene/motion.hpp"
#include "bench/scene/sampling.hpp"

namespace purview::bench {

class Simulation::Game {
public:
    explicit Game(Scene scene)
        : scene_{std::move(scene)},
          random_{scene_.seed},
          cast_{scene_, random_},
          motion_{cast_, Random{random_.word()}},
          lists_{cast_, Random{random_.word()}} {}

    [[nodiscard]] const Cast& cast() const { return cast_; }

    const Step* next_set_up() {
        constexpr std::size_t part_size = 4'096;
        std::vector<Change>& changes = step_.changes;
        changes.clear();
        while (joined_ < scene_.players && changes.size() < part_size) {
            changes.emplace_back(AddPlayer{cast_.player_id(joined_++)});
        }
        if (joined_ == scene_.players && !std::exchange(has_rule_sets_, true)) add_rule_sets();
        while (spawned_ < cast_.size() && changes.size() < part_size) spawn(spawned_++);
        return changes.empty() ? nullptr : &step_;
    }

    const Step& next_tick() {
        step_.changes.clear();
        step_.moved.clear();
        step_.positions.clear();
        for_share(random_, scene_.players, scene_.player_churn, [this](std::uint32_t player) { rejoin(player); });
        for (std::size_t population = 0; population < scene_.populations.size(); ++population) {
            churn(population);
            reparent(population);
        }
        lists_.edit(step_);
        motion_.advance(step_);
        return step_;
    }

private:
    void add_rule_sets() {
        for (const NamedRuleSet& named : scene_.rule_sets) step_.changes.emplace_back(AddRuleSet{named.rule_set});
        step_.changes.emplace_back(SetDefaultRuleSet{scene_.default_rule_set});
    }

    template <class Options>
    [[nodiscard]] Options with_lists(Options options, const Actor& actor, std::uint32_t identity) const {
        if (const GuestLists::Entries* entries = lists_.find(actor, identity)) {
            options.whitelist = entries->whitelist;
            options.blacklist = entries->blacklist;
        }
        return options;
    }

    void spawn(ActorIndex index) {
        const Actor& actor = cast_[index];
        const Population& population = cast_.population_of(index);
        const IdentityId object = cast_.object_id(index);
        const std::optional<PlayerId> owner = cast_.owner(index);
        SpawnOptions options{.position = motion_.place(index),
                             .layer = population.layer,
                             .owner = owner,
                             .rule_set = population.rule_set,
                             .anchor = population.anchor};
        if (actor.parent != no_actor) options.parent = cast_.object_id(actor.parent);
        std::uint32_t identity = actor.first_identity;
        step_.changes.emplace_back(Spawn{object, with_lists(std::move(options), actor, identity)});

        for (std::size_t nth = 0; nth < population.components.size(); ++nth) {
            if ((actor.components & (1U << nth)) == 0) continue;
            const Component& component = population.components[nth];
            ComponentOptions extra{.rule_set = component.rule_set, .anchor = false};
            if (component.same_owner) extra.owner = owner;
            ++identity;
            step_.changes.emplace_back(
                SpawnComponent{cast_.identity_id(identity), object, with_lists(std::move(extra), actor, identity)});
        }
    }

    void spawn_tree(ActorIndex top) {
        tree_.assign(1, top);
        for (std::size_t next = 0; next < tree_.size(); ++next) {
            spawn(tree_[next]);
            for (ActorIndex child = cast_[tree_[next]].first_child; child != no_actor;
                 child = cast_[child].next_sibling) {
                tree_.push_back(child);
            }
        }
    }

    /// Whatever a player owns lies in the tree of a root that it owns.
    void rejoin(std::uint32_t player) {
        step_.changes.emplace_back(RemovePlayer{cast_.player_id(player)});
        step_.changes.emplace_back(AddPlayer{cast_.player_id(player)});
        for (std::size_t population = 0; population < scene_.populations.size(); ++population) {
            const std::size_t each = scene_.populations[population].per_player;
            for (const ActorIndex root : cast_.members(population).subspan(player * each, each)) spawn_tree(root);
        }
    }

    void churn(std::size_t population) {
        const std::span<const ActorIndex> members = cast_.members(population);
        for_share(random_, members.size(), scene_.populations[population].churn, [&](std::uint32_t member) {
            step_.changes.emplace_back(Despawn{cast_.object_id(members[member])});
            spawn_tree(members[member]);
        });
    }

    void reparent(std::size_t population) {
        const std::optional<Parentage>& parentage = scene_.populations[population].parent;
        if (!parentage) return;
        const std::span<const ActorIndex> children = cast_.members(population);
        const std::span<const ActorIndex> parents = cast_.members(parentage->population);
        for_share(random_, children.size(), parentage->reparent, [&](std::uint32_t member) {
            const ActorIndex parent = parents[random_.below(static_cast<std::uint32_t>(parents.size()))];
            cast_.set_parent(children[member], parent);
            step_.changes.emplace_back(SetParent{cast_.object_id(children[member]), cast_.object_id(parent)});
        });
    }

    Scene scene_;
    Random random_;
    Cast cast_;
    Motion motion_;
    GuestLists lists_;
    Step step_;
    /// How far the set-up has come.
    std::uint32_t joined_ = 0;
    bool has_rule_sets_ = false;
    ActorIndex spawned_ = 0;
    /// Scratch for `spawn_tree`.
    std::vector<ActorIndex> tree_;
};

Simulation::Simulation(Scene scene) : game_{std::make_unique<Game>(std::move(scene))} {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

PlayerId Simulation::player(std::uint32_t number) const { return game_->cast().player_id(number); }

const Step* Simulation::next_set_up() { return game_->next_set_up(); }

void Simulation::set_up(Contender& contender) {
    while (const Step* step = next_set_up()) contender.apply(*step);
}

const Step& Simulation::next_tick() { return game_->next_tick(); }

}  // namespace purview::bench
