#include "bench/suite/run.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>

#include "bench/scene/play.hpp"

namespace purview::bench {

// An idle TBB worker spins for up to about a millisecond.
void let_workers_sleep() { std::this_thread::sleep_for(std::chrono::milliseconds{3}); }

Run::Run(const Scene& scene, std::unique_ptr<Contender> contender)
    : simulation_{scene}, contender_{std::move(contender)} {
    simulation_.set_up(*contender_);
    first_tick_ = extra_tick();
}

double Run::play(const Step& step) {
    Digest& digest = digests_.emplace_back();
    let_workers_sleep();
    return play_step(*contender_, step,
                     [&digest](const Report& report, const Command* /*evaluation*/) { digest.add(report); });
}

void Run::tick() {
    if (steps_++ <= warm_up) times_.clear();
    times_.push_back(play(simulation_.next_tick()));
    spent_ += times_.back();
}

double Run::extra_tick() { return play({}); }

void Run::check_against(const Run& other) const {
    const auto [mine, theirs] = std::ranges::mismatch(digests_, other.digests_);
    if (mine == digests_.end() || theirs == other.digests_.end()) return;
    throw std::runtime_error{"the deltas differ in tick " + std::to_string(mine - digests_.begin())};
}

void EngineRun::tick() {
    Run::tick();
    if (times().size() == 1) totals_ = {};
    totals_.add(times().back(), engine().stats());
}

void take_turns(const std::vector<Run*>& runs, std::size_t ticks) {
    for (std::size_t round = 0; round < Run::warm_up + ticks; ++round) {
        for (Run* run : runs) run->tick();
    }
}

}  // namespace purview::bench
