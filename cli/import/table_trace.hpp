// Writes the calls that play a table of positions.
#pragma once

#include <ostream>
#include <string>

#include "cli/import/options.hpp"
#include "cli/import/position_table.hpp"

namespace purview::cli {

/// Makes `count` ids, spread evenly over them all, each the avatar of a player with its number and its name.
void choose_players(PositionTable& table, std::uint64_t count);

/// Stops early if `out` fails.
void write_table_trace(const PositionTable& table, const ImportOptions& options, std::ostream& out);

/// Such as "1,200 rows: 40 identities, 4 players, 30 ticks; x 0 to 12.5, ...".
[[nodiscard]] std::string summary_of(const PositionTable& table);

}  // namespace purview::cli
