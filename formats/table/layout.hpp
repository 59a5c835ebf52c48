// Reads the opening of a table to find its delimiter, its columns and its first row.
#pragma once

#include "formats/table/cells.hpp"

namespace purview::formats {

struct TableLayout {
    Delimiter delimiter = Delimiter::comma;
    Columns columns{};
    /// 0 where `--columns` lists them.
    std::size_t header_line = 0;
    /// Where the rows start.
    std::size_t first_line = 0;
    /// The lines of text above that, other than comments and the header.
    std::size_t title_lines = 0;
    /// The rows of the opening, which show how numbers and dates are written.
    std::vector<Record> sample{};
};

/// Throws `InputError` if there is no such table.
[[nodiscard]] TableLayout find_layout(TableLines& lines, const ImportOptions& options);

}  // namespace purview::formats
