enable_language(C)

add_executable(zone_server zone_server.cpp)
purview_compile_options(zone_server)
target_link_libraries(zone_server PRIVATE purview::zones)

add_executable(zone_server_c zone_server.c)
purview_compile_options(zone_server_c)
target_link_libraries(zone_server_c PRIVATE purview::zones)
