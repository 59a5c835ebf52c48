// The last ticks of a trace, in memory.
#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "record/trace_stream.hpp"

namespace purview::record {

/// A trace must begin with a snapshot, so it keeps two stretches that each do, and drops the older when the newer is
/// full.
class Ring {
public:
    Ring(std::uint32_t ticks, std::shared_ptr<std::pmr::memory_resource> memory)
        : memory_{std::move(memory)}, ticks_a_stretch_{ticks}, older_{memory_.get()}, newer_{memory_.get()} {}

    void begin_stretch(std::span<const std::byte> snapshot);
    /// Whole lines.
    void add(std::string_view text) { newer_.pieces.emplace_back(text); }
    /// Returns whether a new stretch is due.
    bool count_tick() { return ++ticks_ >= ticks_a_stretch_; }

    void write_to(TraceStream& stream) const;

private:
    struct Stretch {
        explicit Stretch(std::pmr::memory_resource* memory) : snapshot{memory}, pieces{memory} {}

        std::pmr::vector<std::byte> snapshot;
        std::pmr::vector<std::pmr::string> pieces;
    };

    std::shared_ptr<std::pmr::memory_resource> memory_;
    std::uint32_t ticks_a_stretch_, ticks_ = 0;
    Stretch older_, newer_;
};

/// Writes the lines that load the snapshot.
void write_snapshot(TraceStream& stream, std::span<const std::byte> snapshot);

}  // namespace purview::record
