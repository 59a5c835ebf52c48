#include "formats/table/text.hpp"

#include <unicode/normalizer2.h>

#include <algorithm>
#include <stdexcept>

#include "formats/table/pattern.hpp"

namespace purview::formats {
namespace {

std::string normalized(std::string_view text, const icu::Normalizer2* (*form)(UErrorCode&)) {
    UErrorCode status = U_ZERO_ERROR;
    std::string result;
    icu::StringByteSink<std::string> sink{&result};
    if (const icu::Normalizer2* const normalizer = form(status))
        normalizer->normalizeUTF8(0, {text.data(), static_cast<std::int32_t>(text.size())}, sink, nullptr, status);
    if (U_FAILURE(status)) throw std::runtime_error{u_errorName(status)};
    return result;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    const auto is_ink = [](char letter) { return letter > ' ' && letter < 0x7F; };
    if (text.empty() || (is_ink(text.front()) && is_ink(text.back()))) return text;
    static const std::string padding = R"([\0\t-\r\x1A\p{Zs}\x{200B}\x{FEFF}]*)";
    static const RE2 padded{padding + "((?s).*?)" + padding};
    return groups_of<1>(text, padded).value_or(std::array{text}).front();
}

std::string composed(std::string_view text) { return normalized(text, icu::Normalizer2::getNFCInstance); }

std::string folded(std::string_view text) { return normalized(text, icu::Normalizer2::getNFKCCasefoldInstance); }

std::string with_plain_signs(std::string_view text) {
    static const RE2 minus{R"([\p{Pd}\x{2212}])"}, apostrophe{R"(\x{2019})"}, raised_digit{R"(\p{No})"};
    std::string plain{text};
    if (std::ranges::all_of(text, [](unsigned char letter) { return letter < 0x80; })) return plain;
    RE2::GlobalReplace(&plain, minus, "-");
    RE2::GlobalReplace(&plain, apostrophe, "'");
    // Folding would make ten squared into 102.
    RE2::GlobalReplace(&plain, raised_digit, "?");
    return folded(plain);
}

bool starts_with_error(std::string_view text) {
    static const RE2 error{R"(^(#[\p{Lu}¡¿][\p{Lu}/0_]+[!?]|#(N/[ABD]|NV)\b|###+($|[,;\t|][^,;\t|])|Err:5\d\d))"};
    return (text.starts_with('#') || text.starts_with('E')) && RE2::PartialMatch(text, error);
}

bool is_missing(std::string_view cell) {
    static constexpr std::array<std::string_view, 14> marks{"",    "-",   "NA",   "N/A",  "n/a", "#N/A", "<NA>",
                                                            "NaN", "nan", "null", "NULL", "\\N", "None", "none"};
    return (cell.empty() || !is_digit(cell.front())) && std::ranges::find(marks, cell) != marks.end();
}

std::string natural_key(std::string_view text) {
    static const RE2 next_run{R"((\D*)0*(\d+))"};
    re2::StringPiece rest{text};
    std::string key;
    // Each run is led by its length, which takes two bytes.
    for (std::string letters, digits; RE2::Consume(&rest, next_run, &letters, &digits);)
        key.append(letters)
            .append({'0', static_cast<char>(digits.size() / 256), static_cast<char>(digits.size() % 256)})
            .append(digits);
    return key.append(rest.data(), rest.size()).append(1, '\0').append(text);
}

}  // namespace purview::formats
