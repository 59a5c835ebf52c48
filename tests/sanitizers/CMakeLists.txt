# A sanitizer that reports nothing proves something only if it does report a fault that is planted for it.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  return()
endif()

add_executable(planted_fault planted_fault.cpp)
purview_compile_options(planted_fault)
target_link_libraries(planted_fault PRIVATE purview::purview)

function(purview_expect_report sanitizer fault report)
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=([a-z]+,)*${sanitizer}")
    set(name "sanitizers/a planted ${fault} is reported")
    add_test(NAME ${name} COMMAND planted_fault ${fault})
    set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION ${report} FAIL_REGULAR_EXPRESSION "went on")
  endif()
endfunction()

purview_expect_report(thread race "ThreadSanitizer: data race.*'[^']*raced_over'")
purview_expect_report(address stale-read "AddressSanitizer: use-after-poison")
purview_expect_report(undefined overflow "signed integer overflow")

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=([a-z]+,)*thread")
  purview_add_test(race_tests OPTIMIZED
    SOURCES ../parallel/threads_test.cpp ${game_tests} ../spatial/large_batch_test.cpp
    LIBRARIES purview_test_support Threads::Threads)
endif()
