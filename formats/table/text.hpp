// The many ways to spell the same text, which is UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace purview::formats {

[[nodiscard]] constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Without the spaces of any width, the line breaks and the padding NULs at its ends.
[[nodiscard]] std::string_view trimmed(std::string_view text);
/// In Unicode's form C, where a letter and its accent are one character.
[[nodiscard]] std::string composed(std::string_view text);
/// The same for texts that differ only in letter case or width.
[[nodiscard]] std::string folded(std::string_view text);
/// With typographic minus signs, spaces, apostrophes and full-width digits as their ASCII kin.
[[nodiscard]] std::string with_plain_signs(std::string_view text);

/// Whether this is how a program or a person leaves a cell empty, such as "" or "NaN".
[[nodiscard]] bool is_missing(std::string_view cell);
/// Whether it starts with what a spreadsheet shows in place of a value, such as "#DIV/0!".
[[nodiscard]] bool starts_with_error(std::string_view text);
/// Sorts runs of digits by value, so that "npc9" is before "npc10". Only equal texts have equal keys.
[[nodiscard]] std::string natural_key(std::string_view text);

}  // namespace purview::formats
