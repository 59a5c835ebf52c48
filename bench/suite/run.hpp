// One contender playing one scene, and several such runs taking turns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "bench/scene/engine_contender.hpp"
#include "bench/scene/measurement.hpp"
#include "bench/scene/simulation.hpp"

namespace purview::bench {

/// A tick's time is that of its changes, moves and evaluations and the tick itself, and not of the simulation or the
/// digest. Each run simulates for itself, so that all find their moves equally warm in the cache.
class Run {
public:
    /// Sets the scene up and plays the first tick, in which everything enters. That tick is not counted.
    Run(const Scene& scene, std::unique_ptr<Contender> contender);
    virtual ~Run() = default;

    virtual void tick();
    /// Throws unless the two gave the same deltas, for as many ticks as both have played.
    void check_against(const Run& other) const;

    [[nodiscard]] const std::vector<double>& times() const { return times_; }
    [[nodiscard]] double mean() const { return summarize(times_).mean; }
    /// Calls of `operator new` within the timed ticks.
    [[nodiscard]] std::uint64_t allocation_count() const { return allocation_count_; }
    /// Forgets the times and the allocations so far.
    void restart_count();

    /// It drops out of `take_turns` once its ticks have taken this many milliseconds.
    void set_allowance(double milliseconds) { allowance_ = milliseconds; }
    /// A scene in which players arrive is about that, so it also drops out once the last has.
    [[nodiscard]] bool has_time() const { return allowance_ > 0 && digests_.size() <= last_tick_; }

protected:
    [[nodiscard]] Contender& contender() const { return *contender_; }

private:
    Simulation simulation_;
    std::unique_ptr<Contender> contender_;
    std::vector<double> times_;
    /// Of each tick's reports.
    std::vector<Digest> digests_;
    std::uint64_t allocation_count_ = 0;
    double allowance_ = std::numeric_limits<double>::infinity();
    std::size_t last_tick_ = std::numeric_limits<std::size_t>::max();
};

class EngineRun : public Run {
public:
    explicit EngineRun(const Scene& scene, const Config& config = {})
        : Run{scene, std::make_unique<EngineContender>(config)} {}

    [[nodiscard]] Engine& engine() const { return static_cast<EngineContender&>(contender()).engine(); }
    /// A tick with no step of the scene before it. Returns its milliseconds.
    double extra_tick();
};

/// Keeps what the engine says of each tick.
class ProfiledRun final : public EngineRun {
public:
    using EngineRun::EngineRun;

    void tick() override {
        EngineRun::tick();
        totals_.add(times().back(), engine().stats());
    }

    [[nodiscard]] const TickTotals& totals() const { return totals_; }

private:
    TickTotals totals_;
};

/// Ticks the runs in turn, so that whatever else the machine does falls on all alike. It goes on for about
/// `milliseconds`, but for at least 20 rounds and at most 1,000.
void take_turns(const std::vector<Run*>& runs, double milliseconds);

}  // namespace purview::bench
