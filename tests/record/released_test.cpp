// What users stored with a release opens whole in every later one. Each folder of released/ has scenes that its release
// ran, a trace that it recorded, and the deltas that its `replay` printed. Never change one.
#include <fstream>
#include <sstream>

#include "tests/cli/trace_text.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {
namespace {

const std::string released = PURVIEW_RELEASED_DIR "/";

std::string text_of(const std::string& path) {
    std::ostringstream all;
    all << std::ifstream{path}.rdbuf();
    return all.str();
}

}  // namespace

TEST_CASE("a trace of release 0.1 replays with its deltas, and opens in the other commands") {
    const std::string trace = released + "0.1/trace.jsonl";
    const Invocation replayed = invoke({"replay", trace});
    CHECK(replayed.status == 0);
    CHECK(replayed.err.empty());
    CHECK(replayed.out == text_of(released + "0.1/deltas.jsonl"));
    CHECK(invoke({"view", trace, "-o", "-"}).status == 0);
    CHECK(invoke({"tune", trace, "--seconds", "0.001"}).status == 0);
}

TEST_CASE("the scenes of release 0.1 run, and their deltas are right") {
    const auto [scene, scale] = GENERATE(Case{"0.1/scene.json", "1"}, Case{"0.1/mmo.json", "0.01"});
    const Invocation result = invoke({"run", released + scene, "--scale", scale, "--ticks", "5", "--verify"});
    CHECK(result.status == 0);
    CHECK(result.err.empty());
    CHECK_THAT(result.out, has_text("Verified"));
}

}  // namespace purview::test
