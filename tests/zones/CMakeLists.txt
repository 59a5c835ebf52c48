# Two programs, because one that has used NATS's client cannot fork nodes.
purview_add_test(zone_process_tests SOURCES actor.cpp failures_test.cpp games_test.cpp random_game.cpp
  LIBRARIES purview_zone_tools)
purview_add_test(zone_tests
  SOURCES c_test.cpp ghosts_test.cpp hand_offs_test.cpp joining_test.cpp map_test.cpp messages_test.cpp
  LIBRARIES purview_zone_tools purview::nats)

add_executable(with_local_server with_local_server.cpp)
purview_compile_options(with_local_server)
target_link_libraries(with_local_server PRIVATE purview_zone_tools)
# expect_of_zones(name pattern program [argument...])
function(expect_of_zones name pattern)
  list(JOIN ARGN "$<SEMICOLON>" command)
  purview_expect_output("zones: ${name}" "${command}" "${pattern}")
  set_tests_properties("zones: ${name}" PROPERTIES TIMEOUT 600)
endfunction()

expect_of_zones("a player walks from the C++ example to the C example"
  "west: player 1 sees 20, a wolf\n.*west: player 1 leaves\n.*east: 10 arrives with 100 gold\n.*all ended well"
  $<TARGET_FILE:with_local_server> $<TARGET_FILE:zone_server> $<TARGET_FILE:zone_server_c>)

set(equal "Hand-offs +[1-9].*Deltas +equal to one engine's")
set(run $<TARGET_FILE:purview_cli> run --zones 4)
expect_of_zones("the command plays a scene" "${equal}" ${run} prefabs --scale 0.01 --ticks 40)
expect_of_zones("the command plays line of sight" "${equal}" ${run} arena --scale 0.05 --ticks 60)
# Shared vision, passengers who change cars, and anchors far from their players.
expect_of_zones("the command plays shooter" "${equal}.*mirrored on all nodes" ${run} shooter --scale 0.2)
expect_of_zones("the command plays moba" "${equal}.*mirrored on all nodes" ${run} moba --scale 0.004)
expect_of_zones("the command plays mmo" "${equal}.*mirrored on all nodes" ${run} mmo --scale 0.02)

list(JOIN run "$<SEMICOLON>" command)
purview_expect_output("zones: the command refuses a camera"
  "${command}$<SEMICOLON>shapes$<SEMICOLON>--scale=0.01" "a camera zooms out without limit" -DSTATUS=1)
