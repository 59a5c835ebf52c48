// Streams a text file by lines, however it was saved.
#pragma once

#include <cstddef>
#include <cstdint>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace purview::bench {

/// Reads UTF-8 or UTF-16, with or without a byte-order mark, and lines that end in LF, CRLF or CR. Throws
/// `InputError` if the file cannot be read.
class LineReader {
public:
    static constexpr std::size_t longest_line = std::size_t{16} << 20U;

    LineReader(std::string name, std::unique_ptr<std::istream> stream);
    /// "-" is standard input. Standard output is flushed before each wait for it, so that two pipes make a dialogue.
    static LineReader open(const std::string& path);
    static LineReader from_text(std::string name, std::string_view text);

    /// In UTF-8, without its ending, and valid until the next call. None after the last.
    std::optional<std::string_view> next();

    [[nodiscard]] const std::string& name() const { return name_; }
    /// Of the last line given, from 1.
    [[nodiscard]] std::size_t line_number() const { return line_number_; }
    /// False if the last line given stopped at the end of the input, without a line ending.
    [[nodiscard]] bool line_was_ended() const { return line_was_ended_; }

private:
    enum class Encoding : std::uint8_t { undecided, utf8, utf16_little, utf16_big };

    bool refill();
    bool read_bytes();
    void decide_encoding();
    void decode_utf16();
    [[noreturn]] void fail(std::string_view cause) const;

    std::string name_;
    std::unique_ptr<std::istream> stream_;
    Encoding encoding_ = Encoding::undecided;
    /// Read, but not yet decoded.
    std::string bytes_;
    /// Decoded. Lines were given up to `start_`.
    std::string text_;
    std::size_t start_ = 0;
    std::size_t line_number_ = 0;
    bool after_carriage_return_ = false, line_was_ended_ = true;
};

}  // namespace purview::bench
