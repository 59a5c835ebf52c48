// The HTML file: the files of page/, and blocks of data.
#pragma once

#include <cstddef>
#include <ostream>
#include <string>
#include <string_view>

namespace purview::cli::viewer {

/// All data is deflated and then written in base64, so nothing from a user's file can be taken for markup.
class Page {
public:
    /// `name` becomes the id of an element.
    void add_block(const std::string& name, std::string_view bytes);

    /// In bytes.
    [[nodiscard]] std::size_t size() const;
    void write(std::ostream& out) const;

private:
    std::string blocks_;
};

/// A file that is replaced only by a whole page. Both calls throw if it cannot be written.
class PageFile {
public:
    /// Tries the place at once, so that a long run does not end in that failure.
    explicit PageFile(std::string path);

    void save(const Page& page) const;

private:
    std::string path_;
    /// Where the page is written first. None for a device or a pipe.
    std::string draft_, target_;
};

}  // namespace purview::cli::viewer
