// What a careful programmer would write instead of using Purview: an index of objects, one query for each anchor, and
// a comparison with the player's last view. The moves and the players are shared out among TBB's threads.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "bench/scene/contender.hpp"

namespace purview::bench {

/// The three differ in their index alone.
enum class Baseline : std::uint8_t { hash_grid, nanoflann, every_pair };

inline constexpr std::array all_baselines{Baseline::hash_grid, Baseline::nanoflann, Baseline::every_pair};

/// The enumerator's name.
[[nodiscard]] std::string_view to_string(Baseline baseline);

/// What a baseline throws at a change that it cannot follow. They have only what the raced scenes use.
class Unsupported : public std::runtime_error {
public:
    explicit Unsupported(const std::string& feature)
        : std::runtime_error{"the scene uses " + feature + ", which the baselines lack"} {}
};

/// Its reports equal the engine's. `threads` means what it does in `Config`.
[[nodiscard]] std::unique_ptr<Contender> make_baseline(Baseline baseline, unsigned threads = 0);

}  // namespace purview::bench
