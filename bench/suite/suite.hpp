// What the benchmarks share. scripts/bench_report knows them by their names and those of their figures.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <string>

#include "bench/scene/scene.hpp"
#include "bench/suite/run.hpp"

namespace purview::bench {

/// A name that ends in `_ms` is a mean time in milliseconds. `engine_ms` is shown as the benchmark's own time, and
/// `plain_ms` is what it is compared with.
using Figures = std::map<std::string, double>;

class Suite {
public:
    /// `scale` multiplies the size of every scene and the number of its ticks.
    explicit Suite(double scale) : scale_{scale} {}

    /// Registers a measurement that does its own timing. An exception fails it, and the program.
    void add(const std::string& name, const std::function<Figures()>& measure);
    [[nodiscard]] bool failed() const { return failed_; }

    /// A shipped scene, at `factor` times its size.
    [[nodiscard]] Scene scene(const std::string& name, double factor = 1) const;
    /// A fifth of `open-world`: 200,000 identities and 2,000 players, all moving.
    [[nodiscard]] Scene medium_world() const { return scene("open-world", 0.2); }
    /// How many ticks or rounds to play.
    [[nodiscard]] std::size_t repeats(std::size_t at_full_scale) const {
        return std::max<std::size_t>(portion(at_full_scale, scale_), 2);
    }

private:
    double scale_;
    bool failed_ = false;
};

/// Has the two take turns for so many ticks at full scale, and gives their times.
Figures race(const Suite& suite, Run& engine, Run& plain, std::size_t ticks = 60);

/// Each shipped scene beside the baselines, and on two threads beside one.
void add_scenes(Suite& suite);
/// Idle ticks, random ids, spikes, parts, and growth with size.
void add_scaling(Suite& suite);
/// A budget, spaces, tiers, range scales, cones, caps and links.
void add_features(Suite& suite);
/// Shared vision, and changes to groups.
void add_groups(Suite& suite);
/// Choosing updates, beside a scan.
void add_updates(Suite& suite);
/// Volumes, reach networks, cameras and queries.
void add_shapes(Suite& suite);
/// Occluders, beside Embree.
void add_line_of_sight(Suite& suite);
/// `visible` and `observers`.
void add_lookups(Suite& suite);
/// Spawning, despawning, joining, `evaluate` and `sees`.
void add_calls(Suite& suite);
/// Snapshots, and many small engines.
void add_operations(Suite& suite);
/// A node beside a plain engine, and among few and many nodes.
void add_zones(Suite& suite);

}  // namespace purview::bench
