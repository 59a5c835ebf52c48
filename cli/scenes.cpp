// purview scenes
#include "bench/scene/scene_file.hpp"
#include "bench/scene/shipped.hpp"
#include "cli/commands.hpp"
#include "cli/output/table.hpp"
#include "formats/figures.hpp"

namespace purview::cli {

using formats::grouped;

void scenes(const ScenesRequest& request, const Console& console) {
    if (!request.name.empty()) {
        console.out << bench::shipped_scene(request.name).text;
        return;
    }
    Table table{"<>><"};
    table.add({"Scene", "Identities", "Players"});
    for (const bench::ShippedScene& shipped : bench::shipped_scenes()) {
        const bench::Scene scene =
            bench::read_scene(formats::LineReader::from_text(std::string{shipped.name}, shipped.text));
        table.add({scene.name, grouped(identity_count(scene)), grouped(scene.players), scene.description});
    }
    console.out << table;
}

}  // namespace purview::cli
