// Reads scenes. Every function throws `InputError` with the file, the place and the cause.
#pragma once

#include <string>

#include "bench/input/line_reader.hpp"
#include "bench/scene/scene.hpp"

namespace purview::bench {

[[nodiscard]] Scene read_scene(LineReader& lines);

/// The file at that path if there is one, or else the shipped scene of that name. "-" is standard input.
[[nodiscard]] Scene load_scene(const std::string& name_or_path);

}  // namespace purview::bench
