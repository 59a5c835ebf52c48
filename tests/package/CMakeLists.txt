# What users meet first: the headers, the README's example and the installed package.
set(example ${PROJECT_SOURCE_DIR}/examples/quickstart.cpp)
set(example_output "player 1: spawn 10\nplayer 1: spawn 20\nplayer 1: despawn 20\n")

purview_expect_output("package/the quickstart prints its deltas" $<TARGET_FILE:quickstart> "^${example_output}$")

add_test(NAME "package/the README shows the quickstart"
  COMMAND ${CMAKE_COMMAND} -DREADME=${PROJECT_SOURCE_DIR}/README.md -DEXAMPLE=${example}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/readme_example.cmake)

# Each public header must also compile alone.
file(GLOB headers RELATIVE ${PROJECT_SOURCE_DIR}/include/purview CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/include/purview/*.hpp)
add_executable(no_exceptions no_exceptions.cpp)
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <purview/${header}>\n")
  target_sources(no_exceptions PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${header}.cpp)
endforeach()
purview_compile_options(no_exceptions)
set_target_properties(no_exceptions PROPERTIES UNITY_BUILD OFF)
target_compile_options(no_exceptions PRIVATE "$<IF:$<BOOL:${MSVC}>,/EHs-c-;/GR-,-fno-exceptions;-fno-rtti>")
target_link_libraries(no_exceptions PRIVATE purview::purview Eigen3::Eigen)
add_test(NAME "package/without exceptions, a refusal is printed and aborts" COMMAND no_exceptions)
add_test(NAME "package/without exceptions, reading a refused report aborts" COMMAND no_exceptions report)
set_tests_properties("package/without exceptions, a refusal is printed and aborts"
  "package/without exceptions, reading a refused report aborts"
  PROPERTIES PASS_REGULAR_EXPRESSION "purview: .*4242" FAIL_REGULAR_EXPRESSION "returned")

purview_add_test(unchecked_report_tests SOURCES unchecked_report_test.cpp LIBRARIES Threads::Threads)

set(scratch ${CMAKE_CURRENT_BINARY_DIR}/installed)
add_test(NAME "package/the last install is cleared" COMMAND ${CMAKE_COMMAND} -E rm -rf ${scratch})
add_test(NAME "package/it installs"
  COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --config $<CONFIG> --prefix ${scratch}/prefix)
add_test(NAME "package/find_package finds it"
  COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/consumer ${scratch}/build
    --build-generator ${CMAKE_GENERATOR}
    --build-options -DEXAMPLE=${example} -Dpurview_ROOT=${scratch}/prefix -DTBB_DIR=${TBB_DIR} -Dhwy_DIR=${hwy_DIR}
      -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS}" "-DCMAKE_EXE_LINKER_FLAGS=${CMAKE_EXE_LINKER_FLAGS}"
    --test-command ${CMAKE_COMMAND} -DPROGRAM=${scratch}/build/quickstart "-DOUTPUT=^${example_output}$"
      -P ${PROJECT_SOURCE_DIR}/tests/support/expect_output.cmake)
set_tests_properties("package/the last install is cleared" PROPERTIES FIXTURES_SETUP cleared)
set_tests_properties("package/it installs" PROPERTIES FIXTURES_REQUIRED cleared FIXTURES_SETUP installed)
set_tests_properties("package/find_package finds it" PROPERTIES FIXTURES_REQUIRED installed)
