// The checks that the polygon tools and the builders share.
#pragma once

#include <cmath>
#include <string>
#include <utility>

#include "purview/geometry.hpp"
#include "purview/limits.hpp"
#include "purview/polygon.hpp"
#include "purview/status.hpp"

namespace purview::geometry {

inline Status invalid(std::string message) { return Status{StatusCode::invalid_argument, std::move(message)}; }

/// False for NaN too.
inline bool in_range(double number) { return std::islessequal(std::abs(number), limits::coordinate); }
inline bool in_range(Vec2 point) { return in_range(point.x) && in_range(point.y); }

inline Status out_of_range(const std::string& what) { return invalid(what + " must be finite and within 1e12"); }

/// A refusal that also says what it is about.
inline Status about(const std::string& subject, const Status& refusal) {
    return Status{refusal.code(), subject + ": " + std::string{refusal.message()}};
}

/// The polygon that a tool made, if the engine would take it.
inline Result<Polygon> checked_result(Polygon polygon) {
    if (Status status = check_polygon(polygon); !status.ok()) return about("the result", status);
    return polygon;
}

}  // namespace purview::geometry
