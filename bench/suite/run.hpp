// One contender playing one scene, and several such runs taking turns.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "bench/scene/engine_contender.hpp"
#include "bench/scene/measurement.hpp"
#include "bench/scene/simulation.hpp"

namespace purview::bench {

/// Every contender gets as many, whatever the machine has, so that the targets mean the same everywhere.
inline constexpr unsigned bench_threads = 2;

/// A server waits between ticks, so its worker threads have gone to sleep when the next begins. This waits that long.
void let_workers_sleep();

/// A tick's time is that of its changes, moves and evaluations and the tick itself, and not of the simulation or the
/// digest. Each run simulates for itself, so that all find their moves equally warm in the cache.
class Run {
public:
    /// So many ticks after the first are not counted, unless the run gets no further.
    static constexpr std::size_t warm_up = 3;

    /// Sets the scene up and plays the first tick, in which everything enters.
    Run(const Scene& scene, std::unique_ptr<Contender> contender);
    virtual ~Run() = default;

    virtual void tick();
    /// A tick with no step of the scene before it. Returns its milliseconds, which are not counted.
    double extra_tick();
    /// Throws unless the two gave the same deltas, for as many ticks as both have played.
    void check_against(const Run& other) const;

    [[nodiscard]] double first_tick() const { return first_tick_; }
    [[nodiscard]] const std::vector<double>& times() const { return times_; }
    [[nodiscard]] double mean() const { return summarize(times_).mean; }
    /// The milliseconds of all its ticks so far, the warm-up included.
    [[nodiscard]] double spent() const { return spent_; }

protected:
    [[nodiscard]] Contender& contender() const { return *contender_; }

private:
    double play(const Step& step);

    Simulation simulation_;
    std::unique_ptr<Contender> contender_;
    double first_tick_ = 0, spent_ = 0;
    std::size_t steps_ = 0;
    std::vector<double> times_;
    /// Of each tick's reports.
    std::vector<Digest> digests_;
};

/// It also keeps what the engine says of each counted tick.
class EngineRun final : public Run {
public:
    explicit EngineRun(const Scene& scene, unsigned threads = bench_threads)
        : Run{scene, std::make_unique<EngineContender>(Config{.threads = threads})} {}

    void tick() override;

    [[nodiscard]] Engine& engine() const { return static_cast<EngineContender&>(contender()).engine(); }
    [[nodiscard]] const TickTotals& totals() const { return totals_; }

private:
    TickTotals totals_;
};

/// Plays the warm-up and then `ticks`. The runs tick in turn, so that whatever else the machine does falls on all
/// alike.
void take_turns(const std::vector<Run*>& runs, std::size_t ticks);

}  // namespace purview::bench
