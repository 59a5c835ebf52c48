#include "viewer/page.hpp"

#include <zlib.h>

#include <new>

#include "record/text.hpp"

namespace purview::viewer {
namespace {

// embed.cmake makes `page_html`, `page_style_hash` and `page_script_hash`.
#include "viewer_page.inc"

std::string in_base64(std::string_view bytes) { return record::to_base64(std::as_bytes(std::span{bytes})); }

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
    html.replace(html.find(placeholder), placeholder.size(), in_base64(hash));
}

}  // namespace

void Page::add_block(const std::string& name, std::string_view bytes) {
    blocks_.append(R"(<script type="application/octet-stream" id=")").append(name).append("\">");
    blocks_.append(in_base64(deflated(bytes))).append("</script>\n");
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
