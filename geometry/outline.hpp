// The outline of an area that is given by rings, which may cross themselves and each other.
#pragma once

#include <initializer_list>

#include "purview/geometry.hpp"
#include "purview/status.hpp"

namespace purview::geometry {

/// A simple polygon in the form that `merge` and `grow` promise.
Polygon normal_form(const Polygon& polygon);

/// The outline of all that the rings wind around counterclockwise more often than clockwise, if that is one polygon.
Result<Polygon> outline_of(std::initializer_list<Polygon> rings);

}  // namespace purview::geometry
