#include "cli/import/table_trace.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>
#include <type_traits>
#include <vector>

#include "cli/output/table.hpp"

namespace purview::cli {
namespace {

constexpr std::uint32_t no_player = PositionRow::nobody;
/// Keeps a line under 100 KB, far from the trace reader's limits.
constexpr std::size_t most_moves_in_line = 1'000;

/// Text that is to be written as a JSON string.
struct Quoted {
    std::string_view text;
};

class TableTraceWriter {
public:
    TableTraceWriter(const PositionTable& table, std::ostream& out)
        : table_{table},
          out_{out},
          latest_(table.ids.numbers.size()),
          last_tick_(table.ids.numbers.size()),
          joined_(table.owners.numbers.size()) {
        for (const PositionRow& row : table.rows) last_tick_[row.id] = row.tick;
    }

    void write(const ImportOptions& options) {
        line(R"({"format":"purview-trace","version":1)");
        line(R"({"op":"rule_set","name":"nearby","rules":[{"type":"distance","distance":)",
             static_cast<float>(options.distance), R"(,"dead_zone":)", static_cast<float>(options.dead_zone), "}]");
        line(R"({"op":"default_rule_set","name":"nearby")");
        for (const std::uint64_t space : table_.spaces.numbers) write_name("space", table_.spaces, space);
        for (auto row = table_.rows.begin(); row != table_.rows.end() && out_;) {
            const auto first = row;
            for (; row != table_.rows.end() && row->tick == first->tick; ++row) write_row(*row);
            write_moves();
            line(R"({"op":"tick")");
            for (auto ended = first; table_.has_ticks && ended != row; ++ended) {
                if (last_tick_[ended->id] == ended->tick) line(R"({"op":"despawn","id":)", id_of(*ended));
            }
        }
    }

private:
    [[nodiscard]] std::uint64_t id_of(const PositionRow& row) const { return table_.ids.numbers[row.id]; }
    [[nodiscard]] std::uint64_t space_of(const PositionRow& row) const { return table_.spaces.numbers[row.space]; }

    void write_row(const PositionRow& row) {
        if (row.owner != no_player && !joined_[row.owner]) {
            joined_[row.owner] = true;
            write_name("player", table_.owners, table_.owners.numbers[row.owner]);
            line(R"({"op":"add_player","player":)", table_.owners.numbers[row.owner]);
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
        put(R"({"op":"spawn","id":)", id_of(row), R"(,"position":)", row.position);
        put_owner(row);
        if (row.layer != 0) put(R"(,"layer":)", row.layer);
        if (space_of(row) != 0) put(R"(,"space":)", space_of(row));
        line();
    }

    void write_changes(const PositionRow& before, const PositionRow& row) {
        const std::uint64_t id = id_of(row);
        if (row.owner != before.owner) {
            put(R"({"op":"set_owner","id":)", id);
            put_owner(row);
            line();
        }
        if (row.layer != before.layer) line(R"({"op":"set_layer","id":)", id, R"(,"layer":)", row.layer);
        if (row.space != before.space) line(R"({"op":"set_space","id":)", id, R"(,"space":)", space_of(row));
        if (row.position != before.position) moved_.push_back(&row);
        if (moved_.size() == most_moves_in_line) write_moves();
    }

    void write_moves() {
        if (moved_.empty()) return;
        put(R"({"op":"moves","ids":)");
        for (const PositionRow* row : moved_) put(row == moved_.front() ? "[" : ",", id_of(*row));
        put(R"(],"positions":)");
        for (const PositionRow* row : moved_) put(row == moved_.front() ? "[" : ",", row->position);
        line("]");
        moved_.clear();
    }

    void put_owner(const PositionRow& row) {
        if (row.owner != no_player) put(R"(,"owner":)", table_.owners.numbers[row.owner]);
    }

    void write_name(std::string_view key, const Labels& labels, std::uint64_t number) {
        const auto name = labels.names.find(number);
        if (name != labels.names.end())
            line(R"({"op":"name",")", key, "\":", number, R"(,"name":)", Quoted{name->second});
    }

    /// Closes the object.
    template <class... Parts>
    void line(const Parts&... parts) {
        put(parts..., "}\n");
        out_ << text_;
        text_.clear();
    }

    template <class... Parts>
    void put(const Parts&... parts) {
        (put_one(parts), ...);
    }

    void put_one(std::string_view text) { text_ += text; }
    void put_one(Vec3 point) { put("[", point.x, ",", point.y, ",", point.z, "]"); }

    /// A float gets the fewest digits that read back as it.
    template <class Number>
        requires std::is_arithmetic_v<Number>
    void put_one(Number number) {
        std::array<char, 32> digits{};
        text_.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
    }

    void put_one(Quoted quoted) {
        constexpr std::string_view hex = "0123456789abcdef";
        text_ += '"';
        for (const char letter : quoted.text) {
            const auto byte = static_cast<unsigned char>(letter);
            if (letter == '"' || letter == '\\') text_ += '\\';
            if (byte < ' ') text_ += {'\\', 'u', '0', '0', hex[byte / 16], hex[byte % 16]};
            if (byte >= ' ') text_ += letter;
        }
        text_ += '"';
    }

    const PositionTable& table_;
    std::ostream& out_;
    /// By id.
    std::vector<const PositionRow*> latest_;
    std::vector<std::uint32_t> last_tick_;
    /// By owner.
    std::vector<bool> joined_;
    /// Of this tick, and not yet written.
    std::vector<const PositionRow*> moved_;
    std::string text_;
};

std::string extent_of(const PositionTable& table, float Vec3::* axis) {
    const auto [least, most] =
        std::ranges::minmax_element(table.rows, {}, [axis](const PositionRow& row) { return row.position.*axis; });
    const float low = least->position.*axis, high = most->position.*axis;
    return low == high ? brief(low) : brief(low) + " to " + brief(high);
}

}  // namespace

void choose_players(PositionTable& table, std::uint64_t count) {
    const std::uint64_t ids = table.ids.numbers.size();
    count = std::min(count, ids);
    std::vector<std::uint32_t> owner_of(ids, no_player);
    for (std::uint32_t player = 0; player < count; ++player) {
        const std::uint64_t id = player * ids / count, number = table.ids.numbers[id];
        owner_of[id] = player;
        table.owners.numbers.push_back(number);
        if (const auto name = table.ids.names.find(number); name != table.ids.names.end())
            table.owners.names.insert(*name);
    }
    for (PositionRow& row : table.rows) row.owner = owner_of[row.id];
}

void write_table_trace(const PositionTable& table, const ImportOptions& options, std::ostream& out) {
    TableTraceWriter{table, out}.write(options);
}

std::string summary_of(const PositionTable& table) {
    const std::size_t spaces = table.spaces.numbers.size();
    return counted(table.rows.size(), "row") + ": " + counted(table.ids.numbers.size(), "identity", "identities") +
           ", " + counted(table.owners.numbers.size(), "player") + (spaces > 1 ? ", " + counted(spaces, "space") : "") +
           ", " + counted(table.rows.back().tick + std::uint64_t{1}, "tick") + "; x " + extent_of(table, &Vec3::x) +
           ", y (up) " + extent_of(table, &Vec3::y) + ", z " + extent_of(table, &Vec3::z);
}

}  // namespace purview::cli
