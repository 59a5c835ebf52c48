#include <string>
#include <utility>

#include "tests/bench/scene_text.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {

TEST_CASE("a population's fields are read, and have defaults") {
    const bench::Scene scene = scene_of(R"(
        "units": {"per_player": 3, "layer": 2, "anchor": false, "rule_set": "near", "churn": 0.25,
                  "placement": {"clusters": "camps", "clustered": 0.5, "area": {"extent": 9, "shape": "cube"}},
                  "movement": {"speed": 2, "teleport": 0.125}, "components": [{"share": 0.5}], "lists": {"blacklist": 4}},
        "gear": {"parent": {"population": "units", "per_parent": 2, "same_owner": true}})");
    const bench::Population &units = scene.populations.at(0), &gear = scene.populations.at(1);
    CHECK(units.count == 30);
    CHECK(units.layer == 2);
    CHECK_FALSE(units.anchor);
    CHECK((units.rule_set == RuleSetId{1}));
    CHECK(units.churn == 0.25);
    CHECK(units.placement.clustered == 0.5);
    CHECK_FALSE(units.placement.area.height.has_value());
    CHECK(units.movement.share == 1);
    CHECK(units.movement.teleport == 0.125);
    CHECK(units.lists.blacklist == 4);
    CHECK(gear.count == 60);
    CHECK(gear.movement.share == 0);
    CHECK(identity_count(scene) == 105);
}

TEST_CASE("populations may be written in any order") {
    const std::string child = R"("a": {"count": 1, "parent": {"population": "c"}})";
    const std::string second = R"("b": {"count": 2})", third = R"("c": {"count": 3})";
    const bench::Scene scene =
        scene_of(GENERATE_COPY(child + ',' + second + ',' + third, third + ',' + child + ',' + second));
    std::string names;
    for (const bench::Population& population : scene.populations) names += population.name;
    CHECK(names == "bca");
    CHECK(scene.populations.back().parent.value().population == 1);
}

TEST_CASE("a bad population is refused with its place and its cause") {
    using Case = std::pair<std::string, std::string>;
    const auto [populations, fault] = GENERATE(
        Case{R"("a": {"cuont": 1})", R"(s.json:2: populations.a: unknown key "cuont"; did you mean "count"?)"},
        Case{R"("a": {})", "give exactly one of"}, Case{R"("a": {"count": 1, "per_player": 1})", "give exactly one of"},
        Case{R"("a": {"count": 1}, "a": {"count": 1})", "given twice"},
        Case{R"("a": {"count": 1, "churn": 5})", "a.churn: expected a number from 0 to 1, not 5"},
        Case{R"("a": {"count": 1, "layer": 32})",
             "s.json:2: populations.a.layer: expected a layer from 0 to 31, not 32"},
        Case{R"("a": {"count": 1, "rule_set": "Near"})", R"(unknown rule set "Near"; did you mean "near"?)"},
        Case{R"("a": {"count": 1, "placement": {"squad": 2}})", R"(need "clusters")"},
        Case{R"("a": {"count": 1, "placement": {"area": {"extent": 1, "shape": "cube", "height": 1}}})",
             "a cube is as high"},
        Case{R"("a": {"count": 1, "lists": {"share": 1}})", R"(give a "whitelist" or a "blacklist")"},
        Case{R"("a": {"count": 1, "parent": {"population": "a"}})", "the parents form a cycle"},
        Case{R"("mobs": {"count": 1}, "b": {"count": 1, "parent": {"population": "mob"}})", R"(did you mean "mobs"?)"},
        Case{R"("a": {"count": 1, "remarks": 1})", R"(unknown key "remarks"; the nearest known is)"},
        Case{R"("a": {"count": 1}, "b": {"count": 1, "parent": {"population": "a"}, "movement": {}})",
             "not for children"},
        Case{R"("a": {"count": 1}, "b": {"count": 1, "parent": {"population": "a", "same_owner": true}})", "no owners"},
        Case{R"("a": {"count": 1, "groups": "teams"})", R"(unknown groups "teams")"},
        Case{R"("a": {"count": 1, "range_scale": 2000})", "a.range_scale: expected a scale from 0 to 1024"},
        Case{R"("a": {"count": 1, "reveals": {"share": 1, "ticks": 0}})", "a.reveals.ticks: expected"},
        Case{R"("a": {"count": 1, "viewpoints": true})", "a.count: not for viewpoints"},
        Case{R"("a": {"per_player": 1, "viewpoints": true}, "b": {"count": 1, "parent": {"population": "a"}})",
             "viewpoints have no children"},
        Case{R"("a": {"count": 1}, "b": {"parent": {"population": "a", "follows_parent": true, "offset": 2}})",
             R"(offset: not together with "follows_parent")"},
        Case{R"("a": {"count": 1}, "b": {"count": 1, "parent": {"population": "a", "reveals_ancestors": true}})",
             "these children have no owners"},
        Case{R"("a": {"per_player": 1}, "b": {"per_player": 1, "parent": {"population": "a", "same_owner": true}})",
             R"(per_player: not together with "same_owner")"},
        Case{R"("a": {"count": 1, "owners": {"to": 0.5}})", R"(a.owners: needs "per_player")"},
        Case{R"("a": {"per_player": 1, "owners": {"from": 0.5, "to": 0.5}})", R"("from" must be below "to")"},
        Case{R"("a": {"per_player": 1, "lends": true})", "a.lends: only for viewpoints"},
        Case{R"("a": {"count": 1}, "b": {"count": 1, "parent": {"population": "a", "unplaced": true, "offset": 2}})",
             R"(offset: not together with "unplaced")"},
        Case{R"("a": {"count": 1}, "b": {"parent": {"population": "a", "per_parent": 2, "squad": 2}})",
             R"(squad: not together with "per_parent")"},
        Case{R"("a": {"per_player": 30000000})", "300000000 identities are more than the limit of 30000000"});
    CHECK_THROWS_WITH(scene_of(populations), has_text(fault));
}

TEST_CASE("bad spaces, groups and rule sets are refused with their place and their cause") {
    using Case = std::pair<std::string, std::string>;
    const auto [keys, fault] = GENERATE(
        Case{R"("spaces": {"count": 0})", "s.json:1: spaces.count: expected"},
        Case{R"("spaces": {"count": 3000000})", "6000000 players are more than the limit"},
        Case{R"("groups": {"g": {"watchers": 0.5}})", R"(groups.g.watchers: needs "share_vision")"},
        Case{R"("moves": "singel")", R"(did you mean "single"?)"},
        Case{R"("report": {"wakeing": true})", R"(did you mean "waking"?)"},
        Case{R"("rule_sets": {"r": {"rules": [], "line_of_sight": {"tile": 0}}})", "line_of_sight.tile: expected"},
        Case{R"("rule_sets": {"r": {"rules": [], "tiers": [{"distance": 2}, {"distance": 1}]}})",
             "s.json:1: rule_sets.r: "},
        Case{R"("rule_sets": {"r": {"rules": [{"type": "not", "rule": {"type": "distance"}}]}})",
             "s.json:1: rule_sets.r: "});
    const std::string start = R"({"format": "purview-scene", "version": 1, "world": {"extent": 1}, )"
                              R"("players": {"count": 2}, "populations": {}, )";
    CHECK_THROWS_WITH(parse_scene(start + keys + "}"), has_text(fault));
}

TEST_CASE("a scene's bad shape or query is refused with its place") {
    using Case = std::pair<std::string, std::string>;
    const auto [keys, fault] =
        GENERATE(Case{R"("volumes": [{"sphere": {"radius": 0}}])", "s.json:2: populations.a.volumes: "},
                 Case{R"("reach": [{"levels": [[[0, 0], [1, 1], [1, 0], [0, 1]]]}])", "populations.a.reach[0]: "},
                 Case{R"("reach": [{"levels": []}])", "give at least one polygon"},
                 Case{R"("surface": {"min": [1, 0], "max": [0, 0]})", "populations.a.surface: "},
                 Case{R"("surface": {"min": ["nan", 0], "max": [0, 0]})", "surface.min[0]: expected a coordinate"});
    CHECK_THROWS_WITH(scene_of(R"("a": {"count": 1, )" + keys + "}"), has_text(fault));

    std::string text = scene_text(R"("a": {"count": 1})");
    text.insert(1, R"("queries": [{"type": "reach", "from": "a"}], )");
    CHECK_THROWS_WITH(parse_scene(text), has_text(R"(queries[0].from: this population has no "reach")"));
}

TEST_CASE("a file of another format or version is told so") {
    CHECK_THROWS_WITH(parse_scene(R"({"format": "purview-scene", "version": 2, "spaces": {}})"),
                      has_text("this release reads version 1, not 2"));
    CHECK_THROWS_WITH(parse_scene(R"({"format": "geojson", "version": 1})"), has_text(R"(expected "purview-scene")"));
    CHECK_THROWS_WITH(parse_scene("\r\n"), "s.json:1: the file is empty");
    CHECK_THROWS_WITH(parse_scene("{}"), R"(s.json:1: "format" is missing)");
    CHECK_THROWS_WITH(bench::load_scene("openworld"), R"(unknown scene "openworld"; did you mean "open-world"?)");
}

TEST_CASE("scaling keeps the density") {
    const bench::Scene flat = scaled(bench::load_scene("towns"), 4);
    CHECK(flat.players == 20'000);
    CHECK(identity_count(flat) == 4'000'000);
    CHECK(flat.clusters.at(0).count == 160);
    CHECK(flat.clusters.at(0).area.extent == 16'000);
    CHECK(flat.populations.at(1).placement.area.extent == 16'000);
    CHECK(scaled(bench::load_scene("deep-space"), 0.125).clusters.at(0).area.extent == 500'000);
    CHECK(scaled(bench::load_scene("armies"), 1e-6).players == 1);
    CHECK_THROWS_WITH(scaled(bench::load_scene("towns"), 31), has_text("identities are more than the limit"));
}

TEST_CASE("scaling a scene with spaces changes only how many there are") {
    const bench::Scene scene = scaled(bench::load_scene("dungeons"), 0.01);
    CHECK(scene.spaces == 20);
    CHECK(scene.players == 100);
    CHECK(identity_count(scene) == 10'000);
    CHECK(scene.clusters.at(0).count == 12);
    CHECK(scene.populations.at(0).placement.area.extent == 200);
}

}  // namespace purview::test
