#include "bench/scene/shipped.hpp"

#include <array>
#include <vector>

#include "formats/input_error.hpp"

namespace purview::bench {

using formats::InputError, formats::unknown_name;

std::span<const ShippedScene> shipped_scenes() {
    static constexpr std::array scenes{
#include "shipped_scenes.inc"
    };
    return scenes;
}

const ShippedScene& shipped_scene(std::string_view name) {
    std::vector<std::string_view> names;
    for (const ShippedScene& scene : shipped_scenes()) {
        if (scene.name == name) return scene;
        names.push_back(scene.name);
    }
    throw InputError{unknown_name("scene", name, names)};
}

}  // namespace purview::bench
