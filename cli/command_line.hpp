// The `purview` command, from its arguments to its exit status.
#pragma once

#include <string>
#include <vector>

#include "cli/output/console.hpp"

namespace purview::cli {

/// Gives 0 for success, 2 for a bad file or flag, and 1 for any other failure. The program's name is no argument.
int run_command_line(const std::vector<std::string>& arguments, const Console& console);

}  // namespace purview::cli
