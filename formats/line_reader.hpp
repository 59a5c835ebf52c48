// Streams a text file by lines, however it was saved.
#pragma once

#include <cstddef>
#include <functional>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace purview::formats {

/// Reads lines that end in LF, CRLF or CR. The text is in the encoding that its byte-order mark states, or else in
/// UTF-8. Throws `InputError` if the file cannot be read, and `NotText` at the line where it cannot be decoded.
class LineReader {
public:
    static constexpr std::size_t longest_line = std::size_t{16} << 20U;

    LineReader(std::string name, std::unique_ptr<std::istream> stream);
    /// "-" is standard input. Standard output is flushed before each wait for it, so that two pipes make a dialogue.
    /// A file whose name ends in .zst is decompressed.
    static LineReader open(const std::string& path);
    static LineReader from_text(std::string name, std::string_view text);

    /// For a file without a byte-order mark. It takes any of ICU's names, and must come before the first line is read.
    void set_encoding(const std::string& encoding);

    /// A copy of the first 64 KiB or so, which shows what a pipe holds without using it up. Before the first line is
    /// read.
    [[nodiscard]] LineReader opening();

    /// In UTF-8, without its ending, and valid until the next call. None after the last.
    std::optional<std::string_view> next();
    /// Gives lines to `take` while it returns true. A file that is cut off inside a character just ends there, and then
    /// this returns false.
    bool read_while(const std::function<bool(std::string_view)>& take);

    [[nodiscard]] const std::string& name() const { return name_; }
    /// Of the last line given, from 1.
    [[nodiscard]] std::size_t line_number() const { return line_number_; }
    /// False if the last line given stopped at the end of the input, without a line ending.
    [[nodiscard]] bool line_was_ended() const { return line_was_ended_; }

private:
    class Decoder;

    bool refill();
    bool read_bytes();
    [[nodiscard]] std::string place() const;

    std::string name_;
    std::unique_ptr<std::istream> stream_;
    std::string encoding_ = "UTF-8";
    /// Made when enough has arrived to hold a byte-order mark.
    std::shared_ptr<Decoder> decoder_;
    /// Read, but not yet decoded.
    std::string bytes_;
    /// Decoded. Lines were given up to `start_`.
    std::string text_;
    std::size_t start_ = 0;
    std::size_t line_number_ = 0;
    bool after_carriage_return_ = false, line_was_ended_ = true;
};

}  // namespace purview::formats
