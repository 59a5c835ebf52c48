// What `--json`, `explain` and the queries print. docs/cli.md lists the keys; within a version they are only added to.
#pragma once

#include <ostream>
#include <span>
#include <string>
#include <string_view>

#include "bench/scene/play.hpp"
#include "bench/trace/profile.hpp"
#include "bench/tuner/tuner.hpp"

namespace purview::cli {

void write_json(std::ostream& out, const bench::Scene& scene, const Config& config, const bench::Outcome& outcome);
void write_json(std::ostream& out, const std::string& trace, const Config& config, const bench::Outcome& outcome,
                const bench::Profile& profile);
void write_json(std::ostream& out, const std::string& workload, const bench::Tuning& tuning);
/// On one line, as all that `replay` prints.
void write_json(std::ostream& out, const command::Explain& question, const Explanation& answer,
                const formats::Session& session);
void write_json(std::ostream& out, std::string_view query, std::span<const IdentityId> found);
void write_json(std::ostream& out, const CameraFrame& frame, bool details);

}  // namespace purview::cli
