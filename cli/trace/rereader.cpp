#include "cli/trace/rereader.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <istream>
#include <memory>
#include <system_error>
#include <utility>

namespace purview::cli {
namespace {

/// The system removes a `tmpfile` however the process ends, but only C can read one.
using SharedFile = std::shared_ptr<std::FILE>;

void check_copy(bool is_good, const std::string& name) {
    if (!is_good) throw std::system_error{errno, std::generic_category(), name + ": cannot keep a temporary copy"};
}

/// Each has its own place in the file.
class CopyStream final : private std::streambuf, public std::istream {
public:
    CopyStream(SharedFile file, const std::fpos_t& start) : std::istream{this}, file_{std::move(file)}, place_{start} {}

private:
    std::streambuf::int_type underflow() override {
        const bool is_placed = std::fsetpos(file_.get(), &place_) == 0;
        const std::size_t count = std::fread(bytes_.data(), 1, bytes_.size(), file_.get());
        // The stream turns this into its `bad` state.
        check_copy(is_placed && std::ferror(file_.get()) == 0 && std::fgetpos(file_.get(), &place_) == 0, "");
        setg(bytes_.data(), bytes_.data(), bytes_.data() + count);
        return count == 0 ? std::char_traits<char>::eof() : std::char_traits<char>::to_int_type(bytes_.front());
    }

    SharedFile file_;
    std::fpos_t place_;
    std::array<char, std::size_t{1} << 16U> bytes_{};
};

}  // namespace

std::function<bench::LineReader()> rereader(const std::string& path) {
    std::error_code ignored;
    if (path != "-" && std::filesystem::is_regular_file(path, ignored))
        return [path] { return bench::LineReader::open(path); };

    bench::LineReader pipe = bench::LineReader::open(path);
    std::FILE* const opened = std::tmpfile();
    check_copy(opened != nullptr, pipe.name());
    const SharedFile file{opened, [](std::FILE* copy) { static_cast<void>(std::fclose(copy)); }};
    std::fpos_t start{};
    check_copy(std::fgetpos(opened, &start) == 0, pipe.name());
    while (const auto line = pipe.next()) {
        check_copy(std::fwrite(line->data(), 1, line->size(), opened) == line->size(), pipe.name());
        if (pipe.line_was_ended()) check_copy(std::fputc('\n', opened) != EOF, pipe.name());
    }
    check_copy(std::fflush(opened) == 0, pipe.name());
    return [name = pipe.name(), file, start] {
        return bench::LineReader{name, std::make_unique<CopyStream>(file, start)};
    };
}

}  // namespace purview::cli
