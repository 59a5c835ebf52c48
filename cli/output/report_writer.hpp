// What `replay` prints for a report.
#pragma once

#include <cstdint>
#include <ostream>
#include <span>
#include <string>
#include <string_view>

#include "purview/report.hpp"

namespace purview::cli {

/// These lines hold only numbers, and there can be billions of them, so no JSON library writes them.
class ReportWriter {
public:
    ReportWriter(std::ostream& out, bool details) : out_{out}, details_{details} {}

    /// Counts a step, even if the report is empty.
    void write(const Report& report);

private:
    void write(const PlayerDelta& delta);
    void begin_line();
    void end_line();

    void append(std::uint64_t number);
    void append(IdentityId id);
    void append(const TierChange& change);
    template <class Item>
    void append_list(std::string_view key, std::span<const Item> items);
    template <class Item>
    void append_if_any(std::string_view key, std::span<const Item> items);

    std::ostream& out_;
    bool details_;
    std::uint64_t step_ = 0;
    std::string line_;
};

}  // namespace purview::cli
