add_executable(quickstart quickstart.cpp)
purview_compile_options(quickstart)
target_link_libraries(quickstart PRIVATE purview::purview)
