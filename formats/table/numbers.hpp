// Numbers, as cells spell them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/table/options.hpp"

namespace purview::formats {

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

}  // namespace purview::formats
