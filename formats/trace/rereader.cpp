#include "formats/trace/rereader.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <random>
#endif

#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <istream>
#include <system_error>
#include <utility>

#include "formats/input_error.hpp"
#include "formats/zstd_streams.hpp"
#include "record/path.hpp"

namespace purview::formats {
namespace {

using SharedFile = std::shared_ptr<std::FILE>;

void check_copy(bool is_good, const std::string& failure) {
    if (!is_good) throw std::system_error{errno, std::generic_category(), failure};
}

/// The system removes it however the process ends. Null if it cannot be made.
std::FILE* open_temporary(const std::string& folder) {
#ifdef _WIN32
    // msvcrt.dll's `tmpfile` writes to the root of the drive, which only an administrator may.
    const auto path = record::path_of(folder) / ("purview-" + std::to_string(std::random_device{}()));
    const int descriptor = _wopen(path.c_str(), _O_CREAT | _O_EXCL | _O_RDWR | _O_BINARY | _O_TEMPORARY, _S_IWRITE);
    return descriptor < 0 ? nullptr : _fdopen(descriptor, "w+b");
#else
    // `tmpfile` would ignore the folder.
    std::string path = folder + "/purview-XXXXXX";
    const int descriptor = mkstemp(path.data());
    if (descriptor < 0) return nullptr;
    static_cast<void>(std::remove(path.c_str()));
    return fdopen(descriptor, "w+b");
#endif
}

std::string usual_temporary_folder() {
#ifdef _WIN32
    return std::filesystem::temp_directory_path().string();
#else
    return "/tmp";
#endif
}

std::uintmax_t count_bytes(LineReader& lines) {
    std::uintmax_t bytes = 0;
    lines.read_while([&](std::string_view line) {
        bytes += line.size() + 1;
        return true;
    });
    return bytes;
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

Rereader::Rereader(const std::string& path, LineReader lines) : name_{lines.name()} {
    std::error_code error;
    if (path != "-" && std::filesystem::is_regular_file(record::path_of(path), error)) {
        bytes_ = is_compressed(path) ? count_bytes(lines) : std::filesystem::file_size(record::path_of(path), error);
        return;
    }
    const char* const chosen = std::getenv("TMPDIR");
    const std::string folder = chosen == nullptr || *chosen == '\0' ? usual_temporary_folder() : chosen;
    const std::string failure = name_ + ": cannot keep a copy in " + folder + " (TMPDIR names another folder)";
    std::FILE* const file = open_temporary(folder);
    check_copy(file != nullptr, failure);
    copy_ = {file, [](std::FILE* copy) { static_cast<void>(std::fclose(copy)); }};
    check_copy(std::fgetpos(file, &start_) == 0, failure);
    const auto keep = [&](std::string_view text) {
        check_copy(std::fwrite(text.data(), 1, text.size(), file) == text.size(), failure);
        bytes_ += text.size();
    };
    // By lines, so that endless input of another kind is refused before it fills the disk.
    const bool is_whole = lines.read_while([&](std::string_view line) {
        keep(line);
        if (lines.line_was_ended()) keep("\n");
        return true;
    });
    // The copy is cut off inside a character too.
    if (!is_whole) keep("\xC3");
    check_copy(std::fflush(file) == 0, failure);
}

LineReader Rereader::read() const {
    if (!copy_) return LineReader::open(name_);
    return {name_, std::make_unique<CopyStream>(copy_, start_)};
}

}  // namespace purview::formats
