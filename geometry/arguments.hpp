// The checks on numbers that the polygon tools and the builders share.
#pragma once

#include <cmath>
#include <string>
#include <utility>

#include "purview/geometry.hpp"
#include "purview/limits.hpp"
#include "purview/status.hpp"

namespace purview::geometry {

inline Status invalid(std::string message) { return Status{StatusCode::invalid_argument, std::move(message)}; }

/// False for NaN too.
inline bool in_range(double number) { return std::islessequal(std::abs(number), limits::coordinate); }
inline bool in_range(Vec2 point) { return in_range(point.x) && in_range(point.y); }

inline Status out_of_range(const std::string& what) { return invalid(what + " must be finite and within 1e12"); }

}  // namespace purview::geometry
