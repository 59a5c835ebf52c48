// Random numbers that are the same on every CPU and compiler, which the standard's distributions are not.
#pragma once

#include <cstdint>

namespace purview::bench {

/// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014). It is a bijection, so distinct words stay distinct.
constexpr std::uint64_t scramble(std::uint64_t word) {
    word = (word ^ (word >> 30U)) * 0xBF58476D1CE4E5B9U;
    word = (word ^ (word >> 27U)) * 0x94D049BB133111EBU;
    return word ^ (word >> 31U);
}

/// Undoes `scramble`. The factors are the inverses of its own, modulo 2^64.
constexpr std::uint64_t unscramble(std::uint64_t word) {
    word = (word ^ (word >> 31U) ^ (word >> 62U)) * 0x319642B2D24D8EC3U;
    word = (word ^ (word >> 27U) ^ (word >> 54U)) * 0x96DE1B173F119089U;
    return word ^ (word >> 30U) ^ (word >> 60U);
}
static_assert(unscramble(scramble(0xFEDCBA9876543210U)) == 0xFEDCBA9876543210U);

/// Draw at most once in an expression: compilers order operands and arguments as they please.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_{scramble(seed)} {}

    std::uint64_t word() { return scramble(state_ += 0x9E3779B97F4A7C15U); }
    /// In [0, bound).
    std::uint32_t below(std::uint32_t bound) { return static_cast<std::uint32_t>(((word() >> 32U) * bound) >> 32U); }
    /// In [0, 1).
    double fraction() { return static_cast<double>(word() >> 11U) * 0x1p-53; }
    /// Evenly between `-reach` and `reach`.
    float within(float reach) { return static_cast<float>((2 * fraction() - 1) * reach); }

    /// Close to a normal distribution with a standard deviation of `radius / 2`, and never beyond `1.5 * radius`.
    float bell(float radius) {
        float sum = 0;
        for (int draw = 0; draw < 3; ++draw) sum += within(radius / 2);
        return sum;
    }

private:
    std::uint64_t state_;
};

}  // namespace purview::bench
