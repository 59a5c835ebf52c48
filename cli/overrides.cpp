#include "cli/overrides.hpp"

#include <utility>

#include "formats/input_error.hpp"

namespace purview::cli {

bench::Scene overridden(bench::Scene scene, const SceneOverrides& overrides) {
    scene.ticks = overrides.ticks.value_or(scene.ticks);
    scene.seed = overrides.seed.value_or(scene.seed);
    scene.ids = overrides.ids.value_or(scene.ids);
    return overrides.scale ? bench::scaled(std::move(scene), *overrides.scale) : scene;
}

void check_for_trace(const SceneOverrides& overrides, const std::string& trace) {
    if (overrides.seed || overrides.scale || overrides.ids)
        throw formats::InputError{trace + ": --seed, --scale and --ids are for scenes, and this is a trace"};
}

}  // namespace purview::cli
