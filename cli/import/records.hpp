// Cuts the lines of a table into records of fields.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/input/line_reader.hpp"
#include "cli/import/options.hpp"

namespace purview::cli {

/// Lines by number, in valid UTF-8. They are kept until they are let go, so that the opening can be read many ways.
class TableLines {
public:
    explicit TableLines(bench::LineReader reader) : reader_{std::move(reader)} {}

    /// None past the end. Valid until `forget_before` passes it.
    std::optional<std::string_view> at(std::size_t number);
    void forget_before(std::size_t number);

    /// Throws `InputError`. Line 0 stands for the whole file.
    [[noreturn]] void fail(std::size_t line, const std::string& cause) const;
    /// The first line that was not UTF-8, and so was read as Windows-1252; or 0.
    [[nodiscard]] std::size_t first_legacy_line() const { return first_legacy_line_; }

private:
    bench::LineReader reader_;
    std::deque<std::string> held_;
    std::size_t first_held_ = 1;
    std::size_t first_legacy_line_ = 0;
};

struct Dialect {
    Delimiter delimiter = Delimiter::comma;
    /// The field from which on " # " starts a comment. Before the last column it is text.
    std::size_t comments_from = 0;
};

struct Record {
    /// Unquoted and trimmed.
    std::vector<std::string> fields{};
    std::size_t line = 0, next_line = 0;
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

/// Cuts the record that starts with `text`, which is the line `line` or its end. `record` lends its memory.
void cut_record(TableLines& lines, std::size_t line, std::string_view text, Dialect dialect, Record& record);

/// What follows the "#", "//" or "%" that makes the line a comment.
[[nodiscard]] std::optional<std::string_view> comment_text(std::string_view line);
/// Whether the line is empty, or only delimiters, a ruled line or a code fence.
[[nodiscard]] bool is_filler(std::string_view line);

/// A space for `Delimiter::spaces`.
[[nodiscard]] char letter_of(Delimiter delimiter);

}  // namespace purview::cli
