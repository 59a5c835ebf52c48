// Optional keys of a scene file. Each function leaves its field as it is if the key is left out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "formats/json_value.hpp"
#include "purview/limits.hpp"

namespace purview::bench {

/// For a speed, an offset or a radius. With the largest area and the longest chain, coordinates stay legal.
inline constexpr double longest_stride = 1e9;
inline constexpr std::uint32_t longest_list = 10'000;

void read_share(const formats::JsonValue& object, std::string_view key, double& share);
void read_flag(const formats::JsonValue& object, std::string_view key, bool& flag);
void read_stride(const formats::JsonValue& object, std::string_view key, float& stride);
void read_count(const formats::JsonValue& object, std::string_view key, std::uint32_t& count, std::uint64_t least = 1,
                std::uint64_t most = limits::identities);

/// Fails at the first value past the limit.
std::vector<formats::JsonValue> at_most(std::vector<formats::JsonValue> values, std::size_t limit,
                                        std::string_view what);

/// The order of keys means nothing in JSON, and tools change it, so it must not decide the simulation.
std::vector<formats::JsonValue> by_name(const formats::JsonValue& object);

}  // namespace purview::bench
