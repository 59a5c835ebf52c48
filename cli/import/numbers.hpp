// Numbers and times, as cells spell them.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cli/import/options.hpp"

namespace purview::cli {

/// `digits` times ten to the `exponent`. It is exact, since a double cannot hold every id.
struct Decimal {
    bool negative = false;
    /// With no zero at either end, so zero has none.
    std::string digits{};
    int exponent = 0;
    /// Written as "1.23457E+18", which is what a spreadsheet leaves of a long id.
    bool abbreviated = false;

    [[nodiscard]] bool is_whole() const { return exponent >= 0; }
    /// Without its sign and its fraction. None beyond 64 bits.
    [[nodiscard]] std::optional<std::uint64_t> magnitude() const;
    /// The nearest double, or an infinity.
    [[nodiscard]] double value() const;
};

/// The other mark, a space or an apostrophe may stand between thousands.
[[nodiscard]] std::optional<Decimal> read_decimal(std::string_view cell, DecimalMark mark);
/// With either mark.
[[nodiscard]] bool is_number(std::string_view cell);
/// Whether the cell, such as "1,234", is one number with a decimal point and another with a decimal comma.
[[nodiscard]] bool is_ambiguous_number(std::string_view cell);

/// A tick, a frame or a time. It is rounded to nine decimals, so 0.30000000000000004 is 0.3.
struct Moment {
    std::int64_t whole = 0;
    /// Added to `whole`, so never negative.
    std::int32_t billionths = 0;
    friend constexpr auto operator<=>(const Moment&, const Moment&) = default;

    [[nodiscard]] double since(const Moment& earlier) const;
};

/// None beyond 63 bits.
[[nodiscard]] std::optional<Moment> to_moment(const Decimal& number);
/// In seconds, from "12:30:05.25" or an ISO 8601 date with or without such a time and a zone.
[[nodiscard]] std::optional<Moment> read_clock(std::string_view cell);

}  // namespace purview::cli
