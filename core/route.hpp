// An identity's way into the index.
#pragma once

#include <cstdint>

#include "core/slots.hpp"

namespace purview::detail {

/// Where the last tick put an identity. The index writes it, but for `touched`, which the world sets.
class Route {
public:
    static constexpr unsigned target_bits = 28;
    static constexpr std::uint32_t nowhere = (std::uint32_t{1} << target_bits) - 1;

    enum Flag : std::uint32_t {
        carries = 1U << 28,   ///< Other lanes move with its own.
        attached = 1U << 29,  ///< It leads a lane, but has the position of another object or component.
        member = 1U << 30,    ///< It is in the lane of another identity.
        touched = 1U << 31,   ///< It has changed since, so that the other flags may be out of date.
    };

    /// Of an identity that no tick has seen.
    Route() = default;
    explicit constexpr Route(std::uint32_t bits) : bits_{bits} {}

    static Route of_member(Slot leader) { return Route{std::uint32_t{leader} | member}; }

    /// Of a `member`.
    [[nodiscard]] Slot leader() const { return Slot{target()}; }
    /// Of one that `leads_lane`.
    [[nodiscard]] Place place() const { return Place{target()}; }
    [[nodiscard]] bool leads_lane() const { return !has(member) && target() != nowhere; }
    /// Of a route that `is_direct`, they are its place.
    [[nodiscard]] std::uint32_t bits() const { return bits_; }
    [[nodiscard]] bool has(std::uint32_t flags) const { return (bits_ & flags) != 0; }
    /// Whether a move concerns one lane, at `place`, and nothing else.
    [[nodiscard]] bool is_direct() const { return bits_ < carries; }
    /// Whether it is known to have a position of its own.
    [[nodiscard]] bool is_carrier() const { return bits_ < attached; }
    /// Whether the last tick gave it a lane with a position of its own. For a carrier, that is then the only copy.
    [[nodiscard]] bool has_own_lane() const { return !has(attached | member) && target() != nowhere; }

    void set(Flag flag, bool on) { bits_ = on ? bits_ | flag : bits_ & ~flag; }
    void set_place(Place place) { bits_ = (bits_ & ~nowhere) | place; }

private:
    [[nodiscard]] std::uint32_t target() const { return bits_ & nowhere; }

    std::uint32_t bits_ = nowhere;
};

}  // namespace purview::detail
