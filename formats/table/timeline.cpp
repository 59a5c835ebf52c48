#include "formats/table/timeline.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>

#include "formats/figures.hpp"
#include "formats/input_error.hpp"
#include "formats/table/pattern.hpp"
#include "formats/table/text.hpp"

namespace purview::formats {
namespace {

constexpr std::int64_t billion = 1'000'000'000, minute = 60, hour = 60 * minute, day = 24 * hour;
constexpr std::string_view short_clock = "hours and minutes", leap_year = "2000";

/// Of digits, or of a month's name. Otherwise 0.
int count_of(std::string_view text) {
    constexpr std::string_view months = "jan feb mar apr may jun jul aug sep oct nov dec ";
    const std::size_t name = months.find(std::string{text.substr(0, 3)} + ' ');
    int count = text.size() >= 3 && name != std::string_view::npos ? static_cast<int>(name / 4 + 1) : 0;
    std::from_chars(text.data(), text.data() + text.size(), count);
    return count;
}

/// Seconds from 1970. A month's name, or a long year in front, shows the order by itself.
std::optional<std::int64_t> start_of_day(std::array<std::string_view, 3> parts, DateOrder order) {
    if (!is_digit(parts[1].front())) order = DateOrder::dmy;
    if (parts[0].size() > 2) order = is_digit(parts[0].front()) ? DateOrder::ymd : DateOrder::mdy;
    if (order == DateOrder::mdy) std::swap(parts[0], parts[1]);
    if (order == DateOrder::ymd) std::swap(parts[0], parts[2]);
    int year = count_of(parts[2]);
    // As in POSIX, two digits stand for 1969 to 2068.
    if (parts[2].size() == 2) year += year < 69 ? 2'000 : 1'900;
    const std::chrono::year_month_day date = std::chrono::year{year} / count_of(parts[1]) / count_of(parts[0]);
    if (!date.ok() || parts[0].size() > 2 || parts[2].size() % 2 != 0) return std::nullopt;
    return std::chrono::sys_days{date}.time_since_epoch().count() * day;
}

/// Rewrites the forms of logs as a date, and then a clock with colons.
std::string regular_clock(std::string_view cell) {
    static const std::array<std::pair<RE2, const char*>, 7> rewrites{
        {{R"(^\[|^l |[\]:]$|\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? | \(.*\)$)", ""},
         {R"(^(\d{4})(?:年|\. )(\d+)(?:月|\. )(\d+)[日.])", R"(\1-\2-\3)"},
         {R"(([-+]\d{4}) [a-z]{3,4}$)", R"(\1)"},
         {R"(^(\d+/[a-z]+/\d{4}):)", R"(\1 )"},
         {R"(^([a-z]+ +\d+)( \d+:.*)( \d{4})$)", R"(\1\3\2)"},
         {R"(^(\d{4})(\d\d)(\d\d)[-t_ ](\d\d):?(\d\d):?(\d\d))", R"(\1-\2-\3 \4:\5:\6)"},
         {R"(^(\d+[-./]\d+[-./]\d+)[-t_ ](\d\d)[-.](\d\d)[-.](\d\d))", R"(\1 \2:\3:\4)"}}};
    std::string text = folded(cell);
    for (const auto& [pattern, rewrite] : rewrites) RE2::GlobalReplace(&text, pattern, rewrite);
    return text;
}

/// For each order of day, month and year. The date, or only its year, may be empty. `fraction` starts with its mark.
std::array<std::optional<Moment>, 3> readings_of(std::array<std::string_view, 3> date, std::int64_t clock,
                                                 std::string_view fraction) {
    const std::string decimals = "0." + std::string{fraction.substr(fraction.empty() ? 0 : 1)};
    const Moment rest = time_of(read_decimal(decimals, DecimalMark::point).value()).value().readings[0].value();
    if (date[2].empty()) date[2] = leap_year;
    std::array<std::optional<Moment>, 3> readings;
    for (std::size_t order = 0; order < readings.size(); ++order) {
        const auto start = date[0].empty() ? 0 : start_of_day(date, static_cast<DateOrder>(order));
        if (start) readings.at(order) = {*start + clock + rest.first, rest.second};
    }
    return readings;
}

double between(const Moment& earlier, const Moment& later) {
    const std::uint64_t wholes = static_cast<std::uint64_t>(later.first) - static_cast<std::uint64_t>(earlier.first);
    return static_cast<double>(wholes) + static_cast<double>(later.second - earlier.second) / billion;
}

}  // namespace

std::optional<TimeCell> time_of(const Decimal& number) {
    const std::optional<std::uint64_t> whole = number.magnitude();
    if (!whole || *whole >= std::uint64_t{INT64_MAX}) return std::nullopt;
    const std::size_t wholes =
        static_cast<std::size_t>(std::max(static_cast<int>(number.digits.size()) + number.exponent, 0));
    const Decimal fraction{.digits = number.digits.substr(std::min(wholes, number.digits.size())),
                           .exponent = number.exponent};
    const std::int64_t sign = number.negative ? -1 : 1,
                       part = billion + sign * std::llround(fraction.value() * billion);
    const Moment moment{sign * static_cast<std::int64_t>(*whole) + (part / billion - 1), part % billion};
    return TimeCell{{moment, moment, moment}, "a number"};
}

std::optional<TimeCell> read_clock(std::string_view cell) {
    // A count of days, or a date; a clock; a zone.
    static const RE2 pattern{
        R"((?:(\d{1,6})(?: days?,? |[. ])|)"
        R"((\d{1,4}|[a-z]{3,9})[-/. ]+(\d\d?|[a-z]{3,9})(?:[-/., ]+(\d{1,4}))?(?:$|[-t_]|,? +(?:- |at )?))?)"
        R"((?:(\d{1,4}):([0-5]\d)(?::([0-5]\d|60))?([.,]\d+|:\d{3})?(?: ?([ap])\.?m\.?)?)"
        R"((?: ?(?:z|utc|gmt|([a-z]{2,3}t)))?(?: ?([-+])(\d\d?):?(\d\d)?)?)?)"};
    const std::string text = regular_clock(cell);
    const auto groups = groups_of<13>(text, pattern);
    if (!groups) return std::nullopt;
    const auto [days, first, second, third, hours, minutes, seconds, fraction, half, zone, sign, zone_hours,
                zone_minutes] = *groups;
    const bool has_date = !first.empty(), is_bare = !has_date && days.empty() && seconds.empty() && half.empty();
    if ((third.empty() && hours.empty()) || (!half.empty() && count_of(hours) > 12)) return std::nullopt;
    if (!fraction.empty() && seconds.empty() && !is_bare) return std::nullopt;

    const int hour_of_day = half.empty() ? count_of(hours) : count_of(hours) % 12 + (half == "p" ? 12 : 0);
    std::int64_t clock = hour_of_day * hour + count_of(minutes) * minute + count_of(seconds);
    TimeCell time{.form = has_date ? "a date" : "a clock", .period = has_date || !days.empty() ? 0 : day};
    if (is_bare && !fraction.empty()) {
        // "59:59.9" is minutes and seconds.
        clock /= minute;
        time.period = hour;
    } else if (is_bare) {
        // "59:59" may be too, and then starts again after 60.
        time.form = short_clock;
        if (clock >= day) time.period = 60 * hour;
    }
    if (clock >= time.period) time.period = 0;
    if (has_date && third.empty()) time = {.form = "a date without a year", .period = 366 * day};
    if (!zone.empty()) time.form += " in the zone " + std::string{zone};
    clock +=
        count_of(days) * day + (sign == "-" ? 1 : -1) * (count_of(zone_hours) * hour + count_of(zone_minutes) * minute);
    time.readings = readings_of({first, second, third}, clock, fraction);
    return time;
}

Timeline::Timeline(const TableLines& lines, const ImportOptions& options)
    : lines_{lines}, options_{options}, orders_{options.dates ? 1U << static_cast<unsigned>(*options.dates) : ~0U} {}

bool Timeline::learn_order(const TimeCell& time) {
    std::bitset<3> left = orders_;
    for (std::size_t order = 0; order < left.size(); ++order) left[order] = left[order] && time.readings.at(order);
    if (left.any()) orders_ = left;
    return left.any();
}

std::uint32_t Timeline::ticket(const TimeCell& time, std::string_view text, std::size_t line) {
    const auto refuse = [&](const std::string& cause) { lines_.fail(line, "tick: " + in_quotes(text) + cause); };
    std::optional<Moment> when;
    for (std::size_t order = 0; order < orders_.size(); ++order) {
        if (!orders_[order]) continue;
        if (when && when != time.readings.at(order))
            refuse(" does not show which part is the day; --dates dmy, --dates mdy or --dates ymd settles it");
        when = time.readings.at(order);
    }
    if (!form_.empty() && time.form != form_) refuse(" is " + time.form + ", below " + form_ + "; write all alike");
    form_ = time.form;

    // Rows may come in any order, so only a long step of the clock casts doubt.
    if (const std::int64_t period = std::max(time.period, period_);
        time.period != 0 && period_ != 0 && options_.midnight != Midnight::never) {
        const std::int64_t step = when.value().first - clock_;
        const bool has_turned = std::abs(step) > period / 2, is_doubtful = has_turned || step < -period / 4;
        if (is_doubtful && !options_.midnight) {
            refuse(
                " is far from the time above it, as if the clock started again at midnight, on the hour or at New "
                "Year; --midnight crossed says that it did, and --midnight never that it did not");
        }
        if (is_doubtful && !has_turned) refuse(" may be before the time above it, or after midnight; it needs a date");
        if (has_turned) offset_ += step < 0 ? period : -period;
    }
    clock_ = when.value().first;
    period_ = time.period;
    when->first += offset_;
    return tickets_.try_emplace(*when, static_cast<std::uint32_t>(tickets_.size())).first->second;
}

std::vector<std::uint32_t> Timeline::ranks() const {
    std::vector<std::uint32_t> ranks(tickets_.size());
    std::uint32_t rank = 0;
    for (const auto& [when, ticket] : tickets_) ranks[ticket] = rank++;
    return ranks;
}

std::vector<std::uint32_t> Timeline::ticks(std::vector<std::string>& notes) const {
    // So that 0.3 is in the fourth step of 0.1, although the quotient falls just short of 3.
    constexpr double slack = 1e-6;
    const Moment start = tickets_.begin()->first;
    const auto step_of = [&](const Moment& when) { return std::floor(between(start, when) / *options_.step + slack); };
    std::vector<std::uint32_t> ticks{0};
    double least_gap = HUGE_VAL, greatest_gap = 0;
    for (auto previous = tickets_.begin(), one = std::next(previous); one != tickets_.end(); previous = one++) {
        least_gap = std::min(least_gap, between(previous->first, one->first));
        greatest_gap = std::max(greatest_gap, between(previous->first, one->first));
        ticks.push_back(ticks.back() + (options_.step && step_of(one->first) == step_of(previous->first) ? 0 : 1));
    }
    if (form_ == short_clock) notes.push_back("times as " + form_);
    const std::string least = brief(least_gap), greatest = brief(greatest_gap);
    const std::string gaps = least == greatest ? least + " apart" : least + " to " + greatest + " apart (see --step)";
    if (!options_.step && ticks.size() > 1 && gaps != "1 apart")
        notes.push_back("a tick for each distinct time, " + gaps);
    return ticks;
}

}  // namespace purview::formats
