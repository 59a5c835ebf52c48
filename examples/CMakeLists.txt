add_executable(quickstart quickstart.cpp)
purview_compile_options(quickstart)
target_link_libraries(quickstart PRIVATE purview::purview)

add_executable(couch_camera couch_camera/main.cpp)
add_executable(platformer platformer/drawing.cpp platformer/main.cpp)
add_executable(shooter shooter/client.cpp shooter/main.cpp shooter/server.cpp)
foreach(example IN ITEMS couch_camera platformer shooter)
  purview_compile_options(${example})
  target_link_libraries(${example} PRIVATE purview::purview)
endforeach()

add_subdirectory(lobby)
