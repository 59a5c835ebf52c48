// The trace forms of cones, links, caps, a team's anchors and parents, each with all that it prints.
#include <string>

#include "tests/cli/trace_text.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {

TEST_CASE("a trace sets facings, alone, in a batch and on a viewpoint") {
    CHECK(output_of(R"(
{"op":"rule_set","name":"near","rules":[{"type":"cone","half_angle":10,"angle_dead_zone":1,"own_anchors":true,"scaled":false}]}
{"op":"rule_set","name":"wide","rules":[{"type":"cone","half_angle":180.0000001}]}
{"op":"spawn","id":20,"position":[9,0,0]}
{"op":"set_facing","id":10,"facing":[1,0,0]}
{"op":"tick"}
{"op":"set_facings","ids":[10,10,7],"facings":[[0,1,0],[0,0,0],[1,0,0]]}
{"op":"tick"}
{"op":"set_facing","id":10}
{"op":"set_viewpoint","player":1,"viewpoint":1,"position":[9,0,9],"facing":[0,0,-1]}
{"op":"tick"})") == R"(
{"refused":"rule_set","error":"invalid_argument"}
{"step":2,"player":1,"exited":[],"entered":[20]}
{"refused":"set_facings","error":"invalid_argument"}
{"refused":"set_facings","error":"unknown_identity"}
{"step":3,"player":1,"exited":[20],"entered":[]}
{"step":4,"player":1,"exited":[],"entered":[20]}
)");
}

TEST_CASE("an explanation has the blocked ray only while an occluder is in the way") {
    CHECK(output_of(R"(
{"op":"rule_set","name":"near","rules":[{"type":"sight","eyes":[[0,1.6,0]],"targets":[[0,0.1,0]]}]}
{"op":"mesh","mesh":1,"vertices":[[0,-9,-9],[0,-9,9],[0,9,0]],"triangles":[[0,1,2]]}
{"op":"set_occluder","occluder":18446744073709551615,"mesh":1,"position":[4,0,0]}
{"op":"spawn","id":20,"position":[9,0,0]}
{"op":"explain","player":1,"id":20}
{"op":"remove_occluder","occluder":18446744073709551615}
{"op":"explain","player":1,"id":20})") == R"(
{"explain":20,"sees":false,"reason":"rules_failed","player":1,"was_seen":false,"rule_set":"near","nearest_anchor":{"player":1,"id":10,"distance":9.0},"range":30.0,"blocked":{"from":[0.0,1.6,0.0],"to":[9.0,0.1,0.0],"occluder":18446744073709551615}}
{"explain":20,"sees":true,"reason":"rule_passed","player":1,"was_seen":false,"rule_set":"near","nearest_anchor":{"player":1,"id":10,"distance":9.0},"range":30.0}
)");
}

TEST_CASE("an explanation says how fresh the player's copy is") {
    CHECK_THAT(output_of(R"(
{"op":"set_traffic","id":10,"weight":3}
{"op":"explain","player":1,"id":10})"),
               has_text(R"("update":{"wait":"none","sent":1,"pending_from":0,"weight":3,"interval":1,"focus":1})"));
}

TEST_CASE("a trace has links and caps, and explains them") {
    CHECK(output_of(R"(
{"op":"rule_set","name":"few","rules":[{"type":"always"}],"cap":{"count":0,"dead_zone":2}}
{"op":"spawn","id":20,"position":[90,0,0]}
{"op":"spawn","id":30,"rule_set":"few"}
{"op":"link","id":10,"needs":20}
{"op":"tick"}
{"op":"explain","player":1,"id":20}
{"op":"explain","player":1,"id":30}
{"op":"unlink","id":10,"needs":20}
{"op":"tick"})") == R"(
{"step":2,"player":1,"exited":[],"entered":[20]}
{"explain":20,"sees":true,"reason":"linked","player":1,"was_seen":true,"rule_set":"near","nearest_anchor":{"player":1,"id":10,"distance":90.0},"range":35.0}
{"explain":30,"sees":false,"reason":"over_cap","player":1,"was_seen":false,"rule_set":"few","rule_set_from":30,"nearest_anchor":{"player":1,"id":10,"distance":0.0}}
{"step":3,"player":1,"exited":[20],"entered":[]}
)");
}

TEST_CASE("a trace prints changes of parent") {
    CHECK(output_of(R"(
{"op":"set_report_options","parents":true}
{"op":"spawn","id":20}
{"op":"spawn","id":30,"parent":10}
{"op":"tick"}
{"op":"set_parent","id":20,"parent":10}
{"op":"set_parent","id":30}
{"op":"tick"})") == R"(
{"step":2,"player":1,"exited":[],"entered":[20,30]}
{"step":3,"player":1,"exited":[],"entered":[],"reparented":[[20,10],[30,null]]}
)");
}

TEST_CASE("the name of a removed rule set can be used again") {
    CHECK(output_of(R"(
{"op":"remove_rule_set","name":"near"}
{"op":"rule_set","name":"match","rules":[]}
{"op":"remove_rule_set","name":"match"}
{"op":"remove_rule_set","name":"match"}
{"op":"spawn","id":20,"rule_set":"match"}
{"op":"rule_set","name":"match","rules":[{"type":"always"}]}
{"op":"spawn","id":20,"rule_set":"match"}
{"op":"tick"})") == R"(
{"refused":"remove_rule_set","error":"invalid_argument"}
{"refused":"remove_rule_set","error":"unknown_rule_set"}
{"refused":"spawn","error":"unknown_rule_set"}
{"step":2,"player":1,"exited":[],"entered":[20]}
)");
}

TEST_CASE("an identity of a trace gives sight, and a player cannot") {
    CHECK(output_of(R"(
{"op":"spawn","id":20,"position":[900,0,0]}
{"op":"share_vision","group":1,"shared":true}
{"op":"join_group","group":1,"player":1}
{"op":"join_group","group":1,"id":20,"gives_sight":true}
{"op":"tick"})") == R"(
{"step":2,"player":1,"exited":[],"entered":[20]}
)");
    const Invocation result = replay(opening + R"({"op":"join_group","group":1,"player":1,"gives_sight":true})");
    CHECK(result.status != 0);
    CHECK_THAT(result.err, has_text("only an identity gives sight"));
}

}  // namespace purview::test
