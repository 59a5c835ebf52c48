# The C interface. It is compiled once, into both the static library and a shared one.
option(PURVIEW_BUILD_SHARED "Build the C interface as a shared library too" ${PROJECT_IS_TOP_LEVEL})

add_library(purview_c_objects OBJECT
  arguments.cpp
  boundary.cpp
  constants.cpp
  engine.cpp
  names.cpp
  objects.cpp
  occluders.cpp
  parcel.cpp
  players.cpp
  polygons.cpp
  reports.cpp
  rules.cpp
  shapes.cpp
  snapshots.cpp)
purview_compile_options(purview_c_objects)
set_target_properties(purview_c_objects PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_compile_definitions(purview_c_objects PRIVATE PURVIEW_EXPORTING)
target_include_directories(purview_c_objects PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_sources(purview PRIVATE $<TARGET_OBJECTS:purview_c_objects>)

if(NOT PURVIEW_BUILD_SHARED)
  return()
endif()

add_library(purview_c SHARED $<TARGET_OBJECTS:purview_c_objects>)
add_library(purview::c ALIAS purview_c)
target_link_libraries(purview_c PRIVATE purview::purview)
target_include_directories(purview_c INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# SOVERSION changes only if a caller that was built against an earlier purview.h would break.
set_target_properties(purview_c PROPERTIES EXPORT_NAME c SOVERSION 1 LINKER_LANGUAGE CXX)

# A game ships TBB and Highway in the library's own folder, so it looks there for them. Games also copy it straight from
# the build tree, where CMake would pad the search path with empty entries, which stand for the working directory.
set_target_properties(purview_c PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
if(APPLE)
  set_property(TARGET purview_c APPEND PROPERTY INSTALL_RPATH @loader_path)
  target_link_options(purview_c PRIVATE LINKER:-exported_symbol,_purview_*)
elseif(NOT WIN32)
  set_property(TARGET purview_c APPEND PROPERTY INSTALL_RPATH $ORIGIN)
  set_target_properties(purview_c PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(purview_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

if(PURVIEW_INSTALL)
  install(TARGETS purview_c EXPORT purview-targets)
endif()
