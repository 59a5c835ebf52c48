// The HTML file: the files of page/, and blocks of data.
#pragma once

#include <cstddef>
#include <ostream>
#include <string>
#include <string_view>

namespace purview::viewer {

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

/// Whether a file that begins so is a page, of this release or of an earlier one.
[[nodiscard]] bool begins_a_page(std::string_view first_kilobyte);

}  // namespace purview::viewer
