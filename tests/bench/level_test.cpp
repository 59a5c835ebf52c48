// Levels: OBJ files, and the key of a scene.
#include <filesystem>
#include <fstream>
#include <string>

#include "formats/obj_file.hpp"
#include "tests/bench/scene_text.hpp"
#include "tests/support/catch.hpp"

namespace purview::test {
namespace {

const std::string square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

Mesh obj(const std::string& text) { return formats::read_obj(formats::LineReader::from_text("l.obj", text)); }

bench::Scene scene_with(const std::string& level) {
    return parse_scene(scene_text("").insert(1, R"("level": )" + level + ","));
}

}  // namespace

TEST_CASE("an OBJ file gives the faces of all its objects as triangles") {
    const Mesh mesh =
        obj(square +
            "mtllib none.mtl\r\no caf\xE9\r\nvt 0 0\r\nf 1/1 2/1 3/1 4/1 # a quad\r\ng next\r\n\tf -4//1 -3//1 -1//1");
    CHECK(obj("\xEF\xBB\xBF" + square + "f 1 2 3").vertices.size() == 4);
    CHECK(mesh.vertices.size() == 4);
    REQUIRE(mesh.triangles.size() == 3);
    CHECK((mesh.triangles.back() == Triangle{0, 1, 3}));
}

TEST_CASE("a bad OBJ file is refused with its line and the cause") {
    CHECK_THROWS_WITH(obj(square), has_text("no face"));
    CHECK_THROWS_WITH(obj(square + "f 1 2 5"), has_text("l.obj:5: ") && has_text("none of the 4 vertices"));
    CHECK_THROWS_WITH(obj(square + "f 0 1 2"), has_text("count from 1"));
    CHECK_THROWS_WITH(obj(square + "f 1 2"), has_text("corners, not 2"));
    for (const char* const coordinates : {"0 nan 0", "0 1e13 0", "0,5 0 0", "0 0"})
        CHECK_THROWS_WITH(obj(std::string{"v "} + coordinates), has_text("l.obj:1: expected a coordinate"));
}

TEST_CASE("a scene takes its level from a file, or has one made") {
    const std::string name = "level_test.obj";
    std::ofstream{name} << square << "f 1 2 3 4\n";
    const bench::Level level =
        scene_with(R"({"file": "level_test.obj", "position": [1, 2, 3], "one_sided": true})").level.value();
    CHECK(level.mesh->triangles.size() == 2);
    CHECK((level.placing == Occluder{.position = {1, 2, 3}, .one_sided = true}));
    CHECK_THROWS_WITH(scene_with(R"({"file": "level_test.obj", "rotation": [0, 0, 0, 0]})"), has_text("rotation"));
    std::filesystem::remove(name);
    CHECK_THROWS_WITH(scene_with(R"({"file": "level_test.obj"})"), has_text("there is no file"));
    CHECK(scene_with(R"({"yards": {"crates": 7}})").level.value().yards.value().crates == 7);
    CHECK_THROWS_WITH(scene_with(R"({"yards": {"walls": 2}})"), has_text("walls"));
}

}  // namespace purview::test
