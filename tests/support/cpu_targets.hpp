// Engines on each instruction set that this CPU has.
#pragma once

#include <string>
#include <vector>

#include "purview/purview.hpp"

namespace purview::test {

/// Highway's names, the best first.
std::vector<std::string> cpu_targets();

/// Throws unless the new engine says that it runs on `target`.
Engine engine_on(const std::string& target, const Config& config = {});

}  // namespace purview::test
