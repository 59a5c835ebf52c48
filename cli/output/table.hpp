// Aligned columns, for people to read.
#pragma once

#include <cstddef>
#include <ostream>
#include <string>
#include <vector>

namespace purview::cli {

class Table {
public:
    /// One letter a column: '<' aligns it to the left, and '>' to the right.
    explicit Table(std::string alignments);

    /// A row may be short, or empty.
    void add(std::vector<std::string> row);

    friend std::ostream& operator<<(std::ostream& out, const Table& table);

private:
    std::string alignments_;
    std::vector<std::size_t> widths_;
    std::vector<std::vector<std::string>> rows_;
};

}  // namespace purview::cli
