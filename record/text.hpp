// Names and bytes, as a trace holds them.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace purview::record {

/// Whether it is UTF-8 without a control character.
[[nodiscard]] bool is_plain_text(std::string_view text);

/// RFC 4648, with padding.
[[nodiscard]] std::string to_base64(std::span<const std::byte> bytes);
/// Returns false if it is no such text.
[[nodiscard]] bool append_from_base64(std::string_view text, std::vector<std::byte>& bytes);

}  // namespace purview::record
