// The "level" of a scene file.
#pragma once

#include <string>

#include "bench/scene/scene.hpp"
#include "formats/arguments.hpp"

namespace purview::bench {

/// A file is found from the folder of `scene_path`. Yards cover `extent`.
[[nodiscard]] Level read_level(const formats::JsonValue& object, formats::ArgumentReader& arguments,
                               const std::string& scene_path, float extent);

}  // namespace purview::bench
