// Streams the calls of a trace.
#pragma once

#include <optional>
#include <string>

#include "bench/input/json_document.hpp"
#include "bench/input/line_reader.hpp"
#include "cli/trace/call.hpp"

namespace purview::cli {

class TraceReader {
public:
    explicit TraceReader(bench::LineReader lines);

    /// None after the last. Throws `InputError` at a line that cannot be understood.
    std::optional<Call> next();
    /// Of the last call, as "file:line".
    [[nodiscard]] std::string place() const;

private:
    bench::LineReader lines_;
    bench::JsonDocument document_;
    bool started_ = false;
};

/// Tells a trace from a scene, by its name or else by its first line.
[[nodiscard]] bool is_trace(bench::LineReader lines);

}  // namespace purview::cli
