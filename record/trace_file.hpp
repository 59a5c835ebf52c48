// The file that a recording goes to.
#pragma once

#include <atomic>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include "purview/status.hpp"
#include "record/line.hpp"

namespace purview::record {

struct CloseFile {
    void operator()(std::FILE* file) const noexcept { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// After its first failure it writes nothing more, so the file is always a beginning of the whole trace.
class TraceFile {
public:
    /// Makes the file, and keeps one that is in the way under a numbered name. A full disk is no refusal: it only stops
    /// the recording.
    Status open(const std::string& path);

    void add(const Line& line);
    /// Hands all to the operating system, which keeps it if the process dies.
    void flush() noexcept;
    void stop(int error_number) noexcept;

    /// Any thread may call these two at any time.
    [[nodiscard]] bool has_stopped() const { return error_.load(std::memory_order_relaxed) != 0; }
    [[nodiscard]] Status status() const;

private:
    std::string path_;
    File file_;
    std::string waiting_;
    /// A value of `errno`.
    std::atomic<int> error_ = 0;
};

}  // namespace purview::record
