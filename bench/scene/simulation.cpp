#include "bench/scene/simulation.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "bench/scene/game/cast.hpp"
#include "bench/scene/game/guest_lists.hpp"
#include "bench/scene/game/line_of_sight.hpp"
#include "bench/scene/game/lobby.hpp"
#include "bench/scene/game/motion.hpp"
#include "bench/scene/game/scenery.hpp"
#include "bench/scene/game/spawner.hpp"
#include "bench/scene/game/teams.hpp"
#include "bench/scene/sampling.hpp"

namespace purview::bench {

class Simulation::Game {
public:
    explicit Game(Scene scene)
        : scene_{std::move(scene)},
          random_{scene_.seed},
          social_random_{~scene_.seed},
          cast_{scene_, random_},
          motion_{cast_, Random{random_.word()}},
          lists_{cast_, Random{random_.word()}},
          teams_{cast_, Random{social_random_.word()}},
          lobby_{cast_, Random{social_random_.word()}} {
        step_.single_moves = scene_.moves == MoveStyle::single;
    }

    [[nodiscard]] const Cast& cast() const { return cast_; }

    const Step* next_set_up() {
        constexpr std::size_t part_size = 4'096;
        std::vector<Command>& changes = step_.changes;
        changes.clear();
        if (!std::exchange(has_begun_, true)) begin();
        while (cast_.joined() < lobby_.due() && changes.size() < part_size) add_player(cast_.join_next());
        while (next_actor_ < cast_.size() && changes.size() < part_size) spawner_.spawn(next_actor_++);
        return changes.empty() ? nullptr : &step_;
    }

    const Step& next_tick() {
        step_.changes.clear();
        step_.moved.clear();
        step_.positions.clear();
        lobby_.advance(step_);
        for_share(random_, cast_.joined(), scene_.player_churn, [this](std::uint32_t player) { rejoin(player); });
        for_share(social_random_, cast_.joined(), scene_.travel, [this](std::uint32_t player) { travel(player); });
        while (cast_.joined() < lobby_.due()) join(cast_.join_next());
        for (std::size_t population = 0; population < scene_.populations.size(); ++population) {
            churn(population);
            reparent(population);
        }
        teams_.churn(step_);
        scenery_.advance(step_);
        lists_.edit(step_);
        motion_.advance(step_, teleported_);
        if (scene_.sessions.changing > 0) mark_changes();
        plan_queries();
        plan_evaluations();
        return step_;
    }

private:
    void begin() {
        for (const auto& [name, rule_set, walls] : scene_.rule_sets) {
            step_.changes.emplace_back(command::AddRuleSet{
                walls ? with_each_distance(rule_set, line_of_sight(*walls, cast_, motion_)) : rule_set});
        }
        step_.changes.emplace_back(command::SetDefaultRuleSet{scene_.default_rule_set});
        if (scene_.report != ReportOptions{}) step_.changes.emplace_back(command::SetReportOptions{scene_.report});
        teams_.set_up(step_);
        scenery_.set_up(step_);
    }

    void add_player(std::uint32_t player) {
        lobby_.add(player, step_);
        teams_.enrol_player(player, true, step_);
    }

    void spawn_tree(ActorIndex top) {
        if (spawner_.spawn_tree(top) && !cast_.population_of(top).viewpoints) spawned_.push_back(cast_.object_id(top));
    }

    void join(std::uint32_t player) {
        add_player(player);
        for (const ActorIndex owned : cast_.owned_by(player)) spawn_tree(owned);
    }

    void rejoin(std::uint32_t player) {
        step_.changes.emplace_back(
            command::RemovePlayer{cast_.player_id(player), {.despawn_owned = true, .forget = scene_.sessions.forget}});
        for (const ActorIndex owned : cast_.owned_by(player)) spawner_.forget_tree(owned, player);
        join(player);
    }

    /// The roots that it owns go along, and their children catch up with the tick's moves.
    void travel(std::uint32_t player) {
        lobby_.load(player, step_);
        teams_.enrol_player(player, false, step_);
        cast_.set_space_of_player(player, another(social_random_, cast_.space_of_player(player), scene_.spaces));
        teams_.enrol_player(player, true, step_);
        for (const ActorIndex owned : cast_.owned_by(player)) {
            if (cast_[owned].parent != no_actor) continue;
            motion_.travel(owned);
            motion_.arrive(owned, step_);
        }
        teleported_.push_back(player);
    }

    [[nodiscard]] Command removal(ActorIndex index) const {
        const IdentityId id = cast_.object_id(index);
        if (!cast_.population_of(index).viewpoints) return command::Despawn{id};
        return command::RemoveViewpoint{cast_.player_id(cast_.owner(index).value()), {id.value}};
    }

    void churn(std::size_t population) {
        const std::span<const ActorIndex> members = cast_.members(population);
        for_share(random_, members.size(), scene_.populations[population].churn, [&](std::uint32_t member) {
            if (!cast_.exists(members[member])) return;
            step_.changes.push_back(removal(members[member]));
            spawner_.forget_tree(members[member]);
            spawn_tree(members[member]);
        });
    }

    void reparent(std::size_t population) {
        const std::optional<Parentage>& parentage = scene_.populations[population].parent;
        if (!parentage) return;
        const std::span<const ActorIndex> children = cast_.members(population);
        const std::span<const ActorIndex> parents = cast_.members(parentage->population);
        for_share(random_, children.size(), parentage->reparent, [&](std::uint32_t member) {
            const ActorIndex child = children[member];
            const auto space = static_cast<std::uint32_t>(motion_.space(child).value);
            const ActorIndex parent = parents[cast_.draw_from(space, parents.size(), random_)];
            if (!cast_.exists(child) || !cast_.exists(parent)) return;
            cast_.set_parent(child, parent);
            spawner_.attach(child);
        });
    }

    void mark_changes() {
        command::MarkChanged marks;
        for_share(change_random_, cast_.size(), scene_.sessions.changing, [&](ActorIndex actor) {
            if (cast_.exists(actor) && !cast_.population_of(actor).viewpoints)
                marks.ids.push_back(cast_.object_id(actor));
        });
        step_.changes.emplace_back(std::move(marks));
    }

    void plan_queries() {
        step_.queries.clear();
        for (const Queries& queries : scene_.queries) {
            const std::span<const ActorIndex> askers = cast_.members(queries.population);
            for_share(query_random_, askers.size(), queries.share, [&](std::uint32_t member) {
                const ActorIndex asker = askers[member];
                if (!cast_.exists(asker)) return;
                Query& query = step_.queries.emplace_back(queries.query);
                query.object = cast_.object_id(asker);
                query.point = motion_.position(asker);
                query.scope.space = motion_.space(asker);
            });
        }
    }

    void plan_evaluations() {
        step_.evaluations.clear();
        if (scene_.evaluate_spawns && !spawned_.empty()) step_.evaluations.emplace_back(command::Evaluate{spawned_});
        if (scene_.evaluate_teleports) {
            std::ranges::sort(teleported_);
            teleported_.erase(std::unique(teleported_.begin(), teleported_.end()), teleported_.end());
            for (const std::uint32_t player : teleported_)
                step_.evaluations.emplace_back(command::EvaluatePlayer{cast_.player_id(player)});
        }
        spawned_.clear();
        teleported_.clear();
    }

    Scene scene_;
    /// Groups, sessions and travel draw apart from the rest, so that adding them to a scene leaves its objects be.
    Random random_, social_random_;
    /// Queries change no delta, so they draw apart from both.
    Random query_random_{scramble(scene_.seed)};
    /// Marks change only the updates.
    Random change_random_{scramble(scene_.seed + 1)};
    Scenery scenery_{scene_, Random{scramble(~scene_.seed)}};
    Cast cast_;
    Motion motion_;
    GuestLists lists_;
    Teams teams_;
    Lobby lobby_;
    Step step_;
    Spawner spawner_{cast_, motion_, lists_, teams_, step_};
    /// How far the set-up has come.
    bool has_begun_ = false;
    ActorIndex next_actor_ = 0;
    /// On this tick: the tops of the trees that were spawned, and the players whose anchors jumped.
    std::vector<IdentityId> spawned_;
    std::vector<std::uint32_t> teleported_;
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
