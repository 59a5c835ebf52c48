// What `replay` prints for a report.
#pragma once

#include <cstdint>
#include <ostream>
#include <string>

#include "purview/report.hpp"
#include "record/line.hpp"

namespace purview::cli {

/// These lines hold only numbers, and there can be billions of them, so no JSON library writes them.
class ReportWriter {
public:
    ReportWriter(std::ostream& out, bool details) : out_{out}, details_{details} {}

    /// Counts a step, even if the report is empty.
    void write(const Report& report);

private:
    void end_line();

    std::ostream& out_;
    bool details_;
    std::uint64_t step_ = 0;
    record::Line line_;
    std::string text_;
};

}  // namespace purview::cli
