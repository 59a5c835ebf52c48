// The distance kernel alone, on full pages in the cache. No other benchmark reaches inside the engine.
#include "spatial/kernels.hpp"

#include <benchmark/benchmark.h>
#include <hwy/targets.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "bench/suite/suite.hpp"

namespace purview::bench {
namespace {

using namespace detail;

constexpr float side = 200;
constexpr std::size_t pages = 16;

void measure_kernel(benchmark::State& state, const Kernels& kernels, std::size_t anchor_count) {
    std::mt19937 random{1};
    std::uniform_real_distribution<float> coordinate{0, side};
    std::vector<Octet> octets(pages * page_lanes / octet_lanes);
    for (Octet& octet : octets) {
        for (std::size_t lane = 0; lane < octet_lanes; ++lane) {
            octet.x[lane] = coordinate(random);
            octet.z[lane] = coordinate(random);
        }
    }
    std::vector<Anchor> anchors(anchor_count);
    for (Anchor& anchor : anchors) anchor = {.position = {coordinate(random), 0, coordinate(random)}, .layer = 1};
    const Box box{.low = {0, 0, 0}, .high = {side, 0, side}};

    std::array<Page, pages> headers{};
    for (std::size_t page = 0; page < pages; ++page)
        headers[page] = {.octets = &octets[page * page_lanes / octet_lanes], .box = box};

    constexpr SquaredRange range{.enter = 30 * 30, .stay = 35 * 35};
    std::array<Probe, pages> probes{};
    std::size_t distances = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        for (std::size_t page = 0; page < pages; ++page) probes[page] = {&headers[page], ~Mask{0}, page};
        if (anchor_count == 1) {
            distances += kernels.strike_from_point[0](probes, anchors[0].position, range);
        } else {
            for (Probe& probe : probes) distances += kernels.strike_from_leaf[0](probe, anchors, box, range);
        }
    }
    state.counters["distances_per_second"] = {static_cast<double>(distances), benchmark::Counter::kIsRate};
}

}  // namespace

void add_kernels() {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        const Kernels kernels = best_kernels();
        for (const std::size_t anchors : {std::size_t{1}, AnchorSet::leaf_size}) {
            const std::string name = "kernel/" + std::string{kernels.target} + '/' + std::to_string(anchors);
            benchmark::RegisterBenchmark(name.c_str(), measure_kernel, kernels, anchors)->MinTime(0.1);
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace purview::bench
