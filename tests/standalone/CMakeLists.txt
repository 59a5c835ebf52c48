# Tests a standalone library as its users meet it: one file and the header. scripts/check-native configures this project.
cmake_minimum_required(VERSION 3.21)
project(purview_standalone_tests LANGUAGES C CXX)
enable_testing()
find_package(Threads REQUIRED)
find_package(TBB REQUIRED)

cmake_path(SET source NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
file(READ ${source}/CMakeLists.txt top)
string(REGEX MATCH "project\\(purview VERSION ([0-9.]+)" version "${top}")
add_compile_definitions(PURVIEW_VERSION="${CMAKE_MATCH_1}")
include_directories(${source}/include ${CMAKE_CURRENT_BINARY_DIR})

# The programs bring no library that the one under test could lean on.
if(WIN32)
  add_link_options(-static)
elseif(CMAKE_CROSSCOMPILING)
  add_link_options(-static-libgcc -static-libstdc++)
endif()

include(${source}/tests/c/header.cmake)
purview_null_engine_calls(${source}/include/purview/purview.h null_engine_calls)
file(CONFIGURE OUTPUT null_engine_calls.inc CONTENT "@null_engine_calls@\n" @ONLY)

# The programs find it beside them.
cmake_path(GET LIBRARY FILENAME library)
configure_file(${LIBRARY} ${library} COPYONLY)
set(library ${CMAKE_CURRENT_BINARY_DIR}/${library})

file(GLOB calls CONFIGURE_DEPENDS ${source}/tests/c/calls*.c)
add_executable(c_calls ${calls} ${source}/tests/c/check.c)
add_executable(c_boundary ${source}/tests/c/boundary.c ${source}/tests/c/check.c)
add_executable(c_recordings recordings.c ${source}/tests/c/check.c)
add_executable(c_quickstart ${source}/examples/c/quickstart.c)
foreach(program IN ITEMS c_calls c_boundary c_recordings c_quickstart)
  target_link_libraries(${program} PRIVATE ${library} Threads::Threads)
endforeach()
add_test(NAME "every call does its work" COMMAND c_calls)
add_test(NAME "bad arguments, structs of other releases, and threads" COMMAND c_boundary)
add_test(NAME "two engines record to one path, and both recordings are kept" COMMAND c_recordings)
add_test(NAME "the quickstart prints its deltas"
  COMMAND ${CMAKE_COMMAND} "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:c_quickstart>"
    "-DOUTPUT=^player 1: spawn 10\nplayer 1: spawn 20\nplayer 1: despawn 20\n$"
    -P ${source}/tests/support/expect_output.cmake)

add_executable(editor editor.cpp)
target_compile_features(editor PRIVATE cxx_std_20)
target_link_libraries(editor PRIVATE TBB::tbb Threads::Threads ${CMAKE_DL_LIBS})
add_test(NAME "it is loaded, ticked and unloaded beside another TBB" COMMAND editor ${library})

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 300)
