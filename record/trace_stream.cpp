#include "record/trace_stream.hpp"

#ifndef _WIN32
#include <unistd.h>
#endif

#include <cerrno>
#include <system_error>

#include "record/names.hpp"

namespace purview::record {
namespace {

constexpr int sink_refused = -1, forked = -2;

long this_process() {
#ifdef _WIN32
    return 0;
#else
    return getpid();
#endif
}

}  // namespace

Status TraceStream::open(const TraceOutput& output) {
    if (output.path.empty() == !output.sink)
        return Status{StatusCode::invalid_argument, "a trace needs a path or a sink, and not both"};
    if (output.path.ends_with(".zst")) {
        return Status{StatusCode::invalid_argument, "cannot record to " + output.path +
                                                        ": the library does not compress, so give it a sink that does"};
    }
    output_ = output;
    process_ = this_process();
    if (!output.sink) {
        Result<File> opened = open_for_recording(output.path);
        if (!opened.ok()) return opened.status();
        file_ = std::move(opened).value();
        if (!file_) stop(ENOSPC);
    }
    write(header_line);
    return {};
}

void TraceStream::write(std::string_view text) noexcept {
    if (!is_open() || text.empty()) return;
    if (process_ != this_process()) return stop(forked);
    try {
        const int error_number = file_ ? write_all(file_.get(), text) : (output_.sink(text) ? 0 : sink_refused);
        if (error_number != 0) stop(error_number);
    } catch (...) {
        stop(sink_refused);
    }
}

void TraceStream::stop(int error_number) noexcept {
    if (error_ == 0) error_ = error_number;
    file_.reset();
    output_.sink = nullptr;
}

Status TraceStream::status() const {
    if (error_ == 0) return {};
    std::string cause = error_ == forked ? "this is a child of the process that started it" : "its sink failed";
    if (error_ > 0) cause = std::generic_category().message(error_);
    return Status{StatusCode::io_error,
                  "the recording " + (path().empty() ? "" : "to " + path() + " ") + "has stopped: " + cause};
}

}  // namespace purview::record
