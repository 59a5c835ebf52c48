// purview run --zones
#include <stdexcept>

#include "bench/zones/zoned_scene.hpp"
#include "cli/commands.hpp"
#include "cli/output/table.hpp"
#include "formats/figures.hpp"
#include "formats/input_error.hpp"

namespace purview::cli {

void run_on_zones(const bench::Scene& scene, const RunRequest& request, const Console& console) {
    const bench::ZonedOutcome outcome = bench::play_on_zones(scene, request.config, *request.zones, request.nats);
    const double ticks = std::max(scene.ticks, 1U);
    Table table{"<>>>>>>"};
    table.add({"Node", "identities", "ghosts", "CPU ms a tick", "KiB sent a tick", "received", "trees handed over"});
    std::uint64_t hand_offs = 0;
    for (std::size_t nth = 0; nth < outcome.nodes.size(); ++nth) {
        const auto& [stats, milliseconds] = outcome.nodes[nth];
        table.add({"  " + std::to_string(nth), formats::grouped(stats.owned), formats::grouped(stats.ghosts),
                   formats::figure(milliseconds / ticks),
                   formats::figure(static_cast<double>(stats.bytes_sent) / 1024 / ticks),
                   formats::figure(static_cast<double>(stats.bytes_received) / 1024 / ticks),
                   formats::grouped(stats.handed_over)});
        hand_offs += stats.handed_over;
    }
    Table totals{"<<"};
    totals.add({"One engine", formats::figure(outcome.engine_milliseconds / ticks) + " CPU ms a tick"});
    totals.add({"Hand-offs", formats::grouped(hand_offs)});
    totals.add({"Deltas", outcome.differing_ticks == 0
                              ? "equal to one engine's"
                              : "differ from one engine's on " + formats::counted(outcome.differing_ticks, "tick")});
    console.out << formats::printable(scene.name) << ": " << formats::counted(outcome.nodes.size(), "node")
                << ", a halo of " << formats::brief(outcome.halo) << ", seed " << scene.seed << "\n\n"
                << table << '\n'
                << totals << "The figures leave out the first tick. Evaluations and queries are not played.\n";
    if (!outcome.cause_to_mirror_all.empty())
        console.out << "Everything is mirrored on all nodes, since " << outcome.cause_to_mirror_all << ".\n";
    if (outcome.differing_ticks != 0)
        throw std::runtime_error{"the deltas differ: docs/zones.md says what nodes cannot see as one engine does"};
}

}  // namespace purview::cli
