// What the flags of `purview import` say.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "purview/rules.hpp"

namespace purview::formats {

/// In the order in which they are tried. `spaces` is any run of spaces and tabs.
enum class Delimiter : std::uint8_t { tab, semicolon, pipe, comma, spaces };
enum class DecimalMark : std::uint8_t { point, comma };
enum class UpAxis : std::uint8_t { x, y, z };
/// Which of two rows counts, where they disagree about one id on one tick.
enum class Duplicates : std::uint8_t { first, last };
/// What ids, owners and spaces are when their spellings are close.
enum class NameMatch : std::uint8_t {
    exact,  ///< "Town" and "town" are two names.
    loose,  ///< They are one.
    text,   ///< As `exact`, and numbers are names too, so "0.1" and "0.10" are two.
};

enum class DateOrder : std::uint8_t { dmy, mdy, ymd };
/// Whether clocks without a date run past midnight.
enum class Midnight : std::uint8_t { crossed, never };
/// What a table is when no column is its id: one thing over time, or a thing in each row.
enum class NoId : std::uint8_t { track, rows };
/// What becomes of a thing after its last row.
enum class AfterLast : std::uint8_t { despawn, stay };

/// What is left empty is worked out from the table, or refused where the table is ambiguous.
struct ImportOptions {
    /// Roles by position, as "tick,id,x,y", or by heading, as "id=npc,x=east".
    std::string columns{};
    /// Headings, between commas.
    std::string ignore{};
    std::optional<NoId> no_id{};
    std::optional<std::string> encoding{};
    std::optional<DateOrder> dates{};
    std::optional<Midnight> midnight{};
    std::optional<AfterLast> after_last{};
    std::optional<Delimiter> delimiter{};
    std::optional<DecimalMark> decimal{};
    std::optional<Duplicates> duplicates{};
    std::optional<NameMatch> names{};
    /// What means "nobody" in the owner column, in place of -1.
    std::optional<std::string> no_owner{};
    std::size_t skip_lines = 0;
    bool no_comments = false;
    bool skip_bad_rows = false;
    /// Gathers times into ticks of this length. Without it, each distinct time is a tick.
    std::optional<double> step{};

    std::optional<UpAxis> up{};
    double scale = 1;
    double distance = DistanceRule{}.distance;
    double dead_zone = DistanceRule{}.dead_zone;
    /// How many ids become players, in a table without owners.
    std::optional<std::uint64_t> players{};
};

/// Past any of these, a table is refused.
namespace table_limits {

inline constexpr std::size_t record_bytes = std::size_t{1} << 20U;
/// Lines that one row's quoted fields may span.
inline constexpr std::size_t record_lines = 100;
inline constexpr std::size_t columns = 16'384;
inline constexpr std::size_t name_bytes = 1'024;
inline constexpr std::size_t lines = 200'000'000;
/// The header and the first row must come within so many lines, and so many bytes.
inline constexpr std::size_t opening_lines = 1'000, opening_bytes = std::size_t{4} << 20U;

}  // namespace table_limits
}  // namespace purview::formats
