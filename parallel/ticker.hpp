// The tick.
#pragma once

#include <span>

#include "parallel/machine.hpp"
#include "parallel/reporter.hpp"
#include "purview/report.hpp"
#include "purview/stats.hpp"

namespace purview::detail {

class Ticker {
public:
    Ticker(Machine& machine, Reporter& reporter);

    /// The deltas live until the next call.
    std::span<const PlayerDelta> tick();

    void add_position_time(double milliseconds) { position_milliseconds_ += milliseconds; }
    /// Only the fields that describe the last tick are filled in.
    [[nodiscard]] const Stats& stats() const { return stats_; }

private:
    void relocate_identities();
    void wake_players();
    void wake_holders(std::span<const PageId> pages);
    void resolve_views();
    void resolve(std::size_t first, std::size_t last, unsigned worker);
    std::span<const PlayerDelta> publish();
    void end_tick();

    Machine& machine_;
    Reporter& reporter_;
    /// The deltas and their ids.
    Arena output_;
    Stats stats_;
    double position_milliseconds_ = 0;
    /// What a woken player has cost lately, by the work that it took.
    std::size_t nanoseconds_a_player_;

    Vector<PageId> changed_, emptied_;
    /// By place, and with the same index what each must be told.
    Vector<PlayerSlot> awake_;
    std::span<PlayerDelta> results_;
    std::span<bool> has_result_;
    /// By player slot, its index in `awake_` if it is there.
    Vector<std::uint32_t> awake_index_;
};

}  // namespace purview::detail
