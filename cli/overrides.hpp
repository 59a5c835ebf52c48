// What flags change in a scene.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "bench/scene/scene.hpp"

namespace purview::cli {

struct SceneOverrides {
    std::optional<std::uint32_t> ticks;
    std::optional<std::uint64_t> seed;
    std::optional<double> scale;
    std::optional<bench::IdStyle> ids;
};

[[nodiscard]] bench::Scene overridden(bench::Scene scene, const SceneOverrides& overrides);

/// Throws `InputError` for any but `ticks`, which alone means something for a trace.
void check_for_trace(const SceneOverrides& overrides, const std::string& trace);

}  // namespace purview::cli
