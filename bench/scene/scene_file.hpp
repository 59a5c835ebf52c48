// Reads scenes. Every function throws `InputError` with the file, the place and the cause.
#pragma once

#include <string>

#include "bench/scene/scene.hpp"
#include "formats/line_reader.hpp"

namespace purview::bench {

[[nodiscard]] Scene read_scene(formats::LineReader lines);

/// Whether it looks like a path, is "-" for standard input, or is the name of a file in the working directory.
[[nodiscard]] bool names_a_file(const std::string& name_or_path);

/// From the file if it names one, and otherwise the shipped scene of that name.
[[nodiscard]] Scene load_scene(const std::string& name_or_path);

}  // namespace purview::bench
