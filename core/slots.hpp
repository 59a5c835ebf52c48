// The engine's own small numbers for the things that callers name by id.
#pragma once

#include <cstdint>

namespace purview::detail {

/// An identity. A despawned identity keeps its slot until the tick ends, so a slot never changes meaning
/// between two reports, as an id may.
using Slot = std::uint32_t;
/// A player, likewise.
using PlayerSlot = std::uint32_t;
/// A rule set, or `inherited`. It may be given again as soon as the set is removed.
using RuleSetSlot = std::uint16_t;

inline constexpr std::uint32_t none = ~std::uint32_t{0};
/// As an override: there is none. As the set that applies: the engine's default.
inline constexpr RuleSetSlot inherited = 0;

}  // namespace purview::detail
