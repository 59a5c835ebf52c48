#include "cli/output/table.hpp"

#include <algorithm>
#include <utility>

namespace purview::cli {

Table::Table(std::string alignments) : alignments_{std::move(alignments)}, widths_(alignments_.size()) {}

void Table::add(std::vector<std::string> row) {
    for (std::size_t column = 0; column < row.size(); ++column) {
        widths_.at(column) = std::max(widths_.at(column), row[column].size());
    }
    rows_.push_back(std::move(row));
}

std::ostream& operator<<(std::ostream& out, const Table& table) {
    for (const std::vector<std::string>& row : table.rows_) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(table.widths_[column] - row[column].size(), ' ');
            line += table.alignments_[column] == '<' ? row[column] + padding : padding + row[column];
            line += "  ";
        }
        line.erase(line.find_last_not_of(' ') + 1);
        out << line << '\n';
    }
    return out;
}

}  // namespace purview::cli
