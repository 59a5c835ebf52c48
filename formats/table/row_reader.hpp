// Turns the cells of a record into a row.
#pragma once

#include "formats/table/layout.hpp"
#include "formats/table/position_table.hpp"
#include "formats/table/timeline.hpp"

namespace purview::formats {

/// How often something was met, and where first.
struct Occurrences {
    std::size_t count = 0, first_line = 0;

    void add(std::size_t line) {
        if (count++ == 0 || line < first_line) first_line = line;
    }
    /// Adds, say, "3 rows repeated (from line 7)" if there was any.
    void note(std::vector<std::string>& notes, const std::string& noun, const std::string& rest) const;
};

class RowReader {
public:
    RowReader(const TableLines& lines, const TableLayout& layout, const ImportOptions& options, PositionTable& table);

    void add(const Record& record, const Cells& cells);
    /// Throws `InputError`, unless bad rows are to be skipped: at once, or when it is known whether any row is good.
    void reject(std::size_t line, const std::string& cause);
    /// Gives the rows their ids, owners and spaces. Their `tick` is left as the rank of their time, and what is
    /// returned maps that to the tick.
    [[nodiscard]] std::vector<std::uint32_t> finish();

private:
    void learn_mark(const Cells& cells, std::size_t line);
    void assume_mark(const Cells& cells, std::size_t line);
    void watch_suspects(const Record& record) const;
    void refuse_bad_rows() const;

    [[nodiscard]] std::optional<Decimal> key_number(std::string_view text) const;
    [[nodiscard]] float coordinate(const Cells& cells, Role role) const;
    [[nodiscard]] Vec3 position(const Cells& cells) const;
    [[nodiscard]] std::int16_t layer(std::string_view text) const;
    [[nodiscard]] std::optional<Label> label(const Cells& cells, Role role) const;
    std::uint32_t time_ticket(const std::string& text, std::size_t line);
    std::uint32_t ticket(Role role, Label label, std::size_t line);

    const TableLines& lines_;
    const TableLayout& layout_;
    const ImportOptions& options_;
    PositionTable& table_;
    bool has_z_;
    UpAxis up_ = options_.up.value_or(has_z_ ? UpAxis::y : UpAxis::z);

    std::optional<DecimalMark> mark_ = options_.decimal;
    /// Where the mark was learnt or assumed; 0 if a flag gave it.
    std::size_t mark_line_ = 0;

    PerRole<LabelBook> books_;
    Timeline timeline_{lines_, options_};
    /// The row before's time and its ticket, which most rows share.
    std::optional<std::pair<std::string, std::uint32_t>> last_time_;
    Occurrences bad_rows_, unowned_;
    std::string first_fault_, first_unowned_;
};

}  // namespace purview::formats
