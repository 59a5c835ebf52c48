#include "record/files.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <pthread.h>
#include <sys/file.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "record/path.hpp"

namespace purview::record {
namespace {

namespace fs = std::filesystem;

int last_error() { return errno != 0 ? errno : EIO; }

bool means_full(int error_number) {
#ifdef EDQUOT
    if (error_number == EDQUOT) return true;
#endif
    return error_number == ENOSPC;
}

enum class Opening : std::uint8_t { create, append };
enum class Lock : std::uint8_t { ours, theirs, unsupported };

#ifdef _WIN32
/// `_wfopen` would keep another engine from renaming the file, and msvcrt.dll's has no mode that spares an existing
/// one.
File open_file(const fs::path& path, Opening opening) {
    constexpr DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    const HANDLE handle = CreateFileW(path.c_str(), GENERIC_WRITE, sharing, nullptr,
                                      opening == Opening::create ? CREATE_NEW : OPEN_ALWAYS, 0, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        errno = std::system_category().default_error_condition(static_cast<int>(GetLastError())).value();
        return nullptr;
    }
    const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_APPEND | _O_NOINHERIT);
    File file{descriptor < 0 ? nullptr : _fdopen(descriptor, "ab")};
    if (!file) descriptor < 0 ? CloseHandle(handle) : _close(descriptor);
    return file;
}

Lock try_lock(std::FILE* /*file*/) { return Lock::unsupported; }

int write_text(std::FILE* file, std::string_view text) {
    return std::fwrite(text.data(), 1, text.size(), file) == text.size() ? 0 : last_error();
}

bool sync_file(std::FILE* file) { return _commit(_fileno(file)) == 0; }
void sync_folder(const fs::path& /*folder*/) {}
#else
/// Neither way truncates, and `create` fails with `EEXIST` if the name is taken.
File open_file(const fs::path& path, Opening opening) {
    return File{std::fopen(path.c_str(), opening == Opening::create ? "wbxe" : "abe")};
}

/// It lasts until the file is closed, and excludes other engines of this process too.
Lock try_lock(std::FILE* file) {
    if (flock(fileno(file), LOCK_EX | LOCK_NB) == 0) return Lock::ours;
    return errno == EWOULDBLOCK ? Lock::theirs : Lock::unsupported;
}

/// A pipe without a reader raises `SIGPIPE`, which would end the server, so this
/// thread holds the signal back while it writes, and then takes it.
int write_text(std::FILE* file, std::string_view text) {
    sigset_t broken_pipe, before, pending;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
    const int error_number = std::fwrite(text.data(), 1, text.size(), file) == text.size() ? 0 : last_error();
    if (int taken = 0; error_number == EPIPE && sigpending(&pending) == 0 && sigismember(&pending, SIGPIPE) == 1)
        sigwait(&broken_pipe, &taken);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return error_number;
}

bool sync_file(std::FILE* file) { return fsync(fileno(file)) == 0; }

/// So that a rename in it lasts. Not every file system can.
void sync_folder(const fs::path& folder) {
    const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}
#endif

[[noreturn]] void fail(int error_number) { throw std::system_error{error_number, std::generic_category()}; }

/// None if another file has taken the name first.
File try_open(const fs::path& path, Opening opening) {
    File file = open_file(path, opening);
    if (!file && errno != EEXIST) fail(last_error());
    return file;
}

/// An empty file may be one that another engine has just made. Of those who hold it open, the lock picks one.
bool claim(std::FILE* file, Opening opening) {
    const Lock lock = try_lock(file);
    const bool is_alone = lock == Lock::ours || (lock == Lock::unsupported && opening == Opening::create);
    return is_alone && std::fseek(file, 0, SEEK_END) == 0 && std::ftell(file) == 0;
}

/// Renames match.jsonl to the first of match.1.jsonl, match.2.jsonl and so on that is free. An engine that is writing
/// to it goes on under the new name.
void set_aside(const fs::path& path) {
    fs::path numbered;
    // A rename replaces its target, so the name is first reserved with an empty file.
    for (std::uint64_t number = 1; numbered.empty() || !try_open(numbered, Opening::create); ++number) {
        numbered = path.parent_path() / path.stem();
        numbered.concat(".").concat(std::to_string(number)) += path.extension();
    }
    std::error_code error, ignored;
    fs::rename(path, numbered, error);
    if (!error) return;
    fs::remove(numbered, ignored);
    // If it is gone, another engine has set it aside.
    if (error != std::errc::no_such_file_or_directory) throw std::system_error{error};
}

/// Where a chain of links ends, whether or not a file is there.
fs::path end_of_links(fs::path path) {
    while (fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
    return path;
}

/// An empty file at `path` that no other engine writes to, or else the pipe or the device that is there.
File open_unused(const fs::path& path) {
    // Each further round means that another engine got the name first.
    constexpr int most_rounds = 10'000;
    fs::perms withheld = fs::perms::none;
    for (int round = 0; round < most_rounds; ++round) {
        // This throws at a loop of links.
        const fs::file_status status = fs::status(path);
        if (fs::exists(status) && !fs::is_regular_file(status)) return try_open(path, Opening::append);
        const fs::path target = end_of_links(path);
        const Opening opening = fs::exists(status) ? Opening::append : Opening::create;
        std::error_code ignored;
        if (opening == Opening::create || fs::is_empty(path, ignored)) {
            File file = try_open(opening == Opening::create ? target : path, opening);
            if (!file) continue;
            if (claim(file.get(), opening)) {
                if (withheld != fs::perms::none) fs::permissions(target, withheld, fs::perm_options::remove, ignored);
                return file;
            }
        }
        // A recording is as private as the one that it follows.
        if (fs::exists(status)) withheld = ~status.permissions() & (fs::perms::group_all | fs::perms::others_all);
        set_aside(target);
    }
    fail(EBUSY);
}

/// Throws `Error` if no file can have it.
fs::path checked_path(const std::string& path) {
    if (path.find('\0') != std::string::npos)
        throw Error{StatusCode::invalid_argument, "the path has a zero byte in it"};
    return path_of(path);
}

/// Appends up to `count` bytes, and returns whether there were so many.
bool read_more(std::ifstream& file, Bytes& bytes, std::size_t count) {
    const std::size_t before = bytes.size();
    bytes.resize(before + count);
    file.read(reinterpret_cast<char*>(bytes.data() + before), static_cast<std::streamsize>(count));
    if (file.bad()) fail(last_error());
    bytes.resize(before + static_cast<std::size_t>(file.gcount()));
    return bytes.size() == before + count;
}

bool holds_a_snapshot(const fs::path& path) {
    if (!fs::is_regular_file(path)) return false;
    std::ifstream file{path, std::ios::binary};
    if (!file) fail(last_error());
    Bytes header;
    read_more(file, header, snapshot_header_size);
    return begins_as_snapshot(header);
}

void replace_file(const fs::path& path, std::span<const std::byte> bytes) {
    fs::path temporary;
    File file;
    for (std::uint64_t number = 1; !file; ++number) {
        temporary = fs::path{path}.concat(".").concat(std::to_string(number)).concat(".tmp");
        file = try_open(temporary, Opening::create);
    }
    std::error_code ignored;
    try {
        if (fs::exists(path)) fs::permissions(temporary, fs::status(path).permissions(), ignored);
        const int error_number = write_all(file.get(), {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
        if (error_number != 0) fail(error_number);
        if (std::fflush(file.get()) != 0 || !sync_file(file.get()) || std::fclose(file.release()) != 0)
            fail(last_error());
        fs::rename(temporary, path);
    } catch (...) {
        file.reset();
        fs::remove(temporary, ignored);
        throw;
    }
    sync_folder(path.parent_path());
}

}  // namespace

int write_all(std::FILE* file, std::string_view text) {
    errno = 0;
    return write_text(file, text);
}

Result<File> open_for_recording(const std::string& path) {
    try {
        File file = open_unused(checked_path(path));
        // With no buffer, nothing is written after a failure, not even on closing.
        if (!file || std::setvbuf(file.get(), nullptr, _IONBF, 0) != 0) fail(last_error());
        return file;
    } catch (const Error& error) {
        return Status{error.code(), error.what()};
    } catch (const std::system_error& error) {
        if (means_full(error.code().default_error_condition().value())) return File{};
        return Status{StatusCode::io_error, "cannot record to " + path + ": " + error.code().message()};
    }
}

Status write_snapshot_file(const std::string& path, std::span<const std::byte> snapshot) {
    try {
        const fs::path given = checked_path(path);
        if (given.empty()) fail(ENOENT);
        // This throws at a loop of links.
        if (fs::exists(fs::status(given)) && !holds_a_snapshot(given))
            return Status{StatusCode::io_error,
                          "cannot save to " + path + ": what is there is no snapshot, so it is kept"};
        replace_file(end_of_links(given), snapshot);
        return {};
    } catch (const Error& error) {
        return Status{error.code(), error.what()};
    } catch (const std::system_error& error) {
        return Status{StatusCode::io_error, "cannot save to " + path + ": " + error.code().message()};
    }
}

Result<Bytes> read_snapshot_file(const std::string& path) {
    try {
        errno = 0;
        std::ifstream file{checked_path(path), std::ios::binary};
        if (!file) fail(last_error());
        Bytes bytes;
        read_more(file, bytes, snapshot_header_size);
        // The header may lie, so room is made only as bytes come. One more shows whether any follow the end.
        const std::uint64_t most = stated_size(bytes) + 1;
        const auto next = [&] { return std::min<std::uint64_t>(most - bytes.size(), bytes.size() + 65'536); };
        while (bytes.size() < most && read_more(file, bytes, static_cast<std::size_t>(next()))) {
        }
        return bytes;
    } catch (const std::system_error& error) {
        return Status{StatusCode::io_error, "cannot load " + path + ": " + error.code().message()};
    }
}

}  // namespace purview::record
