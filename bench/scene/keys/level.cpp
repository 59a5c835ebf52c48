#include "bench/scene/keys/level.hpp"

#include <filesystem>

#include "bench/scene/fields.hpp"
#include "formats/input_error.hpp"
#include "formats/obj_file.hpp"
#include "purview/engine.hpp"
#include "record/path.hpp"

namespace purview::bench {
namespace {

Yards read_yards(const formats::JsonValue& object, float extent) {
    object.allow_keys({"size", "walls", "doors", "toggle", "crates", "detail"});
    Yards yards{extent};
    if (const auto size = object.find("size")) yards.size = static_cast<float>(size->number(4, 1e6));
    read_share(object, "walls", yards.walls);
    read_share(object, "doors", yards.doors);
    read_share(object, "toggle", yards.toggle);
    read_count(object, "crates", yards.crates, 0, 1'000);
    read_count(object, "detail", yards.detail, 1, 1'000);
    return yards;
}

}  // namespace

Level read_level(const formats::JsonValue& object, formats::ArgumentReader& arguments, const std::string& scene_path,
                 float extent) {
    object.allow_keys({"yards", "file", "position", "rotation", "one_sided"});
    Level level;
    if (formats::has_first_of(object, "yards", "file")) {
        object.allow_keys({"yards"});
        level.yards = read_yards(object.at("yards"), extent);
        return level;
    }

    if (const auto value = object.find("position")) level.placing.position = arguments.read<Vec3>(*value);
    if (const auto value = object.find("rotation")) level.placing.rotation = arguments.read<Quaternion>(*value);
    read_flag(object, "one_sided", level.placing.one_sided);
    if (const auto& fault = arguments.out_of_range()) throw formats::InputError{*fault};

    const formats::JsonValue file = object.at("file");
    const std::filesystem::path path = record::path_of(scene_path).parent_path() / record::path_of(file.text());
    const std::u8string name = path.u8string();
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored))
        file.fail("there is no file " + formats::in_quotes(std::string{name.begin(), name.end()}));
    level.mesh = std::make_shared<const Mesh>(formats::read_obj(formats::LineReader::open({name.begin(), name.end()})));

    // An engine judges the placing, so that what it would refuse is reported with its place.
    Engine judge = Engine::create({.threads = 1}).value();
    judge.add_mesh({}, {level.mesh->vertices}).check();
    if (const Status verdict = judge.set_occluder({}, level.placing); !verdict.ok()) object.fail(verdict.message());
    return level;
}

}  // namespace purview::bench
