#include "record/trace_file.hpp"

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "record/names.hpp"

namespace purview::record {
namespace {

constexpr std::size_t most_waiting = std::size_t{1} << 18U;

int last_error() { return errno != 0 ? errno : EIO; }

bool means_full(int error_number) {
#ifdef EDQUOT
    if (error_number == EDQUOT) return true;
#endif
    return error_number == ENOSPC;
}

}  // namespace

Status TraceFile::open(const std::string& path) {
    if (path.find('\0') != std::string::npos)
        return Status{StatusCode::invalid_argument, "the path to record to has a zero byte in it"};
    path_ = path;
    // `waiting_` is the only buffer, so that nothing is written after a failure, not even on closing.
    file_.rdbuf()->pubsetbuf(nullptr, 0);
    errno = 0;
    file_.open(std::filesystem::path{std::u8string{path.begin(), path.end()}}, std::ios::binary);
    if (!file_) {
        const int error_number = last_error();
        if (!means_full(error_number)) {
            return Status{StatusCode::io_error,
                          "cannot record to " + path + ": " + std::generic_category().message(error_number)};
        }
        stop(error_number);
    }
    waiting_ = header_line;
    flush();
    return {};
}

void TraceFile::add(const Line& line) {
    line.finish_into(waiting_);
    if (waiting_.size() >= most_waiting) flush();
}

void TraceFile::flush() noexcept {
    if (!has_stopped()) {
        errno = 0;
        if (!file_.write(waiting_.data(), static_cast<std::streamsize>(waiting_.size())).flush()) stop(last_error());
    }
    waiting_.clear();
}

void TraceFile::stop(int error_number) noexcept {
    if (has_stopped()) return;
    error_ = error_number;
    file_.close();
}

Status TraceFile::status() const {
    if (!has_stopped()) return {};
    return Status{StatusCode::io_error,
                  "the recording to " + path_ + " has stopped: " + std::generic_category().message(error_)};
}

}  // namespace purview::record
