// Puts the numbers, clocks or dates of a table's tick column in order, and makes ticks of them.
#pragma once

#include <array>
#include <bitset>
#include <map>
#include <vector>

#include "formats/table/numbers.hpp"
#include "formats/table/records.hpp"

namespace purview::formats {

/// Whole units, and billionths to add to them. It is rounded, so that 0.30000000000000004 is 0.3.
using Moment = std::pair<std::int64_t, std::int64_t>;

/// A cell of the tick column. Clocks and dates are in seconds.
struct TimeCell {
    /// By `DateOrder`. None where that order gives no date.
    std::array<std::optional<Moment>, 3> readings{};
    /// Such as "a date". Times of different forms cannot be compared.
    std::string form{};
    /// After how many seconds a clock without a full date starts again; or 0.
    std::int64_t period = 0;
};

/// None beyond 63 bits.
[[nodiscard]] std::optional<TimeCell> time_of(const Decimal& number);
[[nodiscard]] std::optional<TimeCell> read_clock(std::string_view cell);

class Timeline {
public:
    Timeline(const TableLines& lines, const ImportOptions& options);

    /// Rules out the orders of day and month that this date cannot have. False, and none is, if it has no other.
    bool learn_order(const TimeCell& time);
    /// The same for equal times. Takes the rows in the file's order. Throws `InputError` if the time is ambiguous.
    std::uint32_t ticket(const TimeCell& time, std::string_view text, std::size_t line);
    /// Each ticket's place among the times.
    [[nodiscard]] std::vector<std::uint32_t> ranks() const;
    /// The tick of each rank: with `--step`, times share ticks.
    [[nodiscard]] std::vector<std::uint32_t> ticks(std::vector<std::string>& notes) const;

private:
    const TableLines& lines_;
    const ImportOptions& options_;
    std::bitset<3> orders_;
    /// Of the row before.
    std::string form_;
    std::int64_t clock_ = 0, period_ = 0;
    /// The seconds of the midnights that were crossed.
    std::int64_t offset_ = 0;
    std::map<Moment, std::uint32_t> tickets_;
};

}  // namespace purview::formats
