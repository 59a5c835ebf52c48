find_package(Threads REQUIRED)
find_package(TBB 2021.5 REQUIRED)
find_package(hwy 1.0.3 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(nanoflann 1.4 REQUIRED)
# Its package takes a request for 3.4 to rule out 5.
if(Eigen3_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "Purview needs Eigen 3.4 or later, and found ${Eigen3_VERSION}")
endif()

add_library(purview STATIC
  geometry/areas.cpp
  geometry/check_polygon.cpp
  geometry/jumps.cpp
  geometry/outline.cpp
  geometry/predicates.cpp
  geometry/transforms.cpp
  core/arena.cpp
  core/chunks.cpp
  core/groups.cpp
  core/hierarchy.cpp
  core/level.cpp
  core/listings.cpp
  core/names.cpp
  core/pool.cpp
  core/raster.cpp
  core/refusals.cpp
  core/rules.cpp
  core/shape_refusals.cpp
  core/shapes.cpp
  core/solid.cpp
  core/sort_ids.cpp
  core/status.cpp
  core/system_memory.cpp
  core/world.cpp
  core/world_lists.cpp
  core/world_parents.cpp
  core/world_players.cpp
  core/world_removal.cpp
  core/world_restoring.cpp
  core/world_rule_sets.cpp
  core/world_shapes.cpp
  record/command_writer.cpp
  record/exports.cpp
  record/files.cpp
  record/line.cpp
  record/recorder.cpp
  record/ring.cpp
  record/snapshot_envelope.cpp
  record/snapshot_reader.cpp
  record/snapshot_writer.cpp
  record/text.cpp
  record/trace_stream.cpp
  spatial/anchor_set.cpp
  spatial/anchors_by_space.cpp
  spatial/bvh.cpp
  spatial/cell_tree.cpp
  spatial/faces.cpp
  spatial/grid.cpp
  spatial/kernels.cpp
  spatial/occlusion.cpp
  spatial/outline_kernels.cpp
  spatial/pages.cpp
  spatial/ray_kernels.cpp
  rules/anchor_sight.cpp
  rules/camera.cpp
  rules/combining.cpp
  rules/cone.cpp
  rules/constant.cpp
  rules/custom.cpp
  rules/distance.cpp
  rules/line_of_sight.cpp
  rules/membership.cpp
  rules/occluder_caster.cpp
  rules/raycast_caster.cpp
  rules/reach.cpp
  rules/rulebook.cpp
  rules/sightlines.cpp
  rules/volume.cpp
  index/cell_size.cpp
  index/lane_planner.cpp
  index/lanes.cpp
  index/moves.cpp
  index/overlay.cpp
  index/partition.cpp
  index/partitions.cpp
  index/point_index.cpp
  views/backlog.cpp
  views/budget.cpp
  views/cameras.cpp
  views/caps.cpp
  views/commit.cpp
  views/cover.cpp
  views/crowd.cpp
  views/decision.cpp
  views/delta_writer.cpp
  views/follow.cpp
  views/holder_log.cpp
  views/links.cpp
  views/marks.cpp
  views/nearness.cpp
  views/observers.cpp
  views/outboxes.cpp
  views/parents.cpp
  views/player_views.cpp
  views/ranking.cpp
  views/recheck.cpp
  views/sender.cpp
  views/sender_choice.cpp
  views/sender_requeue.cpp
  views/sent_table.cpp
  views/sight.cpp
  views/stages.cpp
  views/sweep.cpp
  views/teams.cpp
  views/tiers.cpp
  views/view_update.cpp
  views/visible_lists.cpp
  views/waking.cpp
  views/whole_objects.cpp
  parallel/delta_order.cpp
  parallel/lane_building.cpp
  parallel/lookahead.cpp
  parallel/positions.cpp
  parallel/process.cpp
  parallel/relocation.cpp
  parallel/tbb_jobs.cpp
  parallel/ticker.cpp
  parallel/view_worker.cpp
  parallel/wakes.cpp
  parallel/workers.cpp
  engine/candidates.cpp
  engine/change_tracker.cpp
  engine/costs.cpp
  engine/engine.cpp
  engine/engine_commands.cpp
  engine/engine_compaction.cpp
  engine/engine_lookups.cpp
  engine/engine_memory.cpp
  engine/engine_names.cpp
  engine/engine_players.cpp
  engine/engine_read_back.cpp
  engine/engine_recording.cpp
  engine/engine_shapes.cpp
  engine/engine_sight.cpp
  engine/engine_snapshots.cpp
  engine/engine_trees.cpp
  engine/engine_updates.cpp
  engine/evaluator.cpp
  engine/explainer.cpp
  engine/explanation_text.cpp
  engine/nearby_players.cpp
  engine/queries.cpp
  engine/restorer.cpp
  engine/validation.cpp
  engine/view_editor.cpp
  engine/view_records.cpp
  engine/world_records.cpp)
add_library(purview::purview ALIAS purview)

purview_compile_options(purview)
set_target_properties(purview PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
# In a few large units it builds in a third of the time, and small functions are inlined across files.
set_target_properties(purview PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
get_target_property(sources purview SOURCES)
foreach(group IN ITEMS "geometry|rules|spatial" "record" "core|index" "engine" "views|parallel")
  set(members ${sources})
  list(FILTER members INCLUDE REGEX "^(${group})/")
  string(MAKE_C_IDENTIFIER ${group} name)
  set_source_files_properties(${members} PROPERTIES UNITY_GROUP ${name})
endforeach()
# GCC would stop inlining once such a unit has grown by 40%, and leave calls to table lookups in the hot loops.
target_compile_options(purview PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=100>)
# A test links a pool of its own in place of this one.
set_source_files_properties(core/pool.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The macros of windows.h would reach the other files.
set_source_files_properties(parallel/process.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Highway includes these files once for each instruction set.
set_source_files_properties(spatial/kernels.cpp spatial/outline_kernels.cpp spatial/ray_kernels.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(purview PRIVATE PURVIEW_VERSION="${PROJECT_VERSION}")
target_include_directories(purview PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# Eigen and nanoflann are headers only, so the installed package does not ask for them.
target_link_libraries(purview PRIVATE
  TBB::tbb hwy::hwy Threads::Threads ${CMAKE_DL_LIBS}
  $<BUILD_INTERFACE:Eigen3::Eigen> $<BUILD_INTERFACE:nanoflann::nanoflann>)
# For library.pc.in. Before glibc 2.34 these are libraries of their own.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(purview_system_libraries " -pthread -ldl")
endif()
