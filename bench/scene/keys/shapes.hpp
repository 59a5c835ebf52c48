// The keys of a scene file that are about shapes, cameras and queries.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "bench/input/arguments.hpp"
#include "bench/scene/scene.hpp"

namespace purview::bench {

/// From a population's "volumes", "reach" and "surface". Null if it has none of them.
[[nodiscard]] std::shared_ptr<const ShapeInfo> read_shapes(const JsonValue& population, ArgumentReader& arguments);
[[nodiscard]] Camera read_group_camera(const JsonValue& object, ArgumentReader& arguments);
/// `populations` are the names of the scene's.
[[nodiscard]] Queries read_queries(const JsonValue& object, ArgumentReader& arguments, const Scene& scene,
                                   std::span<const std::string_view> populations);

}  // namespace purview::bench
