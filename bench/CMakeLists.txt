# The shipped scenes are built in, so that a name finds one from any directory, installed or not.
file(GLOB scene_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/scenes/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scene_files})
set(scene_entries "")
foreach(scene_file IN LISTS scene_files)
  cmake_path(GET scene_file STEM scene_name)
  file(READ ${scene_file} scene_text)
  string(APPEND scene_entries "ShippedScene{\"${scene_name}\", R\"scene(${scene_text})scene\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/shipped_scenes.inc CONTENT "@scene_entries@" @ONLY)

find_package(Threads REQUIRED)
add_library(purview_scene STATIC
  scene/digest.cpp
  scene/engine_contender.cpp
  scene/fields.cpp
  scene/game/cast.cpp
  scene/game/guest_lists.cpp
  scene/game/line_of_sight.cpp
  scene/game/lobby.cpp
  scene/game/motion.cpp
  scene/game/scenery.cpp
  scene/game/spawner.cpp
  scene/game/teams.cpp
  scene/keys/level.cpp
  scene/keys/players.cpp
  scene/keys/populations.cpp
  scene/keys/shapes.cpp
  scene/measurement.cpp
  scene/play.cpp
  scene/scene.cpp
  scene/scene_file.cpp
  scene/shipped.cpp
  scene/simulation.cpp
  scene/verifier.cpp
  trace/profile.cpp
  trace/timing.cpp
  tuner/heat.cpp
  tuner/ranking.cpp
  tuner/stretch.cpp
  tuner/tuner.cpp)
purview_compile_options(purview_scene)
target_include_directories(purview_scene PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(purview_scene PUBLIC purview_formats purview_reference PRIVATE Threads::Threads)

if(PURVIEW_BUILD_TESTS OR PURVIEW_BUILD_BENCHMARKS)
  add_subdirectory(baselines)
  add_subdirectory(stress)
endif()
if(PURVIEW_BUILD_BENCHMARKS)
  add_subdirectory(suite)
endif()
