// What the tests of `replay` build their traces from.
#pragma once

#include <string>
#include <utility>

#include "tests/cli/invoke.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {

using Case = std::pair<std::string, std::string>;

/// Four lines, after which player 1 sees its avatar 10 and will see what comes within 30.
inline const std::string opening = R"({"op":"rule_set","name":"near","rules":[{"type":"distance","layer_mask":1}]}
{"op":"default_rule_set","name":"near"}
{"op":"add_player","player":1}
{"op":"spawn","id":10,"owner":1}
)";
inline const std::string tick = "\n{\"op\":\"tick\"}\n";
inline const std::string first_delta = R"({"step":1,"player":1,"exited":[],"entered":[10]})"
                                       "\n";

inline Invocation replay(const std::string& trace) { return invoke({"replay", "-"}, trace); }

/// The output of `replay`, less the sentences of explanations, whose wording may change.
inline std::string without_sentences(std::string output) {
    const std::string key = R"(,"sentence":")";
    for (auto start = output.find(key); start != std::string::npos; start = output.find(key, start)) {
        output.erase(start, output.find("}\n", start) - start);
    }
    return output;
}

/// What the calls print once the opening has been reported, in step 1. Like the calls, it begins on a new line.
inline std::string output_of(const std::string& calls) {
    const Invocation result = replay(opening + tick + calls);
    REQUIRE(result.status == 0);
    REQUIRE(result.out.starts_with(first_delta));
    return '\n' + without_sentences(result.out.substr(first_delta.size()));
}

}  // namespace purview::test
