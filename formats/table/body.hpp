// Tells the rows of a table from all else that stands among them: comments, units, repeated headers and totals.
#pragma once

#include "formats/table/row_reader.hpp"

namespace purview::formats {

/// Gives `rows` each row from the layout's first line on, and `notes` what was passed over. Throws `InputError`.
void read_body(TableLines& lines, const TableLayout& layout, const ImportOptions& options, RowReader& rows,
               std::vector<std::string>& notes);

}  // namespace purview::formats
