// Reads one input as often as is needed, without holding it in memory.
#pragma once

#include <functional>
#include <string>

#include "bench/input/line_reader.hpp"

namespace purview::cli {

/// Each call starts from the first line. A pipe can be read only once, so it is first copied to a temporary file.
[[nodiscard]] std::function<bench::LineReader()> rereader(const std::string& path);

}  // namespace purview::cli
