// The files of data/scenes, built into the program so that they are found from anywhere.
#pragma once

#include <span>
#include <string_view>

namespace purview::bench {

struct ShippedScene {
    std::string_view name;
    std::string_view text;
};

/// In order of name.
[[nodiscard]] std::span<const ShippedScene> shipped_scenes();

/// Throws `InputError`, with the nearest name, if there is none.
[[nodiscard]] const ShippedScene& shipped_scene(std::string_view name);

}  // namespace purview::bench
