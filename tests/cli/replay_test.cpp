#include "tests/cli/trace_text.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {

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

TEST_CASE("the flag --details adds whole objects, despawns and waking") {
    const Invocation result = invoke({"replay", dungeon_trace, "--details"});
    CHECK(result.err.empty());
    CHECK_THAT(result.out, has_text(R"("range":30.0,"sentence":")"));
    CHECK('\n' + without_sentences(result.out) == R"(
{"step":1,"player":1,"exited":[],"entered":[10,30,11],"tiers":[[10,0],[30,1],[11,0]],"appeared":[10,30,11]}
{"step":1,"woke":[10,11,30]}
{"step":2,"player":2,"exited":[],"entered":[10,11],"tiers":[[10,0],[11,0]],"appeared":[10,11]}
{"explain":30,"sees":false,"reason":"over_budget","player":2,"was_seen":false,"rule_set":"near","nearest_anchor":{"player":1,"id":10,"distance":20.5},"range":30.0}
{"step":3,"player":1,"exited":[],"entered":[],"tiers":[[30,0]]}
{"step":3,"player":2,"exited":[],"entered":[30],"tiers":[[30,0]],"appeared":[30]}
{"step":4,"player":1,"exited":[30],"entered":[40],"appeared":[40],"vanished":[30],"despawned":[30]}
{"step":4,"player":2,"exited":[30],"entered":[40],"appeared":[40],"vanished":[30],"despawned":[30]}
{"step":4,"woke":[40]}
{"step":5,"player":1,"exited":[40],"entered":[31],"tiers":[[31,0]],"appeared":[31],"vanished":[40]}
{"step":5,"player":2,"exited":[40],"entered":[31],"tiers":[[31,0]],"appeared":[31],"vanished":[40]}
{"step":5,"woke":[31],"slept":[40]}
)");
}

TEST_CASE("the ops of distance and lists reach the engine") {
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
                 Case{"rule_set", R"("name":"near","rules":[{"type":"distance","layer_mask":4294967296}])"},
                 Case{"rule_set", R"("name":"near","rules":[],"linger":-1)"},
                 Case{"rule_set", R"("name":"near","rules":[],"tiers":[{"distance":-1e-60}])"},
                 Case{"set_range_scale", R"("id":10,"scale":1024.00001)"},
                 Case{"set_budget", R"("player":1,"enters_per_tick":4294967296)"},
                 Case{"whitelist", R"("id":10,"player":1,"ticks":4294967297)"},
                 Case{"set_viewpoint", R"("player":1,"viewpoint":1,"position":[0,0,0],"layer":32)"});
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
    const auto [line, fault] = GENERATE(
        Case{"{tick}", "not valid JSON"}, Case{R"({"op":"tick"} {"op":"tick"})", "not valid JSON"},
        Case{"[]", "one JSON object on each line"},
        Case{R"({"op":"spwan"})", R"(unknown op "spwan"; did you mean "spawn"?)"},
        Case{R"({"Op":"tick"})", R"(unknown key "Op"; did you mean "op"?)"}, Case{R"({"id":2})", R"("op" is missing)"},
        Case{R"({"op":"spawn"})", R"("id" is missing)"},
        Case{R"({"op":"spawn","id":2,"pos":[0,0,0]})", R"(unknown key "pos"; did you mean "position"?)"},
        Case{R"({"op":"spawn","id":-2})", "id: expected a whole number"},
        Case{R"({"op":"spawn","id":2,"layer":0.5})", "layer: expected a whole number"},
        Case{R"({"op":"spawn","id":2,"layer":32,"anchor":1})", "anchor: expected true or false"},
        Case{R"({"op":"move","id":10,"position":[0,0]})", "expected [x, y, z], not an array of 2"},
        Case{R"({"op":"rule_set","name":"a","rules":[{"type":"distanse"}]})", R"(did you mean "distance"?)"},
        Case{
            R"({"op":"rule_set","name":"a","rules":[{"type":"not","rule":{"type":"all_of","rules":[{"type":"in_group"}]}}]})",
            R"(rules[0].rule.rules[0]: "group" is missing)"},
        Case{R"({"op":"rule_set","name":"a","rules":[],"tiers":[10]})", "tiers[0]: expected an object, not 10"},
        Case{R"({"op":"rule_set","name":"a","rules":[],"linger":0.5})", "linger: expected a whole number"},
        Case{R"({"op":"evaluate","id":10,"ids":[10]})", R"(give "id" or "ids", not both)"},
        Case{R"({"op":"join_group","group":1})", R"("player" or "id" is missing)"},
        Case{R"({"op":"join_group","group":1,"id":10,"lends":false})", "lends: only a player lends"},
        Case{R"({"op":"blacklist","id":10,"player":1,"ticks":3})", R"(unknown key "ticks")"},
        Case{R"({"op":"add_player","player":2,"seen":[1,"2"]})", "seen[1]: expected a whole number"},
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
