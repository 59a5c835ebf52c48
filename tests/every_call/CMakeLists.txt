# A user's program that names all that is public in C++. scripts/lint fails if it leaves a name out.
add_executable(every_call main.cpp commands.cpp deltas.cpp occluders.cpp operations.cpp shapes.cpp sight.cpp
  updates.cpp values.cpp world.cpp)
purview_compile_options(every_call)
if(NOT MSVC)
  target_compile_options(every_call PRIVATE -O0)
endif()
target_compile_definitions(every_call PRIVATE PURVIEW_VERSION="${PROJECT_VERSION}")
target_link_libraries(every_call PRIVATE purview::purview Eigen3::Eigen)
add_test(NAME "package/every C++ call does its work" COMMAND every_call)
