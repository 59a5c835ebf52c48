// Reads what the C interface hands back, and checks what its header promises of that.
#pragma once

#include "purview/purview.h"

namespace purview::fuzz {

/// Returns whether the call did its work.
bool check_status(purview_status status);

void inspect(const purview_ids& ids);
void inspect(const purview_text& text);
void inspect(const purview_polygon& polygon);
void inspect(const purview_reach_network& network);
void inspect(const purview_sensors& sensors);
void inspect(const purview_explanation& explanation);
void inspect(const purview_identity_info& info);
void inspect(const purview_player_info& info);
void inspect(const purview_group_info& info);
void inspect(const purview_shape_info& info);
void inspect(const purview_mesh& mesh);
void inspect(const purview_occluder& occluder);
void inspect(const purview_camera_frame& frame);
void inspect(const purview_rule_set& rule_set);
void inspect(const purview_config& config);
void inspect(const purview_report_options& options);
void inspect(const purview_stats& stats);

/// Also validates the engine.
void inspect(const purview_report& report, const purview_engine* engine);

}  // namespace purview::fuzz
