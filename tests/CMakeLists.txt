find_package(Catch2 REQUIRED)
include(${Catch2_DIR}/Catch.cmake)

# Catch2 and its main function. Some packages of Catch2 2 ship the header alone.
add_library(purview_catch INTERFACE)
target_compile_definitions(purview_catch INTERFACE PURVIEW_CATCH_MAJOR=${Catch2_VERSION_MAJOR})
if(TARGET Catch2::Catch2WithMain)
  target_link_libraries(purview_catch INTERFACE Catch2::Catch2WithMain)
else()
  file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  add_library(purview_catch_main STATIC ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
  target_link_libraries(purview_catch_main PUBLIC Catch2::Catch2)
  target_link_libraries(purview_catch INTERFACE purview_catch_main)
endif()
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=[a-z,-]*address")
  add_library(purview_nothrow_new OBJECT support/nothrow_new.cpp)
  purview_compile_options(purview_nothrow_new)
  target_sources(purview_catch INTERFACE $<TARGET_OBJECTS:purview_nothrow_new>)
endif()

# purview_add_test(name [OPTIMIZED] SOURCES file... [LIBRARIES target...])
# Builds a Catch2 program, and gives CTest each of its test cases as "name/case".
function(purview_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "OPTIMIZED" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  purview_compile_options(${name})
  # Optimizing assertions takes longer than running them. But the linker gives the libraries this program's copies of
  # inline functions, such as std::string's, so a program that runs for long should be OPTIMIZED.
  if(NOT arg_OPTIMIZED AND NOT MSVC)
    target_compile_options(${name} PRIVATE -O0)
  endif()
  target_link_libraries(${name} PRIVATE purview::purview ${arg_LIBRARIES} purview_catch)
  catch_discover_tests(${name} TEST_PREFIX ${name}/ PROPERTIES TIMEOUT 600)
endfunction()

# purview_expect_output(name program pattern [-DSTATUS=n]): the program must succeed, or end with that status, and
# print what the pattern matches.
function(purview_expect_output name program pattern)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} "-DPROGRAM=${program}" "-DOUTPUT=${pattern}" ${ARGN}
    -P ${PROJECT_SOURCE_DIR}/tests/support/expect_output.cmake)
endfunction()

# The random games, which hold the engine to the reference.
add_library(purview_test_support STATIC
  sequences/clients.cpp sequences/feature_author_links.cpp sequences/feature_author_shapes.cpp
  sequences/feature_author_sight.cpp sequences/picker_sight.cpp sequences/picker_shapes.cpp
  sequences/author.cpp sequences/call.cpp sequences/feature_author.cpp sequences/picker.cpp sequences/picker_rules.cpp
  sequences/operations.cpp sequences/prefab_author.cpp sequences/prefabs.cpp sequences/reads.cpp sequences/script.cpp
  sequences/feature_author_updates.cpp support/cpu_targets.cpp support/show.cpp)
purview_compile_options(purview_test_support)
target_link_libraries(purview_test_support PUBLIC purview_reference PRIVATE hwy::hwy)
# They are not under test. Left plain, they are several times as quick, and count for nothing in coverage.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  target_compile_options(purview_test_support PRIVATE -fno-sanitize=all)
endif()

find_package(Threads REQUIRED)
purview_add_test(engine_tests
  SOURCES
    core/compaction_test.cpp
    core/id_table_test.cpp
    core/limits_test.cpp
    core/refusals_test.cpp
    core/validation_test.cpp
    features/anchors_test.cpp
    features/camera_test.cpp
    features/caps_test.cpp
    features/cases_test.cpp
    features/children_test.cpp
    features/cones_test.cpp
    features/custom_rules_test.cpp
    features/explain_test.cpp
    features/host_test.cpp
    features/line_of_sight_test.cpp
    features/links_test.cpp
    features/lists_test.cpp
    features/pacing_test.cpp
    features/parents_test.cpp
    features/parts_test.cpp
    features/players_test.cpp
    features/queries_test.cpp
    features/reach_test.cpp
    features/rules_test.cpp
    features/snapshots_test.cpp
    features/update_promises_test.cpp
    features/updates_test.cpp
    features/volumes_test.cpp
    parallel/distance_test.cpp
    parallel/lifecycle_test.cpp
    parallel/lists_and_hierarchy_test.cpp
    parallel/report_test.cpp
    parallel/sleep_test.cpp
    parallel/tbb_test.cpp
    parallel/threads_test.cpp
    spatial/arithmetic_test.cpp
    spatial/large_batch_test.cpp
    spatial/positions_test.cpp
    spatial/rays_test.cpp
  LIBRARIES purview_test_support Eigen3::Eigen hwy::hwy TBB::tbb Threads::Threads)
purview_add_test(memory_tests SOURCES core/out_of_memory_test.cpp LIBRARIES purview_test_support)
purview_add_test(unpooled_memory_tests SOURCES core/out_of_memory_test.cpp core/unpooled.cpp
  LIBRARIES purview_test_support)

set(game_tests games.cpp basic_games_test.cpp feature_games_test.cpp prefab_games_test.cpp shape_games_test.cpp
  shooter_games_test.cpp)
list(TRANSFORM game_tests PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/sequences/)
purview_add_test(sequence_tests OPTIMIZED SOURCES ${game_tests} LIBRARIES purview_test_support)

foreach(folder IN ITEMS bench c cli docs every_call examples fuzz geometry host limits package recipes record
    sanitizers)
  add_subdirectory(${folder})
endforeach()
