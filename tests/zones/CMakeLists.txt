# Two programs, because one that has used NATS's client cannot fork nodes.
purview_add_test(zone_process_tests SOURCES actor.cpp failures_test.cpp games_test.cpp random_game.cpp
  LIBRARIES purview_zone_tools)
purview_add_test(zone_tests SOURCES node_test.cpp LIBRARIES purview_zone_tools purview::nats)

add_executable(with_local_server with_local_server.cpp)
purview_compile_options(with_local_server)
target_link_libraries(with_local_server PRIVATE purview_zone_tools)
add_test(NAME "zones: a player walks from the C++ example to the C example"
  COMMAND with_local_server $<TARGET_FILE:zone_server> $<TARGET_FILE:zone_server_c>)
set_tests_properties("zones: a player walks from the C++ example to the C example" PROPERTIES TIMEOUT 600
  PASS_REGULAR_EXPRESSION "west: player 1 sees 20, a wolf\n.*west: player 1 leaves\n.*east: 10 arrives with 100 gold\n.*all ended well")

add_test(NAME "zones: the command plays a scene" COMMAND purview_cli run prefabs --scale 0.01 --ticks 40 --zones 4)
set_tests_properties("zones: the command plays a scene" PROPERTIES TIMEOUT 600
  PASS_REGULAR_EXPRESSION "Hand-offs +[1-9].*Deltas +equal to one engine's")

# Shared vision, passengers who change cars, and anchors far from their players.
foreach(run IN ITEMS "shooter 0.2" "moba 0.004" "mmo 0.02")
  separate_arguments(run)
  list(GET run 0 scene)
  list(GET run 1 scale)
  add_test(NAME "zones: the command plays ${scene}" COMMAND purview_cli run ${scene} --scale ${scale} --zones 4)
  set_tests_properties("zones: the command plays ${scene}" PROPERTIES TIMEOUT 600
    PASS_REGULAR_EXPRESSION "Hand-offs +[1-9].*Deltas +equal to one engine's.*mirrored on all nodes")
endforeach()

add_test(NAME "zones: the command refuses a camera" COMMAND purview_cli run shapes --scale 0.01 --zones 4)
set_tests_properties("zones: the command refuses a camera" PROPERTIES TIMEOUT 600
  PASS_REGULAR_EXPRESSION "a camera zooms out without limit")
