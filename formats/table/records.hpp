// Cuts the lines of a table into records of fields.
#pragma once

#include <deque>
#include <vector>

#include "formats/line_reader.hpp"
#include "formats/table/options.hpp"

namespace purview::formats {

inline constexpr std::string_view encoding_advice =
    "; --encoding names another, such as windows-1252 or utf-16le. Of a workbook, save the sheet as CSV; unpack an "
    "archive";

struct Dialect {
    Delimiter delimiter = Delimiter::comma;
    /// The field from which on " # " starts a comment. Before the last column it is text.
    std::size_t comments_from = 0;
    /// Whether brackets keep a field together, as in a position that was written without quotes.
    bool brackets = false;
};

struct Record {
    std::size_t line = 0, next_line = line + 1;
    /// Unquoted and trimmed.
    std::vector<std::string> fields{};
    bool ends_in_comment = false;
    /// Why it could not be cut, or empty.
    std::string fault{};

    /// Empty past the last.
    [[nodiscard]] std::string_view field(std::size_t index) const {
        return index < fields.size() ? std::string_view{fields[index]} : std::string_view{};
    }
    /// Not counting the empty fields at its end.
    [[nodiscard]] std::size_t filled_width() const;
};

/// Lines by number. They are kept until they are let go, so that the opening can be read many ways.
class TableLines {
public:
    explicit TableLines(LineReader reader) : reader_{std::move(reader)} {}

    /// None past the end. Valid until `forget_before` passes it.
    std::optional<std::string_view> at(std::size_t number);
    void forget_before(std::size_t number);
    /// The record that starts with `text`, which stands for this line. Quotes follow RFC 4180.
    [[nodiscard]] Record cut(std::size_t line, std::string_view text, Dialect dialect);
    /// Throws `InputError`. Line 0 stands for the whole file.
    [[noreturn]] void fail(std::size_t line, const std::string& cause) const;

private:
    void take_quoted(std::string_view& rest, Record& record);

    LineReader reader_;
    std::deque<std::string> held_;
    std::size_t first_held_ = 1;
};

/// What follows the "#", "//" or "%" that makes the line a comment.
[[nodiscard]] std::optional<std::string_view> comment_text(std::string_view line);
/// Whether a blank follows that mark. Otherwise the line may be a row, with an id such as "#12".
[[nodiscard]] bool is_surely_comment(std::string_view line);
/// Whether the line is empty, or only delimiters, a ruled line or a code fence.
[[nodiscard]] bool is_filler(std::string_view line);

}  // namespace purview::formats
