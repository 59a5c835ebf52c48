// What the benchmarks share. scripts/bench_report knows them by their names and those of their figures.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "bench/scene/scene.hpp"

namespace purview::bench {

/// A name that ends in `_ms` is a mean time in milliseconds. `engine_ms` is shown as the benchmark's own time.
using Figures = std::map<std::string, double>;

class Suite {
public:
    /// `scale` multiplies the size of every scene and the time spent on it.
    explicit Suite(double scale) : scale_{scale} {}

    /// Registers a measurement that does its own timing. An exception fails it, and the program.
    void add(const std::string& name, const std::function<Figures()>& measure);
    [[nodiscard]] bool failed() const { return failed_; }

    /// A shipped scene, at `factor` times its size.
    [[nodiscard]] Scene scene(const std::string& name, double factor = 1) const;
    [[nodiscard]] double milliseconds(double at_full_scale) const { return at_full_scale * scale_; }

private:
    double scale_;
    bool failed_ = false;
};

/// Each shipped scene beside the baselines, and on two threads beside one.
void add_scenes(Suite& suite);
/// Idle ticks, random ids, spikes, allocations, and growth with size.
void add_scaling(Suite& suite);
/// Spaces, tiers, range scales, shared vision and group changes.
void add_features(Suite& suite);
/// Volumes, reach networks, cameras and queries.
void add_shapes(Suite& suite);
/// `visible` and `observers`.
void add_lookups(Suite& suite);
/// Spawning, despawning, joining, `evaluate` and `sees`.
void add_calls(Suite& suite);
/// The distance kernel on each instruction set.
void add_kernels();

}  // namespace purview::bench
