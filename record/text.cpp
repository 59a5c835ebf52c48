#include "record/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace purview::record {
namespace {

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// By character, one more than the digit's value, or 0.
constexpr auto base64_values = [] {
    std::array<std::uint8_t, 256> values{};
    std::uint8_t next = 0;
    for (const char digit : base64_digits) values[static_cast<unsigned char>(digit)] = ++next;
    return values;
}();

}  // namespace

bool is_plain_text(std::string_view text) {
    // By the length of its spelling, the least code point that is neither overlong nor a control character.
    static constexpr std::array<std::uint32_t, 5> least{0, 0x20, 0xA0, 0x800, 0x1'0000};
    while (!text.empty()) {
        const auto first = static_cast<unsigned char>(text.front());
        const auto ones = static_cast<std::size_t>(std::countl_one(first));
        const std::size_t length = std::max<std::size_t>(ones, 1);
        if (ones == 1 || ones > 4 || length > text.size()) return false;
        std::uint32_t point = first & (0x7FU >> ones);
        for (const char next : text.substr(1, length - 1)) {
            if ((static_cast<unsigned char>(next) & 0xC0U) != 0x80U) return false;
            point = point << 6U | (static_cast<unsigned char>(next) & 0x3FU);
        }
        if (point < least[length] || point == 0x7F || point > 0x10'FFFF || point >> 11U == 0xD800 >> 11U) return false;
        text.remove_prefix(length);
    }
    return true;
}

std::string to_base64(std::span<const std::byte> bytes) {
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    auto next = text.begin();
    std::uint32_t bits = 0;
    unsigned count = 0;
    for (const std::byte byte : bytes) {
        bits = bits << 8U | std::to_integer<std::uint32_t>(byte);
        for (count += 8; count >= 6; count -= 6) *next++ = base64_digits[bits >> (count - 6) & 0x3FU];
    }
    if (count > 0) *next = base64_digits[bits << (6 - count) & 0x3FU];
    return text;
}

bool append_from_base64(std::string_view text, std::vector<std::byte>& bytes) {
    if (text.size() % 4 != 0) return false;
    for (int padding = 0; padding < 2 && text.ends_with('='); ++padding) text.remove_suffix(1);
    std::uint32_t bits = 0;
    unsigned count = 0;
    for (const char digit : text) {
        const std::uint32_t value = base64_values[static_cast<unsigned char>(digit)];
        if (value == 0) return false;
        bits = bits << 6U | (value - 1);
        count += 6;
        if (count >= 8) bytes.push_back(static_cast<std::byte>(bits >> (count -= 8)));
    }
    return true;
}

}  // namespace purview::record
