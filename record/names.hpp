// The fixed words of the trace format that its writers and readers must agree on.
#pragma once

#include <array>
#include <string_view>

namespace purview::record {

inline constexpr std::string_view header_line = R"({"format":"purview-trace","version":1})"
                                                "\n";

/// A call with this key is followed by the answers that it got, and then by this op.
inline constexpr std::string_view answers_follow_key = "answers_follow", end_answers_op = "end_answers";

// In the order of the enumerators.
inline constexpr std::array<std::string_view, 3> axes_names{"xyz", "xz", "xy"};
inline constexpr std::array<std::string_view, 15> rule_names{
    "always", "never",  "distance", "same_space", "same_group", "in_group", "all_of", "any_of",
    "not",    "custom", "volume",   "reach",      "camera",     "cone",     "sight"};
inline constexpr std::array<std::string_view, 2> plane_names{"xy", "xz"};
inline constexpr std::array<std::string_view, 3> broadphase_names{"auto", "grid", "kdtree"};

}  // namespace purview::record
