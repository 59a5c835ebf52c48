// A hash of a run's deltas, for telling whether two runs gave the same answers.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "purview/report.hpp"

namespace purview::bench {

/// It changes with any id, with their order, with the report that holds them, and with what counts as a despawn.
class Digest {
public:
    void add(const Report& report);

    [[nodiscard]] std::uint64_t value() const { return hash_; }
    /// Sixteen hexadecimal digits.
    [[nodiscard]] std::string text() const;

    friend bool operator==(const Digest&, const Digest&) = default;

private:
    void absorb(std::uint64_t word);
    void absorb(std::span<const IdentityId> ids);

    std::uint64_t hash_ = 0;
};

}  // namespace purview::bench
