// Runs `purview import` on tables that the tests write.
#pragma once

#include <algorithm>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "formats/input_error.hpp"
#include "tests/cli/trace_text.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {

using ImportFlags = std::vector<std::string>;

struct SavedTable {
    std::string text;
    ImportFlags flags{};
    /// A part of what is said on standard error.
    std::string said{};
};

inline Invocation run_import(const std::string& table, ImportFlags flags = {}) {
    flags.insert(flags.begin(), {"import", "-"});
    return invoke(flags, table);
}

/// The calls after the rule set. Like them in the tests, it begins on a new line.
inline std::string imported_calls(const std::string& table, const ImportFlags& flags = {}) {
    const Invocation result = run_import(table, flags);
    INFO(result.err);
    REQUIRE(result.status == 0);
    return result.out.substr(result.out.find('\n', result.out.find("default_rule_set")));
}

inline std::string with_replaced(std::string text, const std::string& from, const std::string& to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

inline std::string ascii_as_utf16(const std::string& text, bool big_endian) {
    std::string bytes;
    for (const char letter : text) bytes += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
    return bytes;
}

inline std::string market_table() {
    std::ostringstream text;
    text << std::ifstream{PURVIEW_DATA_DIR "/tables/market.csv", std::ios::binary}.rdbuf();
    return text.str();
}

inline void check_same_trace(const std::string& clean, const std::vector<SavedTable>& forms) {
    const std::string expected = imported_calls(clean);
    for (const SavedTable& form : forms) {
        INFO(formats::printable(form.text));
        CHECK(imported_calls(form.text, form.flags) == expected);
        CHECK_THAT(run_import(form.text, form.flags).err, has_text(form.said));
    }
}

inline void check_refused_tables(const std::vector<SavedTable>& tables) {
    for (const SavedTable& table : tables) {
        INFO(formats::in_quotes(table.text));
        const Invocation result = run_import(table.text, table.flags);
        CHECK(result.status == 2);
        CHECK(result.out.empty());
        CHECK_THAT(result.err, has_text(table.said));
        CHECK(std::ranges::count(result.err, '\n') == 1);
    }
}

/// One thing, whose x counts its rows, at these times.
inline std::string track_at(const std::vector<std::string>& times) {
    std::string table = "time,id,x,y\n";
    for (std::size_t row = 0; row < times.size(); ++row)
        table += '"' + times[row] + "\",1," + std::to_string(row) + ",0\n";
    return table;
}

inline const std::string plain_header = "tick,id,x,y,owner\n";
inline const std::string plain_rows = "0,1,1234.5,-2,7\n0,2,3,0.25,\n1,1,8,-2,7\n";
inline const std::string plain_table = plain_header + plain_rows;

}  // namespace purview::test
