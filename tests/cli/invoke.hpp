// Runs the command inside the test's process.
#pragma once

#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "cli/command_line.hpp"

namespace purview::test {

inline const std::string sample_trace = PURVIEW_DATA_DIR "/traces/stealth.jsonl";
inline const std::string dungeon_trace = PURVIEW_DATA_DIR "/traces/dungeon.jsonl";

struct Invocation {
    int status = 0;
    std::string out, err;
};

inline Invocation invoke(const std::vector<std::string>& arguments, const std::string& input = {},
                         bool on_terminal = false) {
    std::istringstream in{input};
    std::ostringstream out, err;
    std::streambuf* const standard_input = std::cin.rdbuf(in.rdbuf());
    const int status = cli::run_command_line(arguments, {out, err, on_terminal});
    std::cin.rdbuf(standard_input);
    return {status, out.str(), err.str()};
}

}  // namespace purview::test
