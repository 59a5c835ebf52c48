#include "bench/input/line_reader.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <system_error>
#include <utility>

#include "bench/input/input_error.hpp"

namespace purview::bench {
namespace {

constexpr std::size_t chunk_size = std::size_t{1} << 16U;

constexpr char32_t first_high_surrogate = 0xD800, first_low_surrogate = 0xDC00;

constexpr bool is_surrogate(char32_t unit, char32_t first) { return unit >= first && unit < first + 0x400; }

void append_utf8(std::string& text, char32_t point) {
    constexpr std::array<char32_t, 3> limits{0x80, 0x800, 0x10000};
    constexpr std::array<char32_t, 4> leads{0x00, 0xC0, 0xE0, 0xF0};
    auto trailing = static_cast<unsigned>(std::ranges::upper_bound(limits, point) - limits.begin());
    text += static_cast<char>(leads.at(trailing) | (point >> (6 * trailing)));
    while (trailing-- > 0) text += static_cast<char>(0x80U | ((point >> (6 * trailing)) & 0x3FU));
}

/// Whether the bytes start with `count` characters of ASCII text, as UTF-16 in this byte order.
bool starts_with_wide_ascii(std::string_view bytes, std::size_t count, std::endian order) {
    if (bytes.size() < 2 * count) return false;
    const std::size_t high_byte = order == std::endian::big ? 0 : 1;
    for (std::size_t offset = 0; offset < 2 * count; offset += 2) {
        const char letter = bytes[offset + 1 - high_byte];
        const bool is_text = (letter >= ' ' && letter <= '~') || (letter >= '\t' && letter <= '\r');
        if (!is_text || bytes[offset + high_byte] != 0) return false;
    }
    return true;
}

/// None if the file is not UTF-16. Without a mark, the zero bytes of its ASCII characters give it away.
std::optional<std::endian> utf16_byte_order(std::string_view opening) {
    if (opening.starts_with("\xFF\xFE")) return std::endian::little;
    if (opening.starts_with("\xFE\xFF")) return std::endian::big;
    if (opening.size() < 2 || opening.starts_with("{\"")) return std::nullopt;
    // A table may open in any script, but it soon has digits and delimiters. One character would prove nothing: U+4E00
    // is "N" in the other order.
    constexpr std::size_t bytes_searched = 1'024, telling_run = 3;
    for (std::size_t offset = 0; offset < std::min(opening.size(), bytes_searched); offset += 2) {
        for (const std::endian order : {std::endian::little, std::endian::big}) {
            if (starts_with_wide_ascii(opening.substr(offset), telling_run, order)) return order;
        }
    }
    if ((opening[0] == 0) == (opening[1] == 0)) return std::nullopt;
    return opening[0] == 0 ? std::endian::big : std::endian::little;
}

/// Files that were joined end to end have one at the start of each part.
std::string_view without_byte_order_mark(std::string_view line) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    while (line.starts_with(mark)) line.remove_prefix(mark.size());
    return line;
}

}  // namespace

LineReader::LineReader(std::string name, std::unique_ptr<std::istream> stream)
    : name_{std::move(name)}, stream_{std::move(stream)} {}

LineReader LineReader::open(const std::string& path) {
    if (path == "-") {
        auto input = std::make_unique<std::istream>(std::cin.rdbuf());
        input->tie(&std::cout);
        return {"<stdin>", std::move(input)};
    }
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) throw InputError{path + ": is a directory, not a file"};
    auto file = std::make_unique<std::ifstream>(path, std::ios::binary);
    if (!*file) throw InputError{path + ": cannot open: " + std::generic_category().message(errno)};
    return {path, std::move(file)};
}

LineReader LineReader::from_text(std::string name, std::string_view text) {
    return {std::move(name), std::make_unique<std::istringstream>(std::string{text})};
}

std::optional<std::string_view> LineReader::next() {
    const auto has_more = [this](std::size_t offset) { return start_ + offset < text_.size() || refill(); };
    if (std::exchange(after_carriage_return_, false) && has_more(0) && text_[start_] == '\n') ++start_;
    if (!has_more(0)) return std::nullopt;

    std::size_t length = 0;
    bool ended = false;
    while (!ended && has_more(length)) {
        const std::string_view unread = std::string_view{text_}.substr(start_ + length);
        const auto ending = std::ranges::find_if(unread, [](char letter) { return letter == '\n' || letter == '\r'; });
        ended = ending != unread.end();
        after_carriage_return_ = ended && *ending == '\r';
        length += static_cast<std::size_t>(ending - unread.begin());
        if (length > longest_line)
            fail("the line is longer than the limit of " + std::to_string(longest_line) + " bytes");
    }
    const std::string_view line = std::string_view{text_}.substr(start_, length);
    start_ += length + (ended ? 1 : 0);
    ++line_number_;
    line_was_ended_ = ended;
    return without_byte_order_mark(line);
}

/// False at the end of the input.
bool LineReader::refill() {
    text_.erase(0, std::exchange(start_, 0));
    const std::size_t before = text_.size();
    while (text_.size() == before) {
        const bool got_more = read_bytes();
        if (encoding_ == Encoding::undecided && (bytes_.size() >= 2 || !got_more)) decide_encoding();
        if (encoding_ == Encoding::utf8) {
            text_ += bytes_;
            bytes_.clear();
        } else if (encoding_ != Encoding::undecided) {
            decode_utf16();
            if (!got_more && !bytes_.empty()) fail("the UTF-16 text ends in the middle of a character");
        }
        if (!got_more) break;
    }
    return text_.size() > before;
}

/// Waits for one byte and no more, since a pipe's writer may be waiting for the answer to what it has sent.
bool LineReader::read_bytes() {
    char first = 0;
    if (!stream_->get(first)) {
        if (stream_->bad()) fail("cannot read: " + std::generic_category().message(errno));
        return false;
    }
    bytes_ += first;
    const std::size_t held = bytes_.size();
    bytes_.resize(held + chunk_size);
    bytes_.resize(held + static_cast<std::size_t>(stream_->readsome(&bytes_[held], chunk_size)));
    return true;
}

/// Only what has arrived is looked at, since a pipe's writer may send no more until it is answered.
void LineReader::decide_encoding() {
    const std::optional<std::endian> order = utf16_byte_order(bytes_);
    if (order) {
        encoding_ = order == std::endian::big ? Encoding::utf16_big : Encoding::utf16_little;
    } else {
        encoding_ = Encoding::utf8;
    }
}

/// A surrogate without its partner passes through, as UTF-8 that the parser then refuses on the right line.
void LineReader::decode_utf16() {
    const std::size_t high_byte = encoding_ == Encoding::utf16_big ? 0 : 1;
    const auto unit_at = [&](std::size_t offset) {
        return static_cast<char32_t>(static_cast<unsigned char>(bytes_[offset + high_byte]) * 256U +
                                     static_cast<unsigned char>(bytes_[offset + 1 - high_byte]));
    };
    std::size_t offset = 0;
    for (; offset + 2 <= bytes_.size(); offset += 2) {
        char32_t point = unit_at(offset);
        if (is_surrogate(point, first_high_surrogate)) {
            if (offset + 4 > bytes_.size()) break;
            if (const char32_t low = unit_at(offset + 2); is_surrogate(low, first_low_surrogate)) {
                point = 0x10000 + ((point - first_high_surrogate) << 10U) + (low - first_low_surrogate);
                offset += 2;
            }
        }
        append_utf8(text_, point);
    }
    bytes_.erase(0, offset);
}

void LineReader::fail(std::string_view cause) const {
    throw InputError{name_ + ":" + std::to_string(line_number_ + 1) + ": " + std::string{cause}};
}

}  // namespace purview::bench
