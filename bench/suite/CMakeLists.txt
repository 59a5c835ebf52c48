find_package(benchmark REQUIRED)
find_package(embree 3 REQUIRED)

add_executable(purview_bench
  calls.cpp embree_sight.cpp features.cpp groups.cpp line_of_sight.cpp lookups.cpp main.cpp operations.cpp run.cpp
  scaling.cpp scenes.cpp shapes.cpp suite.cpp updates.cpp)
purview_compile_options(purview_bench)
set_target_properties(purview_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(purview_bench PRIVATE
  PURVIEW_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
target_link_libraries(purview_bench PRIVATE purview_baselines purview_scene benchmark::benchmark embree TBB::tbb)
if(PURVIEW_ZONE_TOOLS)
  target_sources(purview_bench PRIVATE zones.cpp)
  target_compile_definitions(purview_bench PRIVATE PURVIEW_HAS_ZONES)
  target_link_libraries(purview_bench PRIVATE purview_zone_tools)
endif()
