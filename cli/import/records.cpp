#include "cli/import/records.hpp"

#include <algorithm>

#include "bench/input/input_error.hpp"
#include "cli/import/text.hpp"
#include "cli/output/figures.hpp"

namespace purview::cli {
namespace {

/// Quotes follow RFC 4180. One that does not open its field is text.
class RecordCutter {
public:
    RecordCutter(TableLines& lines, std::string_view text, Dialect dialect, Record& record)
        : lines_{lines}, rest_{trim_end(text)}, dialect_{dialect}, record_{record} {}

    void cut() {
        do {
            skip_padding();
            if (by_spaces() && (rest_.empty() || take_comment())) return;
            if (record_.fields.size() == table_limits::columns) {
                record_.fault = "the row has more than the limit of " + counted(table_limits::columns, "column");
                return;
            }
            // Excel is told to keep a long id as text by ="123".
            if (rest_.starts_with("=\"")) rest_.remove_prefix(1);
            if (rest_.starts_with('"')) {
                take_quoted();
            } else {
                take_bare();
            }
        } while (record_.fault.empty() && take_delimiter());
    }

private:
    /// DOS ends a file with Ctrl-Z.
    static std::string_view trim_end(std::string_view text) {
        return text.substr(0, text.find_last_not_of('\x1A') + 1);
    }

    [[nodiscard]] bool by_spaces() const { return dialect_.delimiter == Delimiter::spaces; }

    /// Of the delimiter that the text starts with, or 0. Text copied from a web page has no-break spaces.
    [[nodiscard]] std::size_t delimiter_size(std::string_view text) const {
        if (text.empty()) return 0;
        if (!by_spaces()) return text.front() == letter_ ? 1 : 0;
        if (is_space_or_tab(text.front())) return 1;
        return text.starts_with("\xC2\xA0") ? 2 : 0;
    }

    bool take_delimiter() {
        const std::size_t size = delimiter_size(rest_);
        rest_.remove_prefix(size);
        return size != 0;
    }

    void skip_padding() {
        while (by_spaces() && take_delimiter()) continue;
        while (!rest_.empty() && is_space_or_tab(rest_.front()) && rest_.front() != letter_) rest_.remove_prefix(1);
    }

    /// At a "#" that follows a blank.
    bool take_comment() {
        const bool is_comment = rest_.starts_with('#') && record_.fields.size() >= dialect_.comments_from &&
                                (rest_.size() == 1 || is_space_or_tab(rest_[1]));
        if (!is_comment) return false;
        record_.ends_in_comment = true;
        rest_ = {};
        return true;
    }

    void take_bare() {
        const std::string_view start = rest_;
        std::size_t size = 0;
        std::string& field = record_.fields.emplace_back();
        for (; !rest_.empty() && delimiter_size(rest_) == 0; rest_.remove_prefix(1), ++size) {
            if (size != 0 && start[size - 1] == ' ' && take_comment()) break;
        }
        std::string_view text = trimmed(start.substr(0, size));
        if (text.size() >= 2 && text.starts_with('\'') && text.ends_with('\'')) {
            text = trimmed(text.substr(1, text.size() - 2));
        }
        field = text;
    }

    void take_quoted() {
        std::string text;
        do {
            rest_.remove_prefix(1);
            std::size_t quote = rest_.find('"');
            for (; quote == std::string_view::npos; quote = rest_.find('"')) {
                text.append(rest_).push_back('\n');
                if (!take_line()) return;
            }
            text += rest_.substr(0, quote);
            rest_.remove_prefix(quote + 1);
            if (rest_.starts_with('"')) text += '"';
        } while (rest_.starts_with('"'));
        record_.fields.emplace_back(trimmed(text));
        if (!by_spaces()) skip_padding();
        if (rest_.empty() || delimiter_size(rest_) != 0 || take_comment()) return;
        record_.fault = "the quoted field " + bench::in_quotes(text) + " is followed by " + bench::in_quotes(rest_) +
                        "; a quote within quotes is written twice";
    }

    bool take_line() {
        const std::optional<std::string_view> line = lines_.at(record_.next_line);
        if (!line) {
            record_.fault = "a quote is never closed";
        } else if (record_.next_line - record_.line >= table_limits::record_lines ||
                   bytes_ + line->size() > table_limits::record_bytes) {
            record_.fault = "a quote is not closed within the limit of " + counted(table_limits::record_lines, "line") +
                            " and " + counted(table_limits::record_bytes, "byte");
        } else {
            ++record_.next_line;
            bytes_ += line->size();
            rest_ = trim_end(*line);
        }
        return record_.fault.empty();
    }

    TableLines& lines_;
    std::string_view rest_;
    Dialect dialect_;
    Record& record_;
    char letter_ = letter_of(dialect_.delimiter);
    std::size_t bytes_ = rest_.size();
};

}  // namespace

std::optional<std::string_view> TableLines::at(std::size_t number) {
    while (first_held_ + held_.size() <= number) {
        const std::optional<std::string_view> line = reader_.next();
        if (!line) return std::nullopt;
        const std::size_t last = reader_.line_number();
        if (line->size() > table_limits::record_bytes) {
            fail(last, "the line is longer than the limit of " + counted(table_limits::record_bytes, "byte"));
        }
        if (last > table_limits::lines) {
            fail(last, "the table is longer than the limit of " + counted(table_limits::lines, "line"));
        }
        const bool is_legacy = !is_utf8(*line);
        if (is_legacy && first_legacy_line_ == 0) first_legacy_line_ = last;
        held_.push_back(is_legacy ? from_windows_1252(*line) : std::string{*line});
    }
    return held_[number - first_held_];
}

void TableLines::forget_before(std::size_t number) {
    for (; first_held_ < number && !held_.empty(); ++first_held_) held_.pop_front();
}

void TableLines::fail(std::size_t line, const std::string& cause) const {
    throw bench::InputError{reader_.name() + (line == 0 ? "" : ":" + std::to_string(line)) + ": " + cause};
}

std::size_t Record::filled_width() const {
    std::size_t width = fields.size();
    while (width > 0 && fields[width - 1].empty()) --width;
    return width;
}

void cut_record(TableLines& lines, std::size_t line, std::string_view text, Dialect dialect, Record& record) {
    record.fields.clear();
    record.fault.clear();
    record.line = line;
    record.next_line = line + 1;
    record.ends_in_comment = false;
    RecordCutter{lines, text, dialect, record}.cut();
}

std::optional<std::string_view> comment_text(std::string_view line) {
    line = trimmed(line);
    // A spreadsheet quotes a comment that holds its delimiter. Its errors, such as #N/A, are cells.
    if (const std::size_t close = line.starts_with("\"# ") ? line.find('"', 1) : 0; close != 0) {
        const bool stands_alone = close != std::string_view::npos && is_filler(line.substr(close + 1));
        return stands_alone ? std::optional{line.substr(2, close - 2)} : std::nullopt;
    }
    if (line.starts_with("#N/A") || line.starts_with("#REF!") || line.starts_with("#VALUE!")) return std::nullopt;
    if (!line.starts_with('#') && !line.starts_with("//") && !line.starts_with('%')) return std::nullopt;
    return line.substr(std::min(line.size(), line.find_first_not_of(line.front())));
}

bool is_filler(std::string_view line) {
    line = trimmed(line);
    if (line.starts_with("```")) return true;
    // A quote without a partner opens a field that goes on below.
    return line.find_first_not_of(" \t,;|\"-=+:") == std::string_view::npos && std::ranges::count(line, '"') % 2 == 0;
}

char letter_of(Delimiter delimiter) {
    constexpr std::string_view letters = "\t;|, ";
    return letters.at(static_cast<std::size_t>(delimiter));
}

}  // namespace purview::cli
