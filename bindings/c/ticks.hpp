// For a library that ticks a C caller's engine.
#pragma once

#include <functional>

#include "bindings/c/boundary.hpp"

namespace purview::c {

/// As `purview_tick`, with another way to tick.
purview_status guard_tick(purview_engine* engine, const purview_report** report, const std::function<Report()>& tick);

}  // namespace purview::c
