// Times a trace, for `run` and the tuner.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bench/scene/play.hpp"
#include "bench/trace/profile.hpp"
#include "formats/trace/trace_reader.hpp"

namespace purview::bench {

/// A call, and the moves in a row before it. They are made as one, as a server would.
struct Batch {
    std::vector<IdentityId> moved;
    std::vector<Vec3> positions;
    formats::Call call;
};

/// None after the last call.
[[nodiscard]] std::optional<Batch> read_batch(formats::TraceReader& trace);

/// Only the engine's calls are timed; `explain` is passed over. `next` gives null after the last batch. Throws
/// `InputError` if there is no tick.
[[nodiscard]] Outcome time_batches(const std::string& name, const std::function<const Batch*()>& next,
                                   const Config& config, const AfterTick& after_tick, Profile* profile = nullptr);

/// The same, reading as it goes. If it reads as far as a last line that was cut off, it sets `warning`.
[[nodiscard]] Outcome time_trace(formats::LineReader lines, const Config& config, const AfterTick& after_tick,
                                 std::optional<std::string>& warning, Profile* profile = nullptr);

}  // namespace purview::bench
