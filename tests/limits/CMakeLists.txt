# Other systems do not enforce a cap on address space.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR CMAKE_CROSSCOMPILING)
  return()
endif()

set(sanitized 0)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=([a-z-]+,)*(address|thread)")
  set(sanitized 1)
endif()
foreach(part IN ITEMS traces engine scenes tables flags control page)
  add_test(NAME limits/${part} COMMAND ${CMAKE_COMMAND} -E env PURVIEW=$<TARGET_FILE:purview_cli> SANITIZED=${sanitized}
    ${CMAKE_CURRENT_SOURCE_DIR}/past_limits.sh ${part})
endforeach()
