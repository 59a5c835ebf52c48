// A hash of a run's deltas, for telling whether two runs gave the same answers.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "purview/report.hpp"

namespace purview::bench {

/// It changes with any id, with their order, with the report that holds them, and with what counts as a despawn.
/// Tiers, whole objects, parents, updates and waking leave a mark only where there are some.
class Digest {
public:
    void add(const Report& report);

    [[nodiscard]] std::uint64_t value() const { return hash_; }
    /// Sixteen hexadecimal digits.
    [[nodiscard]] std::string text() const;

    friend bool operator==(const Digest&, const Digest&) = default;

private:
    enum class Part : std::uint8_t { objects, waking, parents, updates };

    void absorb(std::uint64_t word);
    void absorb(std::span<const IdentityId> ids);
    void absorb(std::span<const TierChange> tiers);
    void absorb(std::span<const ParentChange> changes);
    void absorb(std::span<const Update> updates);
    void absorb_if_any(Part part, std::span<const IdentityId> gained, std::span<const IdentityId> lost);

    std::uint64_t hash_ = 0;
};

}  // namespace purview::bench
