#include "bench/baselines/baselines.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cstddef>
#include <functional>
#include <vector>

#include "bench/baselines/surveyor.hpp"
#include "bench/baselines/world.hpp"

namespace purview::bench {
namespace {

using namespace baseline;

struct Kind {
    std::string_view name;
    IndexMaker make_index;
};

/// In the order of `Baseline`.
constexpr auto kinds =
    std::to_array<Kind>({{"hash_grid", make_hash_grid}, {"nanoflann", make_kd_tree}, {"every_pair", make_every_pair}});

class SearchAndCompare final : public Contender {
public:
    SearchAndCompare(IndexMaker make_index, unsigned threads)
        : world_{make_index}, arena_{threads == 0 ? tbb::task_arena::automatic : static_cast<int>(threads)} {}

    void apply(const Step& step) override {
        if (!step.queries.empty()) throw Unsupported{"queries"};
        arena_.execute([&] { world_.apply(step); });
    }

    Report evaluate(const Command& /*evaluation*/) override { throw Unsupported{"evaluations"}; }

    Report tick() override {
        update_roster();
        arena_.execute([this] {
            world_.begin_tick();
            scout_for_teams();
            survey_all();
        });
        deltas_.clear();
        for (Player* player : roster_) {
            const Player::Delta& delta = player->delta;
            world_.wakefulness().count(delta.gained, delta.lost);
            if (delta.exited.empty() && delta.entered.empty() && delta.tiers.empty()) continue;
            deltas_.push_back({player->id, delta.exited, delta.entered, delta.despawned, delta.tiers, delta.appeared,
                               delta.vanished});
        }
        world_.wakefulness().settle([this](Slot head, std::vector<IdentityId>& ids) {
            if (world_.identity(head).is_alive())
                world_.for_unit(head, [&](Slot slot) { ids.push_back(world_.identity(slot).id); });
        });
        world_.end_tick();
        return {deltas_, world_.wakefulness().woke(), world_.wakefulness().slept(), {}};
    }

private:
    /// The world keeps a record of a player who is absent, so only a new id changes the roster.
    void update_roster() {
        if (roster_.size() == world_.players().size()) return;
        roster_.clear();
        for (auto& [id, player] : world_.players()) roster_.push_back(&player);
    }

    /// A team's anchors are searched from once, and not once for each member.
    void scout_for_teams() {
        teams_.clear();
        for (auto& [id, group] : world_.groups()) {
            if (group.shares_vision) teams_.push_back(&group);
        }
        tbb::parallel_for(std::size_t{0}, teams_.size(),
                          [this](std::size_t nth) { surveyors_.local().scout(*teams_[nth]); });
    }

    void survey_all() {
        tbb::parallel_for(std::size_t{0}, roster_.size(), [this](std::size_t nth) {
            Player& player = *roster_[nth];
            if (player.present && !player.paused) surveyors_.local().survey(player);
            player.count_down_terms();
        });
    }

    World world_;
    tbb::task_arena arena_;
    tbb::enumerable_thread_specific<Surveyor> surveyors_{std::cref(world_)};
    std::vector<Player*> roster_;
    std::vector<Group*> teams_;
    std::vector<PlayerDelta> deltas_;
};

}  // namespace

std::string_view to_string(Baseline baseline) { return kinds.at(static_cast<std::size_t>(baseline)).name; }

std::unique_ptr<Contender> make_baseline(Baseline baseline, unsigned threads) {
    return std::make_unique<SearchAndCompare>(kinds.at(static_cast<std::size_t>(baseline)).make_index, threads);
}

}  // namespace purview::bench
