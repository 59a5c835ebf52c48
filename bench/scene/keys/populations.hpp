// The parts of a population in a scene file that name nothing else, and the checks of how its keys go together.
#pragma once

#include <cstddef>
#include <vector>

#include "bench/input/json_value.hpp"
#include "bench/scene/scene.hpp"

namespace purview::bench {

/// The members of the scene's "populations", by depth in the hierarchy and then by name. Their keys are checked.
[[nodiscard]] std::vector<JsonValue> parents_first(const JsonValue& object);

[[nodiscard]] Owners read_owners(const JsonValue& object);
[[nodiscard]] Movement read_movement(const JsonValue& object);
/// `parents` is an index into the populations that the scene has so far.
[[nodiscard]] Parentage read_parentage(const JsonValue& object, std::size_t parents, const Scene& scene);
[[nodiscard]] Lists read_lists(const JsonValue& object);
[[nodiscard]] Reveals read_reveals(const JsonValue& object);

/// `population` is what was read from `object`.
void check_consistent(const JsonValue& object, const Population& population);

}  // namespace purview::bench
