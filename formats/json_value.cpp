#include "formats/json_value.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

#include "formats/input_error.hpp"

namespace purview::formats {
namespace {

template <class Number>
std::string range_text(std::string_view what, Number least, Number most) {
    std::ostringstream text;
    text << what << " from " << least << " to " << most;
    return text.str();
}

constexpr std::string_view repeated_key = "this key is given twice";

}  // namespace

bool JsonValue::boolean() const {
    expect(Kind::boolean, "true or false");
    return node().truth;
}

std::string_view JsonValue::text() const {
    expect(Kind::string, "a string");
    return document_->view(node().string);
}

double JsonValue::number() const {
    expect(Kind::number, "a number");
    return node().number;
}

double JsonValue::any_number() const {
    using Limits = std::numeric_limits<double>;
    if (node().kind == Kind::string) {
        if (text() == "nan") return Limits::quiet_NaN();
        if (text() == "inf") return Limits::infinity();
        if (text() == "-inf") return -Limits::infinity();
    }
    return number();
}

double JsonValue::number(double least, double most) const {
    const double value = number();
    if (value < least || value > most) throw InputError{mismatch(range_text("a number", least, most))};
    return value;
}

std::uint64_t JsonValue::whole(std::uint64_t least, std::uint64_t most) const {
    std::optional<std::uint64_t> value = node().exact;
    const double rough = node().number;
    if (!value && node().kind == Kind::number && rough >= 0 && rough < 0x1p53 && std::trunc(rough) == rough) {
        value = static_cast<std::uint64_t>(rough);
    }
    if (!value || *value < least || *value > most)
        throw InputError{mismatch(range_text("a whole number", least, most))};
    return *value;
}

std::size_t JsonValue::one_of(std::string_view kind, std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, text());
    if (found == names.end()) fail_as_unknown(kind, text(), names);
    return static_cast<std::size_t>(found - names.begin());
}

std::vector<JsonValue> JsonValue::items() const {
    expect(Kind::array, "an array");
    return children();
}

std::vector<JsonValue> JsonValue::members() const {
    expect(Kind::object, "an object");
    std::vector<JsonValue> all = children();
    std::set<std::string_view> keys;
    for (const JsonValue& member : all) {
        if (!keys.insert(member.key()).second) member.fail(repeated_key);
    }
    return all;
}

void JsonValue::allow_keys(std::span<const std::string_view> known) const {
    expect(Kind::object, "an object");
    for (JsonValue member = first_child(); holds(member); member = member.next_sibling()) {
        if (std::ranges::find(known, member.key()) == known.end()) {
            const std::string within = path();
            throw InputError{document_->line_at(member.node().offset) + ": " + (within.empty() ? "" : within + ": ") +
                             unknown_name("key", member.key(), known)};
        }
        for (JsonValue earlier = first_child(); earlier.index_ != member.index_; earlier = earlier.next_sibling()) {
            if (earlier.key() == member.key()) member.fail(repeated_key);
        }
    }
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
    expect(Kind::object, "an object");
    for (JsonValue member = first_child(); holds(member); member = member.next_sibling()) {
        if (member.key() == key && member.node().kind != Kind::null) return member;
    }
    return std::nullopt;
}

JsonValue JsonValue::at(std::string_view key) const {
    if (const std::optional<JsonValue> member = find(key)) return *member;
    fail(in_quotes(key) + " is missing");
}

JsonValue JsonValue::selector(std::string_view key) const {
    if (const std::optional<JsonValue> member = find(key)) return *member;
    for (const JsonValue& member : children()) {
        if (member.node().kind == Kind::string && is_misspelling(member.key(), key)) {
            fail_as_unknown("key", member.key(), {&key, 1});
        }
    }
    return at(key);
}

std::string JsonValue::place() const {
    const std::string line = document_->line_at(node().offset);
    return index_ == 0 ? line : line + ": " + path();
}

std::string JsonValue::mismatch(std::string_view expected) const {
    return place() + ": expected " + std::string{expected} + ", not " + description();
}

void JsonValue::fail(std::string_view cause) const { throw InputError{place() + ": " + std::string{cause}}; }

std::vector<JsonValue> JsonValue::children() const {
    std::vector<JsonValue> all;
    for (JsonValue child = first_child(); holds(child); child = child.next_sibling()) all.push_back(child);
    return all;
}

std::string JsonValue::path() const {
    std::string path;
    for (JsonValue value = *this; value.index_ != 0;) {
        const JsonValue parent{*document_, value.node().parent};
        if (parent.node().kind == Kind::array) {
            std::size_t position = 0;
            for (JsonValue item = parent.first_child(); item.index_ != value.index_; item = item.next_sibling())
                ++position;
            path.insert(0, '[' + std::to_string(position) + ']');
        } else {
            path.insert(0, printable(value.key()));
            if (parent.index_ != 0) path.insert(path.begin(), '.');
        }
        value = parent;
    }
    return path;
}

std::string JsonValue::description() const {
    const JsonDocument::Node& value = node();
    switch (value.kind) {
        case Kind::null: return "null";
        case Kind::boolean: return value.truth ? "true" : "false";
        case Kind::string: return "the string " + in_quotes(document_->view(value.string));
        case Kind::array: return "an array of " + std::to_string(children().size());
        case Kind::object: return "an object";
        case Kind::number: break;
    }
    constexpr std::size_t longest_number = 40;
    if (std::abs(value.number) >= 1e308 || value.string.size > longest_number) return "a number of that size";
    if (value.string.size != 0) return std::string{document_->view(value.string)};
    return value.exact ? std::to_string(*value.exact) : std::to_string(static_cast<std::int64_t>(value.number));
}

void JsonValue::expect(Kind kind, std::string_view expected) const {
    if (node().kind != kind) throw InputError{mismatch(expected)};
}

void JsonValue::fail_as_unknown(std::string_view kind, std::string_view name,
                                std::span<const std::string_view> known) const {
    fail(unknown_name(kind, name, known));
}

}  // namespace purview::formats
