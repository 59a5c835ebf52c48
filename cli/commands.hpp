// The subcommands, one to a file. Each throws `InputError` for a bad file, and something else for any other failure.
#pragma once

#include <optional>
#include <string>

#include "bench/tuner/tuner.hpp"
#include "cli/output/console.hpp"
#include "cli/overrides.hpp"
#include "formats/table/options.hpp"
#include "purview/options.hpp"
#include "viewer/options.hpp"

namespace purview::cli {

struct ReplayRequest {
    std::string trace;
    Config config;
    bool details = false;
};

void replay(const ReplayRequest& request, const Console& console);

struct RunRequest {
    std::string scene_or_trace;
    SceneOverrides overrides;
    Config config;
    bool verify = false;
    std::optional<std::string> record;
    bool json = false;
    std::optional<unsigned> zones;
    std::optional<std::string> nats;
};

void run(const RunRequest& request, const Console& console);
/// With `zones`.
void run_on_zones(const bench::Scene& scene, const RunRequest& request, const Console& console);

struct TuneRequest {
    std::string scene_or_trace;
    SceneOverrides overrides;
    /// Ticks, counting from 1.
    std::optional<std::size_t> from, to;
    unsigned threads = 0;
    double seconds = bench::TuneOptions{}.seconds;
    bool json = false;
};

void tune(const TuneRequest& request, const Console& console);

struct ImportRequest {
    std::string table;
    formats::ImportOptions options;
};

void import_table(const ImportRequest& request, const Console& console);

struct ViewRequest {
    std::string scene_or_trace;
    /// "-" is standard output.
    std::string output;
    /// Whether `output` may replace a file that is no page.
    bool force = false;
    SceneOverrides overrides;
    Config config;
    viewer::CaptureOptions capture;
};

void view(const ViewRequest& request, const Console& console);

struct ScenesRequest {
    /// With none, all are listed.
    std::string name;
};

void scenes(const ScenesRequest& request, const Console& console);

}  // namespace purview::cli
