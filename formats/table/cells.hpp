// The text that a record has for each role.
#pragma once

#include "formats/table/columns.hpp"

namespace purview::formats {

using Cells = PerRole<std::string>;

/// A position in one cell is also cut into x, y and z, which stay empty if it is none.
[[nodiscard]] Cells cells_of(const Record& record, const Columns& columns);
[[nodiscard]] bool has_position(const Record& record, const Columns& columns);
/// Whether its time and its width fit as well.
[[nodiscard]] bool is_whole_row(const Record& record, const Columns& columns);

}  // namespace purview::formats
