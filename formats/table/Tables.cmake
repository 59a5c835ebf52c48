find_package(re2 CONFIG QUIET)
if(NOT TARGET re2::re2)
  # Debian's RE2 has no CMake package.
  find_path(RE2_INCLUDE_DIR re2/re2.h REQUIRED)
  find_library(RE2_LIBRARY re2 REQUIRED)
  add_library(re2::re2 UNKNOWN IMPORTED)
  set_target_properties(re2::re2 PROPERTIES
    IMPORTED_LOCATION ${RE2_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${RE2_INCLUDE_DIR})
endif()

# Only the command reads tables, so the benchmarks can do without RE2.
target_sources(purview_formats PRIVATE
  table/body.cpp
  table/cells.cpp
  table/columns.cpp
  table/labels.cpp
  table/layout.cpp
  table/numbers.cpp
  table/position_table.cpp
  table/records.cpp
  table/row_reader.cpp
  table/table_trace.cpp
  table/text.cpp
  table/timeline.cpp)
target_link_libraries(purview_formats PRIVATE re2::re2)
