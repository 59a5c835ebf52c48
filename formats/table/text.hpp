// The many ways to spell the same text, which is UTF-8.
#pragma once

#include <re2/re2.h>

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace purview::formats {

[[nodiscard]] constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// The first `Count` groups, if all of `text` matches. One that took no part is empty.
template <std::size_t Count>
std::optional<std::array<std::string_view, Count>> groups_of(std::string_view text, const RE2& pattern) {
    std::array<re2::StringPiece, Count + 1> found;
    if (!pattern.Match(text, 0, text.size(), RE2::ANCHOR_BOTH, found.data(), Count + 1)) return std::nullopt;
    std::array<std::string_view, Count> groups;
    for (std::size_t nth = 0; nth < Count; ++nth) groups[nth] = {found[nth + 1].data(), found[nth + 1].size()};
    return groups;
}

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

}  // namespace purview::formats
