find_package(CLI11 2.1 REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(re2 CONFIG QUIET)
if(NOT TARGET re2::re2)
  # Debian's RE2 has no CMake package.
  find_path(RE2_INCLUDE_DIR re2/re2.h REQUIRED)
  find_library(RE2_LIBRARY re2 REQUIRED)
  add_library(re2::re2 UNKNOWN IMPORTED)
  set_target_properties(re2::re2 PROPERTIES
    IMPORTED_LOCATION ${RE2_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${RE2_INCLUDE_DIR})
endif()
find_package(ZLIB REQUIRED)
find_package(Threads REQUIRED)

include(view/embed.cmake)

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
  import/body.cpp
  import/cells.cpp
  import/columns.cpp
  import/labels.cpp
  import/layout.cpp
  import/numbers.cpp
  import/position_table.cpp
  import/records.cpp
  import/row_reader.cpp
  import/table_trace.cpp
  import/text.cpp
  import/timeline.cpp
  output/console.cpp
  output/figures.cpp
  output/json_results.cpp
  output/report_writer.cpp
  output/table.cpp
  trace/answer_sheet.cpp
  trace/call_queue.cpp
  trace/ops.cpp
  trace/profile.cpp
  trace/rereader.cpp
  trace/session.cpp
  trace/timing.cpp
  trace/trace_reader.cpp
  view/capture.cpp
  view/catalog.cpp
  view/explainer.cpp
  view/id_table.cpp
  view/page.cpp
  view/page_file.cpp
  view/player_view.cpp
  view/selection.cpp
  view/sentence_book.cpp
  view/world_mirror.cpp
  view/world_track.cpp)
purview_compile_options(purview_commands)
target_compile_definitions(purview_commands PRIVATE
  PURVIEW_BUILD="$<CONFIG>, ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
target_include_directories(purview_commands PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(purview_commands
  PUBLIC purview_tuner
  PRIVATE CLI11::CLI11 ICU::uc nlohmann_json::nlohmann_json re2::re2 ZLIB::ZLIB Threads::Threads)

add_executable(purview_cli main.cpp)
purview_compile_options(purview_cli)
target_link_libraries(purview_cli PRIVATE purview_commands)
set_target_properties(purview_cli PROPERTIES OUTPUT_NAME purview RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

install(TARGETS purview_cli)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/data/scenes ${PROJECT_SOURCE_DIR}/data/tables ${PROJECT_SOURCE_DIR}/data/traces
  DESTINATION ${CMAKE_INSTALL_DATADIR}/purview)
