find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

include(embed.cmake)

add_library(purview_viewer STATIC
  capture.cpp
  catalog.cpp
  explainer.cpp
  id_table.cpp
  level_track.cpp
  page.cpp
  page_file.cpp
  player_view.cpp
  ray_book.cpp
  selection.cpp
  sentence_book.cpp
  world_mirror.cpp
  world_track.cpp)
purview_compile_options(purview_viewer)
target_include_directories(purview_viewer PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(purview_viewer
  PUBLIC purview_formats
  PRIVATE ZLIB::ZLIB Threads::Threads)
