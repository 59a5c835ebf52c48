find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

# All but `main`, so that tests can run the command in their own process.
add_library(purview_commands STATIC
  command_line.cpp
  import.cpp
  overrides.cpp
  replay.cpp
  run.cpp
  scenes.cpp
  tune.cpp
  view.cpp
  output/console.cpp
  output/json_results.cpp
  output/report_writer.cpp
  output/table.cpp)
purview_compile_options(purview_commands)
target_compile_definitions(purview_commands PRIVATE
  PURVIEW_BUILD="$<CONFIG>, ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
target_link_libraries(purview_commands
  PUBLIC purview_scene purview_tables purview_viewer
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
if(PURVIEW_ZONE_TOOLS)
  target_sources(purview_commands PRIVATE run_zones.cpp)
  target_link_libraries(purview_commands PRIVATE purview_zone_tools)
else()
  target_sources(purview_commands PRIVATE run_without_zones.cpp)
endif()

add_executable(purview_cli main.cpp)
purview_compile_options(purview_cli)
target_link_libraries(purview_cli PRIVATE purview_commands)
set_target_properties(purview_cli PROPERTIES OUTPUT_NAME purview RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(WIN32)
  target_sources(purview_cli PRIVATE $<IF:$<BOOL:${MINGW}>,purview.rc,purview.manifest>)
endif()

install(TARGETS purview_cli)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/data/scenes ${PROJECT_SOURCE_DIR}/data/tables ${PROJECT_SOURCE_DIR}/data/traces
  DESTINATION ${CMAKE_INSTALL_DATADIR}/purview)
