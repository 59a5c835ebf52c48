// The keys of a scene file that are about shapes, cameras and queries.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "bench/scene/scene.hpp"
#include "formats/arguments.hpp"

namespace purview::bench {

/// From a population's "volumes", "reach" and "surface". Null if it has none of them.
[[nodiscard]] std::shared_ptr<const ShapeInfo> read_shapes(const formats::JsonValue& population,
                                                           formats::ArgumentReader& arguments);
[[nodiscard]] Camera read_group_camera(const formats::JsonValue& object, formats::ArgumentReader& arguments);
/// `populations` are the names of the scene's.
[[nodiscard]] Queries read_queries(const formats::JsonValue& object, formats::ArgumentReader& arguments,
                                   const Scene& scene, std::span<const std::string_view> populations);

}  // namespace purview::bench
