#include "bench/suite/run.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "bench/scene/play.hpp"
#include "bench/suite/allocations.hpp"

namespace purview::bench {

Run::Run(const Scene& scene, std::unique_ptr<Contender> contender)
    : simulation_{scene}, contender_{std::move(contender)} {
    if (scene.sessions.arrival_ticks != 0) last_tick_ = scene.sessions.arrival_ticks;
    simulation_.set_up(*contender_);
    digests_.emplace_back().add(contender_->tick());
}

void Run::tick() {
    const Step& step = simulation_.next_tick();
    Digest& digest = digests_.emplace_back();
    const TakeReport take = [&digest](const Report& report, const Evaluation* /*evaluation*/) { digest.add(report); };
    const std::uint64_t allocated = allocations();
    const double elapsed = play_step(*contender_, step, take);
    allocation_count_ += allocations() - allocated;

    times_.push_back(elapsed);
    allowance_ -= elapsed;
}

void Run::check_against(const Run& other) const {
    const auto [mine, theirs] = std::ranges::mismatch(digests_, other.digests_);
    if (mine == digests_.end() || theirs == other.digests_.end()) return;
    throw std::runtime_error{"the deltas differ in tick " + std::to_string(mine - digests_.begin())};
}

void Run::restart_count() {
    times_.clear();
    allocation_count_ = 0;
}

double EngineRun::extra_tick() {
    const Stopwatch stopwatch;
    static_cast<void>(contender().tick());
    return stopwatch.milliseconds();
}

void take_turns(const std::vector<Run*>& runs, double milliseconds) {
    constexpr std::size_t fewest_rounds = 20, most_rounds = 1'000;
    const Stopwatch stopwatch;
    for (std::size_t round = 0; round < most_rounds; ++round) {
        if (round >= fewest_rounds && stopwatch.milliseconds() > milliseconds) break;
        for (Run* run : runs) {
            if (run->has_time()) run->tick();
        }
    }
}

}  // namespace purview::bench
