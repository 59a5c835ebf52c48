// Streams the calls of a trace.
#pragma once

#include <optional>
#include <string>

#include "bench/input/json_document.hpp"
#include "bench/input/line_reader.hpp"
#include "cli/trace/call_queue.hpp"

namespace purview::cli {

class TraceReader {
public:
    explicit TraceReader(bench::LineReader lines);

    /// None after the last. Throws `InputError` at a line that cannot be understood.
    std::optional<Call> next();
    /// Of the last call, as "file:line".
    [[nodiscard]] std::string place() const;
    /// Set once `next` has found that the trace was cut off within its last line. Tell the user.
    [[nodiscard]] const std::optional<std::string>& warning() const { return warning_; }

private:
    /// None if it is a last line that was cut off.
    std::optional<bench::JsonValue> parse(std::string_view text);

    bench::LineReader lines_;
    bench::JsonDocument document_;
    CallQueue calls_;
    std::optional<std::string> warning_;
    bool started_ = false;
};

/// Tells a trace from a scene, by its name or else by its first line.
[[nodiscard]] bool is_trace(bench::LineReader lines);

}  // namespace purview::cli
