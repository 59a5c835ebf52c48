// Writes the calls that play a table of positions.
#pragma once

#include <ostream>

#include "cli/import/options.hpp"
#include "cli/import/position_table.hpp"

namespace purview::cli {

/// Stops early if `out` fails.
void write_table_trace(const PositionTable& table, const ImportOptions& options, std::ostream& out);

}  // namespace purview::cli
