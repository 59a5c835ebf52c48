// The trace forms of line of sight.
#include <string>
#include <vector>

#include "purview/purview.hpp"
#include "tests/cli/trace_text.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {

TEST_CASE("a trace places occluders, switches them, and asks about a segment") {
    CHECK(output_of(R"(
{"op":"rule_set","name":"seen","rules":[{"type":"sight","eyes":[[0,1,0]],"targets":[[0,0,0]],"occluder_mask":4}]}
{"op":"mesh","mesh":3,"vertices":[[0,-5,-5],[0,5,0],[0,-5,5]],"triangles":[[0,1,2]]}
{"op":"set_occluder","occluder":4,"mesh":3,"position":[10,0,0],"layer":2}
{"op":"spawn","id":2,"position":[20,0,0],"rule_set":"seen"}
{"op":"tick"}
{"op":"is_clear","from":[0,0,0],"to":[20,0,0]}
{"op":"is_clear","from":[0,0,0],"to":[20,0,0],"occluder_mask":3}
{"op":"set_occluder","occluder":4,"mesh":3,"position":[10,0,0],"layer":2,"enabled":false}
{"op":"tick"}
{"op":"remove_occluder","occluder":4}
{"op":"remove_mesh","mesh":3}
)") == R"(
{"clear":false}
{"clear":true}
{"step":3,"player":1,"exited":[],"entered":[2]}
)");
}

TEST_CASE("a mesh that is too large for one line, and a raycast's answers, replay from a recording") {
    std::string trace;
    Engine engine = Engine::create().value();
    const auto sink = [&](std::string_view text) { return !trace.append(text).empty(); };
    engine.start_recording({.sink = sink}).check();
    Mesh mesh{std::vector<Vec3>(100'000, {1.0F / 3, 1.0F / 7, 1.0F / 9}), std::vector<Triangle>(100'000, {7, 8, 9})};
    mesh.vertices.insert(mesh.vertices.end(), {{10, -5, -5}, {10, 5, 0}, {10, -5, 5}});
    mesh.triangles.push_back({100'000, 100'001, 100'002});
    engine.add_mesh({}, mesh).check();
    engine.set_occluder({}, {}).check();
    CHECK_FALSE(engine.is_clear({}, {20, 0, 0}).value());

    const auto only_odd = [](const RaycastBatch& batch) {
        for (std::size_t nth = 0; nth < batch.ids.size(); ++nth) batch.clear[nth] = batch.ids[nth].value % 2 == 1;
    };
    engine.set_default_rule_set(engine.add_rule_set({.rules = {SightRule{.raycast = {only_odd}}}}).value()).check();
    engine.add_player({1}).check();
    engine.set_viewpoint({1}, {}, {}).check();
    for (std::uint64_t id = 1; id < 5; ++id) engine.spawn({id}).check();
    engine.tick().status().check();
    engine.stop_recording().check();
    CHECK(replay(trace).out == R"({"clear":false}
{"step":1,"player":1,"exited":[],"entered":[1,3]}
)");
}

}  // namespace purview::test
