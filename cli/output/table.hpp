// Numbers and columns, for people to read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

namespace purview::cli {

/// Rounded, as "1,234,567".
[[nodiscard]] std::string grouped(double number);
/// With its noun, as "1 thread" or "10,000 threads".
[[nodiscard]] std::string counted(std::uint64_t count, const std::string& one, const std::string& many = {});
/// To three significant digits and without an exponent, as "0.0123" or "1,230".
[[nodiscard]] std::string figure(double number);
/// Without trailing zeros, as "35" or "17.5".
[[nodiscard]] std::string brief(double number);
/// `share` of `width` marks.
[[nodiscard]] std::string bar(double share, std::size_t width);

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
