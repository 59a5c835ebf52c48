#include "formats/table/table_trace.hpp"

#include <array>
#include <iomanip>
#include <sstream>

#include "formats/input_error.hpp"
#include "record/line.hpp"
#include "record/names.hpp"

namespace purview::formats {
namespace {

using record::Line;

/// Keeps a line under 100 KB, far from the trace reader's limits.
constexpr std::size_t most_moves_in_line = 1'000;

/// A table's 0.0005 should look like itself, where a recording would spell out 0.0005000000237487257.
struct Shortest {
    float number;
};

void put(Line& line, Shortest shortest) { record::put_shortest(line, shortest.number); }

std::array<Shortest, 3> coordinates_of(const PositionRow& row) {
    return {Shortest{row.position.x}, Shortest{row.position.y}, Shortest{row.position.z}};
}

class TableTraceWriter {
public:
    TableTraceWriter(const PositionTable& table, std::ostream& out)
        : table_{table}, out_{out}, latest_(table.ids.numbers.size()), joined_(table.owners.numbers.size()) {}

    void write(const ImportOptions& options) {
        out_ << record::header_line;
        write_rule_set(options);
        for (const std::uint64_t space : table_.spaces.numbers) write_name("space", table_.spaces, space);
        for (auto row = table_.rows.begin(); row != table_.rows.end() && out_;) {
            const auto first = row;
            for (; row != table_.rows.end() && row->tick == first->tick; ++row) write_row(*row);
            write_moves();
            emit(line_.start("tick"));
            for (auto ended = first; !table_.last_ticks.empty() && ended != row; ++ended) {
                if (table_.last_ticks[ended->id] == ended->tick) emit(start("despawn", *ended));
            }
        }
    }

private:
    [[nodiscard]] std::uint64_t id_of(const PositionRow& row) const { return table_.ids.numbers[row.id]; }
    [[nodiscard]] std::uint64_t space_of(const PositionRow& row) const { return table_.spaces.numbers[row.space]; }
    [[nodiscard]] std::optional<std::uint64_t> owner_of(const PositionRow& row) const {
        if (row.owner == PositionRow::nobody) return std::nullopt;
        return table_.owners.numbers[row.owner];
    }

    void write_rule_set(const ImportOptions& options) {
        constexpr std::string_view name = "nearby", type = "distance";
        line_.start("rule_set").field("name", name).key("rules");
        line_.open('[');
        line_.open('{');
        line_.field("type", type).field("distance", Shortest{static_cast<float>(options.distance)});
        line_.field("dead_zone", Shortest{static_cast<float>(options.dead_zone)}).close('}');
        line_.close(']');
        emit(line_);
        emit(line_.start("default_rule_set").field("name", name));
    }

    void write_row(const PositionRow& row) {
        if (const auto player = owner_of(row); player && !joined_[row.owner]) {
            joined_[row.owner] = true;
            write_name("player", table_.owners, *player);
            emit(line_.start("add_player").field("player", player));
        }
        if (const PositionRow* before = latest_[row.id]) {
            write_changes(*before, row);
        } else {
            write_spawn(row);
        }
        latest_[row.id] = &row;
    }

    void write_spawn(const PositionRow& row) {
        write_name("id", table_.ids, id_of(row));
        start("spawn", row).field("position", coordinates_of(row)).field("owner", owner_of(row));
        emit(line_.field("layer", int{row.layer}, {})
                 .field("space", space_of(row), {})
                 .field("anchor", row.anchor, true));
    }

    void write_changes(const PositionRow& before, const PositionRow& row) {
        if (row.owner != before.owner) emit(start("set_owner", row).field("owner", owner_of(row)));
        if (row.layer != before.layer) emit(start("set_layer", row).field("layer", int{row.layer}));
        if (row.anchor != before.anchor) emit(start("set_anchor", row).field("anchor", row.anchor));
        if (row.space != before.space) emit(start("set_space", row).field("space", space_of(row)));
        if (row.position == before.position) return;
        moved_.push_back(id_of(row));
        destinations_.push_back(coordinates_of(row));
        if (moved_.size() == most_moves_in_line) write_moves();
    }

    void write_moves() {
        if (moved_.empty()) return;
        emit(line_.start("moves").field("ids", moved_).field("positions", destinations_));
        moved_.clear();
        destinations_.clear();
    }

    void write_name(std::string_view key, const Labels& labels, std::uint64_t number) {
        const auto name = labels.names.find(number);
        if (name == labels.names.end()) return;
        std::ostringstream json;
        json << std::quoted(name->second);
        line_.start("name").field(key, number).key("name");
        line_.token(printable_json(json.str()));
        emit(line_);
    }

    Line& start(std::string_view op, const PositionRow& row) { return line_.start(op).field("id", id_of(row)); }

    void emit(const Line& line) {
        text_.clear();
        line.finish_into(text_);
        out_ << text_;
    }

    const PositionTable& table_;
    std::ostream& out_;
    /// By id.
    std::vector<const PositionRow*> latest_;
    /// By owner.
    std::vector<bool> joined_;
    /// The moves of this tick that are not yet written.
    std::vector<std::uint64_t> moved_;
    std::vector<std::array<Shortest, 3>> destinations_;
    Line line_;
    std::string text_;
};

}  // namespace

void write_table_trace(const PositionTable& table, const ImportOptions& options, std::ostream& out) {
    TableTraceWriter{table, out}.write(options);
}

}  // namespace purview::formats
