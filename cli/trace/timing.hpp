// Times a trace, for the tuner.
#pragma once

#include <optional>
#include <string>

#include "bench/scene/measurement.hpp"
#include "cli/trace/trace_reader.hpp"

namespace purview::cli {

/// Only the engine's calls are timed, and consecutive moves are made as one batch. Refused calls and `explain`
/// are passed over. Throws `InputError` if the trace has no tick. If it reads as far as a last line that was cut
/// off, it sets `warning`.
[[nodiscard]] bench::Measurement time_trace(bench::LineReader lines, const Config& config,
                                            const bench::AfterTick& after_tick, std::optional<std::string>& warning);

}  // namespace purview::cli
