#include "record/line.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace purview::record {
namespace {

/// Well within the reader's limits, and well above what a call that the engine accepts needs.
constexpr std::size_t most_values = 200'000, deepest_nesting = 60;

template <class Number>
void put_digits(Line& line, Number number) {
    std::array<char, 32> digits{};
    line.token({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
}

}  // namespace

Line& Line::start(std::string_view op) {
    start_result();
    op_ = op;
    values_left_ = most_values;
    return field("op", op);
}

Line& Line::start_result() {
    text_ = '{';
    op_ = {};
    values_left_ = SIZE_MAX;
    depth_ = 0;
    is_readable_ = true;
    has_custom_rule_ = false;
    return *this;
}

void Line::key(std::string_view name) {
    word(name);
    text_ += ':';
}

void Line::token(std::string_view spelling) {
    separate();
    text_ += spelling;
}

void Line::word(std::string_view letters) {
    token("\"");
    text_.append(letters).push_back('"');
}

void Line::open(char bracket) {
    token({&bracket, 1});
    if (++depth_ > deepest_nesting) give_up();
}

void Line::close(char bracket) {
    text_ += bracket;
    --depth_;
}

void Line::separate() {
    if (values_left_-- == 0) give_up();
    if (const char last = text_.back(); last != '{' && last != '[' && last != ':') text_ += ',';
}

void put(Line& line, bool truth) { line.token(truth ? "true" : "false"); }
void put(Line& line, std::uint64_t number) { put_digits(line, number); }
void put(Line& line, unsigned number) { put_digits(line, number); }
void put(Line& line, int number) { put_digits(line, number); }
void put(Line& line, std::string_view word) { line.word(word); }
void put(Line& line, Vec2 point) { put(line, std::array{point.x, point.y}); }
void put(Line& line, Vec3 point) { put(line, std::array{point.x, point.y, point.z}); }
void put(Line& line, Quaternion rotation) { put(line, std::array{rotation.x, rotation.y, rotation.z, rotation.w}); }
void put(Line& line, TierChange change) { put(line, std::array<std::uint64_t, 2>{change.id.value, change.tier}); }

void put(Line& line, Update update) { put(line, std::array{update.id.value, update.since}); }

void put(Line& line, const ParentChange& change) {
    line.open('[');
    put(line, change.object);
    change.parent ? put(line, *change.parent) : line.token("null");
    line.close(']');
}

void put(Line& line, RuleSetId id) { line.word(std::to_string(id.value)); }

void put_shortest(Line& line, float number) { put_digits(line, number); }

void put(Line& line, float number) {
    if (std::isnan(number)) return line.word("nan");
    if (std::isinf(number)) return line.word(number < 0 ? "-inf" : "inf");
    // "-0" would be read as an integer, which has no sign.
    if (number == 0) return line.token(std::signbit(number) ? "-0.0" : "0");
    // Rounding twice, to double and then to float, can miss: 7.038531e-26 does. A float's shortest spelling is safe if
    // it is a whole number below 2^53, or has at most 12 decimals, which keeps it clear of every tie between floats.
    const float size = std::abs(number);
    if (size >= 1e-3F && size <= 1e15F) return put_shortest(line, number);
    put_digits(line, static_cast<double>(number));
}

}  // namespace purview::record
