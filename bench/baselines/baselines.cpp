#include "bench/baselines/baselines.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cstddef>
#include <functional>
#include <utility>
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

    void apply(const Step& step) override { world_.apply(step); }

    Report tick() override {
        for (const Rules& rules : world_.rule_sets()) {
            for (const Range& range : rules.ranges) range.index->prepare();
        }
        update_roster();
        arena_.execute([this] { survey_all(); });
        world_.recycle();

        deltas_.clear();
        for (const auto& [id, player] : roster_) {
            if (player->exited.empty() && player->entered.empty()) continue;
            deltas_.push_back({id, player->exited, player->entered, player->despawned});
        }
        return Report{deltas_};
    }

private:
    /// The world keeps a record of a player who has left, so only a new id changes the roster.
    void update_roster() {
        if (roster_.size() == world_.players().size()) return;
        roster_.clear();
        for (auto& [id, player] : world_.players()) roster_.emplace_back(id, &player);
    }

    void survey_all() {
        tbb::parallel_for(std::size_t{0}, roster_.size(), [this](std::size_t nth) {
            Player& player = *roster_[nth].second;
            if (player.present) surveyors_.local().survey(player);
        });
    }

    World world_;
    tbb::task_arena arena_;
    tbb::enumerable_thread_specific<Surveyor> surveyors_{std::cref(world_)};
    std::vector<std::pair<PlayerId, Player*>> roster_;
    std::vector<PlayerDelta> deltas_;
};

}  // namespace

std::string_view to_string(Baseline baseline) { return kinds.at(static_cast<std::size_t>(baseline)).name; }

std::unique_ptr<Contender> make_baseline(Baseline baseline, unsigned threads) {
    return std::make_unique<SearchAndCompare>(kinds.at(static_cast<std::size_t>(baseline)).make_index, threads);
}

}  // namespace purview::bench
