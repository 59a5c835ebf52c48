add_library(purview_baselines STATIC baselines.cpp every_pair.cpp hash_grid.cpp kd_tree.cpp surveyor.cpp world.cpp)
purview_compile_options(purview_baselines)
target_link_libraries(purview_baselines PUBLIC purview::purview PRIVATE TBB::tbb nanoflann::nanoflann)
