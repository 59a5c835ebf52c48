// An engine's statistics in Prometheus's text format, to serve from the game's own HTTP endpoint.
#pragma once

#include <purview/purview.hpp>
#include <string>

/// It walks every view, so call it for each scrape and not on each tick.
std::string prometheus_text(const purview::Engine& engine);
