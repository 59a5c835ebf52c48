// The engine's own small numbers for the things that callers name by id.
//
// Each kind of index is an enum without names. It reads as a number, but no number and no other kind passes for it.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace purview::detail {

/// An identity. A despawned identity keeps its slot until the tick ends, so a slot never changes meaning
/// between two reports, as an id may.
enum Slot : std::uint32_t {};
/// A player, likewise.
enum PlayerSlot : std::uint32_t {};
/// A group, while it is in use.
enum GroupSlot : std::uint32_t {};
/// A rule set, or `inherited`. It may be given again as soon as the set is removed.
enum RuleSetSlot : std::uint16_t {};
/// A lane of the index, as `page * page_lanes + lane`.
enum Place : std::uint32_t {};

/// As an override: there is none. As the set that applies: the engine's default.
inline constexpr RuleSetSlot inherited{};

template <class Number>
concept WideIndex = std::same_as<Number, std::uint32_t> ||
                    (std::is_enum_v<Number> && std::same_as<std::underlying_type_t<Number>, std::uint32_t>);

/// The greatest value of each index of 32 bits.
struct None {
    template <WideIndex Number>
    constexpr operator Number() const {
        return Number{~std::uint32_t{0}};
    }
    template <WideIndex Number>
    friend constexpr bool operator==(Number index, None /*none*/) {
        return index == Number{~std::uint32_t{0}};
    }
};
inline constexpr None none;

template <WideIndex Number>
    requires std::is_enum_v<Number>
constexpr Number& operator++(Number& index) {
    return index = Number{index + 1U};
}

}  // namespace purview::detail
