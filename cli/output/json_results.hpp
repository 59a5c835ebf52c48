// What `--json` prints. docs/cli.md lists the keys; within a version they are only added to.
#pragma once

#include <ostream>
#include <string>

#include "bench/scene/play.hpp"
#include "bench/tuner/tuner.hpp"

namespace purview::cli {

void write_json(std::ostream& out, const bench::Scene& scene, const Config& config, const bench::Outcome& outcome);
void write_json(std::ostream& out, const std::string& workload, const bench::Tuning& tuning);

}  // namespace purview::cli
