// Regular expressions, on string views.
#pragma once

#include <re2/re2.h>

#include <array>
#include <optional>
#include <string_view>

namespace purview::formats {

/// The first `Count` groups, if all of `text` matches. One that took no part is empty.
template <std::size_t Count>
std::optional<std::array<std::string_view, Count>> groups_of(std::string_view text, const RE2& pattern) {
    std::array<re2::StringPiece, Count + 1> found;
    if (!pattern.Match(text, 0, text.size(), RE2::ANCHOR_BOTH, found.data(), Count + 1)) return std::nullopt;
    std::array<std::string_view, Count> groups;
    for (std::size_t nth = 0; nth < Count; ++nth) groups[nth] = {found[nth + 1].data(), found[nth + 1].size()};
    return groups;
}

}  // namespace purview::formats
