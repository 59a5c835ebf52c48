// Streams the calls of a trace.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "formats/json_document.hpp"
#include "formats/line_reader.hpp"
#include "formats/trace/call_queue.hpp"

namespace purview::formats {

class TraceReader {
public:
    explicit TraceReader(LineReader lines);

    /// None after the last. Throws `InputError` at a line that cannot be understood.
    std::optional<Call> next();
    /// Of the last call, as "file:line".
    [[nodiscard]] std::string place() const { return place_of(call_line_); }
    /// The place and the cause of what a call gave. It may run beside `next`.
    [[nodiscard]] std::string account_of(const Call& call, const Status& status) const;
    /// Of the lines so far.
    [[nodiscard]] std::size_t bytes_read() const { return bytes_read_; }
    /// Set once `next` has found that the trace was cut off within its last line or call. Tell the user.
    [[nodiscard]] const std::optional<std::string>& warning() const { return warning_; }

private:
    /// Empty for a line that is cut off inside a character.
    std::optional<std::string_view> next_text();
    void end(bool within_a_line);
    [[nodiscard]] std::string place_of(std::size_t line) const;
    /// None if it is a last line that was cut off.
    std::optional<JsonValue> parse(std::string_view text);

    LineReader lines_;
    JsonDocument document_;
    CallQueue calls_;
    std::optional<std::string> warning_;
    std::size_t call_line_ = 0, bytes_read_ = 0;
    bool started_ = false, has_ended_ = false;
};

/// Tells a trace from a scene, by its name or else by its first line.
[[nodiscard]] bool is_trace(LineReader lines);

}  // namespace purview::formats
