find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(Threads REQUIRED)
# Debian's zstd has no CMake package.
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
# Its header has all of it.
find_path(TINYOBJLOADER_INCLUDE_DIR tiny_obj_loader.h REQUIRED)

add_library(purview_formats STATIC
  arguments.cpp
  figures.cpp
  input_error.cpp
  json_document.cpp
  json_value.cpp
  line_reader.cpp
  obj_file.cpp
  trace/answer_sheet.cpp
  trace/call_queue.cpp
  trace/ops.cpp
  trace/read_ahead.cpp
  trace/rereader.cpp
  trace/session.cpp
  trace/trace_reader.cpp
  zstd_streams.cpp)
purview_compile_options(purview_formats)
target_link_libraries(purview_formats PUBLIC purview::purview PRIVATE ICU::uc nlohmann_json::nlohmann_json
  Threads::Threads ${ZSTD_LIBRARY})
target_include_directories(purview_formats SYSTEM PRIVATE ${TINYOBJLOADER_INCLUDE_DIR} ${ZSTD_INCLUDE_DIR})
# It would share its names with the other files.
set_source_files_properties(obj_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(PURVIEW_BUILD_CLI OR PURVIEW_BUILD_TESTS)
  add_subdirectory(table)
endif()
