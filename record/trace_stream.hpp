// The file or the sink that a trace goes to.
#pragma once

#include <string>
#include <string_view>

#include "purview/options.hpp"
#include "record/files.hpp"

namespace purview::record {

/// After its first failure it writes nothing more, so what it wrote is always a beginning of the whole trace.
class TraceStream {
public:
    /// Writes the header. A full disk is no refusal: it only stops the stream.
    Status open(const TraceOutput& output);

    /// Hands the text to the sink, or to the operating system, which keeps it if the process dies.
    void write(std::string_view text) noexcept;
    /// `error_number` is a value of `errno`.
    void stop(int error_number) noexcept;

    [[nodiscard]] bool is_open() const { return file_ || output_.sink; }
    [[nodiscard]] const std::string& path() const { return output_.path; }
    [[nodiscard]] Status status() const;

private:
    TraceOutput output_;
    File file_;
    /// A child of `fork` has a copy of all that waits to be written.
    long process_ = 0;
    int error_ = 0;
};

}  // namespace purview::record
