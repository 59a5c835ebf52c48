// The parts of a population in a scene file that name nothing else, and the checks of how its keys go together.
#pragma once

#include <cstddef>
#include <vector>

#include "bench/scene/scene.hpp"
#include "formats/json_value.hpp"

namespace purview::bench {

/// The members of the scene's "populations", by depth in the hierarchy and then by name. Their keys are checked.
[[nodiscard]] std::vector<formats::JsonValue> parents_first(const formats::JsonValue& object);

[[nodiscard]] Owners read_owners(const formats::JsonValue& object);
[[nodiscard]] Movement read_movement(const formats::JsonValue& object);
/// `parents` is an index into the populations that the scene has so far.
[[nodiscard]] Parentage read_parentage(const formats::JsonValue& object, std::size_t parents, const Scene& scene);
[[nodiscard]] Lists read_lists(const formats::JsonValue& object);
[[nodiscard]] Reveals read_reveals(const formats::JsonValue& object);

/// `population` is what was read from `object`.
void check_consistent(const formats::JsonValue& object, const Population& population);

}  // namespace purview::bench
