// What `--json` and `explain` print. docs/cli.md lists the keys; within a version they are only added to.
#pragma once

#include <ostream>
#include <string>

#include "bench/scene/play.hpp"
#include "bench/tuner/tuner.hpp"
#include "cli/trace/call.hpp"

namespace purview::cli {

void write_json(std::ostream& out, const bench::Scene& scene, const Config& config, const bench::Outcome& outcome);
void write_json(std::ostream& out, const std::string& workload, const bench::Tuning& tuning);
/// On one line, as all that `replay` prints.
void write_json(std::ostream& out, const Question& question, const Explanation& answer, const Session& session);

}  // namespace purview::cli
