// The parts of a scene file that are about its players: how they join, their groups and what they are told.
#pragma once

#include <cstddef>

#include "bench/scene/scene.hpp"
#include "formats/arguments.hpp"

namespace purview::bench {

/// From the scene's "players".
void read_players(const formats::JsonValue& object, formats::ArgumentReader& arguments, Scene& scene);
/// From the `nth` member of the scene's "groups".
[[nodiscard]] Groups read_groups(const formats::JsonValue& object, formats::ArgumentReader& arguments, std::size_t nth);
/// From "evaluate" and "report" in the root.
void read_reporting(const formats::JsonValue& root, Scene& scene);

}  // namespace purview::bench
