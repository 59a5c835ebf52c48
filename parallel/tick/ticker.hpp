// The tick.
#pragma once

#include <span>

#include "parallel/machine/machine.hpp"
#include "parallel/tick/delta_order.hpp"
#include "parallel/tick/reporter.hpp"
#include "purview/report.hpp"
#include "purview/stats.hpp"

namespace purview::detail {

class Ticker {
public:
    Ticker(Machine& machine, Reporter& reporter);

    /// The report lives until the next call.
    Report tick();

    /// Answers for the last tick of the engine that this one replaces.
    void resume(const Ticker& old) { stats_ = old.stats_; }
    void add_position_time(double milliseconds) { position_milliseconds_ += milliseconds; }
    /// Only the fields that describe the last tick are filled in.
    [[nodiscard]] const Stats& stats() const { return stats_; }

private:
    void relocate_identities();
    void wake_holders();
    void wake_by_rules();
    DeltaOrder resolve_views();
    void resolve(std::span<const PlayerSlot> awake, Desk& desk, DeltaOrder::Inlet order);
    std::span<const PlayerDelta> publish(const DeltaOrder& order);
    void end_tick();

    Machine& machine_;
    Reporter& reporter_;
    /// The deltas and their ids.
    Arena output_;
    Stats stats_;
    double position_milliseconds_ = 0;
    /// From the last tick, for guessing whether this one is worth several threads.
    std::size_t nanoseconds_a_player_;
    std::size_t holders_a_page_ = 1;
    std::size_t largest_population_ = 0;

    /// Has all pages with more change than positions.
    std::span<const PageId> changed_;
    Vector<PageId> emptied_;
    bool any_page_changed_ = false;
};

}  // namespace purview::detail
