find_package(TBB REQUIRED)
find_package(hwy REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(nanoflann REQUIRED)

add_library(purview STATIC core/status.cpp)
add_library(purview::purview ALIAS purview)

purview_compile_options(purview)
set_target_properties(purview PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_compile_definitions(purview PRIVATE PURVIEW_VERSION="${PROJECT_VERSION}")
target_include_directories(purview PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# Eigen and nanoflann are headers only, so the installed package does not ask for them.
target_link_libraries(purview PRIVATE
  TBB::tbb hwy::hwy $<BUILD_INTERFACE:Eigen3::Eigen> $<BUILD_INTERFACE:nanoflann::nanoflann>)
