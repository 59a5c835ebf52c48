// Where a command writes: results to `out`, and messages and progress to `err`.
#pragma once

#include <chrono>
#include <cstddef>
#include <ostream>
#include <string_view>

namespace purview::cli {

struct Console {
    std::ostream& out;
    std::ostream& err;
    /// Whether `err` is a terminal, where a line can be drawn over.
    bool interactive = false;

    /// One line, whatever is in the message.
    void say(std::string_view message) const;
    /// Throws if a write to `out` has failed.
    void check_output() const;
};

[[nodiscard]] bool standard_error_is_terminal();

/// Such as "Release, GNU 12.2.0". Times mean little without it.
[[nodiscard]] std::string_view build_description();

/// A bar on a terminal, wiped when the work ends. Elsewhere it shows nothing.
class ProgressLine {
public:
    explicit ProgressLine(const Console& console) : console_{console} {}
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    /// `done` runs from 0 to 1. It may be called at any rate.
    void show(double done, std::string_view activity);

private:
    const Console& console_;
    std::chrono::steady_clock::time_point next_draw_;
    std::size_t width_ = 0;
};

}  // namespace purview::cli
