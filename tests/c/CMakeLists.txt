# The C interface, tested from C99.
enable_language(C)
include(header.cmake)
set(header ${PROJECT_SOURCE_DIR}/include/purview/purview.h)

# purview_add_c_program(name library source...)
function(purview_add_c_program name library)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF UNITY_BUILD OFF)
  # Under a sanitizer the library needs the C++ half of its runtime.
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  if(NOT MSVC)
    target_compile_options(${name} PRIVATE -O0 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
      $<$<BOOL:${PURVIEW_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

set(shared_if_built $<IF:$<TARGET_EXISTS:purview::c>,purview::c,purview::purview>)
purview_add_c_program(c_calls ${shared_if_built}
  calls.c calls_occluders.c calls_operations.c calls_rules.c calls_shapes.c calls_sight.c calls_updates.c
  calls_world.c check.c)
target_compile_definitions(c_calls PRIVATE PURVIEW_VERSION="${PROJECT_VERSION}")
add_test(NAME "c/every call does its work" COMMAND c_calls)

if(CMAKE_USE_PTHREADS_INIT)
  purview_null_engine_calls(${header} null_engine_calls)
  file(CONFIGURE OUTPUT null_engine_calls.inc CONTENT "@null_engine_calls@\n" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  purview_add_c_program(c_boundary "purview::purview;Threads::Threads" boundary.c check.c)
  target_include_directories(c_boundary PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME "c/bad arguments, structs of other releases, and threads" COMMAND c_boundary)
endif()

add_executable(c_out_of_memory out_of_memory.cpp)
purview_compile_options(c_out_of_memory)
target_link_libraries(c_out_of_memory PRIVATE purview::purview)
if(TARGET purview_nothrow_new)
  target_sources(c_out_of_memory PRIVATE $<TARGET_OBJECTS:purview_nothrow_new>)
endif()
add_test(NAME "c/running out of memory anywhere is a status, and leaks nothing" COMMAND c_out_of_memory)

if(TARGET purview::c AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  set(compare_symbols -DNM=${CMAKE_NM} -DHEADER=${header} -P ${CMAKE_CURRENT_SOURCE_DIR}/symbols.cmake)
  add_test(NAME "c/the shared library exports the header and nothing else"
    COMMAND ${CMAKE_COMMAND} -DBINARY=$<TARGET_FILE:purview_c> -DSIDE=defined ${compare_symbols})
  add_test(NAME "c/the test of every call leaves none out"
    COMMAND ${CMAKE_COMMAND} -DBINARY=$<TARGET_FILE:c_calls> -DSIDE=undefined ${compare_symbols})
endif()

set(examples ${PROJECT_SOURCE_DIR}/examples/c)
purview_add_c_program(c_quickstart ${shared_if_built} ${examples}/quickstart.c)
purview_expect_output("c/the quickstart prints its deltas" $<TARGET_FILE:c_quickstart>
  "^player 1: spawn 10\nplayer 1: spawn 20\nplayer 1: despawn 20\n$")
if(TARGET purview::c AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(name "c/the shared library loads from its own folder, and not from the working directory")
  add_test(NAME ${name}
    COMMAND ${CMAKE_COMMAND} -DLIBRARY=$<TARGET_FILE:purview_c> -DPROGRAM=$<TARGET_FILE:c_quickstart>
      -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/decoys -P ${CMAKE_CURRENT_SOURCE_DIR}/search_path.cmake)
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "no shared dependencies")
endif()
purview_add_c_program(c_fog ${shared_if_built} ${examples}/fog.c)
purview_expect_output("c/the fog hides the wolf" $<TARGET_FILE:c_fog>
  "^Player 1 does not see identity 20[^\n]*\nPlayer 1 sees identity 21")
add_test(NAME "c/the page shows the examples"
  COMMAND ${CMAKE_COMMAND} -DPAGE=${PROJECT_SOURCE_DIR}/docs/c.md -DLANGUAGE=c -DSOURCES=${examples}/*.c
    -P ${CMAKE_CURRENT_SOURCE_DIR}/page.cmake)
