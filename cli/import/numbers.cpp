#include "cli/import/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <limits>

#include "cli/import/text.hpp"

namespace purview::cli {
namespace {

constexpr std::int32_t billion = 1'000'000'000;
/// Longer cells are not numbers, which keeps exponents far from overflow.
constexpr std::size_t longest_number = 400;

/// Takes the next letter off the text if it is one of `letters`.
bool take_one_of(std::string_view& text, std::string_view letters) {
    if (text.empty() || std::ranges::find(letters, text.front()) == letters.end()) return false;
    text.remove_prefix(1);
    return true;
}

std::string_view take_digits(std::string_view& text) {
    const auto count = static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
    const std::string_view digits = text.substr(0, count);
    text.remove_prefix(count);
    return digits;
}

std::optional<int> take_count(std::string_view& text, std::size_t least_digits, std::size_t most_digits) {
    const std::string_view digits = take_digits(text);
    if (digits.size() < least_digits || digits.size() > most_digits) return std::nullopt;
    int count = 0;
    for (const char digit : digits) count = count * 10 + (digit - '0');
    return count;
}

/// Whether it was negative. Accountants write "(2.5)" or "2.5-".
bool take_sign(std::string_view& text) {
    if (take_one_of(text, "-")) return true;
    if (take_one_of(text, "+")) return false;
    const bool bracketed = text.starts_with('(') && text.ends_with(')');
    if (!bracketed && !text.ends_with('-')) return false;
    text.remove_suffix(1);
    text.remove_prefix(bracketed ? 1 : 0);
    return true;
}

/// Appends the groups of thousands that follow `digits`. False if they are malformed.
bool take_thousands(std::string_view& text, DecimalMark mark, std::string& digits) {
    const std::string_view separator = text.substr(0, 1);
    if (separator != " " && separator != "'" && separator != (mark == DecimalMark::point ? "," : ".")) return true;
    if (digits.empty() || digits.size() > 3 || digits.front() == '0') return false;
    while (take_one_of(text, separator)) {
        const std::string_view group = take_digits(text);
        if (group.size() != 3) return false;
        digits += group;
    }
    return text.find_first_of("eE") == std::string_view::npos;
}

bool take_exponent(std::string_view& text, Decimal& number) {
    // A spreadsheet shows up to 11 digits in full.
    constexpr int least_abbreviated = 11;
    if (!take_one_of(text, "eE")) return true;
    const bool has_plus = take_one_of(text, "+"), has_minus = !has_plus && take_one_of(text, "-");
    const std::optional<int> power = take_count(text, 1, 4);
    if (!power) return false;
    number.exponent += has_minus ? -*power : *power;
    number.abbreviated = has_plus && *power >= least_abbreviated && number.exponent > 0;
    return true;
}

std::optional<Decimal> read_plain_decimal(std::string_view text, DecimalMark mark) {
    Decimal number{.negative = take_sign(text)};
    std::string& digits = number.digits;
    digits = take_digits(text);
    if (!take_thousands(text, mark, digits)) return std::nullopt;
    if (take_one_of(text, mark == DecimalMark::point ? "." : ",")) {
        const std::string_view fraction = take_digits(text);
        digits += fraction;
        number.exponent = -static_cast<int>(fraction.size());
    }
    if (digits.empty() || !take_exponent(text, number) || !text.empty()) return std::nullopt;
    digits.erase(0, digits.find_first_not_of('0'));
    if (digits.empty()) return Decimal{};
    for (; digits.back() == '0'; ++number.exponent) digits.pop_back();
    return number;
}

/// The digit that stands for this power of ten.
int digit_at(const Decimal& number, int power) {
    const std::ptrdiff_t index = std::ssize(number.digits) - 1 - (power - number.exponent);
    return index >= 0 && index < std::ssize(number.digits) ? number.digits[static_cast<std::size_t>(index)] - '0' : 0;
}

/// The digits after a separator, as the "30" of ":30". Negative if they are not there.
int take_part(std::string_view& text, std::string_view separators, std::size_t least_digits) {
    return take_one_of(text, separators) ? take_count(text, least_digits, 2).value_or(-1) : -1;
}

/// Seconds from 1970 to the start of the day.
std::optional<std::int64_t> take_date(std::string_view& text) {
    const int year = take_count(text, 4, 4).value_or(-1);
    const int month = take_part(text, "-/", 1), day = take_part(text, "-/", 1);
    if (year < 0 || month < 0 || day < 0) return std::nullopt;
    const std::chrono::year_month_day date = std::chrono::year{year} / month / day;
    if (!date.ok()) return std::nullopt;
    return std::chrono::sys_seconds{std::chrono::sys_days{date}}.time_since_epoch().count();
}

std::optional<Moment> take_time_of_day(std::string_view& text) {
    const int hours = take_count(text, 1, 4).value_or(-1);
    const int minutes = take_part(text, ":", 2), seconds = take_part(text, ":", 2);
    if (hours < 0 || minutes < 0 || minutes > 59 || seconds < 0 || seconds > 60) return std::nullopt;
    const std::string fraction = "0." + std::string{take_one_of(text, ".,") ? take_digits(text) : ""};
    Moment time = to_moment(read_plain_decimal(fraction, DecimalMark::point).value()).value();
    time.whole += (hours * 60 + minutes) * 60 + seconds;
    return time;
}

/// Seconds ahead of UTC.
std::optional<int> read_zone(std::string_view text) {
    take_one_of(text, " ");
    if (text.empty() || text == "Z" || text == "UTC") return 0;
    const int sign = text.starts_with('-') ? -1 : 1;
    if (!take_one_of(text, "+-")) return std::nullopt;
    std::string_view first_two = text.substr(0, 2);
    text.remove_prefix(first_two.size());
    take_one_of(text, ":");
    const auto hours = take_count(first_two, 2, 2), minutes = take_count(text, 0, 2);
    if (!hours || !minutes || !text.empty()) return std::nullopt;
    return sign * (*hours * 60 + *minutes) * 60;
}

}  // namespace

std::optional<std::uint64_t> Decimal::magnitude() const {
    std::uint64_t sum = 0;
    for (int power = static_cast<int>(digits.size()) + exponent - 1; power >= 0; --power) {
        const auto digit = static_cast<std::uint64_t>(digit_at(*this, power));
        if (sum > (std::numeric_limits<std::uint64_t>::max() - digit) / 10) return std::nullopt;
        sum = sum * 10 + digit;
    }
    return sum;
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
    if (cell.size() > longest_number) return std::nullopt;
    return is_ascii(cell) ? read_plain_decimal(cell, mark) : read_plain_decimal(with_plain_signs(cell), mark);
}

bool is_number(std::string_view cell) {
    return read_decimal(cell, DecimalMark::point) || read_decimal(cell, DecimalMark::comma);
}

bool is_ambiguous_number(std::string_view cell) {
    const auto with_comma = read_decimal(cell, DecimalMark::comma);
    const auto with_point = with_comma ? read_decimal(cell, DecimalMark::point) : std::nullopt;
    return with_point && with_point->exponent != with_comma->exponent;
}

double Moment::since(const Moment& earlier) const {
    const std::uint64_t wholes = static_cast<std::uint64_t>(whole) - static_cast<std::uint64_t>(earlier.whole);
    return static_cast<double>(wholes) + static_cast<double>(billionths - earlier.billionths) / billion;
}

std::optional<Moment> to_moment(const Decimal& number) {
    const std::optional<std::uint64_t> magnitude = number.magnitude();
    if (!magnitude || *magnitude >= std::uint64_t{std::numeric_limits<std::int64_t>::max()}) return std::nullopt;
    Moment moment{static_cast<std::int64_t>(*magnitude)};
    for (int power = -1; power >= -9; --power) moment.billionths = moment.billionths * 10 + digit_at(number, power);
    if (digit_at(number, -10) >= 5 && ++moment.billionths == billion) moment = {moment.whole + 1};
    if (!number.negative) return moment;
    return moment.billionths == 0 ? Moment{-moment.whole} : Moment{-moment.whole - 1, billion - moment.billionths};
}

std::optional<Moment> read_clock(std::string_view cell) {
    if (cell.size() > longest_number) return std::nullopt;
    std::string_view rest = cell;
    const std::optional<std::int64_t> midnight = take_date(rest);
    if (midnight && rest.empty()) return Moment{*midnight};
    if (!midnight || !take_one_of(rest, "T ")) rest = cell;
    std::optional<Moment> time = take_time_of_day(rest);
    const std::optional<int> zone = read_zone(rest);
    if (!time || !zone) return std::nullopt;
    time->whole += midnight.value_or(0) - *zone;
    return time;
}

}  // namespace purview::cli
