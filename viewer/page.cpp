#include "viewer/page.hpp"

#include <zlib.h>

#include <algorithm>
#include <new>

namespace purview::viewer {
namespace {

// embed.cmake makes `page_html`, `page_style_hash` and `page_script_hash`.
#include "viewer_page.inc"

void append_base64(std::string& out, std::string_view bytes) {
    constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
        unsigned group = 0;
        for (std::size_t nth = 0; nth < 3; ++nth)
            group = (group << 8U) | (nth < count ? static_cast<unsigned char>(bytes[at + nth]) : 0U);
        for (std::size_t nth = 0; nth < 4; ++nth)
            out.push_back(nth <= count ? letters[(group >> (18 - (6 * nth))) & 63U] : '=');
    }
}

std::string deflated(std::string_view bytes) {
    // The higher levels take several times as long, for a few percent.
    constexpr int level = 4;
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::string packed(size, '\0');
    if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                  static_cast<uLong>(bytes.size()), level) != Z_OK)
        throw std::bad_alloc{};
    packed.resize(size);
    return packed;
}

template <class Array>
std::string_view as_text(const Array& bytes) {
    return {reinterpret_cast<const char*>(std::data(bytes)), std::size(bytes)};
}

/// The page's policy lets only its own style and script run, by their hashes.
void fill_in_hash(std::string& html, std::string_view placeholder, std::string_view hash) {
    std::string text;
    append_base64(text, hash);
    html.replace(html.find(placeholder), placeholder.size(), text);
}

}  // namespace

void Page::add_block(const std::string& name, std::string_view bytes) {
    blocks_.append(R"(<script type="application/octet-stream" id=")").append(name).append("\">");
    append_base64(blocks_, deflated(bytes));
    blocks_.append("</script>\n");
}

std::size_t Page::size() const { return std::size(page_html) + blocks_.size(); }

void Page::write(std::ostream& out) const {
    std::string html{as_text(page_html)};
    fill_in_hash(html, "STYLE_HASH", as_text(page_style_hash));
    fill_in_hash(html, "SCRIPT_HASH", as_text(page_script_hash));
    const std::size_t end_of_body = html.rfind("</body>");
    out << std::string_view{html}.substr(0, end_of_body) << blocks_ << std::string_view{html}.substr(end_of_body);
}

bool begins_a_page(std::string_view first_kilobyte) {
    const auto holds = [&](std::string_view part) { return first_kilobyte.find(part) != std::string_view::npos; };
    return first_kilobyte.starts_with("<!doctype html>") && holds("default-src 'none'; style-src 'sha256-") &&
           holds("<title>Purview</title>");
}

}  // namespace purview::viewer
