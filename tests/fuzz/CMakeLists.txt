# The fuzz targets. Every test build runs them on saved inputs, and the `fuzz` preset links them to libFuzzer.
add_library(purview_fuzz_targets STATIC
  c_arguments.cpp c_calls.cpp c_results.cpp readers.cpp sequence.cpp snapshot.cpp targets.cpp text_edits.cpp)
purview_compile_options(purview_fuzz_targets)
target_link_libraries(purview_fuzz_targets PUBLIC purview_commands purview_test_support)
set(targets sequence c trace scene table snapshot)
if(TARGET purview_zones)
  list(APPEND targets zones)
  target_sources(purview_fuzz_targets PRIVATE zones.cpp)
  target_compile_definitions(purview_fuzz_targets PRIVATE PURVIEW_HAS_ZONES)
  target_link_libraries(purview_fuzz_targets PRIVATE purview::zones)
endif()

add_library(purview_fuzz_entry OBJECT libfuzzer.cpp)
purview_compile_options(purview_fuzz_entry)

add_executable(fuzz_rerun rerun.cpp)
purview_compile_options(fuzz_rerun)
target_link_libraries(fuzz_rerun PRIVATE purview_fuzz_targets)

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=fuzzer")
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE purview_fuzz_entry purview_fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
elseif(NOT MSVC)
  target_compile_options(purview_fuzz_targets PRIVATE -O0)
endif()

foreach(target IN LISTS targets)
  file(GLOB seeds CONFIGURE_DEPENDS seeds/${target}/* ${PROJECT_SOURCE_DIR}/data/${target}s/*)
  add_test(NAME "fuzz/${target}: the seeds" COMMAND fuzz_rerun --target=${target} ${seeds})
  file(GLOB findings CONFIGURE_DEPENDS findings/${target}/*)
  foreach(finding IN LISTS findings)
    cmake_path(GET finding STEM name)
    add_test(NAME "fuzz/${target}: ${name}" COMMAND fuzz_rerun --target=${target} ${finding})
  endforeach()
endforeach()
add_test(NAME "fuzz/c: no call is left out"
  COMMAND ${CMAKE_COMMAND} -DHEADER=${PROJECT_SOURCE_DIR}/include/purview/purview.h
    -P ${CMAKE_CURRENT_SOURCE_DIR}/every_c_call.cmake)
