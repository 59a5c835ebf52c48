// Typed access to parsed JSON. Whatever is not as asked throws an `InputError` that says where and why.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/json_document.hpp"

namespace purview::formats {

/// A handle into a `JsonDocument`.
class JsonValue {
public:
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] double number() const;
    /// Also takes "nan", "inf" and "-inf", which JSON has no numbers for.
    [[nodiscard]] double any_number() const;
    [[nodiscard]] double number(double least, double most) const;
    /// Exact. 7.0 counts as 7, up to where doubles stop telling integers apart.
    [[nodiscard]] std::uint64_t whole(std::uint64_t least = 0,
                                      std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) const;
    /// The place of this text among `names`. `kind` says what they name, for the error.
    [[nodiscard]] std::size_t one_of(std::string_view kind, std::span<const std::string_view> names) const;

    /// The entry of `table` whose `name` is this text.
    template <class Table>
    [[nodiscard]] const auto& entry_of(std::string_view kind, const Table& table) const {
        const std::string_view wanted = text();
        for (const auto& entry : table) {
            if (entry.name == wanted) return entry;
        }
        std::vector<std::string_view> names;
        names.reserve(table.size());
        for (const auto& entry : table) names.emplace_back(entry.name);
        fail_as_unknown(kind, wanted, names);
    }

    [[nodiscard]] std::vector<JsonValue> items() const;

    /// For an object whose keys are names that the user chose.
    [[nodiscard]] std::vector<JsonValue> members() const;
    /// What this member is called in its object.
    [[nodiscard]] std::string_view key() const { return document_->view(node().key); }

    /// For an object with fixed keys: refuses others, and repeats. Call it first, so that a misspelt key is
    /// reported as such and not as a missing one.
    void allow_keys(std::span<const std::string_view> known) const;
    void allow_keys(std::initializer_list<std::string_view> known) const { allow_keys(std::span{known}); }
    /// Null counts as left out.
    [[nodiscard]] std::optional<JsonValue> find(std::string_view key) const;
    [[nodiscard]] JsonValue at(std::string_view key) const;
    /// `at`, for the key that decides which others are allowed. If it is missing, one that looks like it is blamed.
    [[nodiscard]] JsonValue selector(std::string_view key) const;

    /// Such as `mmo.json:12: populations[2].count`.
    [[nodiscard]] std::string place() const;
    /// The place, what should stand there and what does.
    [[nodiscard]] std::string mismatch(std::string_view expected) const;
    [[noreturn]] void fail(std::string_view cause) const;

private:
    friend JsonDocument;
    using Kind = JsonDocument::Kind;

    JsonValue(const JsonDocument& document, std::uint32_t index) : document_{&document}, index_{index} {}

    [[nodiscard]] const JsonDocument::Node& node() const { return document_->nodes_[index_]; }
    [[nodiscard]] JsonValue first_child() const { return {*document_, index_ + 1}; }
    [[nodiscard]] JsonValue next_sibling() const { return {*document_, node().end}; }
    [[nodiscard]] bool holds(const JsonValue& value) const { return value.index_ < node().end; }
    [[nodiscard]] std::vector<JsonValue> children() const;
    [[nodiscard]] std::string path() const;
    [[nodiscard]] std::string description() const;
    void expect(Kind kind, std::string_view expected) const;
    [[noreturn]] void fail_as_unknown(std::string_view kind, std::string_view name,
                                      std::span<const std::string_view> known) const;

    const JsonDocument* document_;
    std::uint32_t index_;
};

}  // namespace purview::formats
