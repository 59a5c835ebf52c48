set(docs ${PROJECT_SOURCE_DIR}/docs)
set(check_output -DPAGE=${docs}/shape-examples.md -P ${CMAKE_CURRENT_SOURCE_DIR}/check_output.cmake)
add_test(NAME "examples/the platformer prints and draws what the manual shows"
  COMMAND ${CMAKE_COMMAND} "-DPROGRAM=$<TARGET_FILE:platformer>"
    -DPICTURE=${docs}/platformer.svg -DDRAWN=${CMAKE_CURRENT_BINARY_DIR}/platformer.svg ${check_output})
add_test(NAME "examples/the couch camera prints what the manual shows"
  COMMAND ${CMAKE_COMMAND} "-DPROGRAM=$<TARGET_FILE:couch_camera>" ${check_output})

add_test(NAME "examples/the shooter's clients agree with the server, as the manual shows"
  COMMAND ${CMAKE_COMMAND} "-DPROGRAM=$<TARGET_FILE:shooter>" -DPAGE=${docs}/shooter.md
    -P ${CMAKE_CURRENT_SOURCE_DIR}/check_output.cmake)
set(name "examples/the shooter's check fails for clients that ignore changes of parent")
add_test(NAME ${name} COMMAND shooter --ignore-parents)
set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "has the wrong parent|is freed while it has children")

purview_expect_output("examples/the metrics have the backlog, and name the costliest rule set" $<TARGET_FILE:metrics>
  "purview_backlog_objects 30\n.*purview_rule_set_cost.id=.1.,name=.nearby.. 72\n$")
purview_expect_output("examples/the profiler sees the phases of a tick" $<TARGET_FILE:profiler>
  "^begin relocate\nend relocate\nbegin resolve\nend resolve\nbegin publish\nend publish\n$")

if(TARGET lobby)
  purview_add_test(lobby_tests SOURCES lobby_limits_test.cpp lobby_test.cpp LIBRARIES lobby_parts)
  if(UNIX)
    add_test(NAME "examples/the lobby hosts, is joined, and prints its traffic"
      COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/lobby_session.sh $<TARGET_FILE:lobby>)
    set_tests_properties("examples/the lobby hosts, is joined, and prints its traffic" PROPERTIES TIMEOUT 600)
  endif()
endif()
