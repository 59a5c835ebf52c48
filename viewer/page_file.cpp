#include "viewer/page_file.hpp"

#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <random>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "formats/input_error.hpp"
#include "record/path.hpp"

namespace purview::viewer {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_write(const std::string& path, const std::error_code& cause) {
    throw std::runtime_error{path + ": cannot write: " + cause.message()};
}

std::error_code last_error() { return {errno, std::generic_category()}; }

/// False for one that cannot be read.
bool is_empty_or_a_page(const fs::path& path) {
    std::array<char, 1024> start{};
    std::ifstream file{path, std::ios::binary};
    const auto count = static_cast<std::size_t>(file.read(start.data(), start.size()).gcount());
    return count == 0 ? file.eof() : begins_a_page({start.data(), count});
}

}  // namespace

PageFile::PageFile(std::string path, bool force)
    : path_{std::move(path)}, force_{force}, target_{record::path_of(path_)} {
    std::error_code error;
    const fs::file_status status = fs::status(target_, error);
    if (!fs::status_known(status)) fail_to_write(path_, error);
    if (fs::is_directory(status)) fail_to_write(path_, std::make_error_code(std::errc::is_a_directory));
    if (fs::exists(status) && !fs::is_regular_file(status)) return;
    // A link stays a link.
    while (fs::is_symlink(target_)) target_ = target_.parent_path() / fs::read_symlink(target_);
    check_replaceable();
    draft_ = target_;
    draft_ += "." + std::to_string(std::random_device{}()) + ".part";
    if (!std::ofstream{draft_}) fail_to_write(path_, last_error());
    fs::remove(draft_, error);
}

void PageFile::check_replaceable() const {
    if (force_ || !fs::is_regular_file(target_) || is_empty_or_a_page(target_)) return;
    throw formats::InputError{path_ + ": this file is not a page of purview view; choose another name, or --force " +
                              "replaces it"};
}

void PageFile::save(const Page& page) const {
    // The file may have been written during the run.
    check_replaceable();
    std::ofstream file{draft_.empty() ? target_ : draft_, std::ios::binary};
    std::error_code error, ignored;
    // Before any data is in it. A file system without modes refuses this, and loses nothing by that.
    if (const fs::file_status old = fs::status(target_, ignored); fs::is_regular_file(old))
        fs::permissions(draft_, old.permissions(), ignored);
    page.write(file);
    file.close();
    if (!file) error = last_error();
    if (file && !draft_.empty()) fs::rename(draft_, target_, error);
    if (file && !error) return;
    if (!draft_.empty()) fs::remove(draft_, ignored);
    fail_to_write(path_, error);
}

}  // namespace purview::viewer
