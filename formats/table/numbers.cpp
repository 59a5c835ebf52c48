#include "formats/table/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <limits>

#include "formats/table/pattern.hpp"
#include "formats/table/text.hpp"

namespace purview::formats {
namespace {

/// The sign, the whole part, the fraction, the exponent, and the sign that accountants write last: "(2.5)" or "2.5-".
using NumberParts = std::array<std::string_view, 5>;

std::string number_pattern(const std::string& mark, const std::string& thousands) {
    return R"(([-+(]?)(\d*|[1-9]\d{0,2}(?:(?: \d{3})+|(?:'\d{3})+|(?:)" + thousands + R"(\d{3})+))(?:)" + mark +
           R"((\d*))?(?:[eE]([-+]?\d{1,4}))?([-)]?))";
}

std::optional<NumberParts> parts_of(std::string_view text, DecimalMark mark) {
    // Nearly every number is as plain as "-12.5", and needs no pattern.
    const std::size_t start = text.starts_with('-') ? 1 : 0;
    const std::size_t end = std::min(text.find(mark == DecimalMark::point ? '.' : ','), text.size());
    const NumberParts plain{text.substr(0, start), text.substr(start, end - start),
                            text.substr(std::min(end + 1, text.size()))};
    if (std::ranges::all_of(plain[1], is_digit) && std::ranges::all_of(plain[2], is_digit)) return plain;
    static const RE2 with_point{number_pattern("\\.", ",")}, with_comma{number_pattern(",", "\\.")};
    return groups_of<5>(text, mark == DecimalMark::point ? with_point : with_comma);
}

}  // namespace

std::optional<std::uint64_t> Decimal::magnitude() const {
    std::string whole = '0' + digits;
    whole.resize(static_cast<std::size_t>(std::max<std::ptrdiff_t>(std::ssize(whole) + exponent, 1)), '0');
    std::uint64_t sum = 0;
    const bool fits = std::from_chars(whole.data(), whole.data() + whole.size(), sum).ec == std::errc{};
    return fits ? std::optional{sum} : std::nullopt;
}

double Decimal::value() const {
    if (digits.empty()) return 0;
    const std::string text = digits + 'e' + std::to_string(exponent);
    // It is left alone if the number is beyond a double, either way.
    double size = std::ssize(digits) + exponent > 0 ? std::numeric_limits<double>::infinity() : 0;
    std::from_chars(text.data(), text.data() + text.size(), size);
    return negative ? -size : size;
}

std::optional<Decimal> read_decimal(std::string_view cell, DecimalMark mark) {
    // A spreadsheet shows up to 11 digits in full.
    constexpr int least_abbreviated = 11;
    const std::string plain = with_plain_signs(cell);
    const std::optional<NumberParts> parts = parts_of(plain, mark);
    if (!parts) return std::nullopt;
    const auto [sign, whole, fraction, power_text, last_sign] = *parts;
    if (last_sign == "-" ? !sign.empty() : (sign == "(") != (last_sign == ")")) return std::nullopt;
    Decimal number{.negative = sign == "-" || !last_sign.empty()};
    std::string& digits = number.digits;
    std::ranges::copy_if(whole, std::back_inserter(digits), is_digit);
    if (digits.size() < whole.size() && !power_text.empty()) return std::nullopt;
    if (digits.append(fraction).empty()) return std::nullopt;
    const int power = power_text.empty() ? 0 : std::stoi(std::string{power_text});
    number.exponent = power - static_cast<int>(fraction.size());
    number.abbreviated = power_text.starts_with('+') && power >= least_abbreviated && number.exponent > 0;
    if (digits.erase(0, digits.find_first_not_of('0')).empty()) return Decimal{};
    for (; digits.back() == '0'; ++number.exponent) digits.pop_back();
    return number;
}

bool is_number(std::string_view cell) {
    return read_decimal(cell, DecimalMark::point) || read_decimal(cell, DecimalMark::comma);
}

}  // namespace purview::formats
