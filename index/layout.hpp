// Lanes are indexed by geometry, and not by rule set: all that are searched for alike, and at about the same range,
// share a layout, and in each space a partition of it.
#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>

#include "rules/rulebook.hpp"
#include "spatial/lattice.hpp"

namespace purview::detail {

/// Lengths in [2^(n-1), 2^n) form the class n, and 0 has a class to itself.
struct LengthClass {
    static constexpr std::int8_t zero = -128, least = -8;

    std::int8_t exponent = zero;

    friend auto operator<=>(LengthClass, LengthClass) = default;

    static LengthClass of(float length) {
        if (length == 0) return {};
        return {static_cast<std::int8_t>(std::max<int>(std::ilogb(length) + 1, least))};
    }
    [[nodiscard]] float high() const {
        return exponent == zero ? 0 : static_cast<float>(std::int64_t{1} << (exponent - least)) / (1 << -least);
    }
};

struct LayoutKey {
    RuleClass rules;
    /// Of the range times the lanes' scale, and of their volumes and surfaces.
    LengthClass range, extent;
    /// Whether its lanes are seen from afar by those who share a group. Kept together, they fill few pages of a view.
    bool has_mates = false;
    /// Whether its lanes are roots that only their own rules and a cap decide, so that far ones need no look.
    bool is_ranked = false;

    friend auto operator<=>(const LayoutKey&, const LayoutKey&) = default;
};

struct Layout {
    Layout(Pool& pool, const LayoutKey& own_key) : key{own_key}, scales{&pool} {}

    [[nodiscard]] const Search& search() const { return key.rules.search; }
    [[nodiscard]] MixedRange mixed_range() const { return {key.rules.primary_axes, key.rules.primary_layers, stay}; }

    LayoutKey key;
    /// No lane can enter from farther away, or stay farther away, before the player's scale.
    float enter = 0, stay = 0;
    /// The rule sets that its lanes have had, each with their greatest scale.
    std::pmr::map<RuleSetSlot, float> scales;
    /// Chosen when the first partition is made.
    std::optional<Lattice> lattice;
    std::size_t partitions = 0;
    /// Rules that need no cells get none, until a query or a budget has had to look at many pages.
    mutable std::atomic<bool> wants_cells = false;
};

}  // namespace purview::detail
