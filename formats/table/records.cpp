#include "formats/table/records.hpp"

#include <algorithm>

#include "formats/figures.hpp"
#include "formats/input_error.hpp"
#include "formats/table/text.hpp"

namespace purview::formats {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// Of the delimiter that the text starts with, or 0. Text copied from a web page has no-break spaces.
std::size_t delimiter_size(std::string_view text, Delimiter delimiter) {
    if (delimiter != Delimiter::spaces) return text.starts_with("\t;|,"[static_cast<std::size_t>(delimiter)]) ? 1 : 0;
    if (text.starts_with("\xC2\xA0")) return 2;
    return text.starts_with(' ') || text.starts_with('\t') ? 1 : 0;
}

/// Takes what stands before the next delimiter. A comment at the end of the row takes all the rest with it.
std::string_view take_bare(std::string_view& rest, Dialect dialect, Record& record) {
    constexpr std::string_view openers = "([{<", closers = ")]}>";
    const std::string_view text = rest;
    std::size_t size = 0;
    for (; size < text.size() && delimiter_size(text.substr(size), dialect.delimiter) == 0; ++size) {
        const bool follows_blank = size == 0 ? dialect.delimiter == Delimiter::spaces : text[size - 1] == ' ';
        if (follows_blank && trimmed(text.substr(size, 2)) == "#" &&
            record.fields.size() + (size == 0 ? 0 : 1) >= dialect.comments_from) {
            record.ends_in_comment = true;
            break;
        }
        const std::size_t kind = dialect.brackets ? openers.find(text[size]) : nowhere;
        if (const std::size_t closer = kind == nowhere ? nowhere : text.find(closers[kind], size); closer != nowhere)
            size = closer;
    }
    rest = record.ends_in_comment ? std::string_view{} : text.substr(size);
    return trimmed(text.substr(0, size));
}

}  // namespace

Record TableLines::cut(std::size_t line, std::string_view text, Dialect dialect) {
    const bool by_spaces = dialect.delimiter == Delimiter::spaces;
    Record record{.line = line};
    for (;; text.remove_prefix(delimiter_size(text, dialect.delimiter))) {
        text.remove_prefix(
            std::min(text.size(), text.find_first_not_of(dialect.delimiter == Delimiter::tab ? " " : " \t")));
        // Excel is told to keep a long id as text by ="123".
        if (text.starts_with("=\"")) text.remove_prefix(1);
        const bool is_quoted = text.starts_with('"');
        if (is_quoted) take_quoted(text, record);
        if (!record.fault.empty()) return record;
        std::string_view bare = take_bare(text, dialect, record);
        if (is_quoted && !bare.empty()) {
            record.fault = "the quoted field " + in_quotes(record.fields.back()) + " is followed by " +
                           in_quotes(bare) + "; a quote within quotes is written twice";
        } else if (!is_quoted && !(by_spaces && bare.empty())) {
            const bool in_apostrophes = bare.size() >= 2 && bare.starts_with('\'') && bare.ends_with('\'');
            record.fields.emplace_back(in_apostrophes ? trimmed(bare.substr(1, bare.size() - 2)) : bare);
        }
        if (record.fields.size() > table_limits::columns)
            record.fault = "the row has more than the limit of " + counted(table_limits::columns, "column");
        if (text.empty() || !record.fault.empty()) return record;
    }
}

void TableLines::take_quoted(std::string_view& rest, Record& record) {
    std::string text;
    for (rest.remove_prefix(1); record.fault.empty();) {
        const std::size_t quote = rest.find('"');
        text += rest.substr(0, quote);
        if (quote != nowhere) {
            rest.remove_prefix(quote + 1);
            if (!rest.starts_with('"')) break;
            text += '"';
            rest.remove_prefix(1);
        } else if (record.next_line - record.line >= table_limits::record_lines ||
                   text.size() > table_limits::record_bytes) {
            record.fault = "a quote is not closed within the limit of " + counted(table_limits::record_lines, "line") +
                           " and " + counted(table_limits::record_bytes, "byte");
        } else if (const std::optional<std::string_view> line = at(record.next_line++)) {
            text += '\n';
            rest = *line;
        } else {
            record.fault = "a quote is never closed";
        }
    }
    record.fields.emplace_back(trimmed(text));
}

std::optional<std::string_view> TableLines::at(std::size_t number) try {
    while (first_held_ + held_.size() <= number) {
        const std::optional<std::string_view> line = reader_.next();
        if (!line) return std::nullopt;
        const std::size_t last = reader_.line_number();
        if (line->size() > table_limits::record_bytes)
            fail(last, "the line is longer than the limit of " + counted(table_limits::record_bytes, "byte"));
        if (last > table_limits::lines)
            fail(last, "the table is longer than the limit of " + counted(table_limits::lines, "line"));
        held_.emplace_back(*line);
    }
    return held_[number - first_held_];
} catch (const NotText& fault) {
    throw InputError{fault.what() + std::string{encoding_advice}};
}

void TableLines::forget_before(std::size_t number) {
    for (; first_held_ < number && !held_.empty(); ++first_held_) held_.pop_front();
}

void TableLines::fail(std::size_t line, const std::string& cause) const {
    throw InputError{reader_.name() + (line == 0 ? "" : ":" + std::to_string(line)) + ": " + cause};
}

std::size_t Record::filled_width() const {
    std::size_t width = fields.size();
    while (width > 0 && fields[width - 1].empty()) --width;
    return width;
}

std::optional<std::string_view> comment_text(std::string_view line) {
    line = trimmed(line);
    // A spreadsheet quotes a comment that holds its delimiter.
    if (const std::size_t close = line.starts_with("\"# ") ? line.find('"', 1) : 0; close != 0) {
        const bool stands_alone = close != std::string_view::npos && is_filler(line.substr(close + 1));
        return stands_alone ? std::optional{line.substr(2, close - 2)} : std::nullopt;
    }
    if (!line.starts_with('#') && !line.starts_with("//") && !line.starts_with('%')) return std::nullopt;
    if (starts_with_error(line)) return std::nullopt;
    return line.substr(std::min(line.size(), line.find_first_not_of(line.front())));
}

bool is_surely_comment(std::string_view line) {
    const std::optional<std::string_view> text = comment_text(line);
    return text && (text->empty() || text->starts_with(' ') || text->starts_with('\t'));
}

bool is_filler(std::string_view line) {
    line = trimmed(line);
    if (line.starts_with("```")) return true;
    // A quote without a partner opens a field that goes on below.
    return line.find_first_not_of(" \t,;|\"-=+:") == std::string_view::npos && std::ranges::count(line, '"') % 2 == 0;
}

}  // namespace purview::formats
