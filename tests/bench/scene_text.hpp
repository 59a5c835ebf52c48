// Small scenes, written where they are tested.
#pragma once

#include <string>

#include "bench/scene/scene_file.hpp"

namespace purview::test {

/// Ten players in a flat world 200 wide, with the rule set "near" and the clusters "camps". `populations` are the
/// members of that object, and start on line 2.
inline std::string scene_text(const std::string& populations) {
    return R"({"format": "purview-scene", "version": 1, "ticks": 5, "world": {"extent": 200, "height": 4},)"
           R"("players": {"count": 10}, "rule_sets": {"near": {"rules": [{"type": "distance"}]}},)"
           R"("default_rule_set": "near", "clusters": {"camps": {"count": 2, "radius": 2}}, "populations": {)"
           "\n" +
           populations + "}}";
}

inline bench::Scene parse_scene(const std::string& text) {
    return bench::read_scene(formats::LineReader::from_text("s.json", text));
}

inline bench::Scene scene_of(const std::string& populations) { return parse_scene(scene_text(populations)); }

}  // namespace purview::test
