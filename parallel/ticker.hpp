// The tick: it brings the index up to date, wakes the players whom that concerns, and has the workers update their
// views.
#pragma once

#include <memory>
#include <span>

#include "parallel/runtime.hpp"
#include "parallel/stopwatch.hpp"
#include "parallel/view_worker.hpp"
#include "purview/report.hpp"
#include "purview/stats.hpp"

namespace purview::detail {

class Ticker {
public:
    Ticker(Runtime& runtime, World& world, Rulebook& rulebook, Index& index, Players& players);

    /// The report lives until the next call.
    Report tick();
    /// Gives a loaded world its lanes, while all views are still empty.
    void build_index();

    /// Answers for the last tick of the engine that this one replaces.
    void resume(const Ticker& old) { stats_ = old.stats_; }
    void add_position_time(double milliseconds) { position_milliseconds_ += milliseconds; }
    /// For serial work that came after the tick, in the same call.
    void add_publish_time(double milliseconds) {
        stats_.milliseconds.publish += milliseconds;
        stats_.serial_milliseconds += milliseconds;
    }
    /// Only the fields that describe the last tick are filled in.
    [[nodiscard]] const Stats& stats() const { return stats_; }

private:
    void update_index();
    std::span<const Arrival> build_lanes();
    void place_lanes(std::span<const Arrival> built);
    void update_sight();
    void wake_for_marks();
    void update_groups();
    std::span<const PlayerDelta> update_views(Stopwatch& stopwatch);
    void count_observers(const Shuffle<std::uint32_t>& flips);
    void end_index_changes();
    void end_tick();
    /// Makes the workers that so many tasks may run on, and returns how many those are.
    unsigned hire(std::size_t tasks);

    Runtime& runtime_;
    World& world_;
    Rulebook& rulebook_;
    Index& index_;
    Players& players_;
    Vector<std::unique_ptr<ViewWorker>> workers_;
    /// The deltas and their ids.
    Arena output_;

    Stats stats_;
    double position_milliseconds_ = 0;
    /// From the last tick, for guessing whether this one is worth several threads.
    std::size_t nanoseconds_a_player_ = 0;
    std::span<const PageId> changed_;
};

}  // namespace purview::detail
