// Writes the calls that play a table of positions.
#pragma once

#include <ostream>

#include "formats/table/options.hpp"
#include "formats/table/position_table.hpp"

namespace purview::formats {

/// Stops early if `out` fails.
void write_table_trace(const PositionTable& table, const ImportOptions& options, std::ostream& out);

}  // namespace purview::formats
