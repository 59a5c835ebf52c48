// The file that a page is saved to.
#pragma once

#include <filesystem>
#include <string>

#include "viewer/page.hpp"

namespace purview::viewer {

/// It is replaced only by a whole page, and keeps its mode. Both calls throw if it cannot be written, and throw
/// `InputError` unless it is absent, empty or a page, or `force` is set.
class PageFile {
public:
    /// Tries the place at once, so that a long run does not end in that failure.
    PageFile(std::string path, bool force);

    void save(const Page& page) const;

private:
    void check_replaceable() const;

    std::string path_;
    bool force_;
    /// Where the page is written first. None for a device or a pipe.
    std::filesystem::path draft_, target_;
};

}  // namespace purview::viewer
