find_package(TBB REQUIRED)
find_package(hwy REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(nanoflann REQUIRED)

add_library(purview STATIC
  geometry/areas.cpp
  geometry/check_polygon.cpp
  geometry/jumps.cpp
  geometry/outline.cpp
  geometry/predicates.cpp
  geometry/transforms.cpp
  core/arena.cpp
  core/groups.cpp
  core/hierarchy.cpp
  core/pool.cpp
  core/raster.cpp
  core/refusals.cpp
  core/rules.cpp
  core/shape_refusals.cpp
  core/shapes.cpp
  core/solid.cpp
  core/sort_ids.cpp
  core/status.cpp
  core/ties.cpp
  core/world.cpp
  core/world_parents.cpp
  core/world_players.cpp
  core/world_removal.cpp
  core/world_rule_sets.cpp
  core/world_shapes.cpp
  record/forms.cpp
  record/line.cpp
  record/recorder.cpp
  record/trace_file.cpp
  record/values.cpp
  spatial/anchor_set.cpp
  spatial/cell_tree.cpp
  spatial/grid.cpp
  spatial/kernels.cpp
  spatial/outline_kernels.cpp
  spatial/pages.cpp
  spatial/shelf.cpp
  spatial/vantage.cpp
  spatial/write_kernels.cpp
  parallel/audience/audience.cpp
  parallel/audience/cameras.cpp
  parallel/audience/teams.cpp
  parallel/engine.cpp
  parallel/engine_compaction.cpp
  parallel/engine_lookups.cpp
  parallel/engine_players.cpp
  parallel/engine_read_back.cpp
  parallel/engine_shapes.cpp
  parallel/index/census.cpp
  parallel/index/layout.cpp
  parallel/index/loose_objects.cpp
  parallel/index/shelves.cpp
  parallel/lookups/explainer.cpp
  parallel/lookups/explanation_text.cpp
  parallel/lookups/observer_lists.cpp
  parallel/lookups/queries.cpp
  parallel/lookups/visible_lists.cpp
  parallel/lookups/waking.cpp
  parallel/machine/change_tracker.cpp
  parallel/machine/ordered_batch.cpp
  parallel/machine/positions.cpp
  parallel/machine/relocation.cpp
  parallel/machine/validation.cpp
  parallel/machine/world_copy.cpp
  parallel/rules/camera.cpp
  parallel/rules/combining.cpp
  parallel/rules/constant.cpp
  parallel/rules/custom.cpp
  parallel/rules/distance.cpp
  parallel/rules/membership.cpp
  parallel/rules/reach.cpp
  parallel/rules/rulebook.cpp
  parallel/rules/volume.cpp
  parallel/schedule/workers.cpp
  parallel/tick/anchor_index.cpp
  parallel/tick/delta_order.cpp
  parallel/tick/evaluator.cpp
  parallel/tick/holders.cpp
  parallel/tick/reporter.cpp
  parallel/tick/ticker.cpp
  parallel/view/budget.cpp
  parallel/view/cover.cpp
  parallel/view/delta_writer.cpp
  parallel/view/follow.cpp
  parallel/view/lookahead.cpp
  parallel/view/settle.cpp
  parallel/view/sweep.cpp
  parallel/view/tiers.cpp
  parallel/view/whole_objects.cpp
  parallel/view/workbench.cpp)
add_library(purview::purview ALIAS purview)

purview_compile_options(purview)
set_target_properties(purview PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
# A test links a pool of its own in place of this one.
set_source_files_properties(core/pool.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Highway includes these files once for each instruction set.
set_source_files_properties(spatial/kernels.cpp spatial/outline_kernels.cpp spatial/write_kernels.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(purview PRIVATE PURVIEW_VERSION="${PROJECT_VERSION}")
target_include_directories(purview PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# Eigen and nanoflann are headers only, so the installed package does not ask for them.
target_link_libraries(purview PRIVATE
  TBB::tbb hwy::hwy $<BUILD_INTERFACE:Eigen3::Eigen> $<BUILD_INTERFACE:nanoflann::nanoflann>)
