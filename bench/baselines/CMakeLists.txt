add_library(purview_baselines STATIC
  baselines.cpp every_pair.cpp hash_grid.cpp kd_tree.cpp rules.cpp surveyor.cpp surveyor_budget.cpp surveyor_delta.cpp
  surveyor_lists.cpp world.cpp world_objects.cpp world_players.cpp)
purview_compile_options(purview_baselines)
target_link_libraries(purview_baselines PUBLIC purview::purview PRIVATE TBB::tbb nanoflann::nanoflann)
# The sanitizers are for the engine that they race.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  target_compile_options(purview_baselines PRIVATE -fno-sanitize=all)
endif()
