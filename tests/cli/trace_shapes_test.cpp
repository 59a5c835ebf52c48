// The trace forms of shapes, cameras and queries.
#include <string>

#include "tests/cli/trace_text.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {

TEST_CASE("the shapes sample prints its deltas and answers") {
    const Invocation result = invoke({"replay", PURVIEW_DATA_DIR "/traces/shapes.jsonl"});
    CHECK(result.status == 0);
    CHECK('\n' + result.out == R"(
{"step":1,"player":1,"exited":[],"entered":[10,30]}
{"reach":[]}
{"reach":[30]}
{"step":2,"player":1,"exited":[],"entered":[20,32]}
{"step":2,"player":2,"exited":[],"entered":[10,20,31,32]}
{"center":[30.0,0.0],"zoom":0.75}
{"nearest":[10,30,32]}
{"step":3,"player":1,"exited":[20,32],"entered":[]}
{"center":[0.0,0.0],"zoom":0.875}
)");
}

TEST_CASE("set_volumes takes spheres and turned boxes, and the rule a dead zone and a mask") {
    // The quaternion turns x to y, so the box lies from 0 to 20 along y.
    CHECK(output_of(R"(
{"op":"rule_set","name":"in","rules":[{"type":"volume","dead_zone":2,"layer_mask":1}]}
{"op":"spawn","id":2,"position":[100,0,0],"rule_set":"in"}
{"op":"spawn","id":3,"position":[0,5,0],"rule_set":"in"}
{"op":"set_volumes","id":2,"volumes":[{"sphere":{"radius":1}},{"sphere":{"center":[-95,0,0],"radius":5}}]}
{"op":"set_volumes","id":3,"volumes":[{"box":{"center":[0,5,0],"half_size":[10,1,1],"rotation":[0,0,1,1]}}]}
{"op":"tick"}
{"op":"move","id":10,"position":[-2,0,0]}
{"op":"set_volumes","id":3,"volumes":[]}
{"op":"tick"}
{"op":"set_layer","id":10,"layer":1}
{"op":"tick"})") == R"(
{"step":2,"player":1,"exited":[],"entered":[2,3]}
{"step":3,"player":1,"exited":[3],"entered":[]}
{"step":4,"player":1,"exited":[2],"entered":[]}
)");
}

TEST_CASE("networks and surfaces are set, asked about and removed") {
    CHECK(output_of(R"(
{"op":"rule_set","name":"near","rules":[{"type":"reach"}]}
{"op":"spawn","id":2,"position":[9,50,1]}
{"op":"set_reach","id":10,"network":7,"plane":"xz","levels":[[[0,0],[4,0],[0,4]]]}
{"op":"set_surface","id":2,"min":[-6,0],"max":[0,0]}
{"op":"reach","id":10,"network":7,"level":0}
{"op":"reach","id":10,"level":0}
{"op":"tick"}
{"op":"set_surface","id":2,"min":null,"max":null}
{"op":"tick"}
{"op":"set_reach","id":10,"network":7,"levels":[]}
{"op":"reach","id":10,"network":7,"level":0})") == R"(
{"reach":[2]}
{"refused":"reach","error":"invalid_argument"}
{"step":2,"player":1,"exited":[],"entered":[2]}
{"step":3,"player":1,"exited":[2],"entered":[]}
{"refused":"reach","error":"invalid_argument"}
)");
}

TEST_CASE("camera prints the whole frame with --details") {
    const Invocation result = invoke({"replay", "-", "--details"}, opening + R"(
{"op":"join_group","group":4,"player":1}
{"op":"set_viewpoint","player":1,"viewpoint":1,"position":[2,99,38]}
{"op":"set_camera","group":4,"viewport":[16,10],"plane":"xz","padding":1}
{"op":"camera","group":4}
{"op":"set_camera","group":4,"viewport":null}
{"op":"camera","group":4})");
    CHECK('\n' + result.out == R"(
{"center":[1.0,19.0],"zoom":1.0,"target_zoom":0.25,"half_size":[32.0,20.0],"space":0,"anchors":2}
{"refused":"camera","error":"invalid_argument"}
)");
}

TEST_CASE("the plain queries take a space and a mask, and are no steps") {
    CHECK(output_of(R"(
{"op":"spawn","id":2,"position":[0,3,4],"layer":1}
{"op":"spawn","id":18446744073709551615,"space":6}
{"op":"within_sphere","center":[0,0,0],"radius":5}
{"op":"within_sphere","center":[0,0,0],"radius":5,"space":6}
{"op":"within_box","min":[0,0,0],"max":[0,3,4],"layer_mask":2}
{"op":"nearest","point":[0,0,0],"count":5}
{"op":"nearest","point":[0,0,0],"count":0}
{"op":"tick"})") == R"(
{"within_sphere":[2,10]}
{"within_sphere":[18446744073709551615]}
{"within_box":[2]}
{"nearest":[10,2]}
{"nearest":[]}
{"step":2,"player":1,"exited":[],"entered":[2]}
)");
}

TEST_CASE("a degenerate shape is refused, and the replay goes on") {
    const auto [op, fields] =
        GENERATE(Case{"set_volumes", R"("id":10,"volumes":[{"sphere":{"radius":0}}])"},
                 Case{"set_volumes", R"("id":10,"volumes":[{"box":{"half_size":[1,1,1],"rotation":[0,0,0,0]}}])"},
                 Case{"set_reach", R"("id":10,"levels":[[[0,0],[2,2],[2,0],[0,2]]])"},
                 Case{"set_reach", R"("id":10,"levels":[[[0,0],[1000000000001,0],[0,2]]])"},
                 Case{"set_surface", R"("id":10,"min":[1,0],"max":[0,0])"},
                 Case{"set_camera", R"("group":1,"viewport":[16,9],"smoothing":1.00000001)"},
                 Case{"rule_set", R"("name":"a","rules":[{"type":"reach","level":32}])"},
                 Case{"rule_set", R"("name":"a","rules":[{"type":"not","rule":{"type":"camera"}}])"},
                 Case{"within_sphere", R"("center":[0,0,0],"radius":-1)"});
    CAPTURE(fields);
    CHECK(output_of(R"({"op":")" + op + "\"," + fields + '}') ==
          "\n{\"refused\":\"" + op + "\",\"error\":\"invalid_argument\"}\n");
}

TEST_CASE("a malformed shape stops the replay with its place and cause") {
    const auto [line, cause] = GENERATE(
        Case{R"({"op":"set_volumes","id":10,"volumes":[{}]})", R"(volumes[0]: "sphere" or "box" is missing)"},
        Case{R"({"op":"set_volumes","id":10,"volumes":[{"sphere":{},"box":{}}]})", "not both"},
        Case{R"({"op":"set_volumes","id":10,"volumes":[{"sphere":{"centre":[0,0,0]}}]})", R"(did you mean "center")"},
        Case{R"({"op":"set_volumes","id":10,"volumes":[{"box":{"half_size":[1,1,1],"rotation":[0,90,0]}}]})",
             "rotation: expected [x, y, z, w], not an array of 3"},
        Case{R"({"op":"set_reach","id":10,"levels":[[[0,0],[1,0,0]]]})", "levels[0][1]: expected [x, y]"},
        Case{R"({"op":"set_reach","id":10,"plane":"yz","levels":[]})", R"(unknown plane "yz")"},
        Case{R"({"op":"set_surface","id":10,"min":[0,0]})", R"("max" is missing)"},
        Case{R"({"op":"set_camera","group":1,"padding":2})", R"("viewport" is missing)"});
    const Invocation result = replay(opening + line);
    CHECK(result.status == 2);
    CHECK_THAT(result.err, has_text(cause));
}

}  // namespace purview::test
