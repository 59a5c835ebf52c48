#include "cli/import/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <stdexcept>

namespace purview::cli {
namespace {

using CodePoint = utf8proc_int32_t;

const utf8proc_uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// Takes the first character off the text. Negative, taking one byte, if it is malformed.
CodePoint take_code_point(std::string_view& text) {
    CodePoint point = -1;
    const utf8proc_ssize_t length = utf8proc_iterate(bytes_of(text), std::ssize(text), &point);
    text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
    return length > 0 ? point : -1;
}

void append_code_point(std::string& text, CodePoint point) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(point, bytes.data()));
}

std::string normalized(std::string_view text, int options) {
    utf8proc_uint8_t* result = nullptr;
    const utf8proc_ssize_t length =
        utf8proc_map(bytes_of(text), std::ssize(text), &result, static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<void, void (*)(void*)> owner{result, [](void* memory) { std::free(memory); }};
    if (length < 0) throw std::runtime_error{utf8proc_errmsg(length)};
    return {result, result + length};
}

bool is_padding(CodePoint point) {
    constexpr CodePoint end_of_dos_file = 0x1A, zero_width_space = 0x200B, byte_order_mark = 0xFEFF;
    if (point < 0x80) return point == ' ' || point == 0 || point == end_of_dos_file || (point >= '\t' && point <= '\r');
    return point == zero_width_space || point == byte_order_mark || utf8proc_category(point) == UTF8PROC_CATEGORY_ZS;
}

CodePoint plain_sign(CodePoint point) {
    constexpr CodePoint minus = 0x2212, apostrophe = 0x2019, full_width_first = 0xFF01, full_width_last = 0xFF5E;
    if (point >= full_width_first && point <= full_width_last) return point - full_width_first + '!';
    if (point == minus || utf8proc_category(point) == UTF8PROC_CATEGORY_PD) return '-';
    if (point == apostrophe) return '\'';
    return is_padding(point) ? ' ' : point;
}

/// Takes a run of digits off the text, and gives it without its leading zeros.
std::string_view take_digit_run(std::string_view& text) {
    std::string_view run = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(run.size());
    while (run.starts_with('0')) run.remove_prefix(1);
    return run;
}

}  // namespace

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](char letter) { return static_cast<unsigned char>(letter) < 0x80; });
}

bool is_utf8(std::string_view text) {
    if (is_ascii(text)) return true;
    while (!text.empty()) {
        if (take_code_point(text) < 0) return false;
    }
    return true;
}

std::string from_windows_1252(std::string_view bytes) {
    // The code page is Latin-1, but for 0x80 to 0x9F.
    constexpr std::array<CodePoint, 32> departures{0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021,
                                                   0x2C6,  0x2030, 0x160,  0x2039, 0x152,  0x8D,   0x17D,  0x8F,
                                                   0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                                   0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    std::string text;
    for (const char letter : bytes) {
        const auto byte = static_cast<unsigned char>(letter);
        append_code_point(text, byte >= 0x80 && byte < 0xA0 ? departures.at(byte - 0x80) : byte);
    }
    return text;
}

std::string_view trimmed(std::string_view text) {
    const auto is_ink = [](char letter) { return letter > ' ' && letter < 0x7F; };
    if (text.empty() || (is_ink(text.front()) && is_ink(text.back()))) return text;
    std::size_t first = text.size(), end = text.size();
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t offset = text.size() - rest.size();
        if (is_padding(take_code_point(rest))) continue;
        first = std::min(first, offset);
        end = text.size() - rest.size();
    }
    return text.substr(first, end - first);
}

std::string composed(std::string_view text) {
    return is_ascii(text) ? std::string{text} : normalized(text, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
}

std::string folded(std::string_view text) {
    if (!is_ascii(text)) {
        return normalized(text,
                          UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    }
    std::string lower{text};
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string with_plain_signs(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const CodePoint point = take_code_point(text);
        append_code_point(plain, point < 0 ? '?' : plain_sign(point));
    }
    return plain;
}

bool is_missing(std::string_view cell) {
    static constexpr std::array<std::string_view, 14> marks{"",    "-",   "NA",   "N/A",  "n/a", "#N/A", "<NA>",
                                                            "NaN", "nan", "null", "NULL", "\\N", "None", "none"};
    return (cell.empty() || !is_digit(cell.front())) && std::ranges::find(marks, cell) != marks.end();
}

bool naturally_before(std::string_view a, std::string_view b) {
    std::string_view left = a, right = b;
    while (!left.empty() && !right.empty()) {
        if (is_digit(left.front()) && is_digit(right.front())) {
            const std::string_view one = take_digit_run(left), other = take_digit_run(right);
            if (one != other) return one.size() == other.size() ? one < other : one.size() < other.size();
        } else {
            if (left.front() != right.front()) return left < right;
            left.remove_prefix(1);
            right.remove_prefix(1);
        }
    }
    return left.empty() && right.empty() ? a < b : left.empty();
}

}  // namespace purview::cli
