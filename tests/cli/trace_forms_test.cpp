// The trace forms beyond distance and lists, each with all that it prints.
#include <string>

#include "tests/cli/trace_text.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {

TEST_CASE("a paused player is told nothing, and then everything") {
    CHECK(output_of(R"(
{"op":"add_player","player":2,"paused":true}
{"op":"whitelist","id":10,"player":2}
{"op":"set_paused","player":1,"paused":true}
{"op":"tick"}
{"op":"set_paused","player":1,"paused":false}
{"op":"set_paused","player":2,"paused":false}
{"op":"tick"})") == R"(
{"step":3,"player":1,"exited":[],"entered":[10]}
{"step":3,"player":2,"exited":[],"entered":[10]}
)");
}

TEST_CASE("a player arrives with what it has seen") {
    CHECK(output_of(R"(
{"op":"add_player","player":2,"seen":[10],"paused":true}
{"op":"add_player","player":2,"seen":[7,10,8]}
{"op":"spawn","id":20,"position":[33,0,0],"owner":2}
{"op":"tick"})") == R"(
{"refused":"add_player","error":"invalid_argument"}
{"step":2,"player":2,"exited":[8,7],"entered":[20]}
)");
}

TEST_CASE("spawn and set_parent take the options of a child") {
    const auto [spawn, parent] =
        GENERATE(Case{R"({"op":"spawn","id":3,"owner":1,"parent":2,)", ""},
                 Case{R"({"op":"set_parent","id":3,"parent":2,)", R"({"op":"spawn","id":3,"owner":1})"});
    CHECK(output_of(R"(
{"op":"spawn","id":2,"position":[100,0,0]}
{"op":"blacklist","id":2,"player":1}
{"op":"spawn","id":4,"position":[110,0,0]}
)" + parent + '\n' + spawn +
                    R"("follows_parent":true,"survives_parent":true,"reveals_ancestors":true}
{"op":"tick"}
{"op":"despawn","id":2}
{"op":"tick"})") == R"(
{"step":2,"player":1,"exited":[],"entered":[2,4,3]}
{"step":3,"player":1,"exited":[2],"entered":[]}
)");
}

TEST_CASE("each list call takes a tree, and the whitelist a term") {
    CHECK(output_of(R"(
{"op":"spawn","id":2}
{"op":"spawn_component","id":3,"object":2}
{"op":"blacklist","id":2,"player":1,"tree":true}
{"op":"tick"}
{"op":"whitelist","id":2,"player":1,"tree":true}
{"op":"tick"}
{"op":"unwhitelist","id":2,"player":1,"tree":true}
{"op":"whitelist","id":3,"player":1,"ticks":1}
{"op":"tick"}
{"op":"tick"}
{"op":"unblacklist","id":2,"player":1,"tree":true}
{"op":"tick"})") == R"(
{"step":3,"player":1,"exited":[],"entered":[2,3]}
{"step":4,"player":1,"exited":[2],"entered":[]}
{"step":5,"player":1,"exited":[3],"entered":[]}
{"step":6,"player":1,"exited":[],"entered":[2,3]}
)");
}

TEST_CASE("many identities, or one player, are evaluated in one step") {
    CHECK(output_of(R"(
{"op":"add_player","player":2}
{"op":"spawn","id":2,"whitelist":[2]}
{"op":"spawn","id":3}
{"op":"spawn","id":4}
{"op":"evaluate","ids":[2,99]}
{"op":"evaluate","ids":[3,2],"player":1}
{"op":"evaluate","ids":[]}
{"op":"evaluate_player","player":3}
{"op":"evaluate_player","player":2})") == R"(
{"refused":"evaluate","error":"unknown_identity"}
{"step":2,"player":1,"exited":[],"entered":[2,3]}
{"refused":"evaluate_player","error":"unknown_player"}
{"step":4,"player":2,"exited":[],"entered":[2]}
)");
}

TEST_CASE("a viewpoint has a position, a layer and a space") {
    CHECK(output_of(R"(
{"op":"spawn","id":2,"position":[100,0,0],"space":18446744073709551615}
{"op":"set_viewpoint","player":1,"viewpoint":4,"position":[99,0,0],"space":18446744073709551615,"layer":1}
{"op":"set_viewpoint","player":1,"viewpoint":5,"position":[99,0,0]}
{"op":"tick"}
{"op":"set_viewpoint","player":1,"viewpoint":4,"position":[99,0,0],"space":18446744073709551615}
{"op":"tick"}
{"op":"remove_viewpoint","player":1,"viewpoint":4}
{"op":"tick"}
{"op":"set_space","id":2,"space":0}
{"op":"tick"})") == R"(
{"step":3,"player":1,"exited":[],"entered":[2]}
{"step":4,"player":1,"exited":[2],"entered":[]}
{"step":5,"player":1,"exited":[],"entered":[2]}
)");
}

TEST_CASE("players and identities join and leave groups") {
    CHECK(output_of(R"(
{"op":"rule_set","name":"near","rules":[{"type":"same_group"}]}
{"op":"spawn","id":1}
{"op":"join_group","group":7,"player":1}
{"op":"join_group","group":7,"id":1}
{"op":"tick"}
{"op":"leave_group","group":7,"id":1}
{"op":"tick"}
{"op":"rule_set","name":"near","rules":[{"type":"in_group","group":7}]}
{"op":"tick"}
{"op":"leave_group","group":7,"player":1}
{"op":"tick"})") == R"(
{"step":2,"player":1,"exited":[],"entered":[1]}
{"step":3,"player":1,"exited":[1],"entered":[]}
{"step":4,"player":1,"exited":[],"entered":[1]}
{"step":5,"player":1,"exited":[1],"entered":[]}
)");
}

TEST_CASE("a member that does not lend only watches") {
    CHECK(output_of(R"(
{"op":"add_player","player":2}
{"op":"spawn","id":20,"position":[100,0,0],"owner":2}
{"op":"join_group","group":7,"player":1}
{"op":"join_group","group":7,"player":2,"lends":false}
{"op":"share_vision","group":7,"shared":true}
{"op":"tick"}
{"op":"share_vision","group":7,"shared":false}
{"op":"tick"})") == R"(
{"step":2,"player":2,"exited":[],"entered":[10,20]}
{"step":3,"player":2,"exited":[10],"entered":[]}
)");
}

TEST_CASE("rules combine") {
    const std::string passes = R"({"step":2,"player":1,"exited":[],"entered":[2]})"
                               "\n";
    const auto [rule, output] = GENERATE_COPY(
        Case{R"({"type":"all_of","rules":[]})", passes}, Case{R"({"type":"any_of","rules":[]})", ""},
        Case{R"({"type":"all_of","rules":[{"type":"same_space"},{"type":"distance"}]})", ""},
        Case{R"({"type":"any_of","rules":[{"type":"same_space"},{"type":"distance"}]})", passes},
        Case{R"({"type":"not","rule":{"type":"any_of","rules":[{"type":"in_group","group":1}]}})", passes},
        Case{R"({"type":"not","rule":{"type":"distance"}})", R"({"refused":"rule_set","error":"invalid_argument"})"
                                                             "\n"});
    CHECK(output_of(R"({"op":"spawn","id":2,"position":[100,0,0]}
{"op":"rule_set","name":"near","rules":[)" +
                    rule + "]}" + tick) == '\n' + output);
}

TEST_CASE("an identity and a player each have a range scale") {
    CHECK(output_of(R"(
{"op":"spawn","id":1,"position":[100,0,0]}
{"op":"spawn","id":2,"position":[50,0,0]}
{"op":"set_range_scale","id":1,"scale":2}
{"op":"tick"}
{"op":"set_range_scale","player":1,"scale":1.75}
{"op":"tick"})") == R"(
{"step":3,"player":1,"exited":[],"entered":[1,2]}
)");
}

TEST_CASE("tiers are printed on entering and on change, and linger delays an exit") {
    CHECK(output_of(R"(
{"op":"rule_set","name":"near","rules":[{"type":"distance"}],"linger":1,"tiers":[{"distance":5,"dead_zone":2},{"distance":20}]}
{"op":"spawn","id":2,"position":[5,0,0]}
{"op":"spawn","id":3,"position":[20,0,0]}
{"op":"tick"}
{"op":"move","id":2,"position":[7,0,0]}
{"op":"move","id":3,"position":[20.5,0,0]}
{"op":"tick"}
{"op":"move","id":3,"position":[99,0,0]}
{"op":"tick"}
{"op":"tick"})") == R"(
{"step":2,"player":1,"exited":[],"entered":[2,3],"tiers":[[2,0],[3,1]]}
{"step":3,"player":1,"exited":[],"entered":[],"tiers":[[3,2]]}
{"step":5,"player":1,"exited":[3],"entered":[]}
)");
}

TEST_CASE("a budget is set and lifted") {
    CHECK(output_of(R"(
{"op":"spawn","id":2,"position":[3,0,0]}
{"op":"spawn","id":3,"position":[2,0,0]}
{"op":"spawn","id":4,"position":[1,0,0]}
{"op":"set_budget","player":1,"enters_per_tick":0}
{"op":"tick"}
{"op":"set_budget","player":1,"enters_per_tick":1}
{"op":"tick"}
{"op":"set_budget","player":1,"enters_per_tick":null}
{"op":"tick"})") == R"(
{"step":3,"player":1,"exited":[],"entered":[4]}
{"step":4,"player":1,"exited":[],"entered":[2,3]}
)");
}

TEST_CASE("explain prints all that is known, and is no step") {
    CHECK(output_of(R"(
{"op":"rule_set","name":"a \"b\"\n","rules":[{"type":"distance","distance":0.1}]}
{"op":"spawn","id":2,"position":[100,0,0],"rule_set":"a \"b\"\n","whitelist":[1]}
{"op":"spawn","id":3,"position":[0,0,-30.000002],"parent":2}
{"op":"explain","player":1,"id":3}
{"op":"set_viewpoint","player":1,"viewpoint":4,"position":[100,0,0]}
{"op":"explain","player":1,"id":2}
{"op":"explain","player":1,"id":99}
{"op":"default_rule_set"}
{"op":"set_anchor","id":10,"anchor":false}
{"op":"remove_viewpoint","player":1,"viewpoint":4}
{"op":"blacklist","id":10,"player":1}
{"op":"explain","player":1,"id":10}
{"op":"tick"})") == R"(
{"explain":3,"sees":false,"reason":"rules_failed","player":1,"was_seen":false,"rule_set":"a \"b\"\n","rule_set_from":2,"nearest_anchor":{"player":1,"id":10,"distance":30.000002},"range":0.1}
{"explain":2,"sees":true,"reason":"whitelist","player":1,"was_seen":false,"rule_set":"a \"b\"\n","rule_set_from":2,"nearest_anchor":{"player":1,"viewpoint":4,"distance":0.0},"range":0.1}
{"refused":"explain","error":"unknown_identity"}
{"explain":10,"sees":false,"reason":"blacklist","player":1,"was_seen":true}
{"step":2,"player":1,"exited":[10],"entered":[2]}
)");
}

}  // namespace purview::test
