#include "bench/suite/run.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "bench/suite/allocations.hpp"

namespace purview::bench {

Run::Run(const Scene& scene, std::unique_ptr<Contender> contender)
    : simulation_{scene}, contender_{std::move(contender)} {
    simulation_.set_up(*contender_);
    digests_.emplace_back().add(contender_->tick());
}

void Run::tick() {
    const Step& step = simulation_.next_tick();
    const std::uint64_t allocated = allocations();
    const Stopwatch stopwatch;
    contender_->apply(step);
    const Report report = contender_->tick();
    const double elapsed = stopwatch.milliseconds();
    allocation_count_ += allocations() - allocated;

    times_.push_back(elapsed);
    allowance_ -= elapsed;
    digests_.emplace_back().add(report);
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
