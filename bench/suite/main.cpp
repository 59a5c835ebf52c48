// The benchmark program. It takes Google Benchmark's flags, and --scale.
#include <benchmark/benchmark.h>

#include <cstdlib>
#include <iostream>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "bench/suite/run.hpp"
#include "bench/suite/suite.hpp"
#include "purview/purview.hpp"

namespace {

constexpr std::string_view scale_flag = "--scale=";
constexpr std::string_view scale_help =
    "          [--scale=<share of each scene's size and ticks, above 0 and at most 1>]\n";

void print_help() {
    benchmark::PrintDefaultHelp();
    std::cout << scale_help;
}

std::optional<double> read_scale(std::span<char*> arguments) {
    double scale = 1;
    for (const std::string_view argument : arguments) {
        char* end = nullptr;
        if (argument.starts_with(scale_flag)) scale = std::strtod(&argument[scale_flag.size() - 1] + 1, &end);
        if (end != nullptr && *end == '\0' && scale > 0 && scale <= 1) continue;
        std::cerr << "purview_bench: cannot use '" << argument << "'; see --help\n";
        return std::nullopt;
    }
    return scale;
}

void describe_build(double scale) {
    const purview::Stats stats = purview::Engine::create().value().stats();
    benchmark::AddCustomContext("purview", std::string{purview::version()});
    benchmark::AddCustomContext("compiler", PURVIEW_COMPILER);
    benchmark::AddCustomContext("cpu_target", std::string{stats.cpu_target});
    benchmark::AddCustomContext("threads", std::to_string(purview::bench::bench_threads));
    benchmark::AddCustomContext("scale", std::to_string(scale));
}

}  // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv, print_help);
    const std::optional<double> scale = read_scale({argv + 1, argv + argc});
    if (!scale) return 2;
    describe_build(*scale);

    purview::bench::Suite suite{*scale};
    add_scenes(suite);
    add_scaling(suite);
    add_features(suite);
    add_groups(suite);
    add_updates(suite);
    add_shapes(suite);
    add_line_of_sight(suite);
    add_lookups(suite);
    add_calls(suite);
    add_operations(suite);
#ifdef PURVIEW_HAS_ZONES
    add_zones(suite);
#endif
    const bool ran = benchmark::RunSpecifiedBenchmarks() > 0;
    benchmark::Shutdown();
    return ran && !suite.failed() ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
    std::cerr << "purview_bench: " << error.what() << '\n';
    return EXIT_FAILURE;
}
