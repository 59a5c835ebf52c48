purview_add_test(cli_tests
  SOURCES command_line_test.cpp import_doubts_test.cpp import_test.cpp replay_test.cpp results_test.cpp
    trace_forms_test.cpp trace_shapes_test.cpp trace_shooter_test.cpp trace_sight_test.cpp view_test.cpp
  LIBRARIES purview_commands)
target_compile_definitions(cli_tests PRIVATE PURVIEW_DATA_DIR="${PROJECT_SOURCE_DIR}/data")

# The program itself, for what `main` adds.
add_test(NAME "purview: runs a scene by name from another directory" COMMAND purview_cli run mob-field --ticks 2 --verify)
add_test(NAME "purview: fails on an unknown scene" COMMAND purview_cli run nowhere)
set_tests_properties("purview: fails on an unknown scene" PROPERTIES WILL_FAIL ON)
