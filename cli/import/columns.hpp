// Which column holds what, from a header or from `--columns`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace purview::cli {

enum class Role : std::uint8_t { id, x, y, z, tick, owner, layer, space };

inline constexpr std::array all_roles{Role::id,   Role::x,     Role::y,     Role::z,
                                      Role::tick, Role::owner, Role::layer, Role::space};

[[nodiscard]] std::string name_of(Role role);

template <class Value>
struct PerRole {
    std::array<Value, all_roles.size()> values{};

    Value& operator[](Role role) { return values[static_cast<std::size_t>(role)]; }
    const Value& operator[](Role role) const { return values[static_cast<std::size_t>(role)]; }
};

struct Columns {
    /// From 0.
    PerRole<std::optional<std::size_t>> places{};
    /// One for each column. Those of unused columns may be empty.
    std::vector<std::string> headings{};
    /// Why these cannot be used, such as a missing `id`; or empty.
    std::string fault{};

    [[nodiscard]] bool has(Role role) const { return places[role].has_value(); }
    [[nodiscard]] std::optional<Role> role_at(std::size_t place) const;
};

/// The value of `--columns`.
class ColumnChoice {
public:
    /// Throws `InputError` if it is malformed.
    explicit ColumnChoice(std::string_view flag);

    /// If it lists the columns in order, so that no header is needed.
    [[nodiscard]] const std::optional<Columns>& listed() const { return listed_; }
    /// What the columns would be if these fields were the header.
    [[nodiscard]] Columns match(std::vector<std::string> headings) const;

private:
    std::optional<Columns> listed_;
    /// Folded. An empty one leaves the role without a column.
    PerRole<std::optional<std::string>> chosen_headings_;
};

}  // namespace purview::cli
