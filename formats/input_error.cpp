#include "formats/input_error.hpp"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace purview::formats {
namespace {

constexpr std::size_t longest_quotation = 60;
/// The most edits that still look like a typing mistake. Swapping two letters takes two.
constexpr std::size_t slips = 2;

bool same_letter(char a, char b) {
    return std::tolower(static_cast<unsigned char>(a)) == std::tolower(static_cast<unsigned char>(b));
}

/// Levenshtein's distance, blind to case.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i <= to.size(); ++i) {
            const std::size_t replaced = diagonal + (same_letter(letter, to[i - 1]) ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

/// An abbreviation is nearer to its word than the count of missing letters says.
std::size_t remoteness(std::string_view name, std::string_view known) {
    const std::size_t edits = edit_distance(name, known);
    const bool related = name.size() >= 3 && (known.starts_with(name) || name.starts_with(known));
    return related ? std::min<std::size_t>(edits, 1) : edits;
}

bool drives_terminal(UChar32 point) {
    return (U_GET_GC_MASK(point) & (U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK)) != 0 ||
           u_hasBinaryProperty(point, UCHAR_BIDI_CONTROL) != 0;
}

/// Two digits for a byte, or four for a character.
std::string escape(unsigned code, bool is_byte) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text = is_byte ? "\\x" : "\\u";
    for (int shift = is_byte ? 4 : 12; shift >= 0; shift -= 4) text += digits[(code >> shift) % 16];
    return text;
}

std::string spelled_out(std::string_view text, bool as_json) {
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    std::string result;
    for (std::size_t end = 0; end < text.size();) {
        const std::size_t start = end;
        UChar32 point = 0;
        U8_NEXT(bytes, end, text.size(), point);
        if (point < 0) {
            result += escape(bytes[start], !as_json);
            end = start + 1;
        } else if (drives_terminal(point)) {
            result += escape(static_cast<unsigned>(point), !as_json && point < 0x80);
        } else {
            result += text.substr(start, end - start);
        }
    }
    return result;
}

}  // namespace

std::string printable(std::string_view text) { return spelled_out(text, false); }

std::string printable_json(std::string_view line) { return spelled_out(line, true); }

std::string in_quotes(std::string_view text) {
    if (text.size() <= longest_quotation) return '"' + printable(text) + '"';
    std::size_t cut = longest_quotation;
    // Not in the middle of a UTF-8 sequence.
    while (cut > 0 && (static_cast<unsigned char>(text[cut]) & 0xC0U) == 0x80U) --cut;
    return '"' + printable(text.substr(0, cut)) + "...\"";
}

bool is_misspelling(std::string_view name, std::string_view known) {
    return edit_distance(name.substr(0, longest_quotation), known) <= slips;
}

std::string unknown_name(std::string_view kind, std::string_view name, std::span<const std::string_view> known) {
    const std::string fault = "unknown " + std::string{kind} + " " + in_quotes(name);
    if (known.empty()) return fault + "; none is defined";
    const auto distance_to = [&](std::string_view candidate) {
        return remoteness(name.substr(0, longest_quotation), candidate.substr(0, longest_quotation));
    };
    const std::string_view nearest = *std::ranges::min_element(known, {}, distance_to);
    if (distance_to(nearest) > slips) return fault + "; the nearest known is " + in_quotes(nearest);
    return fault + "; did you mean " + in_quotes(nearest) + "?";
}

}  // namespace purview::formats
