// The fuzz targets. Each takes any bytes, and throws or crashes only at a fault in Purview.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace purview::fuzz {

/// A random game, held to the reference.
void fuzz_sequence(std::string_view input);
/// Calls of the C interface, with any arguments that are safe to read.
void fuzz_c(std::string_view input);
void fuzz_trace(std::string_view input);
void fuzz_scene(std::string_view input);
void fuzz_table(std::string_view input);
/// Snapshots and exports, with a right checksum.
void fuzz_snapshot(std::string_view input);
/// The messages between nodes.
void fuzz_zones(std::string_view input);

struct Target {
    std::string_view name;
    void (*run)(std::string_view);
    bool reads_text;
};

/// The one that a flag such as "--target=trace" names. Throws if there is none.
const Target& target_of(std::string_view flag);

inline void expect(bool holds, std::string_view promise, std::string_view evidence = {}) {
    if (!holds) throw std::logic_error{"expected that " + std::string{promise} + "\n" + std::string{evidence}};
}

}  // namespace purview::fuzz
