find_package(re2 CONFIG QUIET)
if(NOT TARGET re2::re2)
  # Debian's RE2 has no CMake package.
  find_path(RE2_INCLUDE_DIR re2/re2.h REQUIRED)
  find_library(RE2_LIBRARY re2 REQUIRED)
  add_library(re2::re2 UNKNOWN IMPORTED)
  set_target_properties(re2::re2 PROPERTIES
    IMPORTED_LOCATION ${RE2_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${RE2_INCLUDE_DIR})
endif()

add_library(purview_tables STATIC
  body.cpp
  cells.cpp
  columns.cpp
  labels.cpp
  layout.cpp
  numbers.cpp
  position_table.cpp
  records.cpp
  row_reader.cpp
  table_trace.cpp
  text.cpp
  timeline.cpp)
purview_compile_options(purview_tables)
target_link_libraries(purview_tables PUBLIC purview_formats PRIVATE ICU::uc re2::re2)
