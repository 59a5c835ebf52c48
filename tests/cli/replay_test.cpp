#include <utility>

#include "tests/cli/invoke.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {
namespace {

using Case = std::pair<std::string, std::string>;

/// Four lines, after which player 1 sees its avatar 10 and will see what comes within 30.
const std::string opening = R"({"op":"rule_set","name":"near","rules":[{"type":"distance","layer_mask":1}]}
{"op":"default_rule_set","name":"near"}
{"op":"add_player","player":1}
{"op":"spawn","id":10,"owner":1}
)";
const std::string tick = "\n{\"op\":\"tick\"}\n";
const std::string first_delta = R"({"step":1,"player":1,"exited":[],"entered":[10]})"
                                "\n";

Invocation replay(const std::string& trace) { return invoke({"replay", "-"}, trace); }

}  // namespace

TEST_CASE("the sample trace gives its deltas, under any settings") {
    const std::string broadphase = GENERATE("auto", "grid", "kdtree");
    const Invocation result =
        invoke({"replay", sample_trace, "--broadphase", broadphase, "--cell-size", "7.5", "--threads", "2"});
    CHECK(result.status == 0);
    CHECK(result.out == R"({"step":1,"player":1,"exited":[],"entered":[10,11]}
{"step":1,"player":2,"exited":[],"entered":[20]}
{"step":2,"player":1,"exited":[],"entered":[20]}
{"step":2,"player":2,"exited":[],"entered":[10]}
{"step":4,"player":1,"exited":[20],"entered":[]}
{"refused":"whitelist","error":"unknown_player"}
{"step":5,"player":2,"exited":[10],"entered":[]}
)");
    CHECK_THAT(result.err, has_text("whitelist refused at " + sample_trace + ":17: "));
}

TEST_CASE("every op and field reaches the engine") {
    const std::string near = R"({"op":"spawn","id":2})"
                             "\n",
                      far = R"({"op":"spawn","id":2,"position":[0,99,0]})"
                            "\n";
    const std::string never = R"({"op":"rule_set","name":"never","rules":[{"type":"never"}]})"
                              "\n";
    const auto [calls, entered] = GENERATE_COPY(
        Case{near, "2,10"}, Case{far, "10"},
        Case{R"({"op":"spawn","id":18446744073709551615,"position":null,"layer":null,"whitelist":null})",
             "10,18446744073709551615"},
        Case{R"({"op":"spawn","id":2,"blacklist":[1]})", "10"},
        Case{R"({"op":"spawn","id":2,"position":[1e12,0,-1e12],"whitelist":[1]})", "2,10"},
        Case{R"({"op":"spawn_component","id":2,"object":10})", "10,2"}, Case{near + R"({"op":"despawn","id":2})", "10"},
        Case{near + R"({"op":"set_layer","id":10,"layer":1})", "10"},
        Case{near + R"({"op":"set_anchor","id":10,"anchor":false})", "10"},
        Case{near + R"({"op":"set_parent","id":2,"parent":10})", "10,2"},
        Case{near + never + R"({"op":"set_rule_set","id":2,"rule_set":"never"})", "10"},
        Case{near + R"({"op":"blacklist","id":2,"player":1})"
                    "\n"
                    R"({"op":"unblacklist","id":2,"player":1})",
             "2,10"},
        Case{far + R"({"op":"whitelist","id":2,"player":1})"
                   "\n"
                   R"({"op":"unwhitelist","id":2,"player":1})",
             "10"},
        Case{far + R"({"op":"set_owner","id":2,"owner":1})", "2,10"},
        Case{far + R"({"op":"default_rule_set","name":null})", "2,10"},
        Case{far + R"({"op":"rule_set","name":"near","rules":[{"type":"distance","axes":"xz","layer_mask":-1}]})",
             "2,10"},
        Case{far + R"({"op":"rule_set","name":"near","rules":[{"type":"always"}]})", "2,10"});
    const Invocation result = replay(opening + calls + tick);
    CHECK(result.out == R"({"step":1,"player":1,"exited":[],"entered":[)" + entered + "]}\n");
    CHECK(result.err.empty());
}

TEST_CASE("a number is checked before it is rounded, and refused without stopping") {
    const auto [op, fields] =
        GENERATE(Case{"move", R"("id":10,"position":[1.00000001e12,0,0])"},
                 Case{"move", R"("id":10,"position":[0,-1e999,0])"}, Case{"spawn", R"("id":2,"layer":1099511627776)"},
                 Case{"spawn", R"("id":2,"layer":-1)"}, Case{"set_layer", R"("id":10,"layer":1e30)"},
                 Case{"rule_set", R"("name":"near","rules":[{"type":"distance","distance":-1e-60}])"},
                 Case{"rule_set", R"("name":"near","rules":[{"type":"distance","dead_zone":1000000000001}])"},
                 Case{"rule_set", R"("name":"near","rules":[{"type":"distance","layer_mask":4294967296}])"});
    const Invocation result = replay(opening + R"({"op":")" + op + "\"," + fields + '}' + tick);
    CHECK(result.status == 0);
    CHECK(result.out == R"({"refused":")" + op +
                            R"(","error":"invalid_argument"})"
                            "\n" +
                            first_delta);
    CHECK_THAT(result.err, has_text("<stdin>:5: "));
}

TEST_CASE("a refused evaluate is no step, and a refused rule set no definition") {
    const Invocation result = replay(opening + R"({"op":"evaluate","id":10,"player":2}
{"op":"rule_set","name":"bad","rules":[{"type":"distance","distance":-1}]}
{"op":"default_rule_set","name":"bad"})" +
                                     tick);
    CHECK(result.out == R"({"refused":"evaluate","error":"unknown_player"}
{"refused":"rule_set","error":"invalid_argument"}
{"refused":"default_rule_set","error":"unknown_rule_set"}
)" + first_delta);
}

TEST_CASE("a line that cannot be understood stops the replay, after what came before") {
    const auto [line, fault] =
        GENERATE(Case{"{tick}", "not valid JSON"}, Case{R"({"op":"tick"} {"op":"tick"})", "not valid JSON"},
                 Case{"[]", "one JSON object on each line"},
                 Case{R"({"op":"spwan"})", R"(unknown op "spwan"; did you mean "spawn"?)"},
                 Case{R"({"Op":"tick"})", R"(unknown key "Op"; did you mean "op"?)"},
                 Case{R"({"id":2})", R"("op" is missing)"}, Case{R"({"op":"spawn"})", R"("id" is missing)"},
                 Case{R"({"op":"spawn","id":2,"pos":[0,0,0]})", R"(unknown key "pos"; did you mean "position"?)"},
                 Case{R"({"op":"spawn","id":-2})", "id: expected a whole number"},
                 Case{R"({"op":"spawn","id":2,"layer":0.5})", "layer: expected a whole number"},
                 Case{R"({"op":"spawn","id":2,"layer":32,"anchor":1})", "anchor: expected true or false"},
                 Case{R"({"op":"move","id":10,"position":[0,0]})", "expected [x, y, z], not an array of 2"},
                 Case{R"({"op":"rule_set","name":"a","rules":[{"type":"distanse"}]})", R"(did you mean "distance"?)"},
                 Case{R"({"format":"purview-trace","version":1})", "only the first line"});
    const Invocation result = replay(opening + tick + line + tick);
    CHECK(result.status == 2);
    CHECK(result.out == first_delta);
    CHECK_THAT(result.err, has_text("<stdin>:7:"));
    CHECK_THAT(result.err, has_text(fault));
}

TEST_CASE("a trace may have a header, a byte-order mark, CRLF and blank lines") {
    CHECK(replay("\xEF\xBB\xBF\r\n{\"format\":\"purview-trace\",\"version\":1}\r\n \t\r\n" + opening + tick).out ==
          first_delta);
    CHECK_THAT(replay(R"({"format":"purview-trace","version":2})").err, has_text("reads version 1, not 2"));
    CHECK(replay("").status == 0);
}

}  // namespace purview::test
