// Which column holds what, from a header or from `--columns`.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "formats/table/records.hpp"

namespace purview::formats {

/// `position` is x, y and z in one cell. From `owner` on, a cell may be empty.
enum class Role : std::uint8_t { id, x, y, z, position, tick, owner, layer, space, anchor };

inline constexpr std::array all_roles{Role::id,   Role::x,     Role::y,     Role::z,     Role::position,
                                      Role::tick, Role::owner, Role::layer, Role::space, Role::anchor};

[[nodiscard]] std::string name_of(Role role);

template <class Value>
struct PerRole {
    std::array<Value, all_roles.size()> values{};

    Value& operator[](Role role) { return values[static_cast<std::size_t>(role)]; }
    const Value& operator[](Role role) const { return values[static_cast<std::size_t>(role)]; }
};

struct Columns {
    /// From 0. A role has several where cells are joined, as a date and a clock are.
    PerRole<std::vector<std::size_t>> places{};
    /// One for each column. Those of unused columns may be empty.
    std::vector<std::string> headings{};
    /// Unused columns that could be an id, a tick or a space, of which no flag has spoken.
    PerRole<std::vector<std::size_t>> suspects{};
    /// Why these cannot be used, such as a missing `id`; or empty.
    std::string fault{};
    /// Whether the fault may be that each thing has columns of its own.
    bool is_wide = false;

    [[nodiscard]] bool has(Role role) const { return !places[role].empty(); }
    [[nodiscard]] bool has_position() const { return has(Role::position) || (has(Role::x) && has(Role::y)); }
    [[nodiscard]] std::optional<Role> role_at(std::size_t place) const;
    /// In quotes, and as `--columns` takes them.
    [[nodiscard]] std::string heading_of(Role role) const;
};

/// What the flags say of the columns.
class ColumnChoice {
public:
    /// Throws `InputError` if `--columns` is malformed.
    explicit ColumnChoice(const ImportOptions& options);

    /// If it lists the columns in order, so that no header is needed.
    [[nodiscard]] const std::optional<Columns>& listed() const { return listed_; }
    /// What the columns would be if these fields were the header.
    [[nodiscard]] Columns match(std::vector<std::string> headings) const;
    /// Completes a header's columns from its first rows: joins a date to a clock, and finds the suspects.
    void inspect(Columns& columns, const std::vector<Record>& rows) const;

private:
    [[nodiscard]] std::string lack_of(const Columns& columns) const;
    [[nodiscard]] bool is_free(const Columns& columns, std::size_t place) const;

    std::optional<Columns> listed_;
    /// Folded. An empty one leaves the role without a column.
    PerRole<std::optional<std::string>> chosen_;
    std::vector<std::string> ignored_;
    bool needs_id_;
};

}  // namespace purview::formats
