set(docs ${PROJECT_SOURCE_DIR}/docs)
set(check_output -DPAGE=${docs}/shape-examples.md -P ${CMAKE_CURRENT_SOURCE_DIR}/check_output.cmake)
add_test(NAME "examples/the platformer prints and draws what the manual shows"
  COMMAND ${CMAKE_COMMAND} "-DPROGRAM=$<TARGET_FILE:platformer>"
    -DPICTURE=${docs}/platformer.svg -DDRAWN=${CMAKE_CURRENT_BINARY_DIR}/platformer.svg ${check_output})
add_test(NAME "examples/the couch camera prints what the manual shows"
  COMMAND ${CMAKE_COMMAND} "-DPROGRAM=$<TARGET_FILE:couch_camera>" ${check_output})

if(TARGET lobby)
  purview_add_test(lobby_tests SOURCES lobby_test.cpp LIBRARIES lobby_parts)
  if(UNIX)
    add_test(NAME "examples/the lobby hosts, is joined, and prints its traffic"
      COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/lobby_session.sh $<TARGET_FILE:lobby>)
    set_tests_properties("examples/the lobby hosts, is joined, and prints its traffic" PROPERTIES TIMEOUT 600)
  endif()
endif()
