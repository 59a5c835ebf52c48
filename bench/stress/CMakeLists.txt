add_executable(purview_stress awkward_worlds.cpp main.cpp soak.cpp witness.cpp)
purview_compile_options(purview_stress)
set_target_properties(purview_stress PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(purview_stress PRIVATE purview::purview)
