// Turns the cells of a record into a row.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/import/layout.hpp"
#include "cli/import/numbers.hpp"
#include "cli/import/position_table.hpp"

namespace purview::cli {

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

    /// Adds the row to the table: at once, or, if it holds a number such as "1,234", when the decimal mark is known.
    void add(const Record& record);
    /// Throws `InputError`, unless bad rows are to be skipped.
    void reject(std::size_t line, const std::string& cause);
    /// Gives the rows their ids, owners and spaces. Their `tick` is left as the rank of their time, and what is
    /// returned maps that to the tick: with `--step`, times share ticks.
    [[nodiscard]] std::vector<std::uint32_t> finish();

private:
    /// An id, an owner or a space.
    struct Label {
        std::uint64_t number = 0;
        /// Empty for a number.
        std::string name{};
    };

    [[nodiscard]] std::string_view cell(const Record& record, Role role) const;
    void learn_mark(const Record& record);
    [[nodiscard]] bool needs_mark(const Record& record, Role role) const;
    [[nodiscard]] std::optional<std::string_view> ambiguous_cell(const Record& record) const;
    void assume_mark();
    void release_waiting();

    void convert(const Record& record);
    [[nodiscard]] std::optional<Decimal> key_number(std::string_view text) const;
    [[nodiscard]] float coordinate(const Record& record, Role role) const;
    [[nodiscard]] Vec3 position(const Record& record) const;
    [[nodiscard]] Moment moment(const Record& record) const;
    [[nodiscard]] int layer(const Record& record) const;
    [[nodiscard]] std::optional<Label> label(const Record& record, Role role) const;
    std::uint32_t ticket(Role role, Label label, std::size_t line);
    [[nodiscard]] std::vector<std::uint32_t> ticks_of_times();

    const TableLines& lines_;
    const TableLayout& layout_;
    const ImportOptions& options_;
    PositionTable& table_;
    UpAxis up_;

    std::optional<DecimalMark> mark_;
    /// Where the mark was learnt or assumed; 0 if a flag gave it.
    std::size_t mark_line_ = 0;
    std::vector<Record> waiting_;
    std::size_t waiting_bytes_ = 0;

    PerRole<LabelBook> books_;
    /// Each with its ticket.
    std::map<Moment, std::uint32_t> moments_;
    Occurrences bad_rows_, unowned_;
    std::string first_fault_, first_unowned_;
};

}  // namespace purview::cli
